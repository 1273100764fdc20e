"""A language as tables of words and n-grams: what a model file holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from phrasehang.language.letters import PLAIN, LetterRules

Array = np.ndarray
Bytes = NDArray[np.uint8]
Int32s = NDArray[np.int32]
Int64s = NDArray[np.int64]
Float32s = NDArray[np.float32]
Floats = NDArray[np.float64]

# Word ids below FIRST_WORD stand for things that are not words.
MARKERS = ("<start>", "<question>", "<end>", "<rare>")
START, QUESTION, END, RARE = range(4)
FIRST_WORD = len(MARKERS)


class Grade(IntEnum):
    """How fit a word is to be served as a secret."""

    BLOCKED = 0
    KNOWN = 1
    ORDINARY = 2


class Ngrams(NamedTuple):
    """A back-off trigram model as a trie. Each run of children is sorted by word id.

    P(w | u v) is the triple's chance if it is stored, else pair_backoff(u v) × P(w | v).
    P(w | v) is the pair's chance if it is stored, else backoff(v) × base(w) × class_fit(v, w).
    """

    base: Float32s
    backoff: Float32s
    pair_start: Int32s
    pair_word: Int32s
    pair_chance: Float32s
    pair_backoff: Float32s
    triple_start: Int32s
    triple_word: Int32s
    triple_chance: Float32s
    word_class: Bytes
    class_fit: Float32s  # [class of v, class of w]


class KnownPhrase(NamedTuple):
    text: str
    weight: float
    category: str = ""  # the words that people call it by, such as "film movie"


@dataclass(frozen=True)
class Tables:
    """Words come after the markers, shortest first, then commonest first."""

    words: list[str]
    frequency: Array  # frequency[RARE] is the chance of a word that is not listed
    capital: Array  # the chance of a capital in mid-sentence
    grade: Array
    ngrams: Ngrams
    phrases: Sequence[KnownPhrase] = ()
    letters: LetterRules = PLAIN
    accent_places: Array | None = None  # as in `Lexicon`, if the words' spellings were counted


class Grams(NamedTuple):
    """N-grams in any order: one row of word ids each."""

    ids: Array
    chance: Array
    backoff: Array


NO_PAIRS = Grams(np.zeros((0, 2), np.int64), np.zeros(0), np.zeros(0))
NO_TRIPLES = Grams(np.zeros((0, 3), np.int64), np.zeros(0), np.zeros(0))


def starts_of(counts: Array) -> Int32s:
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)]).astype(np.int32)


def parents_of(starts: Array) -> Array:
    """For each child in a level of the trie, the number of its parent."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def word_order(words: Sequence[str], frequency: Array) -> Array:
    """The places in `words` (markers first), in the order that `Tables` promises."""
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    lengths[:FIRST_WORD] = np.arange(-FIRST_WORD, 0)
    by_spelling = np.array(sorted(range(len(words)), key=words.__getitem__))
    order: Array = by_spelling[np.lexsort((-frequency[by_spelling], lengths[by_spelling]))]
    return order


def trie_of(order: Array, singles: Grams, pairs: Grams, triples: Grams) -> Ngrams:
    """Word `order[n]` gets the id n. All words are of one class."""
    size, new_id = len(order), np.argsort(order)

    def pair_keys(ids: Array) -> Array:
        keys: Array = (new_id * size)[ids[:, 0]]
        keys += new_id.astype(np.int32)[ids[:, 1]]
        return keys

    pair_order = np.argsort(pair_keys(pairs.ids))
    keys = pair_keys(pairs.ids)[pair_order]
    triple_keys = np.searchsorted(keys, pair_keys(triples.ids))
    triple_start = starts_of(np.bincount(triple_keys, minlength=len(keys)))
    last = new_id.astype(np.int32)[triples.ids[:, 2]]
    triple_keys *= size
    triple_keys += last
    triple_order = np.argsort(triple_keys)
    del triple_keys
    return Ngrams(
        base=singles.chance[order].astype(np.float32),
        backoff=singles.backoff[order].astype(np.float32),
        pair_start=starts_of(np.bincount(keys // size, minlength=size)),
        pair_word=(keys % size).astype(np.int32),
        pair_chance=pairs.chance[pair_order].astype(np.float32),
        pair_backoff=pairs.backoff[pair_order].astype(np.float32),
        triple_start=triple_start,
        triple_word=last[triple_order],
        triple_chance=triples.chance[triple_order].astype(np.float32, copy=False),
        word_class=np.zeros(size, np.uint8),
        class_fit=np.ones((1, 1), np.float32),
    )


def arrange(
    words: Sequence[str],
    frequency: Array,
    capital: Array,
    grade: Array,
    singles: Grams | None = None,
    pairs: Grams = NO_PAIRS,
    triples: Grams = NO_TRIPLES,
    letters: LetterRules = PLAIN,
    accent_places: Array | None = None,
) -> Tables:
    """Put words (markers first) and their n-grams into the order that `Tables` promises."""
    order = word_order(words, frequency)
    singles = singles or Grams(np.arange(len(words)), frequency, np.ones(len(words)))
    return Tables(
        [words[old] for old in order.tolist()],
        frequency[order].astype(np.float32),
        capital[order].astype(np.float32),
        grade[order].astype(np.uint8),
        trie_of(order, singles, pairs, triples),
        letters=letters,
        accent_places=None if accent_places is None else accent_places[order],
    )


def find_child(start: Array, children: Array, parent: int, word: int) -> int:
    """The index of `word` among the children of `parent`, or -1."""
    low, high = int(start[parent]), int(start[parent + 1])
    index = low + int(children[low:high].searchsorted(np.int32(word)))
    return index if index < high and children[index] == word else -1
