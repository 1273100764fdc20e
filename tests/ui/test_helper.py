"""Modes 6 and 7, in which the program never sees the secret."""

import re
import time

import pytest

from phrasehang.coach.advice import Advice, PhraseChance
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import Board
from phrasehang.hangman.rules import FACTUAL
from phrasehang.language.wordlist import model_of_words
from phrasehang.play.review import review
from phrasehang.records.games import standings_of
from phrasehang.records.store import Records
from phrasehang.records.transcripts import Deal, Move, Transcript
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.assist.questions import sure_phrase, without_refused
from phrasehang.ui.assist.view import numbered
from phrasehang.ui.coaching import review_lines
from phrasehang.ui.terminal.text import width_of

ALPHABET = ("assist", "--think", "--strategy", "alphabet")


def games_recorded():
    return [(s.mode, s.games, s.wins) for s in standings_of(Records().games())]


def test_the_solver_guesses_a_secret_it_never_sees(cli):
    ran = cli(*ALPHABET, input="3\n2\nundo\nno\n9\n1\n1\n2\n3\n")
    for said in ("no position 9", "already holds 'b'", "Solved: bcd", "TRIES LEFT: 2 out of 3"):
        assert said in ran.out
    assert games_recorded() == [("think", 1, 1)]


def test_it_names_the_phrase_once_it_is_sure(terminal):
    letters = "bohemianrhapsody"
    game = terminal("assist", "--think", "--tries", 6).see("Blanks:").type("8 8\r")
    asked = []
    deadline = time.monotonic() + 60
    while True:
        assert time.monotonic() < deadline, game.text
        last = game.see("").text.rstrip().rpartition("\n")[2]
        if last.startswith("Is it"):
            break
        if (found := re.fullmatch(r"Where is (\w)\? \(.*\)", last)) and found[1] not in asked:
            asked.append(found[1])
            places = [str(n) for n, letter in enumerate(letters, 1) if letter == found[1]]
            game.type(f"{' '.join(places) or 'no'}\r")
    assert "bohemian rhapsody" in last.lower() and len(asked) <= 6
    assert game.type("y\r").see("Solved:").exit_status() == 0
    assert games_recorded() == [("think", 1, 1)]


def test_a_refused_phrase_costs_a_try_and_is_not_pursued(cli, write):
    words = write("hot 1000\nhat 1\ndog 1000\n")
    options = ("--dictionary", words, "--prior", "natural")
    ran = cli("assist", "--think", *options, input="h_t ___\n2 5\nno\nstop\n")
    before, after = ran.out.split("(y/n) no")
    assert 'Is it "hot dog"' in before and "answer yes or no" in before
    assert "Missed: hot dog   Tries left: 2" in after and "Is it" not in after


def test_after_a_refusal_the_other_phrases_decide():
    phrases = [PhraseChance("hot dog", 0.96), PhraseChance("hot log", 0.03)]
    advice = Advice("d", {"d": 0.96, "l": 0.03}, [], phrases, [])
    assert sure_phrase(advice, Board("hot _og", tries_left=2)) == phrases[0]
    assert sure_phrase(advice, Board("hot _og", tries_left=1)) is None
    after = without_refused(advice, Board("hot _og", "", ("Hot dog",)))
    assert (after.guess, after.letters["l"]) == ("l", pytest.approx(0.75))


def test_it_asks_what_beat_it_and_offers_to_remember(terminal):
    game = terminal(*ALPHABET, size=(15, 40)).see("Blanks:").type("6\r")
    for letter in "abc":
        game.see(f"Where is {letter}?").type("no\r")
    game.see("What was it?").type("rhythm\r").see("You win").see("Remember it").type("y\r")
    assert game.see("Remembered: rhythm").exit_status() == 0
    assert Records().remembered() == ["rhythm"] and games_recorded() == [("think", 1, 0)]


def test_it_names_an_answer_that_contradicts_the_phrase(cli):
    ran = cli(*ALPHABET, input="6\n2 4\nno\nno\nno\nbanana\n\n")
    assert "You said that a is at 2 4, but it is at 2 4 6." in ran.out
    assert "You said that b is not there, but it is at 1." in ran.out and "that c" not in ran.out
    assert Records().remembered() == [] and games_recorded() == []


def test_an_early_answer_is_corrected_alone(terminal):
    game = terminal(*ALPHABET).see("Blanks:").type("7\r")
    for letter, answer in zip("abcd", ("2", "3 4", "1", "no"), strict=True):
        game.see(f"Where is {letter}?").type(f"{answer}\r")
    game.see("Where is e?").type("fix a 2 5\r").see("c a b b a _ _").type("7\r")
    assert "Missed: d   Tries left: 2" in game.see("c a b b a _ e").text


def test_a_correction_revives_a_lost_game(cli):
    ran = cli(*ALPHABET, input="3\nno\nno\nno\nfix b 1\nno\nfix a x\n")
    assert "b _ _" in ran.out and ran.out.count("Out of tries") == 2
    assert "lengths of 3, but that has 3 1 1" in ran.out


def test_the_helper_takes_your_letters(cli):
    ran = cli("assist", input="___ _____\ne 3 6\nz no\ne 1\nc _ce c_e__\nstop\n")
    assert "ice cream" in ran.out and "type fix e" in ran.out and "Missed: z" in ran.out
    assert "Best vowel" in ran.out and "Missed so far" not in ran.out


def test_the_helper_joins_a_game_under_way(terminal):
    game = terminal("assist").see("Blanks:").type("_ R E _ _ _   T _ _ _ T\r")
    game.see("Missed so far").type("b d\r").see("Missed: b d").see("Your letter")
    game.type("s,l,n no\r").see("Missed: b d s l n   Tries left: 1")
    game.type("j,q no\r").see("Tries left: 0").type("stop\r")
    assert game.exit_status() == 0 and "Out of tries" not in game.text


def test_a_move_may_stand_in_for_the_misses(cli):
    assert "c a _" in cli("assist", input="_a_\nc 1\n").out


def test_more_shows_more_phrases_and_none_offends(cli):
    ran = cli("assist", input="_u__\neasrtol\nmore\nmore\n")
    turns = ran.out.split("Your letter")[:3]
    assert [len(re.findall(r"^ +\S+%  ", turn, re.M)) for turn in turns] == [
        3,
        10,
        19,
    ]  # one offends
    assert "fuck" not in ran.out


def test_a_review_masks_the_solvers_wrong_answers():
    moves = tuple(Move("letter", letter) for letter in "shtu")
    game = Transcript(Deal("", "you", "play", Puzzle("shut")), moves)
    model = model_of_words({"shit": 1000, "shut": 1})
    solver = Solver(rules=FACTUAL, model=model, prior="natural")
    reviewed = review(game, solver)
    text = "".join(text for line in review_lines(reviewed) for _, text in line)
    assert "shit" in solver.play("shut").outcome.guesses
    assert "****" in text and "shit" not in text


def test_numbers_line_up_under_wide_characters():
    top, bottom = numbered("漢_😀_", 40)
    assert width_of(top) == width_of(bottom) == 8
