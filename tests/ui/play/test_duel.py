"""Duels and matches. `alphabet` misses once on "bed" for a, and once for c."""

import os
import re

import pytest

from phrasehang.records.games import FIRST_RATING, standings_of
from phrasehang.records.store import Records
from phrasehang.solvers.catalogue import Solver

SLOW_BOT = """
import pathlib, time
def guess(board):
    while not pathlib.Path(__file__).with_name("go").exists():
        time.sleep(0.01)
    return next(letter for letter in "bed" if letter not in board.guessed)
"""


@pytest.mark.parametrize(
    ("moves", "said", "outcome"),
    [
        ("zbed", "You 1 miss, alphabet 2: you take the duel.", "won"),
        ("yzbed", "You 2 misses in 5 moves, alphabet 2 in 5: a draw.", "drawn"),
        (["y", "z", "bed"], "You 2 misses in 3 moves, alphabet 2 in 5: you take the duel.", "won"),
        ("!", "You lost, alphabet 2 misses: alphabet takes the duel.", "lost"),
    ],
)
def test_a_dealt_puzzle_ends_with_the_solvers_result(play, write, standing, moves, said, outcome):
    ran = play("--pack", write("bed"), moves=moves)
    theirs = {"strategy": "alphabet", "won": True, "misses": 2, "guesses": list("abcde")}
    assert (ran.json["solver"], ran.json["duel"]) == (theirs, outcome)
    assert said in ran.err
    assert standing()["duels"] == {"alphabet": {"won": 0, "lost": 0, "drawn": 0, outcome: 1}}


def test_the_score_runs_on_from_one_run_to_the_next(play, write, cli):
    play("--pack", write("bed"), moves="bed")
    assert "Against alphabet: 1 won, 1 lost" in play("--pack", write("cab"), moves="zcab").err
    assert "Against alphabet: 1 won, 1 lost, 0 drawn" in cli("stats").out


def test_some_games_have_no_duel(play, write):
    assert play("--evil", moves="!").json["solver"] is None
    assert play("--two-players", moves=["cat", "!"]).json["solver"] is None
    ran = play("--pack", write("мир"), moves="мир")
    assert ran.json["solver"] is None and "does not know this alphabet" in ran.err


def test_the_opponent_knows_that_the_puzzle_was_dealt_and_nothing_else(cli, write, monkeypatch):
    solvers, build = [], Solver.build
    monkeypatch.setattr(Solver, "build", lambda self: solvers.append(self) or build(self))
    Records().remember(["bed"])
    cli(input=f"opponent alphabet\ncategory sleep\npack {write('bed')}\n3\n!\n")
    assert [(s.dealt, s.memory, s.category, s.rules.tries) for s in solvers] == [(True, (), "", 6)]


def test_a_broken_bot_costs_only_the_duel(play, write, standing):
    bot = write("def guess(board): 1 / 0", "broken.py")
    ran = play("--pack", write("bed"), "--strategy", bot, moves="bed")
    assert ran.json["solver"] is None and "ZeroDivisionError" in ran.err
    assert standing()["streak"] == 1


def test_no_key_waits_for_the_solver(terminal, write):
    bot = write(SLOW_BOT, "slow.py")
    screen = terminal("play", "--pack", write("bed"), "--strategy", bot).see("Opponent: slow")
    screen.type("zbed").see("slow has not finished").type("\r").see("Missed: none")
    screen.type("bed").see("You won with 0 misses").see("slow has not finished")
    write("", "go")
    screen.see("slow 0 in 3: a draw.").type("q")
    assert screen.exit_status() == 0
    assert standings_of(Records().games())[0].duels["slow"].lost == 1


def test_a_match_against_the_solver(play, write):
    ran = play("--pack", write("bed"), "--rounds", 3, moves="bed" + "!" + "zbed" + "unread")
    assert [game["match"]["points"] for game in ran.objects] == [[1, 0], [1, 1], [2, 1]]
    assert [game["match"]["winner"] for game in ran.objects] == [None, None, "you"]
    assert "Match to you: you 2, alphabet 1" in ran.err


