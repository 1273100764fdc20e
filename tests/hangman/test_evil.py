from random import Random

from hypothesis import given
from hypothesis import strategies as st

from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game, Verdict
from phrasehang.hangman.rules import rules_named

SIX = rules_named("phrase", 6)
POOL = ["cat", "cot", "dog", "dot", "at", "to"]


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
