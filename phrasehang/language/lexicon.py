"""The words of a model, laid out for fast matching against a board."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from phrasehang import limits
from phrasehang.language.spelling import to_symbols
from phrasehang.language.tables import FIRST_WORD, Array, Grade, Tables, starts_of

# The ways to weigh a word: by frequency, given what its first letter shows, or all alike.
ANY_CASE, LOWER_CASE, CAPITALISED, FLAT = range(4)

# People capitalise plain words in titles, and type names in lower case.
STRAY_CAPITAL = 0.004
STRAY_LOWER_CASE = 0.05
# Of a word that no generator would draw, when words are equally likely.
OUTSIDER_WEIGHT = 0.002
# The kernels read this many bytes at a time, wherever a word starts.
PADDING = 64


class Lexicon(NamedTuple):
    first_of_length: Array  # word ids from first_of_length[n] up to the next have n symbols
    offset: Array  # where each word starts in `symbols`
    symbols: Array
    letters: Array  # a bit for each letter that the word holds
    weight: Array  # [weighting, word]
    length_odds: Array  # how much commoner each length is in text than in the lexicon


def index_words(tables: Tables, folded: Sequence[str], alphabet: str) -> Lexicon:
    """`folded` holds the words of `tables` without the markers."""
    lengths = np.fromiter(map(len, folded), np.int64, len(folded))
    symbols = to_symbols("".join(folded), alphabet + "'")
    offset = starts_of(lengths)[:-1]
    bit_of = np.zeros(len(alphabet) + 1, np.int64)
    bit_of[:-1] = 1 << np.arange(len(alphabet))
    letters = np.zeros(len(folded), np.int64)
    for place in range(lengths[-1]):
        first = np.searchsorted(lengths, place, side="right")
        letters[first:] |= bit_of[symbols[offset[first:] + place]]

    flat = np.where(tables.grade == Grade.ORDINARY, 1.0, OUTSIDER_WEIGHT)
    weight = [
        tables.frequency,
        tables.frequency * (1 - tables.capital + STRAY_LOWER_CASE),
        tables.frequency * (tables.capital + STRAY_CAPITAL),
        flat / flat[FIRST_WORD:].sum(),
    ]
    in_text, in_lexicon = (
        np.bincount(lengths, weight[row][FIRST_WORD:], limits.WORD_LETTERS + 1) + 1e-12
        for row in (ANY_CASE, FLAT)
    )
    return Lexicon(
        FIRST_WORD + np.searchsorted(lengths, np.arange(limits.WORD_LETTERS + 2)),
        np.pad(offset, (FIRST_WORD, 0)),
        np.pad(symbols, (0, PADDING)),
        np.pad(letters, (FIRST_WORD, 0)),
        np.array(weight, np.float32),
        in_text / in_lexicon,
    )
