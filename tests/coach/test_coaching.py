from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from phrasehang.coach.advice import advice_on
from phrasehang.coach.review import review
from phrasehang.hangman.board import Board
from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game, Verdict
from phrasehang.hangman.rules import rules_named
from phrasehang.puzzles.levels import level_of
from phrasehang.solvers.catalogue import Solver

SIX = rules_named("phrase", 6)
POOL = ["cat", "cot", "dog", "dot", "at", "to"]


def test_context_orders_the_readings():
    advice = advice_on(Board("Ha___ _irthda_ t_ ___!"), Solver())
    assert advice.phrases[0].text == "Happy birthday to you!"
    assert sum(phrase.chance for phrase in advice.phrases) <= 1 + 1e-6
    assert advice_on(Board("sour _ream"), Solver()).guess == "c"
    assert advice_on(Board("just a _ream"), Solver()).guess == "d"


def test_the_review_finds_the_costliest_mistake():
    game = Game("Thank you very much", SIX)
    for move in [*"taeoyu", "q", *"hnkvrmc"]:
        game.play(move)
    reviewed = review(game, Solver())
    assert reviewed.costliest.turn.move.text == "q"
    assert reviewed.costliest.chance < 0.05 and reviewed.costliest.best_chance > 0.9
    assert len(reviewed.turns) == 14 and reviewed.solver_game.won


def test_levels_split_the_packs(phrases):
    levels = Counter(level_of(phrase, Solver()) for phrase in phrases[::3])
    assert min(levels["easy"], levels["medium"], levels["hard"]) >= 7
    assert level_of("jazz box", Solver()) == "hard"


def test_the_evil_host_dodges_while_it_can():
    game = EvilGame("cat", SIX, POOL, Random(0))
    assert [game.play(move) for move in "acog"] == [
        Verdict.MISS,
        Verdict.MISS,
        Verdict.HIT,
        Verdict.MISS,
    ]
    assert game.secret == "dot"


@given(
    st.lists(st.sampled_from([*"catdogz", "dog to", "dot at", "cot to", "dot to"]), max_size=14),
    st.integers(0, 9),
)
def test_the_evil_secret_fits_every_answer_given(moves, seed):
    game = EvilGame("cat, to", SIX, POOL, Random(seed))
    verdicts = [game.play(move) for move in moves if not game.over]
    honest = Game(game.secret, SIX)
    assert [honest.play(move) for move in moves[: len(verdicts)]] == verdicts
    assert honest.board == game.board
