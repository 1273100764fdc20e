"""A model that knows words and how common they are, and nothing of their order."""

import numpy as np

from phrasehang.language import modelfile
from phrasehang.language.letters import PLAIN, LetterRules
from phrasehang.language.model import Model, checked_alphabet
from phrasehang.language.tables import MARKERS, RARE, Grade, arrange

UNKNOWN_WORDS = 0.01
FAINTEST_WORD = 1e-12


def model_of_words(counts: dict[str, float], letters: LetterRules = PLAIN) -> Model:
    words = [*MARKERS, *counts]
    checked_alphabet(list(counts), letters)
    shares = np.fromiter(counts.values(), np.float64, len(counts)) / (max(counts.values()) or 1)
    shares = np.maximum(shares / (shares.sum() or 1), FAINTEST_WORD)
    frequency = np.concatenate([np.ones(len(MARKERS)), shares])
    frequency[RARE] = UNKNOWN_WORDS
    grade = np.full(len(words), Grade.ORDINARY)
    return Model(
        modelfile.encode(
            arrange(words, frequency, np.full(len(words), 0.3), grade, letters=letters)
        )
    )
