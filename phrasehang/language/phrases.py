"""Whole phrases that a model knows, indexed by the lengths of their words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from phrasehang.language.letters import BLANK, PLAIN, LetterRules, words_of
from phrasehang.language.tables import Array, Float32s, Int32s, Int64s, KnownPhrase, starts_of

SHAPE_BASE = 1_000_003
# How often a phrase is typed with `&` for its `and`, or the other way round.
OTHER_CONJUNCTION = 0.2


class PhraseIndex(NamedTuple):
    """Sorted by shape: a hash of each word's length, and of whether `&` stands before it."""

    phrase_shape: Int64s
    phrase_start: Int32s  # in `phrase_words`
    phrase_letters: Int64s
    phrase_weight: Float32s
    phrase_category: Int32s
    phrase_words: Int32s


def categories_of(phrases: Iterable[KnownPhrase]) -> list[str]:
    return sorted({phrase.category for phrase in phrases})


def _spellings(phrase: KnownPhrase, rules: LetterRules) -> Iterator[tuple[list[str], float]]:
    """The folded words, with a blank for `&`, and the weight of that way to write it."""
    words = words_of(rules.fold(phrase.text).replace("&", f" {BLANK} "))
    yield words, phrase.weight
    conjunction = rules.fold(rules.language.conjunction)
    swapped = [{BLANK: conjunction, conjunction: BLANK}.get(word, word) for word in words]
    if swapped != words:
        yield swapped, phrase.weight * OTHER_CONJUNCTION


def index_phrases(
    phrases: Iterable[KnownPhrase],
    word_ids: Mapping[str, int],
    letters: Int64s,
    rules: LetterRules = PLAIN,
) -> PhraseIndex:
    """`letters` are the lexicon's. A phrase with a word that it lacks is left out."""
    phrases = list(phrases)
    category_ids = {name: number for number, name in enumerate(categories_of(phrases))}
    shapes, sizes, weights, categories, ids = [], [], [], [], []
    for phrase in phrases:
        for spelling, weight in _spellings(phrase, rules):
            words = [word for word in spelling if word != BLANK]
            if words and all(word in word_ids for word in words):
                shape = 0
                for before, word in zip(["", *spelling], spelling, strict=False):
                    if word != BLANK:
                        shape = (shape * SHAPE_BASE + 2 * len(word) + (before == BLANK)) % 2**64
                shapes.append(shape)
                sizes.append(len(words))
                weights.append(weight)
                categories.append(category_ids[phrase.category])
                ids += [word_ids[word] for word in words]
    starts, phrase_words = starts_of(np.array(sizes))[:-1], np.array(ids, np.int32)
    return _by_shape(
        PhraseIndex(
            np.array(shapes, np.uint64).view(np.int64),
            starts,
            np.bitwise_or.reduceat(letters[phrase_words], starts),
            np.array(weights, np.float32),
            np.array(categories, np.int32),
            phrase_words,
        )
    )


def joined(first: PhraseIndex, second: PhraseIndex) -> PhraseIndex:
    """Each of a few `second` phrases is slotted into its place."""
    second = second._replace(phrase_start=second.phrase_start + np.int32(len(first.phrase_words)))
    lows = np.searchsorted(first.phrase_shape, second.phrase_shape)
    highs = np.searchsorted(first.phrase_shape, second.phrase_shape, side="right")
    places = [
        low + np.count_nonzero(first.phrase_weight[low:high] >= weight)
        for low, high, weight in zip(lows, highs, second.phrase_weight, strict=True)
    ]
    pairs: Iterable[tuple[Array, Array]] = zip(first[:-1], second[:-1], strict=True)
    columns = (np.insert(old, np.array(places, np.intp), new) for old, new in pairs)
    return PhraseIndex._make([*columns, np.r_[first.phrase_words, second.phrase_words]])


def _by_shape(index: PhraseIndex) -> PhraseIndex:
    order = np.lexsort((-index.phrase_weight, index.phrase_shape))
    return PhraseIndex._make([*(column[order] for column in index[:-1]), index.phrase_words])
