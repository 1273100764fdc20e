"""The words of a model, laid out for fast matching against a board."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from phrasehang import limits
from phrasehang.language.accents import ANYWHERE
from phrasehang.language.spelling import to_symbols
from phrasehang.language.tables import (
    FIRST_WORD,
    Array,
    Bytes,
    Float32s,
    Floats,
    Grade,
    Int32s,
    Int64s,
    Tables,
    starts_of,
)

# The ways to weigh a word: by frequency, given what its first letter shows; all alike; or as
# someone would who looks for a hard word.
ANY_CASE, LOWER_CASE, CAPITALISED, IN_TITLE, FLAT, TRICKY = range(6)

# The chance of a capital on a plain word in a sentence and in a title, and of none on a name.
STRAY_CAPITAL = 0.004
TITLE_CAPITAL = 0.3
STRAY_LOWER_CASE = 0.05
# Of a word that no generator would draw, when words are equally likely.
OUTSIDER_WEIGHT = 0.002
# A trick word is an ordinary one that people know, and whose letters few other words hold.
FAMILIAR_FREQUENCY = 1e-6
TRICK_FAMILIARITY = 1.5
TRICK_RARITY = 4
TRICK_OUTSIDER = 0.2
COMMON_FREQUENCY = 2e-6
# The kernels read this many bytes at a time, wherever a word starts.
PADDING = 64


class Lexicon(NamedTuple):
    """`index_bits` has rows of bits, one bit for each word of a length. From `index_start[length]`,
    there is a row for each place and symbol, and then one for each symbol in any place.
    """

    first_of_length: Int64s  # word ids from first_of_length[n] up to the next have n symbols
    common_count: Int64s  # so many words of each length, the first, are common
    offset: Int32s  # where each word starts in `symbols`
    symbols: Bytes
    letters: Int64s  # a bit for each letter that the word holds
    weight: Float32s  # [weighting, word]
    accent_places: Int64s  # a bit for each place that may bear an accent; empty if unknown
    index_bits: Int64s
    index_start: Int64s
    symbol_chance: Floats
    length_chance: Floats
    added_length: Bytes  # of each of the last words, which are remembered ones and not indexed


def index_words(tables: Tables, folded: Sequence[str], alphabet: str) -> Lexicon:
    """`folded` holds the words of `tables` without the markers."""
    lengths = np.fromiter(map(len, folded), np.int64, len(folded))
    symbols, starts, letters = _spelled(folded, lengths, alphabet)
    width = len(alphabet) + 1
    first = np.searchsorted(lengths, np.arange(limits.WORD_LETTERS + 2))
    rows = [
        _index_rows(symbols[starts[first[n]] : starts[first[n + 1]]], n, width)
        for n in range(limits.WORD_LETTERS + 1)
    ]
    is_common = tables.frequency[FIRST_WORD:] >= COMMON_FREQUENCY
    symbol_counts = np.bincount(symbols, minlength=width) + 0.1
    length_counts = np.diff(first) + 0.1
    accents = np.zeros(0) if tables.accent_places is None else tables.accent_places
    return Lexicon(
        FIRST_WORD + first,
        np.bincount(lengths[is_common], minlength=len(first)),
        np.pad(starts[:-1], (FIRST_WORD, 0)),
        np.pad(symbols, (0, PADDING)),
        np.pad(letters, (FIRST_WORD, 0)),
        _weights(tables, lengths, letters, len(alphabet)),
        np.ascontiguousarray(accents, np.int64),
        np.concatenate(rows),
        starts_of(np.array([len(row) for row in rows])).astype(np.int64),
        symbol_counts / symbol_counts.sum(),
        length_counts / length_counts.sum(),
        np.zeros(0, np.uint8),
    )


def with_added(
    lexicon: Lexicon, folded: Sequence[str], alphabet: str, frequency: float, capital: float
) -> Lexicon:
    """With more words, which take the next ids and weigh as ordinary words of this `frequency`."""
    lengths = np.fromiter(map(len, folded), np.int64, len(folded))
    symbols, starts, letters = _spelled(folded, lengths, alphabet)
    flat = lexicon.weight[FLAT, FIRST_WORD:].max()
    weights = np.array([*_by_case(frequency, capital), flat, flat], np.float32)
    accents = lexicon.accent_places
    return lexicon._replace(
        offset=np.r_[lexicon.offset, starts[:-1] + len(lexicon.symbols)],
        symbols=np.r_[lexicon.symbols, np.pad(symbols, (0, PADDING))],
        letters=np.r_[lexicon.letters, letters],
        weight=np.hstack([lexicon.weight, np.tile(weights[:, None], len(folded))]),
        accent_places=np.r_[accents, [ANYWHERE] * len(folded)] if accents.size else accents,
        added_length=np.r_[lexicon.added_length, lengths.astype(np.uint8)],
    )


def _spelled(folded: Sequence[str], lengths: Int64s, alphabet: str) -> tuple[Bytes, Int32s, Int64s]:
    """The words' symbols, where each word starts in them, and the letters of each."""
    symbols, starts = to_symbols("".join(folded), alphabet + "'"), starts_of(lengths)
    bit_of = np.append(1 << np.arange(len(alphabet)), 0)
    return symbols, starts, np.bitwise_or.reduceat(bit_of[symbols], starts[:-1])


