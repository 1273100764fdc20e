"""`smart`: Hangbot's bot that knows letter pairs."""

from functools import lru_cache

import numpy as np

from phrasehang.hangman.board import Board, Move
from phrasehang.language.letters import BLANK
from phrasehang.language.model import Model
from phrasehang.language.tables import FIRST_WORD
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.letters_left import letters_left

UNIGRAM_WEIGHT = 0.3
WORD_START = " "


@lru_cache(maxsize=4)
def letter_model(model: Model) -> dict[str, dict[str, float]]:
    """w × P(letter) + (1 − w) × P(letter | the one before), over words by their frequency."""
    lexicon, before = model.lexicon, f"{model.alphabet}'{WORD_START}"
    starts = lexicon.offset[FIRST_WORD:]
    lengths = np.diff(starts, append=starts[-1] + len(model.words[-1]))
    symbols = lexicon.symbols[: lengths.sum()]
    previous = np.roll(symbols, 1)
    previous[starts] = before.index(WORD_START)
    pairs = np.full((len(before), len(before)), 1e-12)
    np.add.at(pairs, (previous, symbols), np.repeat(model.frequency[FIRST_WORD:], lengths))
    unigram = pairs.sum(axis=0) / pairs.sum()
    mixed = UNIGRAM_WEIGHT * unigram + (1 - UNIGRAM_WEIGHT) * pairs / pairs.sum(1, keepdims=True)
    rows = zip(before + BLANK, [*mixed.tolist(), unigram.tolist()], strict=True)
    return {symbol: dict(zip(before, row, strict=True)) for symbol, row in rows}


class Smart:
    """The likeliest letter for any one blank, given the letter before it."""

    def __init__(self, solver: Solver) -> None:
        self.alphabet = solver.language.alphabet
        self.after = letter_model(solver.language)

    def __call__(self, board: Board) -> Move:
        letters = letters_left(board, self.alphabet)
        before_blanks = {
            before
            for pattern in board.words
            for before, shown in zip(WORD_START + pattern, pattern, strict=False)
            if shown == BLANK
        }
        return self.likeliest([(before, letter) for before in before_blanks for letter in letters])

    def likeliest(self, pairs: list[tuple[str, str]]) -> Move:
        return Move(max((self.after[before][letter], letter) for before, letter in pairs)[1])
