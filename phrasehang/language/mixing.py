"""Mix two back-off models of the same words.

Such a model gives each stored n-gram some gain over backing off, and leaves the rest of the
chance to the lower order. So two models mix by mixing their gains and their back-off weights.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from phrasehang.cache import release_pages
from phrasehang.language.tables import Array, Ngrams

# A negative gain may take a stored n-gram this far below backing off, and no further.
LEAST_OF_BACKOFF = 0.05
# N-grams are mixed in blocks of about this many, so that little but the result takes memory.
BLOCK = 1 << 15


class _Level(NamedTuple):
    """Some stored n-grams of one order."""

    parent: Array  # the place of each one's history among those that were asked for
    word: Array
    gain: Array


class Part(NamedTuple):
    """One of the two models. Its methods take and give the word ids of the blend."""

    ngrams: Ngrams
    blend_id: Array
    own_id: Array
    faintest: float = 0.0  # a pair with no triples is left out if it moves less chance than this

    def pairs_after(self, words: Array) -> tuple[_Level, Array, Array]:
        """Also each pair's index in its own trie; and for each word, the gain that is left out."""
        ngrams, own = self.ngrams, self.own_id[words]
        index, parent = _children(ngrams.pair_start, own)
        first, second = own[parent], ngrams.pair_word[index]
        gain = ngrams.pair_chance[index] - _backed_off(ngrams, first, second)
        kept = ngrams.base[first] * np.abs(gain) >= self.faintest
        kept |= ngrams.triple_start[index + 1] > ngrams.triple_start[index]
        left_out = np.bincount(parent[~kept], gain[~kept], len(words))
        return _Level(parent[kept], self.blend_id[second[kept]], gain[kept]), index[kept], left_out

    def triples_after(self, pairs: Array) -> _Level:
        """`pairs` are indexes in its own trie."""
        ngrams = self.ngrams
        index, parent = _children(ngrams.triple_start, pairs)
        pair, third = pairs[parent], ngrams.triple_word[index]
        lower = _chance_after(ngrams, ngrams.pair_word[pair], third)
        gain = ngrams.triple_chance[index] - ngrams.pair_backoff[pair] * lower
        return _Level(parent, self.blend_id[third], gain)

    def count_after_each_word(self) -> Array:
        start = self.ngrams.pair_start
        counts: Array = np.diff(start + self.ngrams.triple_start[start])[self.own_id]
        return counts


def _children(start: Array, parents: Array) -> tuple[Array, Array]:
    """The index of every child of these parents, and its parent's place among them."""
    sizes = start[parents + 1] - start[parents]
    place = np.repeat(np.arange(len(parents)), sizes)
    return np.arange(len(place)) + (start[parents + 1] - np.cumsum(sizes))[place], place


def _find_pairs(ngrams: Ngrams, first: Array, second: Array) -> Array:
    """The index of each pair, or -1: many binary searches, in step."""
    low = ngrams.pair_start[first].astype(np.intp)
    size = ngrams.pair_start[first + 1] - low
    if not size.any():
        return np.full(len(low), -1)
    for _ in range(int(size.max() - 1).bit_length()):
        half = size >> 1
        low += half * (ngrams.pair_word.take(low + half, mode="clip") <= second)
        size -= half
    return np.where((size > 0) & (ngrams.pair_word.take(low, mode="clip") == second), low, -1)


def _backed_off(ngrams: Ngrams, first: Array, second: Array) -> Array:
    fit = ngrams.class_fit[ngrams.word_class[first], ngrams.word_class[second]]
    chance: Array = ngrams.backoff[first] * ngrams.base[second] * fit
    return chance


def _chance_after(ngrams: Ngrams, first: Array, second: Array) -> Array:
    chance, pair = _backed_off(ngrams, first, second), _find_pairs(ngrams, first, second)
    chance[pair >= 0] = ngrams.pair_chance[pair[pair >= 0]]
    return chance


def _history_share(share: float, backoff: Array) -> Array:
    """The text counts after a history as far as it has anything to say there."""
    say = share * np.sqrt(np.maximum(1 - backoff, 0))
    own: Array = say / (say + 1 - share)
    return own


def _with_backoff(gains: Array, backed_off: Array) -> Array:
    chance: Array = np.maximum(gains + backed_off, LEAST_OF_BACKOFF * backed_off)
    return chance


