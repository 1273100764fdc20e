"""An example bot: it guesses the letter that most of the words that still fit hold."""

import re
from collections import Counter
from string import ascii_lowercase

from phrasehang import Board

by_length: dict[int, list[str]] = {}


def setup(words: list[str]) -> None:
    for word in words:
        by_length.setdefault(len(word), []).append(word)


def guess(board: Board) -> str:
    tried = set(board.pattern + board.missed)
    shape = re.compile(board.pattern.replace("_", f"[^{''.join(tried)}]"))
    fitting = filter(shape.fullmatch, by_length.get(len(board.pattern), []))
    votes = Counter(letter for word in fitting for letter in set(word))
    return max((letter for letter in ascii_lowercase if letter not in tried), key=votes.__getitem__)
