"""What a user adds to a model for one run: remembered phrases, and a category to favour."""

from collections.abc import Sequence

import numpy as np

from phrasehang import cache, limits
from phrasehang.language.letters import fold, words_of
from phrasehang.language.lexicon import with_added
from phrasehang.language.model import Model
from phrasehang.language.phrases import PhraseIndex, index_phrases, joined
from phrasehang.language.tables import FIRST_WORD, RARE, Array, Grade, KnownPhrase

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
    named = categories_named(model, category)
    if named and (favoured := np.isin(index.phrase_category, named, kind="table")).any():
        weight = index.phrase_weight.copy()
        weight[favoured] *= CATEGORY / weight[favoured].sum()
        index = index._replace(phrase_weight=weight)
    if not memory:
        return index
    each = min(REMEMBERED_PHRASE, ALL_REMEMBERED / len(memory))
    remembered = (KnownPhrase(text, each) for text in memory)
    folded = (model.letters.fold(text) for text in (*memory, model.letters.language.conjunction))
    ids = model.ids_of({word for text in folded for word in words_of(text)})
    return joined(index, index_phrases(remembered, ids, model.lexicon.letters, model.letters))


def with_words_of(model: Model, phrases: Sequence[str]) -> Model:
    """The model with the phrases' new words after its own, so that its n-grams are not copied."""
    letters = model.letters
    spellings = {
        letters.fold(word): letters.lower(word) for text in phrases for word in words_of(text)
    }
    known = model.ids_of(spellings)
    new = sorted(w for w in spellings if w not in known and not letters.of(w).strip(model.alphabet))
    del new[FIRST_WORD + limits.LIST_ENTRIES - len(model.grade) :]  # the kernels have no more room
    if not new:
        return model

    def longer(values: Array, value: object) -> Array:
        return np.append(values, np.full(len(new), value, values.dtype))

    ngrams = model.ngrams
    lexicon = with_added(model.lexicon, new, model.alphabet, NEW_WORD_FREQUENCY, NEW_WORD_CAPITAL)
    cache.release_pages()  # of the arrays that were copied
    spelled = "".join(f"\n{spellings[w] if len(spellings[w]) == len(w) else w}" for w in new)
    wider = model.changed(
        **lexicon._asdict(),
        words=np.append(model.arrays["words"], np.frombuffer(spelled.encode(), np.uint8)),
        capital=longer(model.capital, NEW_WORD_CAPITAL),
        grade=longer(model.grade, Grade.ORDINARY),
        base=longer(ngrams.base, NEW_WORD_FREQUENCY),
        backoff=longer(ngrams.backoff, 1),
        word_class=longer(ngrams.word_class, ngrams.word_class[RARE]),
        pair_start=longer(ngrams.pair_start, len(ngrams.pair_word)),
    )
    cache.release_pages()
    return wider