def _merged(model: _Level, text: _Level, text_share: Array) -> _Level:
    """The n-grams that either has, in order, with their mixed gains."""
    keys = np.r_[model.parent << 32 | model.word, text.parent << 32 | text.word]
    gains = np.r_[(1 - text_share[model.parent]) * model.gain, text_share[text.parent] * text.gain]
    distinct, place = np.unique(keys, return_inverse=True)
    return _Level(distinct >> 32, distinct & 0xFFFFFFFF, np.bincount(place, gains))


def _blocks(model: Part, text: Part) -> Iterator[Array]:
    """All words, in runs. A mapped model keeps in memory only what one run reads."""
    running = np.cumsum(model.count_after_each_word() + text.count_after_each_word())
    cuts = np.flatnonzero(np.diff(running // BLOCK)) + 1
    for low, high in pairwise([0, *cuts, len(running)]):
        yield np.arange(low, high)
        release_pages()


def mix(model: Part, text: Part, base: Array, share: float) -> Ngrams:
    """The text has at most `share` after any history. The words keep the model's classes."""
    old, new = model.ngrams, text.ngrams
    text_share = _history_share(share, new.backoff)
    backoff = (1 - text_share) * old.backoff[model.own_id] + text_share * new.backoff
    # Room for the case that the two share nothing. What stays unwritten takes no memory.
    pairs, triples = (
        len(old.pair_word) + len(new.pair_word),
        len(old.triple_word) + len(new.triple_word),
    )
    mixed = Ngrams(
        base=base.astype(np.float32),
        backoff=backoff.astype(np.float32),
        pair_start=np.zeros(len(base) + 1, np.int32),
        pair_word=np.empty(pairs, np.int32),
        pair_chance=np.empty(pairs, np.float32),
        pair_backoff=np.empty(pairs, np.float32),
        triple_start=np.zeros(pairs + 1, np.int32),
        triple_word=np.empty(triples, np.int32),
        triple_chance=np.empty(triples, np.float32),
        word_class=old.word_class[model.own_id],
        class_fit=old.class_fit,
    )
    for words in _blocks(model, text):
        known, _, left_out = model.pairs_after(words)
        mixed.backoff[words] += (1 - text_share[words]) * np.maximum(left_out, 0)
        parent, second, gain = _merged(known, text.pairs_after(words)[0], text_share[words])
        run = _extend(mixed.pair_start, words, parent)
        mixed.pair_word[run] = second
        mixed.pair_chance[run] = _with_backoff(gain, _backed_off(mixed, words[parent], second))
    for words in _blocks(model, text):  # a triple backs off to a pair of any block
        _mix_triples(mixed, model, text, words, share)
    pairs = mixed.pair_start[len(base)]
    triples = mixed.triple_start[pairs]
    return mixed._replace(
        pair_word=mixed.pair_word[:pairs],
        pair_chance=mixed.pair_chance[:pairs],
        pair_backoff=mixed.pair_backoff[:pairs],
        triple_start=mixed.triple_start[: pairs + 1],
        triple_word=mixed.triple_word[:triples],
        triple_chance=mixed.triple_chance[:triples],
    )


def _extend(start: Array, parents: Array, parent_of_child: Array) -> slice:
    """Record the children of the next run of parents, and say where they go."""
    first = start[parents[0]]
    start[parents + 1] = first + np.cumsum(np.bincount(parent_of_child, minlength=len(parents)))
    return slice(first, first + len(parent_of_child))


def _mix_triples(mixed: Ngrams, model: Part, text: Part, words: Array, share: float) -> None:
    """Fill in what follows the pairs that start with these words."""
    pairs, first = _children(mixed.pair_start, words)
    if not len(pairs):
        return
    keys = first << 32 | mixed.pair_word[pairs]
    backoffs, levels = np.ones((2, len(pairs)), np.float32), []
    for part, backoff in zip((model, text), backoffs, strict=True):
        own, index, _ = part.pairs_after(words)
        place = np.searchsorted(keys, own.parent << 32 | own.word)
        backoff[place] = part.ngrams.pair_backoff[index]
        triples = part.triples_after(index)
        levels.append(triples._replace(parent=place[triples.parent]))
    text_share = _history_share(share, backoffs[1])
    mixed.pair_backoff[pairs] = backoff = (1 - text_share) * backoffs[0] + text_share * backoffs[1]
    parent, third, gain = _merged(levels[0], levels[1], text_share)
    run = _extend(mixed.triple_start, pairs, parent)
    lower = _chance_after(mixed, mixed.pair_word[pairs[parent]], third)
    mixed.triple_word[run] = third
    mixed.triple_chance[run] = _with_backoff(gain, backoff[parent] * lower)
