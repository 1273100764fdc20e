"""Sort words into classes by the company they keep, so that an unseen pair is not a blind guess.

`the` has never been seen before most nouns, but it has been seen before their class.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from phrasehang.language.tables import END, FIRST_WORD, RARE, Array, Tables, parents_of

CLASSES = 250
# The commonest words and the markers are each a class of their own.
OWN_CLASSES = 120
NEIGHBOURS = 600
ENDINGS = 100
ENDING_WEIGHT = 0.25
CLUSTERED_WORDS = 20_000
ROUNDS = 12
FEWEST_PAIRS = 50_000


def _features(tables: Tables, firsts: Array, ranked: Array, words: Array) -> Array:
    """For each of `words`: the common words after it and before it, its ending, its capital."""
    ngrams, size = tables.ngrams, len(tables.words)
    column, row = np.full((2, size), -1)
    column[ranked[:NEIGHBOURS]], row[words] = (
        np.arange(len(ranked[:NEIGHBOURS])),
        np.arange(len(words)),
    )
    features = np.zeros((len(words), 2 * NEIGHBOURS + ENDINGS + 2), np.float32)
    joint = ngrams.pair_chance * np.minimum(tables.frequency, 0.05)[firsts]
    for side, (own, other) in enumerate(((firsts, ngrams.pair_word), (ngrams.pair_word, firsts))):
        wanted = (row[own] >= 0) & (column[other] >= 0)
        half = features[:, side * NEIGHBOURS : (side + 1) * NEIGHBOURS]
        half[row[own[wanted]], column[other[wanted]]] = joint[wanted]
        half[:] = np.sqrt(half / np.maximum(half.sum(axis=1, keepdims=True), 1e-30))
    endings = Counter(tables.words[word][-2:] for word in ranked[:CLUSTERED_WORDS].tolist())
    ending_column = {ending: n for n, (ending, _) in enumerate(endings.most_common(ENDINGS))}
    columns = [ending_column.get(tables.words[word][-2:], ENDINGS) for word in words.tolist()]
    features[np.arange(len(words)), 2 * NEIGHBOURS + np.array(columns)] = ENDING_WEIGHT
    features[:, -1] = 2 * ENDING_WEIGHT * tables.capital[words]
    return features


def _unit(rows: Array) -> Array:
    scaled: Array = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return scaled


def _classes(tables: Tables, firsts: Array) -> Array:
    """k-means on the commoner words; every other word then joins the nearest class."""
    ranked = np.r_[
        :FIRST_WORD, FIRST_WORD + np.argsort(-tables.frequency[FIRST_WORD:], kind="stable")
    ]
    points = _features(tables, firsts, ranked, ranked[OWN_CLASSES:CLUSTERED_WORDS])
    shared = CLASSES - OWN_CLASSES
    centres = _unit(points[(np.linspace(0, 1, shared) ** 2 * (len(points) - 1)).astype(int)])
    for _ in range(ROUNDS):
        nearest = (points @ centres.T).argmax(axis=1)
        centres = _unit((np.arange(shared)[:, None] == nearest).astype(np.float32) @ points)
    classes = np.zeros(len(ranked), np.uint8)
    classes[ranked[:OWN_CLASSES]] = np.arange(OWN_CLASSES)
    for start in range(OWN_CLASSES, len(ranked), CLUSTERED_WORDS):
        words = ranked[start : start + CLUSTERED_WORDS]
        classes[words] = OWN_CLASSES + (
            _features(tables, firsts, ranked, words) @ centres.T
        ).argmax(axis=1)
    return classes


def with_classes(tables: Tables) -> Tables:
    """The same model, with its backed-off chances shared out by class.

    One that has classes already, or too few pairs to learn them from, stays as it is.
    """
    ngrams, size = tables.ngrams, len(tables.words)
    if len(ngrams.class_fit) > 1 or len(ngrams.pair_word) < FEWEST_PAIRS or size < NEIGHBOURS:
        return tables
    firsts = parents_of(ngrams.pair_start)
    classes = _classes(tables, firsts)
    before, after = classes[firsts].astype(np.int32), classes[ngrams.pair_word]
    base = np.where(np.arange(size) < END, 0, ngrams.base)
    class_base = np.bincount(classes, base, CLASSES) + 1e-12

    # What follows a class is the mean of what follows its words, the rare ones counting for more.
    weight = np.sqrt(tables.frequency)
    gain = ngrams.pair_chance - ngrams.backoff[firsts] * base[ngrams.pair_word]
    follows = np.bincount(before * CLASSES + after, weight[firsts] * gain, CLASSES**2).reshape(
        CLASSES, -1
    )
    follows += np.outer(np.bincount(classes, weight * ngrams.backoff, CLASSES), class_base)
    follows = np.maximum(follows, 1e-15)
    fit = (follows / follows.sum(axis=1, keepdims=True) / class_base * class_base.sum()).clip(
        0.01, 100
    )
    fit[:, RARE] = 1

    # Each word still leaves the same total to the pairs that are not stored.
    stored = base[ngrams.pair_word]
    left = base.sum() - np.bincount(firsts, stored, size)
    left_now = (fit @ class_base)[classes] - np.bincount(firsts, stored * fit[before, after], size)
    backoff = ngrams.backoff * np.maximum(left, 1e-6) / np.maximum(left_now, 1e-6)
    classed = ngrams._replace(
        word_class=classes, class_fit=fit.astype(np.float32), backoff=backoff.astype(np.float32)
    )
    return replace(tables, ngrams=classed)
