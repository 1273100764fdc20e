"""Blend what was counted from a text into a model, new words included."""

import numpy as np

from phrasehang import limits
from phrasehang.errors import InputError
from phrasehang.language.accents import accent_places
from phrasehang.language.mixing import Part, mix
from phrasehang.language.model import checked_alphabet
from phrasehang.language.tables import (
    FIRST_WORD,
    RARE,
    Array,
    Grade,
    Grams,
    Tables,
    trie_of,
    word_order,
)
from phrasehang.language.training import Counts, kneser_ney

# A text of this many words counts as much as the model, and a shorter one for less.
EQUAL_WORDS = 1_000_000
LEAST_SHARE, MOST_SHARE = 0.1, 0.8
# What the model says of a word's capital counts as this many sightings.
KNOWN_CAPITAL_WEIGHT = 5
NEW_CAPITAL, NEW_CAPITAL_WEIGHT = 0.6, 0.5


def share_for(words: float) -> float:
    return float(np.clip(1 / (1 + (EQUAL_WORDS / max(words, 1)) ** 0.55), LEAST_SHARE, MOST_SHARE))


def blend(model: Tables, counts: Counts, share: float | None = None, fewest: int = 1) -> Tables:
    """Unless given, the text's `share` grows with its length.

    A new word or a trigram that was seen under `fewest` times is left out.
    """
    return blend_with_ids(model, counts, share, fewest)[0]


def blend_with_ids(
    model: Tables, counts: Counts, share: float | None = None, fewest: int = 1, faintest: float = 0
) -> tuple[Tables, Array]:
    """The blend, and the id that each word of the model has in it.

    A pair of the model is left out if it would move less than `faintest` of the blend's chance.
    """
    text_words, seen, capitalised, inside = counts.words()
    share = share or share_for(seen.sum())
    words, place, accents = _joined_words(model, counts, text_words, seen >= fewest)
    size, known = len(words), place >= 0

    def of_model(values: Array, otherwise: float) -> Array:
        return np.pad(values, (0, size - len(values)), constant_values=otherwise)

    def of_text(values: Array, otherwise: float) -> Array:
        moved = np.full(size, otherwise)
        moved[place[known]] = values[known]
        return moved

    def of_both(in_model: Array, in_text: Array) -> Array:
        mean: Array = (1 - share) * of_model(in_model, 0) + share * of_text(in_text, 0.0)
        mean[:FIRST_WORD] = in_model[:FIRST_WORD]
        return mean

    frequency = of_both(model.frequency, seen / seen.sum())
    weight = of_model(np.full(len(model.words), float(KNOWN_CAPITAL_WEIGHT)), NEW_CAPITAL_WEIGHT)
    capital = weight * of_model(model.capital, NEW_CAPITAL) + of_text(capitalised, 0.0)
    capital /= weight + of_text(inside, 0.0)
    order = word_order(words, frequency)
    new_id = np.argsort(order).astype(np.int32)

    singles, *grams = kneser_ney(*counts.take_trigrams(), len(text_words), fewest)
    grams = [_renumbered(level, place) for level in grams]
    spread = Grams(np.arange(size), of_text(singles.chance, 0.0), of_text(singles.backoff, 1.0))
    text = trie_of(order, spread, *grams)
    del grams, spread
    old = model.ngrams._replace(
        base=of_model(model.ngrams.base, 0),
        backoff=of_model(model.ngrams.backoff, 1),
        pair_start=np.pad(model.ngrams.pair_start, (0, size - len(model.words)), "edge"),
        word_class=of_model(model.ngrams.word_class, model.ngrams.word_class[RARE]),
    )
    base = of_both(model.ngrams.base, singles.chance)[order]
    same = np.arange(size, dtype=np.int32)
    blended = Tables(
        [words[number] for number in order.tolist()],
        frequency[order].astype(np.float32),
        capital[order].astype(np.float32),
        of_model(model.grade, Grade.KNOWN)[order],
        mix(Part(old, new_id, order, faintest / (1 - share)), Part(text, same, same), base, share),
        model.phrases,
        model.letters,
        None if accents is None else accents[order],
    )
    return blended, new_id[: len(model.words)]


def _joined_words(
    model: Tables, counts: Counts, text_words: list[str], is_wanted: Array
) -> tuple[list[str], Array, Array | None]:
    """The model's words and then the new ones; where each of `text_words` is among them, or -1;
    and their accent places.
    """
    fold = model.letters.fold
    ids = {word: number for number, word in enumerate(fold("\n".join(model.words)).split("\n"))}
    words, place = list(model.words), np.full(len(text_words), -1, np.int32)
    for number, word in enumerate(text_words):
        if fold(word) not in ids and is_wanted[number]:
            ids[fold(word)] = len(words)
            words.append(word)
        place[number] = ids.get(fold(word), -1)
    checked_alphabet(words[FIRST_WORD:], model.letters)
    if len(words) > FIRST_WORD + limits.LIST_ENTRIES:
        raise InputError(f"there are more than {limits.LIST_ENTRIES:,} different words, the limit")
    if model.accent_places is None:
        return words, place, None
    accents = accent_places(counts.spellings, ids, len(words), model.letters)
    accents[: len(model.words)] |= model.accent_places
    return words, place, accents


def _renumbered(grams: Grams, new_id: Array) -> Grams:
    """It changes `grams.ids`, to save a copy."""
    for column in grams.ids.T:
        column[:] = new_id[column]
    kept = (grams.ids >= 0).all(axis=1)
    return grams if kept.all() else Grams._make(values[kept] for values in grams)
