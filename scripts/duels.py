"""Simulate steady players against `matched`, and measure the named opponents.

python scripts/duels.py [PEOPLE [DUELS]]
"""

import sys
from dataclasses import replace
from random import Random
from statistics import mean
from typing import NamedTuple

from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import Board, Move, as_move
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import PERSON_TRIES, rules_named
from phrasehang.language.letters import BLANK
from phrasehang.play.opponents import OPPONENTS, rating_after
from phrasehang.play.personlike import PersonLike
from phrasehang.puzzles.packs import MIXED, bundled_packs
from phrasehang.records.games import DRAWN, FIRST_RATING, WON, Result
from phrasehang.solvers.catalogue import Solver

SOLVER = Solver(rules=rules_named("phrase", PERSON_TRIES), dealt=True)
WARM_UP_DUELS = 5


class Habits(NamedTuple):
    """How a simulated person plays. None plays as `matched` does."""

    strategy: str
    expert_share: float  # of the moves, which are `expert`'s instead
    answers_early: bool
    # For one who always takes the clue: before each move, the chance that it gives the answer away.
    clue_tells: float = 0.0


STEADY_PLAYERS = {
    "beginner": Habits("smart", 0.12, False),
    "casual": Habits("smart", 0.2, True),
    "methodical": Habits("classic", 0.0, False),
    "strong": Habits("classic", 0.45, True),
    "clue": Habits("smart", 0.2, True, clue_tells=0.2),
    "clue, at once": Habits("smart", 0.2, True, clue_tells=1.0),
}


class Simulated(NamedTuple):
    solved: float
    misses: float  # a clue counts as one
    points: float  # the share taken, from the sixth duel on
    drawn: float
    rating: float  # at the end


def steady_move(habits: Habits, board: Board, random: Random) -> Move:
    if random.random() >= habits.expert_share:
        return as_move(replace(SOLVER, strategy=habits.strategy).build()(board))
    advice = advice_on(board, SOLVER, phrases=1)
    sure = [each.text for each in advice.phrases if each.chance > 0.9 and BLANK not in each.text]
    return Move(sure[0], True) if habits.answers_early and sure else Move(advice.guess)


def result_of(game: Game, hints: int = 0) -> Result:
    return Result("", game.won, game.misses + hints, len(game.turns), game.progress.revealed)


def persons_result(habits: Habits, secret: str, random: Random) -> Result:
    game = Game(secret, SOLVER.rules)
    while not game.over:
        is_told = random.random() < habits.clue_tells
        game.play(Move(secret, True) if is_told else steady_move(habits, game.board, random))
    return result_of(game, hints=int(habits.clue_tells > 0))


def opponents_game(secret: str, rating: float, seed: int) -> Game:
    return play_out(Game(secret, SOLVER.rules), PersonLike(replace(SOLVER, seed=seed), rating))


def simulate(name: str, people: int, duels: int) -> Simulated:
    """So many people of one kind, each new to the game, against an opponent of their own rating."""
    results, outcomes, ratings = [], [], []
    for seed in range(people):
        random, rating = Random(seed), float(FIRST_RATING)
        for number, puzzle in enumerate(random.sample(bundled_packs()[MIXED], duels)):
            result = persons_result(STEADY_PLAYERS[name], puzzle.secret, random)
            outcome = result.against(result_of(opponents_game(puzzle.secret, rating, seed)))
            rating = rating_after(rating, number, rating, outcome)
            if number >= WARM_UP_DUELS:
                results.append(result)
                outcomes.append(outcome)
        ratings.append(rating)
    drawn = outcomes.count(DRAWN) / len(outcomes)
    return Simulated(
        mean(result.won for result in results),
        mean(result.misses for result in results),
        outcomes.count(WON) / len(outcomes) + drawn / 2,
        drawn,
        mean(ratings),
    )


def main(people: int = 20, duels: int = 30) -> None:
    print("Player        Solved  Misses  Points  Drawn  Rating")
    for name in STEADY_PLAYERS:
        solved, misses, points, drawn, rating = simulate(name, people, duels)
        print(f"{name:<13} {solved:6.0%} {misses:7.2f} {points:7.1%} {drawn:6.1%} {rating:7.0f}")
    print("\nOpponent      Solved  Misses")
    puzzles = bundled_packs()[MIXED][::4]
    for name, (rating, _) in OPPONENTS.items():
        games = [opponents_game(each.secret, rating, seed) for seed, each in enumerate(puzzles)]
        print(f"{name:<13} {mean(g.won for g in games):6.0%} {mean(g.misses for g in games):7.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
