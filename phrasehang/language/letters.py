"""What a letter is, when two letters count as the same, and where words end."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from string import ascii_lowercase

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, excerpt

BLANK = "_"
APOSTROPHES = "'’‘ʼ`´"

# Letters that many keyboards lack and that Unicode does not decompose.
STAND_INS = {"ß": "s", "ı": "i", "æ": "a", "œ": "o", "ς": "σ"}
SPELLED_OUT = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ĳ": "ij", "&": "and"})
LATIN_WITH_MARK = re.compile(r"LATIN (?:SMALL|CAPITAL) LETTER ([A-Z]) WITH ")
TYPESET_LIGATURE = re.compile("[\ufb00-\ufb06]")
WORD = re.compile(r"[^ ']+(?:'[^ ']+)*")


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works each character out once."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self.convert = convert

    def __missing__(self, code: int) -> str:
        self[code] = converted = self.convert(chr(code))
        return converted


def is_letter(character: str) -> bool:
    """Superscripts and ordinal signs are not letters: nobody would guess them."""
    return character.isalpha() and character not in "ªº" and unicodedata.category(character) != "Lm"


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _fold_character(character: str) -> str:
    if character in APOSTROPHES:
        return "'"
    if not is_letter(character):
        return character
    base = unicodedata.normalize("NFKD", character)[0].lower()
    name = unicodedata.name(base, "")
    if not name.startswith(("LATIN", "GREEK")):
        return character.lower()[0]
    with_mark = LATIN_WITH_MARK.match(name)
    return with_mark[1].lower() if with_mark else STAND_INS.get(base, base)


def _word_character(character: str) -> str:
    if character in APOSTROPHES:
        return "'"
    if is_mark(character):
        return ""
    return character if is_letter(character) or character == BLANK else " "


_FOLDED = CharacterMap(_fold_character)
_WORDS_ONLY = CharacterMap(_word_character)
_LETTERS_ONLY = CharacterMap(lambda c: _fold_character(c) if is_letter(c) else "")


def fold(text: str) -> str:
    """Drop case, and accents on Latin and Greek letters. The length stays the same."""
    return text.translate(_FOLDED)


def letters_of(text: str) -> str:
    """The folded letters alone."""
    return text.translate(_LETTERS_ONLY)


def masked(text: str, hidden: Container[str]) -> str:
    """`text` with a blank for each of the folded letters in `hidden`."""
    pairs = zip(text, fold(text), strict=True)
    return "".join([BLANK if letter in hidden else shown for shown, letter in pairs])


def spelled_out(text: str) -> str:
    """The folded letters, with `ß` as `ss`, `œ` as `oe` and `&` as `and`."""
    return letters_of(text.lower().translate(SPELLED_OUT))


def words_of(text: str) -> list[str]:
    """Runs of letters and blanks as they are spelled, with their inner apostrophes."""
    return WORD.findall(text.translate(_WORDS_ONLY))


def tidy(text: str) -> str:
    """Compose accents and leave single spaces, so that equal-looking texts are equal."""
    if not text.isascii():
        text = TYPESET_LIGATURE.sub(lambda found: unicodedata.normalize("NFKD", found[0]), text)
        # Half a surrogate pair, as from a badly encoded argument, cannot be printed or stored.
        text = re.sub("[\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", text))
    return " ".join(text.split())


def check_size(text: str, what: str) -> None:
    if len(text) > limits.PHRASE_CHARACTERS:
        raise LimitError(
            f"the {what} has {len(text):,} characters; the limit is {limits.PHRASE_CHARACTERS:,}"
        )
    check_words(text)


def check_words(text: str) -> None:
    if len(text) > limits.WORD_LETTERS:
        for word in words_of(text):
            if len(word) > limits.WORD_LETTERS:
                raise LimitError(
                    f"the word {excerpt(word)} has {len(word)} letters; "
                    f"the limit is {limits.WORD_LETTERS}"
                )


def alphabet_of(texts: Iterable[str]) -> str:
    """Every folded letter in use. One Latin letter brings all of a to z."""
    letters = set(letters_of("".join(set().union(*texts))))
    if letters.intersection(ascii_lowercase):
        letters.update(ascii_lowercase)
    return "".join(sorted(letters))


def check_alphabet(text: str, alphabet: str) -> None:
    foreign = letters_of(text).strip(alphabet)
    if foreign:
        raise InputError(
            f"the letter {foreign[0]!r} is not in the solver's alphabet ({alphabet}); "
            "use --dictionary or --model for another language"
        )
