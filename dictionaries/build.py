"""Rebuild the bundled English from its pinned sources: python dictionaries/build.py [FOLDER]

FOLDER keeps the downloads between runs. It needs phrasehang installed, and pip, npm, micromamba
and the apt of Debian 12.
"""

import sys
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from adaptation import NAME_FREQUENCY, adapt
from known import known_phrases, listed
from prose import prose
from sources import Sources
from sphinx import SphinxModel, read_sphinx
from vocabulary import PLAIN_WORD, Vocabulary, gather

from phrasehang.language import modelfile
from phrasehang.language.blending import blend
from phrasehang.language.classes import with_classes
from phrasehang.language.letters import fold, tidy, words_of
from phrasehang.language.tables import (
    END,
    MARKERS,
    RARE,
    START,
    Array,
    Grade,
    Grams,
    Tables,
    arrange,
)
from phrasehang.language.training import Counts

HERE = Path(__file__).parent
UNKNOWN_WORDS = 0.004
# Other text uses the source's rare words more than the source does, so they are lifted.
COMMON_FREQUENCY = 1e-4
RARE_WORD_LIFT = 0.25
SURNAME_FREQUENCY = 3e-4
RECENT_WORD_FREQUENCY = 1e-6
# The share of each text as it is blended in.
PROSE_SHARE = 0.3
EXAMPLES_SHARE = 0.1
TERMS_SHARE = 0.03
PHRASES_SHARE = 0.06
# Prose has typing errors, and would double the model's size with what it says only once.
FEWEST_IN_PROSE = 2


def renumbered(grams: Grams, new_id: Array) -> Grams:
    """Drops an n-gram that has a word with the new id -1, or that runs into a new sentence."""
    kept = (new_id[grams.ids] >= 0).all(axis=1) & (new_id[grams.ids[:, 1:]] != START).all(axis=1)
    return Grams(new_id[grams.ids[kept]], grams.chance[kept], grams.backoff[kept])


def without_stutters(grams: Grams) -> Grams:
    """Speakers repeat a word far more often than writers do."""
    kept = (np.diff(grams.ids, axis=1) != 0).all(axis=1)
    return Grams(grams.ids[kept], grams.chance[kept], grams.backoff[kept])


def spoken_english(vocabulary: Vocabulary, speech: SphinxModel, sources: Sources) -> Tables:
    """The speech model's n-grams over the whole vocabulary, adapted to written sentences."""
    frequencies = dict(vocabulary.frequency)
    capitals = {word: vocabulary.capital(word) for word in frequencies}
    for word in filter(PLAIN_WORD.fullmatch, listed("recent-words.txt")):
        frequencies[word] = max(frequencies.get(word, 0), RECENT_WORD_FREQUENCY)
        capitals[word] = min(capitals.get(word, 1), 0.3)
    for name, share in sources.census_names("all.last").items():
        frequencies[name] = frequencies.get(name, 0) + SURNAME_FREQUENCY * share
        capitals.setdefault(name, 0.98)
    names = sources.census_names("male.first", "female.first")
    for name, share in names.items():
        for word, weight in ((name, share), (f"{name}'s", share / 10)):
            as_name = NAME_FREQUENCY * weight
            frequencies[word] = frequencies.get(word, 0) + as_name
            capitals[word] = max(capitals.get(word, 0.98), min(as_name / frequencies[word], 0.98))

    words = [*MARKERS, *frequencies]
    ids = {word: number for number, word in enumerate(words)} | {"<s>": START, "</s>": END}
    new_id = np.array([ids.get(word, -1) for word in speech.words])
    frequency = np.array([1.0] * len(MARKERS) + list(frequencies.values()))
    frequency *= np.minimum(frequency / COMMON_FREQUENCY, 1) ** -RARE_WORD_LIFT
    frequency[END], frequency[RARE] = speech.singles.chance[new_id == END].item(), UNKNOWN_WORDS
    backoff = np.ones(len(words))
    backoff[new_id[new_id >= 0]] = speech.singles.backoff[new_id >= 0]
    singles = Grams(np.arange(len(words)), frequency, backoff)
    spoken = (without_stutters(renumbered(g, new_id)) for g in (speech.pairs, speech.triples))
    pairs, triples = adapt(words, names, singles, *spoken)
    capital = np.array([capitals.get(word, 0) for word in words])
    grade = np.array([vocabulary.grade(word) for word in words])
    return arrange(words, frequency, capital, grade, singles, pairs, triples)


def counts_of(texts: Iterable[str]) -> Counts:
    return Counts(tidy(text.replace("&", " and ")) for text in texts)


def english(downloads: Path) -> Tables:
    sources = Sources(downloads)
    speech = read_sphinx(sources.file("pocketsphinx", "en-us.lm.bin"))
    tables = spoken_english(gather(sources, speech), speech, sources)
    blocked = set(listed("blocklist.txt"))
    phrases = known_phrases(sources, blocked)
    terms = (term.lower() for term in sources.wordnet_lemmas() if " " in term or "-" in term)
    # In lower case, and as one sentence: a title's capitals and stops say nothing of its words.
    titles = (" ".join(words_of(p.text.lower().replace("&", " and "))) for p in phrases)
    tables = blend(tables, counts_of(prose(downloads)), PROSE_SHARE, FEWEST_IN_PROSE)
    tables = blend(tables, counts_of(sources.wordnet_examples()), EXAMPLES_SHARE)
    tables = blend(tables, counts_of(terms), TERMS_SHARE)
    tables = blend(tables, counts_of(titles), PHRASES_SHARE)
    offensive = [fold(word).split("'")[0] in blocked for word in tables.words]
    grade = np.where(offensive, Grade.BLOCKED, tables.grade).astype(np.uint8)
    return with_classes(replace(tables, grade=grade, phrases=phrases))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        built = english(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
    (HERE / "english.model").write_bytes(modelfile.encode(built))