def test_two_players_take_turns_and_fewer_misses_settle_a_tie(play):
    options = "--two-players", "--rounds", 2, "--players", "Ada", "Bo"
    ran = play(*options, moves=["cat", "z", "cat", "dog", "dog"])
    assert [game["player"] for game in ran.objects] == ["Bo", "Ada"]
    assert "Match to Ada on fewer misses: Ada 1, Bo 1" in ran.err
    assert [(game.player, game.phrase) for game in Records().games()] == [("Bo", ""), ("Ada", "")]


def test_a_match_of_two_at_the_prompt(terminal):
    screen = terminal().see("out leave").type("rounds 2\r").see("rounds: 2").type("5\r")
    screen.see("First player").type("Ada\r").see("Second player").type("Ada\r").see("different")
    screen.type("Bo\r").see("Ada sets, Bo guesses").type("cat\r").see("A clue").type("\r")
    screen.see("Round 1 of 2: Bo").type("!!").see("Match: Ada 1, Bo 0").type("\r")
    screen.see("Bo sets, Ada guesses").type("horse\r\r").see("Round 2 of 2: Ada")
    screen.type("horse").see("Match to Ada: Ada 2, Bo 0")


def test_the_prompt_offers_opponents(cli, write):
    lines = f"opponent\nopponent gentle\npack {write('bed')}\n3\n!\nopponent none\n3\n!\nstrategy\n"
    out = cli(input=lines).out
    assert "tough" in out and out.count("Against gentle") == out.count("Against") == 1
    assert "strategy: expert" in out


@pytest.mark.parametrize("other", [["--daily"], ["--evil"], ["--secret", "cat"]])
def test_a_match_needs_dealt_puzzles(play, other):
    assert play("--rounds", 2, *other).refused("do not go together")


def test_between_two_losses_more_letters_win(play, write):
    ran = play("--pack", write("zoom"), moves="o!")
    assert "You lost with 2 letters found, alphabet lost with 0: you take" in ran.err


def test_the_default_opponent_is_matched_and_moves_the_rating(cli, write):
    def duel(secret, *options, moves):
        return cli("play", "--pack", write(secret), "--json", *options, input=moves).json

    won = duel("apple pie", moves="apple pie\n")
    lost = duel("thank you", "--opponent", "expert", moves="!\n")
    assert (won["solver"]["strategy"], won["duel"], lost["duel"]) == ("matched", "won", "lost")
    assert FIRST_RATING < lost["rating"] < won["rating"]
    unrated = duel("cold tea", "--strategy", "classic", moves="!\n")
    alone = duel("hot tea", "--opponent", "none", moves="!\n")
    assert (unrated["solver"]["strategy"], alone["duel"]) == ("classic", None)
    assert unrated["rating"] == alone["rating"] == lost["rating"]
    assert f"Rating: you {lost['rating']}" in cli("stats").out


@pytest.mark.parametrize("size", [(24, 80), (18, 60)])
def test_the_opponent_moves_when_you_do_and_hides_its_letters(terminal, write, size):
    options = "--pack", write("bed"), "--strategy", "alphabet"
    screen = terminal("play", *options, size=size).see("alphabet  ·")
    screen.type("z").see("0/3  1 miss    missed").type("y").see("1/3  1 miss    hit")
    assert "_ _ _" in screen.text and "[b]" not in screen.text
    screen.type("\rbed\r").see("Against alphabet: 1 won")
    assert re.search(r"You +z +y +\[answer\]\nalphabet +a \[b\] c +\[d\]\[e\]", screen.text)


def test_a_broken_numba_leaves_the_default_game_playable(terminal, write, home):
    (home / "cache" / "kernels").unlink()
    broken = write("raise ImportError('a new numba')", "broken/numba.py")
    path = os.pathsep.join([str(broken.parent), os.environ["PYTHONPATH"]])
    screen = terminal("--pace", 0, size=(60, 80), PYTHONPATH=path).see("out leave")
    screen.type("opponent expert\r3\r").see("Tries left: 6").type("!!").see("Against expert")
    screen.type("q").see("opponent expert").type("1\r").see("classic plays instead")
    screen.see("Play again?")


def test_the_screen_says_that_a_clue_counts_before_and_after_it_is_asked_for(terminal):
    screen = terminal("play", "--strategy", "alphabet").see("each clue or hint counts as a miss")
    screen.type("?").see("0 misses + 1 hint")
