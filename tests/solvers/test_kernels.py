"""The kernels against short statements of the same things in plain Python."""

import os
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.hangman.board import Board
from phrasehang.hangman.rules import PHRASE, rules_named
from phrasehang.language import modelfile
from phrasehang.language.letters import masked
from phrasehang.language.model import Model
from phrasehang.language.tables import END, FIRST_WORD, RARE, START
from phrasehang.language.training import learn
from phrasehang.language.wordlist import model_of_words
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.expert import Expert
from phrasehang.solvers.greedy import Greedy
from phrasehang.solvers.matching import Matcher
from phrasehang.solvers.tuning import Tuning

WORDS = ["cat", "cot", "dog", "dig", "ate", "got", "it", "to", "go", "do", "a", "i"]
EXACT = Tuning(
    caution=0,
    slack=0,
    unrelated_odds=0,
    faintest_state=0,
    faintest_classed=0,
    unknown_in_a_list=1e-12,
    search_margin=0,
    root_width=8,
    search_width=8,
    sure=2,
)


@cache
def engine_in_context():
    random = Random(0)
    tables = learn(" ".join(random.choices(WORDS, range(12, 0, -1), k=3)) for _ in range(80))
    tables.frequency[RARE] = tables.ngrams.base[RARE] = 1e-15
    ngrams = tables.ngrams._replace(
        word_class=np.arange(len(tables.words)) % 2, class_fit=np.array([[0.5, 2], [3, 0.2]])
    )
    return Greedy(Solver(model=Model(modelfile.encode(replace(tables, ngrams=ngrams)))), EXACT)


def plain_belief(model, board, weigh):
    columns = [Matcher(model).candidates(word, board.guessed) for word in board.words]
    weights = {words: weigh([model.word_ids[w] for w in words]) for words in product(*columns)}
    total = sum(weights.values())
    return {
        letter: sum(weight for words, weight in weights.items() if letter in "".join(words)) / total
        for letter in model.alphabet
        if letter not in board.guessed
    }


def board_of(words, guessed):
    secret = " ".join(words) + "."
    hidden = set(secret) - set(guessed + " .") or {secret[0]}
    return Board(masked(secret, hidden), "".join(set(guessed) - set(secret)))


boards = st.builds(
    board_of, st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), st.text("aotgi", max_size=3)
)


@given(boards)
def test_the_lattice_sums_over_every_reading(board):
    engine = engine_in_context()

    def chance(ids):
        ids = [-1, START, *ids, END]
        return prod(engine.model.chance_after(*ids[n : n + 3]) for n in range(len(ids) - 2))

    assert engine.believe(board).letters == pytest.approx(
        plain_belief(engine.model, board, chance), abs=2e-3
    )


@given(boards)
def test_without_context_words_are_independent(board):
    engine = engine_for(tuple(WORDS), PHRASE)
    assert engine.believe(board).letters == pytest.approx(
        plain_belief(engine.model, board, lambda _: 1), abs=1e-4
    )


@cache
def engine_for(words, rules):
    return Expert(Solver(rules=rules, model=model_of_words(dict.fromkeys(words, 1.0))), EXACT)


@cache
def most_wins(words, tries):
    if tries == 0 or len(words) == 1:
        return int(tries > 0)
    best = 0
    for letter in set("".join(words)):
        groups = defaultdict(list)
        for word in words:
            groups[tuple(held == letter for held in word)].append(word)
        if len(groups) > 1:
            best = max(
                best, sum(most_wins(tuple(g), tries - (not any(at))) for at, g in groups.items())
            )
    return best


@pytest.mark.parametrize("seed", range(15))
def test_the_search_wins_as_often_as_exhaustive_search(seed):
    random = Random(seed)
    words = tuple(sorted({"".join(random.choices("abcdefg", k=3)) for _ in range(14)}))
    for tries in (1, 2, 3):
        engine = engine_for(words, rules_named("phrase", tries))
        assert engine.model.words[FIRST_WORD:] == list(words)
        assert sum(end.won for end in engine.play_all(words)[0]) == most_wins(words, tries)


CACHED_SQUARE = """
from phrasehang.solvers.kernels.jit import code_cache, entry_point

@entry_point
def square(number):
    return number * number

was_ready = code_cache.ready
code_cache.fill(lambda: square(1))
print(was_ready, square(7))
"""


def test_compiled_code_survives_a_race_damage_and_an_unwritable_home(write, tmp_path):
    script = write(CACHED_SQUARE, "square.py")

    def start(home=tmp_path):
        environment = os.environ | {"PHRASEHANG_HOME": str(home)}
        return subprocess.Popen(
            [sys.executable, script], stdout=subprocess.PIPE, env=environment, text=True
        )

    def said(process):
        return process.communicate()[0].split()

    assert [said(process)[1] for process in [start(), start()]] == ["49", "49"]
    assert said(start()) == ["True", "49"]
    next(tmp_path.glob("cache/kernels/*/*/*.nbc")).write_bytes(b"damaged")
    assert said(start()) == said(start(script / "under a file")) == ["False", "49"]
