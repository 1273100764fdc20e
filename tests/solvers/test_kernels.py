"""The kernels against short statements of the same things in plain Python."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phrasehang.hangman.board import Board
from phrasehang.hangman.rules import PHRASE, rules_named
from phrasehang.language import modelfile
from phrasehang.language.letters import masked
from phrasehang.language.model import Model, english
from phrasehang.language.tables import END, FIRST_WORD, RARE, START
from phrasehang.language.training import learn
from phrasehang.language.wordlist import model_of_words
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.expert import Expert
from phrasehang.solvers.greedy import Greedy
from phrasehang.solvers.kernels.tuning import NEVER, Effort, Tuning
from phrasehang.solvers.likeliest import likeliest_phrases

WORDS = ["cat", "cot", "dog", "dig", "ate", "got", "it", "to", "go", "do", "a", "i"]
EXHAUSTIVE = Effort(0, column_width=32, min_share=0, beam=0, class_beam=0, search_risk=-1)
EXACT = Tuning(
    caution=0,
    interpolation=0,
    repeated_word=1,
    unrelated_prior=NEVER,
    trick_prior=NEVER,
    min_candidate_weight=0,
    careful=EXHAUSTIVE,
    quick=EXHAUSTIVE,
    glance_risk=-1,
    unknown_in_a_list=1e-12,
    search_margin=0,
    root_width=8,
    search_width=8,
    min_skip_risk=-1,
    search_risk=-1,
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


def fits(word, pattern, guessed):
    return masked(word, set(word) - guessed - {"'"}) == pattern


def plain_belief(model, board, weigh):
    columns = [[w for w in WORDS if fits(w, pattern, board.guessed)] for pattern in board.words]
    weights = {words: weigh([model.word_ids[w] for w in words]) for words in product(*columns)}
    total = sum(weights.values())
    return {
        letter: sum(weight for words, weight in weights.items() if letter in "".join(words)) / total
        for letter in model.alphabet
        if letter not in board.guessed
    }


def chance_of(model, words):
    ids = [-1, START, *words, END]
    return prod(model.chance_after(*ids[n : n + 3]) for n in range(len(ids) - 2))


def board_of(words, guessed):
    secret = " ".join(words) + "."
    hidden = set(secret) - set(guessed + " .") or {secret[0]}
    return Board(masked(secret, hidden), "".join(set(guessed) - set(secret)))


boards = st.builds(
    board_of, st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), st.text("aotgi", max_size=3)
)


@given(boards)
def test_the_lattice_sums_over_every_phrase(board):
    engine = engine_in_context()
    chance = partial(chance_of, engine.model)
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


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.text("etaoinsrlzq", max_size=9))
def test_the_index_and_classic_find_exactly_the_words_that_fit(number, guessed):
    model = english()
    secret = model.folded_words[FIRST_WORD + number % (len(model.words) - FIRST_WORD)]
    hidden = set(secret) - set(guessed + "'") or {secret[0]}
    board = Board(masked(secret, hidden), "".join(set(guessed) - set(secret)))
    ids, shown = model.ids_of_length(len(secret)), board.guessed
    expected = [n for n in ids if fits(model.folded_words[n], board.pattern, shown)]
    assert Solver().engine().believe(board).words[0].ids.tolist() == expected
    matcher = Solver("classic").build().matcher
    found = matcher.of_length(len(secret)).listed(matcher.candidates(board.pattern, shown))
    assert found == [model.folded_words[n] for n in expected]


def test_the_best_phrases_have_their_exact_chances():
    engine, board = engine_in_context(), Board("___ __ ___.")
    options = [
        dict(zip(w.ids.tolist(), w.chances, strict=True)) for w in engine.believe(board).words
    ]
    exact = {ids: chance_of(engine.model, ids) for ids in product(*options)}
    best = sorted(exact, key=exact.get, reverse=True)[:3]
    found = likeliest_phrases(engine.believe(board), engine.model, options, 3)
    assert [ids for ids, _ in found] == best
    assert found[0][1] == pytest.approx(exact[best[0]] / sum(exact.values()), rel=0.01)
