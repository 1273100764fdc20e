"""Rebuild the bundled English from its pinned sources: python dictionaries/build.py [FOLDER]

FOLDER keeps the downloads between runs. It needs phrasehang installed, and pip, npm and the
apt of Debian 12.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from everyday import NAME_FREQUENCY, adapt, name_shares
from mixing import Trigrams, blended, from_tables, renumbered
from sources import Sources
from sphinx import SphinxModel, read_sphinx
from vocabulary import Vocabulary, gather

from phrasehang.language import modelfile
from phrasehang.language.classes import with_classes
from phrasehang.language.tables import END, MARKERS, RARE, START, Grams, Tables, arrange
from phrasehang.language.training import learn

HERE = Path(__file__).parent
UNKNOWN_WORDS = 0.004
# Other text uses the source's rare words more than the source does, so they are lifted.
COMMON_FREQUENCY = 1e-4
RARE_WORD_LIFT = 0.25
# The shares of n-grams counted from WordNet's example sentences, and from its compound terms.
EXAMPLES_SHARE = 0.12
TERMS_SHARE = 0.03


def english_tables(vocabulary: Vocabulary, speech: SphinxModel, sources: Sources) -> Tables:
    names = (HERE / "given-names.txt").read_text().split()
    frequencies = dict(vocabulary.frequency)
    capitals = {word: vocabulary.capital(word) for word in frequencies}
    for name, share in name_shares(names).items():
        for word, weight in ((name, share), (f"{name}'s", share / 10)):
            frequencies[word] = frequencies.get(word, 0) + NAME_FREQUENCY * weight
            capitals[word] = max(
                capitals.get(word, 0), 0.5 if vocabulary.plain_level[name] <= 10 else 0.95
            )

    words = [*MARKERS, *frequencies]
    ids = {word: number for number, word in enumerate(words)} | {"<s>": START, "</s>": END}
    new_id = np.array([ids.get(word, -1) for word in speech.words])
    frequency = np.array([1.0] * len(MARKERS) + list(frequencies.values()))
    frequency *= np.minimum(frequency / COMMON_FREQUENCY, 1) ** -RARE_WORD_LIFT
    frequency[END], frequency[RARE] = speech.singles.chance[new_id == END].item(), UNKNOWN_WORDS
    backoff = np.ones(len(words))
    backoff[new_id[new_id >= 0]] = speech.singles.backoff[new_id >= 0]
    pairs, triples = renumbered(speech.pairs, new_id), renumbered(speech.triples, new_id)
    trigrams = Trigrams(Grams(np.arange(len(words)), frequency, backoff), pairs, triples)
    terms = (term for term in sources.wordnet_lemmas() if " " in term or "-" in term)
    for texts, share in ((sources.wordnet_examples(), EXAMPLES_SHARE), (terms, TERMS_SHARE)):
        other = from_tables(learn(text.replace("?", ".") for text in texts), ids, frequency)
        trigrams = blended(trigrams, other, share)
    singles = trigrams.singles
    frequency = singles.chance
    pairs, triples = adapt(words, names, *trigrams)
    capital = np.array([capitals.get(word, 0) for word in words])
    grade = np.array([vocabulary.grade(word) for word in words])
    return with_classes(arrange(words, frequency, capital, grade, singles, pairs, triples))


def main(downloads: Path) -> None:
    sources = Sources(downloads)
    speech = read_sphinx(sources.file("pocketsphinx", "en-us.lm.bin"))
    vocabulary = gather(sources, speech)
    (HERE / "english.model").write_bytes(
        modelfile.encode(english_tables(vocabulary, speech, sources))
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
