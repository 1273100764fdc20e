"""Simulate steady players against `matched`, and measure the named opponents.

The duels are judged as the game judges them.

python scripts/duels.py [PEOPLE [DUELS]]
"""

import sys
from dataclasses import replace
from random import Random
from statistics import mean
from typing import NamedTuple

from phrasehang.coach.advice import advice_on
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import Board, Move, as_move
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import PERSON_TRIES, rules_named
from phrasehang.language.letters import BLANK
from phrasehang.play.opponents import OPPONENTS, played, rating_after
from phrasehang.play.personlike import share_shown
from phrasehang.play.replay import moves_of, others_side, summary_of
from phrasehang.play.views import Side
from phrasehang.puzzles.packs import MIXED, bundled_packs
from phrasehang.records import transcripts
from phrasehang.records.games import DRAWN, FIRST_RATING, WON
from phrasehang.records.transcripts import Deal, Opponent, Transcript
from phrasehang.solvers.catalogue import Solver

SOLVER = Solver(rules=rules_named("phrase", PERSON_TRIES), dealt=True)
WARM_UP_DUELS = 5
LEAST_SHOWN = 1 / 3  # of the letters, before a person can answer without the clue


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
    could_answer = habits.answers_early and share_shown(board) >= LEAST_SHOWN
    return Move(sure[0], True) if could_answer and sure else Move(advice.guess)


def persons_moves(habits: Habits, secret: str, random: Random) -> tuple[transcripts.Move, ...]:
    game = Game(secret, SOLVER.rules)
    while not game.over:
        is_told = random.random() < habits.clue_tells
        game.play(Move(secret, True) if is_told else steady_move(habits, game.board, random))
    asked = (transcripts.Move("clue"),) if habits.clue_tells else ()
    return asked + moves_of(game)


def duel_on(puzzle: Puzzle, rating: float, seed: int) -> Deal:
    """With the moves of an opponent of that rating."""
    opponent = played(Opponent("", rating, seed), puzzle.secret, SOLVER, allows_stand_in=False)
    if opponent.error:
        sys.exit(opponent.error)
    return Deal(key="", player="", mode="duel", puzzle=puzzle, opponent=opponent)


def opponents_side(puzzle: Puzzle, rating: float, seed: int) -> Side:
    deal = duel_on(puzzle, rating, seed)
    assert deal.opponent and deal.opponent.moves
    return others_side(deal, deal.opponent.moves)


def simulate(name: str, people: int, duels: int) -> Simulated:
    """So many people of one kind, each new to the game, against an opponent of their own rating."""
    games, ratings = [], []
    for seed in range(people):
        random, rating = Random(seed), float(FIRST_RATING)
        for number, puzzle in enumerate(random.sample(bundled_packs()[MIXED], duels)):
            moves = persons_moves(STEADY_PLAYERS[name], puzzle.secret, random)
            game = summary_of(Transcript(duel_on(puzzle, rating, seed), moves))
            rating = rating_after(rating, number, rating, game.duel)
            if number >= WARM_UP_DUELS:
                games.append(game)
        ratings.append(rating)
    drawn = mean(game.duel == DRAWN for game in games)
    return Simulated(
        mean(game.won for game in games),
        mean(game.misses + game.hints for game in games),
        mean(game.duel == WON for game in games) + drawn / 2,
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
        sides = [opponents_side(puzzle, rating, seed) for seed, puzzle in enumerate(puzzles)]
        print(f"{name:<13} {mean(s.won for s in sides):6.0%} {mean(s.misses for s in sides):7.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
