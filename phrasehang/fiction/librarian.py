"""The computer as Librarian: which of the ten lies to tell."""

from random import Random

import numpy as np

from phrasehang.fiction.clues import CLUES, LIES, SOLVED, true_clue
from phrasehang.fiction.game import Fiction


def choose_lie(level: str, game: Fiction, guess: str, random: Random) -> int:
    """`adversarial` leaves the guesser the most words before any token is spent."""
    lies = LIES[true_clue(guess, game.secret)].ravel()
    if level == "adversarial":
        candidates = game.words.fitting(*game.table)
        counts = np.bincount(game.words.clues_for(guess, candidates), minlength=CLUES)
        counts[SOLVED] = 0
        left = counts[LIES[lies]].sum(axis=(1, 2))
        lies = lies[left == left.max()]
    return int(random.choice(lies.tolist()))
