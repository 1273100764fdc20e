"""All of `neural` that needs no language model: revised beliefs, prompts, and `expert`'s notes."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import phrasehang
from phrasehang import extras
from phrasehang.hangman.board import parse_board
from phrasehang.language.wordlist import model_of_words
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.likeliest import likeliest_phrases, likeliest_words
from phrasehang.solvers.neural.prompts import Prompt
from phrasehang.solvers.neural.stakes import chance_of_losing


def listed(engine, board, count):
    belief = engine.believe(board)
    options = likeliest_words(belief, board, count)
    return belief, dict(likeliest_phrases(belief, engine.model, options, count))


def test_a_revision_that_changes_no_chance_changes_no_letter():
    engine, board = Solver().engine(), parse_board("a _ar_ _ay", "se")
    belief, former = listed(engine, board, 5)
    assert belief.revised(engine.model, former, former).hits == pytest.approx(belief.hits, abs=0.01)


@given(st.lists(st.floats(0.01, 1), min_size=5, max_size=5))
def test_letters_words_and_phrases_follow_a_revision(weights):
    engine, board = Solver().engine(), parse_board("the _at", "rs")
    belief, former = listed(engine, board, 5)
    scale = sum(former.values()) / sum(weights)
    chances = {phrase: scale * weight for phrase, weight in zip(former, weights, strict=True)}
    revised = belief.revised(engine.model, former, chances)
    options = likeliest_words(revised, board, 40)
    phrases = dict(likeliest_phrases(revised, engine.model, options, 40))
    words = revised.word_chances(1, options[1])
    for phrase, chance in chances.items():
        assert phrases[phrase] == chance <= revised.hits[engine.model.words[phrase[1]][0]] + 1e-9
        assert chance <= words[phrase[1]] < chance + 0.06  # the lattice only approximates
    assert sum(phrases.values()) <= 1.01


def test_the_search_takes_the_revised_phrases():
    """`a` is likeliest, but with one try `e` wins twice as often."""
    four, others = ["abc", "abd", "aef", "egh"], ["xyz", "xzy", "yxz", "yzx", "zxy"]
    engine = Solver(model=model_of_words(dict.fromkeys(four + others, 1.0))).engine()
    board = parse_board("___", tries=1)
    before, (belief, former) = engine(board), listed(engine, board, 9)
    chances = {phrase: 0.25 * (engine.model.words[phrase[0]] in four) for phrase in former}
    move = engine.move_under(board, belief.revised(engine.model, former, chances))
    assert (move.text, move.chance) == ("e", pytest.approx(0.5))
    assert before.text in "xyz" and engine(board) == before


@pytest.mark.parametrize(
    ("pattern", "words", "told", "entry"),
    [
        ("_e _et _o_ in _aris.", "we met tom in paris", ("", ""), "- We met Tom in Paris."),
        ("_E _ET _O_!", "we met tom", ("", ""), "- We met Tom!"),
        ("Ro_eo an_ _uliet", "romeo and juliet", ("", ""), "Name or title: Romeo and Juliet\n"),
        ("_ISH & _HI_S", "fish chips", ("Food", ""), "Food: fish & chips\n"),
        ("_on't _o", "don't go", ("Plea", "Stay"), "Stay (Plea): don't go\n"),
    ],
)
def test_a_phrase_is_written_as_its_kind_would_be(pattern, words, told, entry):
    model = Solver().language
    phrase = tuple(model.word_ids[word] for word in words.split())
    assert Prompt(parse_board(pattern), model, *told).text(phrase, len(phrase)) == entry


@pytest.mark.parametrize(("tries", "lost"), [(1, 0.6), (2, 0.3), (3, 0.1), (4, 0)])
def test_the_stake_is_what_the_tries_cannot_cover(tries, lost):
    chances = {"bill": 0.4, "fill": 0.3, "hill": 0.2, "mill": 0.1}
    assert chance_of_losing(chances, set("bfhm"), tries) == pytest.approx(lost)


def test_a_letter_that_tells_phrases_apart_leaves_nothing_at_stake():
    chances = {"abc": 0.4, "dae": 0.3, "fga": 0.3}
    assert chance_of_losing(chances, set("abcdefg"), 1) == 0


@pytest.mark.parametrize("command", [("hint", "_a_"), ("solve", "cat")])
def test_expert_says_what_had_no_effect(cli, command):
    for flags in (["--clue", "It purrs"], ["--category", "Before & After"], ["--lm", "gpt2"]):
        ran = cli(*command, *flags, "--json")
        (line,) = ran.err.splitlines()
        assert ran.json and "had no effect" in line and "neural" in line
    assert cli(*command, "--category", "Films").err == ""


def test_the_helper_and_the_api_say_so_too(cli):
    ran = cli("assist", "--clue", "It purrs", input="___\ncategory Rhyme Time\nstop\n")
    assert (ran.out + ran.err).count("had no effect") == 2
    with pytest.warns(UserWarning, match="The clue had no effect.*neural"):
        assert phrasehang.advise("_a_", clue="It purrs") == phrasehang.advise("_a_")


def test_a_missing_extra_is_one_line(cli, monkeypatch):
    monkeypatch.setitem(extras.MODULES, "neural", ("an_absent_module",))
    assert cli("hint", "_a_", "--strategy", "neural").refused('".[neural]"', status=1)


def test_expert_loads_neither_torch_nor_transformers():
    script = "import sys, phrasehang; phrasehang.advise('_a_'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "llvmlite" in loaded.split() and not {"torch", "transformers"} & set(loaded.split())
