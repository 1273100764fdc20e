"""A board as 16-bit symbols. A letter is its place in the alphabet; the apostrophe comes next."""

import numpy as np
from numpy.typing import NDArray

from phrasehang.language.letters import BLANK, CharacterMap, fold, is_letter, is_mark
from phrasehang.language.model import Model

Symbols = NDArray[np.uint16]

CAPITAL, ACCENT = 128, 256  # flags on a letter
HIDDEN = 65
APOSTROPHE = 66
# What may stand between two words, in rising order of how much it separates them.
SPACE, PAUSE, AMPERSAND, QUOTE, NUMBER, STOP, QUERY = range(67, 74)
NEW_LINE = 74

PUNCTUATION = {
    BLANK: HIDDEN,
    "'": APOSTROPHE,
    "\n": NEW_LINE,
    **dict.fromkeys(" -‐‑", SPACE),
    **dict.fromkeys('"“”„«»:', QUOTE),
    **dict.fromkeys(".!…", STOP),
    "?": QUERY,
    "&": AMPERSAND,
}


def symbol_table(model: Model) -> CharacterMap:
    """For `str.translate`, on text whose letters are all in the model's alphabet."""
    letters, reads_accents = model.letters, model.lexicon.accent_places.size > 0

    def symbol(character: str) -> str:
        if is_letter(character):
            flags = CAPITAL * character.isupper()
            flags += ACCENT * (reads_accents and letters.is_accented(character))
            return chr(model.alphabet.index(letters.fold(character)) + flags)
        if is_mark(character):
            return ""
        return chr(PUNCTUATION.get(fold(character), NUMBER if character.isdigit() else PAUSE))

    return CharacterMap(symbol)


def encode(text: str, table: CharacterMap) -> Symbols:
    return np.frombuffer(text.translate(table).encode("utf-16-le"), np.uint16)
