from random import Random

from hypothesis import given
from hypothesis import strategies as st

from phrasehang.hangman.evil import EvilGame, family_of
from phrasehang.hangman.game import Game, Verdict
from phrasehang.hangman.rules import rules_named

SIX = rules_named("phrase", 6)
POOL = ["cat, to", "Cot, at", "dog, to", "dot, at", "Dot, to", "dog too", "do, cat", "goat"]


def test_the_evil_host_dodges_while_it_can():
    game = EvilGame(family_of("cat", ["cat", "cot", "dog", "dot", "at"]), SIX)
    verdicts = [game.play(move) for move in "acog"]
    assert verdicts == [Verdict.MISS, Verdict.MISS, Verdict.HIT, Verdict.MISS]
    assert game.secret == "dot"


def test_an_answer_is_right_only_when_no_other_is_left():
    game = EvilGame(["cat", "dog"], SIX)
    assert [game.play(answer) for answer in ("dog", "cat")] == [Verdict.MISS, Verdict.HIT]


@given(
    st.lists(st.sampled_from([*"catdogzT7", "dog to", "dot at", "cot at", "dot to"]), max_size=14),
    st.integers(0, 9),
)
def test_the_evil_secret_is_a_whole_phrase_and_fits_every_board_shown(moves, seed):
    family = family_of("cat, to", POOL)
    Random(seed).shuffle(family)
    game = EvilGame(family, SIX)
    seen = [(game.play(move), game.board) for move in moves if not game.over]
    honest = Game(game.secret, SIX)
    assert [(honest.play(move), honest.board) for move in moves[: len(seen)]] == seen
    assert game.secret in POOL
