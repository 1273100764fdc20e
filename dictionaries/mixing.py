"""Blend two back-off trigram models over the same words into one."""

from typing import NamedTuple

import numpy as np

from phrasehang.language.tables import FIRST_WORD, RARE, START, Array, Grams, Tables, parents_of
from phrasehang.language.training import ID_BITS

# The unknown words of a small text are more than its words seen once suggest.
UNSEEN_WEIGHT = 4


def _keys(ids: Array) -> Array:
    keys: Array = ids.astype(np.int64) @ (1 << ID_BITS * np.arange(ids.shape[1]))
    return keys


def _look_up(grams: Grams, values: Array, ids: Array, otherwise: Array | float) -> Array:
    keys, wanted = _keys(grams.ids), _keys(ids)
    order = np.argsort(keys)
    found = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
    return np.where(keys[found] == wanted, values[found], otherwise)


class Trigrams(NamedTuple):
    singles: Grams
    pairs: Grams
    triples: Grams

    def pair_chance(self, ids: Array) -> Array:
        backed_off = self.singles.backoff[ids[:, 0]] * self.singles.chance[ids[:, 1]]
        return _look_up(self.pairs, self.pairs.chance, ids, backed_off)

    def pair_backoff(self, ids: Array) -> Array:
        return _look_up(self.pairs, self.pairs.backoff, ids, 1.0)

    def triple_chance(self, ids: Array) -> Array:
        backed_off = self.pair_backoff(ids[:, :2]) * self.pair_chance(ids[:, 1:])
        return _look_up(self.triples, self.triples.chance, ids, backed_off)


def renumbered(grams: Grams, new_id: Array) -> Grams:
    """Drops an n-gram that has a word with the new id -1, or that runs into a new sentence."""
    kept = (new_id[grams.ids] >= 0).all(axis=1) & (new_id[grams.ids[:, 1:]] != START).all(axis=1)
    return Grams(new_id[grams.ids[kept]], grams.chance[kept], grams.backoff[kept])


def from_tables(tables: Tables, ids: dict[str, int], frequency: Array) -> Trigrams:
    """A trained model under other word ids. Words that it never saw share its unknown mass."""
    ngrams, new_id = tables.ngrams, np.array([ids.get(word, -1) for word in tables.words])
    new_id[RARE] = -1
    pair_ids = np.column_stack([parents_of(ngrams.pair_start), ngrams.pair_word])
    triple_ids = np.column_stack([pair_ids[parents_of(ngrams.triple_start)], ngrams.triple_word])
    base, backoff = frequency.copy(), np.ones(len(frequency))
    base[FIRST_WORD:] *= ngrams.base[RARE] * UNSEEN_WEIGHT
    known = (new_id >= 0) & (np.arange(len(new_id)) >= FIRST_WORD)
    base[new_id[known]] += ngrams.base[known]
    backoff[new_id[new_id >= 0]] = ngrams.backoff[new_id >= 0]
    return Trigrams(
        Grams(np.arange(len(base)), base, backoff),
        renumbered(Grams(pair_ids, ngrams.pair_chance, ngrams.pair_backoff), new_id),
        renumbered(Grams(triple_ids, ngrams.triple_chance, ngrams.triple_chance), new_id),
    )


def _union(*rows: Array) -> Array:
    ids = np.concatenate(rows)
    return ids[np.unique(_keys(ids), return_index=True)[1]]


def blended(main: Trigrams, other: Trigrams, share: float) -> Trigrams:
    """Stored n-grams get the exact weighted mean, and back-off weights a close one."""

    def mean(of_main: Array, of_other: Array) -> Array:
        return (1 - share) * of_main + share * of_other

    pairs = _union(main.pairs.ids, other.pairs.ids)
    triples = _union(main.triples.ids, other.triples.ids)
    triple_chance = mean(main.triple_chance(triples), other.triple_chance(triples))
    return Trigrams(
        Grams(
            main.singles.ids,
            mean(main.singles.chance, other.singles.chance),
            mean(main.singles.backoff, other.singles.backoff),
        ),
        Grams(
            pairs,
            mean(main.pair_chance(pairs), other.pair_chance(pairs)),
            mean(main.pair_backoff(pairs), other.pair_backoff(pairs)),
        ),
        Grams(triples, triple_chance, np.ones(len(triples))),
    )
