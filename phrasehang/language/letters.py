"""What a letter is, when two letters count as the same, and where words end."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from functools import cache
from itertools import groupby
from string import ascii_lowercase

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, excerpt
from phrasehang.language.languages import ENGLISH, Language, language_named

BLANK = "_"
USUAL, STRICT = ACCENTS = ("usual", "strict")
APOSTROPHES = "'’‘ʼ`´"
MIDDLE_DOT = "·"  # of Catalan l·l. It joins a word as an apostrophe does, and folds to one.

# Letters that many keyboards lack and that Unicode does not decompose.
STAND_INS = {"ß": "s", "ı": "i", "æ": "a", "œ": "o", "ς": "σ"}
LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe"}
LATIN_WITH_MARK = re.compile(r"LATIN (?:SMALL|CAPITAL) LETTER ([A-Z]) WITH ")
TYPESET_LIGATURE = re.compile("[\ufb00-\ufb06ĳĲŀĿ]")
WORD = re.compile(r"[^ '·]+(?:['·][^ '·]+)*")
LETTER_RUN = re.compile(r"[^\W\d_]+")
# Letters that look the same, which a keyboard or a scanner may have mixed up.
LATIN_TWINS, CYRILLIC_TWINS = "aceijopxyïëABCEHIJKMOPTXÏË", "асеіјорхуїёАВСЕНІЈКМОРТХЇЁ"
TO_SCRIPT = {
    "CYRILLIC": str.maketrans(LATIN_TWINS, CYRILLIC_TWINS),
    "GREEK": str.maketrans("oóABEHIKMNOPTXYZ", "οόΑΒΕΗΙΚΜΝΟΡΤΧΥΖ"),
    "LATIN": str.maketrans(CYRILLIC_TWINS, LATIN_TWINS),
}
GREEK_OR_CYRILLIC, LATIN_LETTER = re.compile("[\u0370-\u04ff]"), re.compile("[A-Za-zÀ-ÿ]")

# Unicode's limit on the marks of one letter. Putting more in order takes quadratic time.
MOST_MARKS = 30
RUN_OF_SIGNS = re.compile(rf"[^\w\s\x00-\x7f]{{{MOST_MARKS + 1},}}")
# Python calls these printable, but the first kind is drawn as a space and the second not at all.
FILLER = re.compile("[\\s\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")
UNDRAWN = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U00016fe4\U000e0100-\U000e01ef]"
)
CHARACTERS_KEPT = 1 << 14  # by each CharacterMap, since a visitor could send all of Unicode


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works each character out once."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self.convert = convert

    def __missing__(self, code: int) -> str:
        if len(self) >= CHARACTERS_KEPT:
            self.clear()
        self[code] = converted = self.convert(chr(code))
        return converted


def is_letter(character: str) -> bool:
    """Superscripts and ordinal signs are not letters: nobody would guess them."""
    return character.isalpha() and character not in "ªº" and unicodedata.category(character) != "Lm"


def is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _plain_character(character: str) -> str:
    if character in APOSTROPHES + MIDDLE_DOT:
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
    return character if is_letter(character) or character in BLANK + MIDDLE_DOT else " "


_WORDS_ONLY = CharacterMap(_word_character)


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


class LetterRules:
    """Which characters are one letter in a language. Get them from `letter_rules`."""

    def __init__(self, language: Language, strict: bool) -> None:
        self.language, self.strict = language, strict
        self.is_english = language is ENGLISH
        self.keyboard = language.keyboard.split()
        if strict:
            self.keyboard += re.findall(f".{{1,{len(self.keyboard[0])}}}", language.accented)
        self._keys = frozenset("".join(self.keyboard))
        self._accented = frozenset(language.accented)
        # Those of the language's own that share a key, as French œ shares o.
        self.ligatures = [a for a in "œæ" if a in language.accented and not strict]
        self._variants = _pairs(language.variants) | {"ς": "σ"}
        capitals = _pairs(language.capitals)
        self._small = str.maketrans(capitals)
        self._capital = str.maketrans({small: capital for capital, small in capitals.items()})
        ligatures = {a: b for a, b in LIGATURES.items() if a not in language.keyboard}
        self.spellings = ligatures | _pairs(language.spellings)
        self._spelled = str.maketrans(self.spellings | {"&": language.conjunction})
        self._folded = CharacterMap(self._fold_character)
        self._letters = CharacterMap(lambda c: self._fold_character(c) if is_letter(c) else "")

    def __reduce__(self) -> tuple[Callable[[str, str], "LetterRules"], tuple[str, str]]:
        return letter_rules, (self.language.code, self.accents)

    def __repr__(self) -> str:
        return f"letter_rules({self.language.code!r}, {self.accents!r})"

    @property
    def accents(self) -> str:
        return STRICT if self.strict else USUAL

    @property
    def settings(self) -> dict[str, str]:
        """The arguments of `letter_rules` that make these rules, for a file or a request."""
        return {} if self is PLAIN else {"language": self.language.code, "accents": self.accents}

    def changed(self, language: str | None, accents: str | None) -> "LetterRules":
        """These rules, but for what is given."""
        code = self.language.code if language is None else language
        return letter_rules(code, self.accents if accents is None else accents)

    def _fold_character(self, character: str) -> str:
        if not is_letter(character):
            return _plain_character(character)
        small = self.lower(character)[0]
        small = self._variants.get(small, small)
        if small in self._keys or self.strict:
            return small
        if small not in self._accented:
            return _plain_character(character)
        base, *marks = list(unicodedata.normalize("NFD", small))
        keys = (unicodedata.normalize("NFC", base + mark) for mark in marks)  # ậ is built on â
        return next((key for key in keys if key in self._keys), _plain_character(base))

    def fold(self, text: str) -> str:
        """Each letter as the key that reveals it. The length stays the same."""
        return text.translate(self._folded)

    def is_accented(self, character: str) -> bool:
        """Whether it shows more than its key, as `é` and `œ` do. `ß` is too often written `ss`."""
        small = self.lower(character)[0]
        usual = self._variants.get(small, small)
        return is_letter(small) and small != "ß" and usual != self.fold(character)

    def of(self, text: str) -> str:
        """The folded letters alone."""
        return text.translate(self._letters)

    def masked(self, text: str, hidden: Container[str]) -> str:
        """`text` with a blank for each of the folded letters in `hidden`."""
        pairs = zip(text, text.translate(self._folded), strict=True)
        return "".join([BLANK if letter in hidden else shown for shown, letter in pairs])

    def spelled_out(self, text: str) -> str:
        """The folded letters in their other spellings: `ß` as `ss`, and `&` as `and`."""
        return self.of(self.lower(text).translate(self._spelled))

    def lower(self, text: str) -> str:
        return (text.translate(self._small) if self._small else text).lower()

    def upper(self, text: str) -> str:
        """Letter for letter, so `ß` stays as it is."""
        return "".join(
            c.upper() if len(c.upper()) == 1 else c for c in text.translate(self._capital)
        )

    def alphabet_of(self, texts: Iterable[str]) -> str:
        """Every folded letter in use. One letter brings all of its keyboard, or all of a to z."""
        letters = set(self.of("".join(set().union(*texts))))
        for family in (self._keys, ascii_lowercase):
            if letters.intersection(family):
                letters.update(family)
        return "".join(sorted(letters))

    def check_alphabet(self, text: str, alphabet: str) -> None:
        if self.is_english and text.isascii() and ascii_lowercase in alphabet:
            return
        foreign = text.translate(self._letters).strip(alphabet)
        if foreign:
            raise InputError(
                f"the letter {foreign[0]!r} is not in the solver's alphabet ({alphabet}); "
                "use --language, --dictionary or --model for another language"
            )


_rules_of = cache(LetterRules)


def letter_rules(language: str | None = None, accents: str | None = None) -> LetterRules:
    """Equal arguments give the same object."""
    if accents not in (None, *ACCENTS):
        raise InputError(f"the accents are {' or '.join(ACCENTS)}, not {excerpt(str(accents))}")
    return _rules_of(ENGLISH if language is None else language_named(language), accents == STRICT)


# The rules when no language is named: case is dropped, and accents on Latin and Greek letters.
PLAIN = letter_rules()
fold, letters_of, masked, alphabet_of = PLAIN.fold, PLAIN.of, PLAIN.masked, PLAIN.alphabet_of


def words_of(text: str) -> list[str]:
    """Runs of letters and blanks as they are spelled, with their inner apostrophes and dots."""
    return WORD.findall(text.translate(_WORDS_ONLY))


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


def _in_one_script(found: re.Match[str]) -> str:
    """The word without its lookalikes from another script, if nothing else is from there."""
    word = found[0]
    if len(set(map(_script, word))) > 1:
        for script, twins in TO_SCRIPT.items():
            is_symbol = script == "GREEK" and len(word) < 4  # such as Aβ
            if not is_symbol and set(map(_script, word.translate(twins))) == {script}:
                return word.translate(twins)
    return word


def _with_few_marks(found: re.Match[str]) -> str:
    runs = ((are_marks, "".join(run)) for are_marks, run in groupby(found[0], is_mark))
    return "".join(run[:MOST_MARKS] if are_marks else run for are_marks, run in runs)


def tidy(text: str) -> str:
    """Make equal-looking texts equal: in accents, ligatures, scripts and spaces."""
    if not text.isascii():
        text = TYPESET_LIGATURE.sub(lambda found: unicodedata.normalize("NFKD", found[0]), text)
        text = RUN_OF_SIGNS.sub(_with_few_marks, text)
        # Half a surrogate pair, as from a badly encoded argument, cannot be printed or stored.
        text = re.sub("[\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", text))
        if GREEK_OR_CYRILLIC.search(text) and LATIN_LETTER.search(text):
            text = LETTER_RUN.sub(_in_one_script, text)
    return " ".join(text.split())


def visible_name(text: str) -> str:
    """A person's name, tidied and without what cannot be seen. Empty if nothing can be.

    Two names therefore never differ by an invisible character alone.
    """
    drawn = filter(str.isprintable, UNDRAWN.sub("", FILLER.sub(" ", text)))
    words = tidy("".join(drawn)).split()
    return " ".join(word for word in words if not all(map(is_mark, word)))


def check_size(text: str, what: str) -> None:
    if len(text) > limits.PHRASE_CHARACTERS:
        raise LimitError(
            f"the {what} has {len(text):,} characters; the limit is {limits.PHRASE_CHARACTERS:,}"
        )
    check_words(text)


def check_words(text: str) -> None:
    if len(text) > limits.WORD_LETTERS and max(map(len, text.split(" "))) > limits.WORD_LETTERS:
        for word in words_of(text):
            if len(word) > limits.WORD_LETTERS:
                raise LimitError(
                    f"the word {excerpt(word)} has {len(word)} letters; "
                    f"the limit is {limits.WORD_LETTERS}"
                )
