"""An example bot that trains in the Gymnasium environment, on the words that `setup` is given.

From its own hits and misses, it learns how often each letter fills a blank between two given
neighbours.

    phrasehang bench --dictionary words.txt --hold-out 0.5 --strategy docs/bots/learner.py
"""

from collections import defaultdict

import gymnasium
import numpy as np
from numpy.typing import NDArray

from phrasehang import Board

MOST_GAMES, GAMES_A_WORD = 10_000, 5
TRAINING_TRIES = 12  # more than in the test, so that it sees the ends of words

Neighbours = tuple[str, str]
alphabet: list[str] = []
# For each letter. A letter that was never tried looks good, which makes the learner explore.
hits = defaultdict[Neighbours, NDArray[np.float64]](lambda: np.full(len(alphabet), 0.5))
trials = defaultdict[Neighbours, NDArray[np.float64]](lambda: np.full(len(alphabet), 2.0))


def blanks_of(board: Board) -> dict[int, Neighbours]:
    padded = f" {board.pattern.lower()} "
    return {n: (padded[n], padded[n + 2]) for n, shown in enumerate(board.pattern) if shown == "_"}


def best_action(board: Board) -> int:
    """The untried letter that is expected to fill the most blanks."""
    expected = np.sum([hits[each] / trials[each] for each in blanks_of(board).values()], axis=0)
    expected[[alphabet.index(letter) for letter in board.guessed]] = -1
    return int(expected.argmax())


def setup(words: list[str]) -> None:
    env = gymnasium.make("phrasehang.gym:Hangman-v0", phrases=words, tries=TRAINING_TRIES)
    alphabet[:] = env.get_wrapper_attr("alphabet")
    for game in range(min(MOST_GAMES, GAMES_A_WORD * len(words))):
        _, info = env.reset(seed=game)
        is_over = False
        while not is_over:
            before = info["board"]
            action = best_action(before)
            _, _, is_over, _, info = env.step(action)
            for place, neighbours in blanks_of(before).items():
                trials[neighbours][action] += 1
                hits[neighbours][action] += info["board"].pattern[place] != "_"


def guess(board: Board) -> str:
    return alphabet[best_action(board)]
