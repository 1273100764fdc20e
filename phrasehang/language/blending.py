"""Blend what was counted from a text into a model, new words included.

A back-off model gives each stored n-gram some gain over backing off, and leaves the rest of the
chance to the lower order. So two models mix by mixing their gains and their back-off weights.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from phrasehang.language.accents import accent_places
from phrasehang.language.model import checked_alphabet
from phrasehang.language.tables import (
    FIRST_WORD,
    RARE,
    Array,
    Grade,
    Grams,
    Tables,
    arrange,
    parents_of,
)
from phrasehang.language.training import Counts, kneser_ney

# A text of this many words counts as much as the model, and a shorter one for less.
EQUAL_WORDS = 1_000_000
LEAST_SHARE, MOST_SHARE = 0.1, 0.8
# What the model says of a word's capital counts as this many sightings.
KNOWN_CAPITAL_WEIGHT = 5
NEW_CAPITAL, NEW_CAPITAL_WEIGHT = 0.6, 0.5
# A negative gain may take a stored n-gram this far below backing off, and no further.
LEAST_OF_BACKOFF = 0.05


class _Bigrams(NamedTuple):
    base: Array
    backoff: Array
    keys: Array  # first × the number of words + second, sorted
    chance: Array
    word_class: Array
    class_fit: Array

    def lower(self, first: Array, second: Array) -> Array:
        chance: Array = (
            self.base[second] * self.class_fit[self.word_class[first], self.word_class[second]]
        )
        return chance

    def gains(self) -> Array:
        first, second = np.divmod(self.keys, len(self.base))
        gains: Array = self.chance - self.backoff[first] * self.lower(first, second)
        return gains

    def chance_of(self, first: Array, second: Array) -> Array:
        chance: Array = self.backoff[first] * self.lower(first, second)
        wanted = first * len(self.base) + second
        found = np.searchsorted(self.keys, wanted)
        stored = np.append(self.keys, -1)[found] == wanted
        chance[stored] = self.chance[found[stored]]
        return chance


def share_for(words: float) -> float:
    return float(np.clip(1 / (1 + (EQUAL_WORDS / max(words, 1)) ** 0.55), LEAST_SHARE, MOST_SHARE))


def _history_share(share: float, backoff: Array) -> Array:
    """The text counts after a history as far as it has anything to say there."""
    say = share * np.sqrt(np.maximum(1 - backoff, 0))
    own: Array = say / (say + 1 - share)
    return own


def _mixed(keys: tuple[Array, Array], gains: tuple[Array, Array]) -> tuple[Array, Array]:
    joined, weights = np.concatenate(keys), np.concatenate(gains)
    order = np.argsort(joined, kind="stable")  # quick on two sorted runs
    joined = joined[order]
    firsts = np.flatnonzero(np.diff(joined, prepend=-1))
    return joined[firsts], np.add.reduceat(weights[order], firsts)


def _with_backoff(gains: Array, backed_off: Array) -> Array:
    chance: Array = np.maximum(gains + backed_off, LEAST_OF_BACKOFF * backed_off)
    return chance


def blend(model: Tables, counts: Counts, share: float | None = None, fewest: int = 1) -> Tables:
    """Unless given, the text's `share` grows with its length.

    A new word or a trigram that was seen under `fewest` times is left out.
    """
    text_words, seen, capitalised, inside = counts.words()
    share = share or share_for(seen.sum())
    fold = model.letters.fold
    ids = {word: number for number, word in enumerate(fold("\n".join(model.words)).split("\n"))}
    words, new_id = list(model.words), np.full(len(text_words), -1)
    for number, word in enumerate(text_words):
        if fold(word) not in ids and seen[number] >= fewest:
            ids[fold(word)] = len(words)
            words.append(word)
        new_id[number] = ids.get(fold(word), -1)
    checked_alphabet(words[FIRST_WORD:], model.letters)
    size, old, known = len(words), model.ngrams, new_id >= 0

    def of_model(values: Array, otherwise: float) -> Array:
        return np.pad(values, (0, size - len(values)), constant_values=otherwise)

    def of_text(values: Array, otherwise: float) -> Array:
        moved = np.full(size, otherwise)
        moved[new_id[known]] = values[known]
        return moved

    def of_both(in_model: Array, in_text: Array) -> Array:
        mean: Array = (1 - share) * of_model(in_model, 0) + share * of_text(in_text, 0.0)
        mean[:FIRST_WORD] = in_model[:FIRST_WORD]
        return mean

    singles, *grams = kneser_ney(counts.keys, counts.counts, len(text_words), fewest)
    pairs, triples = (_renumbered(level, new_id) for level in grams)
    classes = of_model(old.word_class, old.word_class[RARE])
    old_keys = parents_of(old.pair_start) * size + old.pair_word
    before = _Bigrams(
        of_model(old.base, 0), of_model(old.backoff, 1), old_keys, old.pair_chance, classes,
        old.class_fit,
    )  # fmt: skip
    text_keys = pairs.ids[:, 0] * size + pairs.ids[:, 1]
    order = np.argsort(text_keys)
    text = _Bigrams(
        of_text(singles.chance, 0.0), of_text(singles.backoff, 1.0), text_keys[order],
        pairs.chance[order], np.zeros(size, np.uint8), np.ones((1, 1)),
    )  # fmt: skip
    after = _blend_pairs(before, text, of_both(old.base, singles.chance), share)

    old_parents = np.searchsorted(after.keys, old_keys)
    text_parents = np.searchsorted(after.keys, triples.ids[:, 0] * size + triples.ids[:, 1])
    old_backoff, text_backoff = np.ones((2, len(after.keys)), np.float32)
    old_backoff[old_parents] = old.pair_backoff
    text_backoff[np.searchsorted(after.keys, text_keys)] = pairs.backoff
    pair_backoff, blended_triples = _blend_triples(
        _Trigrams(
            before,
            old_backoff,
            old_parents[parents_of(old.triple_start)],
            old.triple_word,
            old.triple_chance,
        ),
        _Trigrams(text, text_backoff, text_parents, triples.ids[:, 2], triples.chance),
        after,
        share,
    )

    weight = of_model(np.full(len(model.words), float(KNOWN_CAPITAL_WEIGHT)), NEW_CAPITAL_WEIGHT)
    capital = weight * of_model(model.capital, NEW_CAPITAL) + of_text(capitalised, 0.0)
    accents = None
    if model.accent_places is not None:
        in_text = accent_places(counts.spellings, ids, size, model.letters)
        accents = of_model(model.accent_places, 0) | in_text
    blended = arrange(
        words,
        of_both(model.frequency, seen / seen.sum()),
        capital / (weight + of_text(inside, 0.0)),
        of_model(model.grade, Grade.KNOWN),
        Grams(np.arange(size), after.base, after.backoff),
        Grams(np.column_stack(np.divmod(after.keys, size)), after.chance, pair_backoff),
        blended_triples,
        (classes, old.class_fit),
        model.letters,
        accents,
    )
    return replace(blended, phrases=model.phrases)


def _renumbered(grams: Grams, new_id: Array) -> Grams:
    kept = (new_id[grams.ids] >= 0).all(axis=1)
    return Grams(new_id[grams.ids[kept]], grams.chance[kept], grams.backoff[kept])


def _blend_pairs(model: _Bigrams, text: _Bigrams, base: Array, share: float) -> _Bigrams:
    own, size = _history_share(share, text.backoff), len(base)
    keys, gains = _mixed(
        (model.keys, text.keys),
        ((1 - own[model.keys // size]) * model.gains(), own[text.keys // size] * text.gains()),
    )
    backoff = (1 - own) * model.backoff + own * text.backoff
    blended = model._replace(base=base, backoff=backoff, keys=keys)
    first, second = np.divmod(keys, size)
    return blended._replace(
        chance=_with_backoff(gains, backoff[first] * blended.lower(first, second))
    )


class _Trigrams(NamedTuple):
    """Histories are numbered as the pairs of the blend."""

    bigrams: _Bigrams
    backoff: Array
    history: Array
    word: Array
    chance: Array

    def gains(self, second_of_history: Array) -> Array:
        lower = self.bigrams.chance_of(second_of_history[self.history], self.word)
        gains: Array = self.chance - self.backoff[self.history] * lower
        return gains


def _blend_triples(
    model: _Trigrams, text: _Trigrams, pairs: _Bigrams, share: float
) -> tuple[Array, Grams]:
    """Each pair's back-off weight, and the triples."""
    own, size = _history_share(share, text.backoff), len(pairs.base)
    first, second = np.divmod(pairs.keys, size)
    keys, gains = _mixed(
        (model.history * size + model.word, text.history * size + text.word),
        ((1 - own[model.history]) * model.gains(second), own[text.history] * text.gains(second)),
    )
    backoff = (1 - own) * model.backoff + own * text.backoff
    history, word = np.divmod(keys, size)
    chance = _with_backoff(gains, backoff[history] * pairs.chance_of(second[history], word))
    ids = np.column_stack([first[history], second[history], word])
    return backoff, Grams(ids, chance, np.ones(len(chance)))
