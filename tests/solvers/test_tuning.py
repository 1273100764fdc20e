"""Every number in `Tuning` matters: each test here fails when its own is switched off."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from phrasehang.hangman.board import Board
from phrasehang.hangman.rules import FACTUAL, NERDERY, PHRASE, rules_named
from phrasehang.language.bundled import bundled_words
from phrasehang.language.wordlist import model_of_words
from phrasehang.puzzles.generators import generator_named
from phrasehang.puzzles.packs import bundled_packs
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.expert import Expert
from phrasehang.solvers.kernels.tuning import NEVER, TUNED

# A number, its value when switched off, and a board on which it makes the right letter likelier.
RIGHT_LETTERS = [
    ("phrase_prior", NEVER, "Hey _ude", "j"),
    ("trick_prior", NEVER, "_a__", "z"),
    ("unrelated_prior", NEVER, "scullery obtuse gibbet _ermit inertia", "h"),
    ("affix_weight", 0, "Stop the sque__hers.", "l"),
    ("max_blanks_to_derive", 0, "Stop the sque__hers.", "l"),
    ("deriving_threshold", 2, "Stop the sque__hers.", "l"),
    ("spelling_threshold", 2, "zorbin_", "g"),
    ("reads_question_marks", False, "_hat is it?", "w"),
    ("interpolation_after_pause", TUNED.interpolation, "If I have to, _e can.", "w"),
    ("interpolation_after_number", TUNED.interpolation, "I want to 2 _eet.", "f"),
    ("interpolation_of_fragment", TUNED.interpolation, "waiting _or", "f"),
    ("repeated_word", 1, "I saw the cat _ot _ot.", "g"),
    ("careful.class_beam", 2, "He is very _atty.", "c"),
    ("careful.column_width", 1, "I like sour _ream.", "c"),
    ("careful.min_share", 0.9, "I like sour _ream.", "c"),
    ("min_candidate_weight", 0.9, "I like sour _ream.", "c"),
    ("careful.beam", 2, "I like sour _ream.", "c"),
    ("min_source_odds", 1, "_a__", "x"),
]
# A number, its value when switched off, and the games that then go worse.
GAMES = [
    ("skip_risk_per_candidate", 0.01, "remarks"),
    ("skip_risk_per_spare_try", 100, "remarks"),
    ("min_skip_risk", 1, "remarks"),
    ("careful.rare_tolerance", 1e9, "rare words"),
    ("quick.rare_tolerance", 1e9, "rare words"),
    ("glance_risk", 0.9, "remarks"),
    ("quick.beam", 2, "remarks"),
    ("quick.column_width", 1, "remarks"),
    ("quick.min_share", 0.9, "remarks"),
    ("unknown_in_a_list", 1e-30, "unknown"),
    ("particles", 0, "unknown"),
    ("unhedged_tries", 64, "unknown"),
    ("hedged_candidates", 0, "unknown"),
    ("hedge_weight", 0, "unknown"),
    ("search_risk", 1, "random"),
    ("root_width", 1, "random"),
    ("min_coverage", 2, "random"),
    ("max_words", 20, "factual"),
    ("search_width", 1, "factual"),
    ("max_phrases_at_depth_2", 0, "factual"),
    ("max_words_at_depth_4", 0, "factual"),
]
# These trade speed for too little strength to show in a quick test, so it is enough that they act.
TRADE_OFFS = [
    ("max_skip_risk", 1, "long"),
    ("quick.class_beam", 2, "remarks"),
    ("quick_tries", 64, "remarks"),
    ("careful.search_risk", 1, "remarks"),
    ("quick.search_risk", 1, "remarks"),
    ("rare_tolerance", 1e9, "rare words"),
    ("min_rare_weight", 0, "remarks"),
    ("min_particles", 1, "remarks"),
    ("max_words_by_path", 0, "remarks"),
    ("search_margin", 0, "remarks"),
    ("caution", 0, "remarks"),
    ("interpolation", 0, "remarks"),
    ("max_phrases_in_context", 1, "remarks"),
    ("max_phrases", 1, "random"),
]


@cache
def work(name):
    words, random = bundled_words("familiar.txt"), Random(0)
    listed = model_of_words(dict.fromkeys(words, 1))
    if name == "unknown":
        known = model_of_words(dict.fromkeys(set(words) - set(words[::12]), 1))
        return Solver(rules=rules_named("phrase", 6), model=known), words[::12]
    if name == "random":
        return Solver(model=listed), [generator_named(name, listed)(random) for _ in range(3000)]
    if name in ("factual", "nerdery"):
        rules = FACTUAL if name == "factual" else NERDERY
        return Solver(rules=rules, model=listed), [word for word in words if len(word) < 8]
    if name == "long":
        sayings = [puzzle.secret for puzzle in bundled_packs()["sayings"]]
        return Solver(rules=rules_named("phrase", 6)), sayings
    if name == "rare words":
        return Solver(), [f"It is the {word}." for word in Solver().language.ordinary_words[::5]]
    return Solver(), [f"Well, {puzzle.secret.lower()}." for puzzle in bundled_packs()["mixed"][::3]]


@cache
def total_score(name, tuning=TUNED):
    solver, secrets = work(name)
    return sum(map(solver.rules.score, Expert(solver, tuning).play_all(secrets)[0]))


def test_every_number_is_pinned_here():
    pinned = {name for name, *_ in RIGHT_LETTERS + GAMES + TRADE_OFFS}
    assert pinned == TUNED.names()


@pytest.mark.parametrize(("name", "off", "pattern", "letter"), RIGHT_LETTERS)
def test_a_number_makes_the_right_letter_likelier(name, off, pattern, letter):
    tuned, without = (
        Expert(Solver(), tuning).believe(Board(pattern)).letters[letter]
        for tuning in (TUNED, TUNED.changed(name, off))
    )
    assert tuned / (1 - tuned + 1e-9) > 1.2 * without / (1 - without + 1e-9), (tuned, without)


@pytest.mark.parametrize(("name", "off", "games"), GAMES)
def test_a_number_lowers_the_score(name, off, games):
    assert total_score(games) < total_score(games, TUNED.changed(name, off))


@pytest.mark.parametrize(("name", "off", "games"), TRADE_OFFS)
def test_a_number_changes_the_play(name, off, games):
    solver, secrets = work(games)
    tuned, without = (
        Expert(solver, tuning).play_all(secrets)[1].tolist()
        for tuning in (TUNED, TUNED.changed(name, off))
    )
    assert tuned != without


def test_nerderys_own_costs_score_more():
    solver, secrets = work("nerdery")
    to_win = replace(solver, rules=replace(NERDERY, costs=PHRASE.costs))
    assert total_score("nerdery") > sum(map(NERDERY.score, to_win.play_all(secrets)))


@pytest.mark.parametrize("strategy", ["expert", "classic"])
def test_the_name_of_the_rules_changes_nothing(strategy):
    solver, secrets = work("factual")
    solver = replace(solver, strategy=strategy)
    renamed = replace(solver, rules=replace(FACTUAL, name="other"))
    assert renamed.play_all(secrets[::50]) == solver.play_all(secrets[::50])
