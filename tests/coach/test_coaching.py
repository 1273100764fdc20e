from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import Board
from phrasehang.solvers.catalogue import Solver


def test_context_orders_the_readings():
    advice = advice_on(Board("Ha___ _irthda_ t_ ___!"), Solver())
    assert advice.phrases[0].text == "Happy birthday to you!"
    assert sum(phrase.chance for phrase in advice.phrases) <= 1 + 1e-6
    assert advice_on(Board("sour _ream"), Solver()).guess == "c"
    assert advice_on(Board("just a _ream"), Solver()).guess == "d"
