"""An example bot: each word of the board votes for the letters of the words that still fit it."""

import re
from collections import Counter
from functools import lru_cache
from string import ascii_lowercase

from phrasehang import Board

by_length: dict[int, list[str]] = {}


def setup(words: list[str]) -> None:
    for word in words:
        by_length.setdefault(len(word), []).append(word)


@lru_cache(maxsize=10_000)
def letter_shares(pattern: str, guessed: frozenset[str]) -> dict[str, float]:
    shape = re.compile(pattern.replace("_", f"[^_{''.join(guessed)}]"))
    fitting = list(filter(shape.fullmatch, by_length.get(len(pattern), [])))
    holders = Counter(letter for word in fitting for letter in set(word))
    return {letter: count / len(fitting) for letter, count in holders.items()}


def guess(board: Board) -> str:
    guessed = board.guessed
    votes = [letter_shares(pattern, guessed) for pattern in board.words if "_" in pattern]
    untried = [letter for letter in ascii_lowercase if letter not in guessed]
    return max(untried, key=lambda letter: sum(shares.get(letter, 0) for shares in votes))
