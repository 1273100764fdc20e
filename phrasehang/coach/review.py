"""A finished game, move by move, beside what the solver would have done."""

from dataclasses import replace
from typing import NamedTuple

from phrasehang.coach.advice import advice_on
from phrasehang.hangman.game import Game, Turn
from phrasehang.solvers.catalogue import Solver

# A guess that falls short of the best by less than this is no mistake.
TOLERANCE = 0.05


class ReviewedTurn(NamedTuple):
    turn: Turn
    chance: float
    best: str
    best_chance: float

    @property
    def shortfall(self) -> float:
        return self.best_chance - self.chance


class Review(NamedTuple):
    turns: list[ReviewedTurn]
    costliest: ReviewedTurn | None
    solver_game: Game


def review(game: Game, solver: Solver) -> Review:
    solver = replace(solver, rules=game.rules)
    solver_game = solver.play(game.secret)
    turns = [_review_turn(turn, solver) for turn in game.turns]
    mistakes = [turn for turn in turns if turn.shortfall > TOLERANCE and not turn.turn.hit]
    costliest = max(mistakes, key=lambda turn: turn.shortfall, default=None)
    return Review(turns, costliest, solver_game)


def _review_turn(turn: Turn, solver: Solver) -> ReviewedTurn:
    advice = advice_on(turn.board, solver.coach)
    letters_of = solver.letters.of
    chances = {letters_of(phrase.text): phrase.chance for phrase in advice.phrases} | advice.letters
    played, best = (chances.get(letters_of(move), 0.0) for move in (turn.move.text, advice.guess))
    return ReviewedTurn(turn, played, advice.guess, best)