def _index_rows(symbols: Bytes, length: int, width: int) -> Int64s:
    count = len(symbols) // max(length, 1)
    rows = np.zeros((length + 1, width, -(-count // 64) * 8), np.uint8)
    by_place = np.ascontiguousarray(symbols.reshape(count, length).T)
    for symbol in range(width if count else 0):
        packed = np.packbits(by_place == symbol, axis=1, bitorder="little")
        rows[:length, symbol, : packed.shape[1]] = packed
    rows[length] = np.bitwise_or.reduce(rows[:length], axis=0)
    return rows.ravel().view("<i8")


def _by_case(frequency: Array | float, capital: Array | float) -> list[Array | float]:
    return [
        frequency,
        frequency * (1 - capital + STRAY_LOWER_CASE),
        frequency * (capital + STRAY_CAPITAL),
        frequency * (capital + TITLE_CAPITAL * (1 - capital)),
    ]


def _weights(tables: Tables, lengths: Int64s, letters: Int64s, letter_count: int) -> Float32s:
    flat = np.where(tables.grade == Grade.ORDINARY, 1.0, OUTSIDER_WEIGHT)
    rows = [
        *_by_case(tables.frequency, tables.capital),
        flat / flat[FIRST_WORD:].sum(),
        np.pad(_trick_weights(tables, lengths, letters, letter_count), (FIRST_WORD, 0)),
    ]
    return np.array(rows, np.float32)


def _trick_weights(tables: Tables, lengths: Int64s, letters: Int64s, letter_count: int) -> Array:
    """Each length keeps the share that it has among familiar words."""
    familiar = np.minimum(tables.frequency / FAMILIAR_FREQUENCY, 1) ** TRICK_FAMILIARITY
    familiar *= 1 - tables.capital + STRAY_LOWER_CASE
    familiar = (familiar * np.where(tables.grade == Grade.ORDINARY, 1, TRICK_OUTSIDER))[FIRST_WORD:]
    tricky = familiar * np.exp(TRICK_RARITY * _rarity(letters, letter_count))
    share = np.bincount(lengths, familiar)[lengths] / familiar.sum()
    weights: Array = tricky / np.bincount(lengths, tricky)[lengths] * share
    return weights


def _rarity(letters: Int64s, letter_count: int) -> Array:
    """For each word, the mean over its letters of −log(the share of words that hold it)."""
    surprise = np.zeros(len(letters), np.float32)
    for letter in range(letter_count):
        holds = (letters >> letter & 1).astype(bool)
        surprise[holds] -= np.log(max(holds.mean(), 0.005))
    mean: Array = surprise / np.bitwise_count(letters.view(np.uint64))
    return mean
