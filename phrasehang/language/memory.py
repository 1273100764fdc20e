"""What a user adds to a model for one run: remembered phrases, and a category to favour."""

import copy
from collections.abc import Sequence

import numpy as np

from phrasehang.language.accents import ANYWHERE
from phrasehang.language.letters import fold, words_of
from phrasehang.language.lexicon import index_words
from phrasehang.language.model import Model
from phrasehang.language.phrases import PhraseIndex, index_phrases, joined
from phrasehang.language.tables import FIRST_WORD, RARE, Array, Grade, KnownPhrase, Tables

# Weights beside those of the model's own phrases, which add up to 1.
REMEMBERED_PHRASE = 0.1
ALL_REMEMBERED = 10
CATEGORY = 5
# A new word counts as a fairly common one, and as likely to be a name as not.
NEW_WORD_FREQUENCY = 5e-5
NEW_WORD_CAPITAL = 0.5


def categories_named(model: Model, text: str) -> list[int]:
    """A category is stored as the words that people call it by, in the singular."""
    given = words_of(fold(text))
    forms = {*given, *(word.removesuffix(end) for word in given for end in ("s", "es"))}
    forms |= {word.removesuffix("ies") + "y" for word in given}
    return [number for number, names in enumerate(model.categories) if forms & set(names.split())]


def phrases_for(model: Model, own: bool, memory: Sequence[str], category: str) -> PhraseIndex:
    """The model's `own` phrases with that category favoured, and the remembered ones."""
    index = model.phrases if own else index_phrases((), {}, model.lexicon.letters)
    favoured = np.isin(index.phrase_category, categories_named(model, category))
    if favoured.any():
        weight = index.phrase_weight.copy()
        weight[favoured] *= CATEGORY / weight[favoured].sum()
        index = index._replace(phrase_weight=weight)
    if not memory:
        return index
    each = min(REMEMBERED_PHRASE, ALL_REMEMBERED / len(memory))
    remembered = (KnownPhrase(text, each) for text in memory)
    return joined(
        index, index_phrases(remembered, model.word_ids, model.lexicon.letters, model.letters)
    )


def with_words_of(model: Model, phrases: Sequence[str]) -> Model:
    """The model with the phrases' new words slotted in, which is far quicker than training.

    The old words keep their order, so each run of n-grams stays sorted.
    """
    letters = model.letters
    spellings = {
        letters.fold(word): letters.lower(word) for text in phrases for word in words_of(text)
    }
    new = sorted(
        (
            spelling if len(spelling) == len(word) else word
            for word, spelling in spellings.items()
            if word not in model.word_ids and not letters.of(word).strip(model.alphabet)
        ),
        key=lambda word: (len(word), word),
    )
    if not new:
        return model
    runs = [model.ids_of_length(len(word)) for word in new]
    places = np.array(
        [
            run.start + (model.frequency[run.start : run.stop] > NEW_WORD_FREQUENCY).sum()
            for run in runs
        ]
    )
    old_id = np.arange(len(model.words), dtype=np.int32)
    new_id = old_id + np.searchsorted(places, old_id, side="right").astype(np.int32)

    def widened(values: Array, value: object) -> Array:
        return np.insert(values, places, np.asarray(value, values.dtype))

    ngrams, accents = model.ngrams, model.lexicon.accent_places
    tables = Tables(
        widened(np.array(model.words, object), new).tolist(),
        widened(model.frequency, NEW_WORD_FREQUENCY),
        widened(model.capital, NEW_WORD_CAPITAL),
        widened(model.grade, Grade.ORDINARY),
        ngrams._replace(
            base=widened(ngrams.base, NEW_WORD_FREQUENCY),
            backoff=widened(ngrams.backoff, 1),
            word_class=widened(ngrams.word_class, ngrams.word_class[RARE]),
            pair_start=widened(ngrams.pair_start, ngrams.pair_start[places]),
            pair_word=new_id[ngrams.pair_word],
            triple_word=new_id[ngrams.triple_word],
        ),
        accent_places=widened(accents, ANYWHERE) if accents.size else None,
    )
    spelling, affixes = model.morphology
    wider = copy.copy(model)
    wider.words, wider.grade, wider.capital = tables.words, tables.grade, tables.capital
    wider.folded_words = widened(
        np.array(model.folded_words, object), list(map(letters.fold, new))
    ).tolist()
    del wider.word_ids  # it is made again on demand
    wider.lexicon = index_words(tables, wider.folded_words[FIRST_WORD:], model.alphabet)
    wider.ngrams = tables.ngrams
    wider.phrases = model.phrases._replace(phrase_words=new_id[model.phrases.phrase_words])
    wider.morphology = spelling, affixes._replace(affix_sources=new_id[affixes.affix_sources])
    return wider
