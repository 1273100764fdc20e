"""A board as bytes. A letter is its place in the alphabet; the apostrophe comes next."""

from phrasehang.language.letters import (
    BLANK,
    PLAIN,
    CharacterMap,
    LetterRules,
    fold,
    is_letter,
    is_mark,
)

CAPITAL = 128  # added to a letter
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


def symbol_table(alphabet: str, letters: LetterRules = PLAIN) -> CharacterMap:
    """For `str.translate`, on text whose letters are all in the alphabet."""

    def symbol(character: str) -> str:
        if is_letter(character):
            return chr(alphabet.index(letters.fold(character)) + CAPITAL * character.isupper())
        if is_mark(character):
            return ""
        return chr(PUNCTUATION.get(fold(character), NUMBER if character.isdigit() else PAUSE))

    return CharacterMap(symbol)
