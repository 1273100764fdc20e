from phrasehang.coach.review import review

from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import Board
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import rules_named
from phrasehang.solvers.catalogue import Solver

SIX = rules_named("phrase", 6)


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
