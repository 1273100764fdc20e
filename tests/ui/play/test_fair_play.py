"""Help in steps, what is dealt, and records that cannot be gamed."""

import re
import time

from phrasehang.puzzles.packs import bundled_packs
from phrasehang.records.store import Records

CLUES = {puzzle.secret: puzzle.hint for puzzle in bundled_packs()["mixed"]}
LONG = (
    "It was the best of times, it was the worst of times, it was the age of wisdom, "
    "it was the age of foolishness, and so on"
)


def test_help_is_the_clue_and_then_the_letters(play):
    for asked in range(3):
        ran = play("--seed", 1, moves="?" * asked + "!")
        assert (CLUES[ran.json["phrase"]] in ran.err) == (asked >= 1)
        assert ("Hint:" in ran.err, ran.json["hints"]) == (asked == 2, asked)


def test_help_in_steps_on_the_screen(terminal):
    screen = terminal("play", "--seed", 1, "--strategy", "alphabet").see("? clue")
    assert "Clue:" not in screen.text
    assert "Hint:" not in screen.type("?").see("Clue:").see("? hint").text
    screen.type("?").see("Hint:").see("Clue:")


def test_esc_never_loses_a_game(terminal):
    screen = terminal("play", "--secret", "cat", "--strategy", "alphabet").see("Tries left")
    for keys in ("\x1b", "\x1b", "!", "\x1b", "\r", "\x1b", "\x1b", "\x1b"):
        screen.type(keys)
        time.sleep(0.1)  # a lone Esc is told from a key's code by the silence after it
    screen.type("cat").see("You won with 0 misses")


def test_your_own_secret_and_a_replay_neither_grow_nor_end_a_streak(play, write, standing):
    pack = write("bed")
    assert play("--pack", pack, moves="bed").json["counted"]
    for moves in (["bed"], ["!"]):
        assert not play("--pack", pack, moves=moves).json["counted"]
        assert not play("--secret", "bed", moves=moves).json["counted"]
    assert (standing()["games"], standing()["streak"], standing()["best_streak"]) == (5, 1, 1)


def test_ctrl_c_shows_the_answer_and_loses(terminal, play, write, standing):
    play("--pack", write("bed"), moves="bed")
    screen = terminal("play", "--pack", write("cat")).see("Streak: 1").type("vwxyz")
    assert screen.see("Tries left: 1").type("\x03").exit_status() == 130
    assert "The answer: cat" in screen.text
    assert (standing()["games"], standing()["streak"]) == (2, 0)


def test_a_closed_window_or_the_end_of_input_loses_too(terminal, play, write, standing):
    terminal("play", "--pack", write("cat")).see("_ _ _").type("z").see("Missed: z").child.close()
    assert play("--pack", write("dog"), moves="z").json["phrase"] == "dog"
    assert (standing()["games"], standing()["losses"]) == (2, 2)


def test_leaving_before_any_move_shows_nothing_and_costs_nothing(terminal, write):
    screen = terminal("play", "--pack", write("zebra")).see("Tries left").type("\x03")
    assert screen.exit_status() == 130 and b"zebra" not in screen.raw and Records().games() == []


def test_giving_up_is_charted_as_a_loss(play, cli, standing):
    play("--secret", "cat", moves="!")
    play("--secret", "cat", moves="zcat")
    assert re.findall(r"(\w+) +(\d+) +█", cli("stats").out) == [("1", "1"), ("lost", "1")]
    assert (standing()["misses"], standing()["wins_by_misses"]) == ({"1": 1, "6": 1}, {"1": 1})


def test_the_streak_runs_on_without_records(write, home, terminal):
    (home / "records.sqlite").write_text("not a database, by any means" * 9)
    screen = terminal("play", "--pack", write("ab\nba"), "--strategy", "alphabet").see("Streak: 0")
    screen.type("ab").see("Streak: 1").type("\r").see("_ _").type("ab").see("Streak: 2")


def test_evil_mode_dodges_and_ends_on_a_real_phrase(play):
    games = [play("--evil", "--seed", seed, moves="etaoinsrhl!").json for seed in range(12)]
    words = {puzzle.secret for puzzle in bundled_packs()["words"]}
    assert all(game["phrase"] in {*CLUES, *words} and game["misses"] >= 3 for game in games)


def test_machine_made_text_says_so_and_is_no_default(play, cli, write, tmp_path):
    assert "Machine-made" in play("--pack", "natural", "--seed", 5, moves="!").err
    model = tmp_path / "own.model"
    cli("train", write("The cat sat on the mat.\nThe dog sat on the log.\n" * 9), "-o", model)
    assert " " not in play("--model", model, moves="!").json["phrase"]


def test_a_generator_shows_samples(cli):
    assert len({sample["secret"] for sample in cli("packs", "natural", "--json").objects}) > 5
    assert "Samples from random" in cli("packs", "random").out


def test_the_blanks_of_a_long_phrase_can_be_counted(terminal):
    assert len(LONG) == 119
    screen = terminal("play", "--secret", LONG, size=(18, 60)).see("F1 help")
    drawn = re.findall(r"_(?: _)*", re.sub(r"_\|_", "", screen.text))
    assert [word.count("_") for word in drawn] == [len(word) for word in re.findall(r"\w+", LONG)]
