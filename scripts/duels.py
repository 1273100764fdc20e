"""Simulate steady players against `matched`, and measure the named opponents.

python scripts/duels.py [PEOPLE [DUELS]]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import Board, Move, as_move
from phrasehang.hangman.game import play_out
from phrasehang.language.letters import BLANK
from phrasehang.play.dealer import Dealer
from phrasehang.play.opponents import OPPONENTS, PersonLike
from phrasehang.play.player import Player
from phrasehang.play.settings import Settings
from phrasehang.puzzles.packs import MIXED, bundled_packs
from phrasehang.records.games import DRAWN, WON
from phrasehang.records.store import Records
from phrasehang.solvers.catalogue import Solver

SOLVER = Solver(rules=Settings().person_rules, dealt=True)
WARM_UP_DUELS = 5
# None plays as `matched` does. Each has a strategy, the share of its moves that are `expert`'s
# instead, and whether it answers early.
STEADY_PLAYERS = {
    "beginner": ("smart", 0.12, False),
    "casual": ("smart", 0.2, True),
    "methodical": ("classic", 0.0, False),
    "strong": ("classic", 0.45, True),
}


class Simulated(NamedTuple):
    solved: float
    misses: float
    points: float  # the share taken, from the sixth duel on
    drawn: float
    rating: float  # at the end


def steady_move(name: str, board: Board, random: Random) -> Move:
    strategy, expert_share, answers = STEADY_PLAYERS[name]
    if random.random() >= expert_share:
        return as_move(replace(SOLVER, strategy=strategy).build()(board))
    advice = advice_on(board, SOLVER, phrases=1)
    sure = [each.text for each in advice.phrases if each.chance > 0.9 and BLANK not in each.text]
    return Move(sure[0], True) if answers and sure else Move(advice.guess)


def simulate(name: str, people: int, duels: int) -> Simulated:
    """So many people of one kind, each new to the game, through the real dealer and records."""
    views, ratings = [], []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(people):
            player, random = Player(name, Records(Path(folder, f"{seed}.sqlite"))), Random(seed)
            dealer = Dealer(Settings(Solver(seed=seed)), player, random)
            for number in range(duels):
                round_ = dealer.from_pack()
                round_.wait_for_opponent()
                while not round_.game.over:
                    round_.play(steady_move(name, round_.game.board, random))
                if number >= WARM_UP_DUELS:
                    views.append(round_.view())
            ratings.append(player.rating)
    outcomes = [view.duel.outcome for view in views if view.duel]
    drawn = outcomes.count(DRAWN) / len(outcomes)
    return Simulated(
        mean(view.you.won for view in views),
        mean(view.you.misses for view in views),
        outcomes.count(WON) / len(outcomes) + drawn / 2,
        drawn,
        mean(ratings),
    )


def main(people: int = 20, duels: int = 30) -> None:
    print("Player      Solved  Misses  Points  Drawn  Rating")
    for name in STEADY_PLAYERS:
        solved, misses, points, drawn, rating = simulate(name, people, duels)
        print(f"{name:<11} {solved:6.0%} {misses:7.2f} {points:7.1%} {drawn:6.1%} {rating:7.0f}")
    print("\nOpponent    Solved  Misses")
    for name, (rating, _) in OPPONENTS.items():
        games = [
            play_out(SOLVER.new_game(puzzle.secret), PersonLike(replace(SOLVER, seed=seed), rating))
            for seed, puzzle in enumerate(bundled_packs()[MIXED][::4])
        ]
        print(f"{name:<11} {mean(g.won for g in games):6.0%} {mean(g.misses for g in games):7.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
