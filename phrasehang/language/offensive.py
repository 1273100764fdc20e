"""Slurs and obscenities, which the program never deals from a word list or shows unasked."""

import re
from collections.abc import Iterator
from functools import cache

from phrasehang.language.bundled import bundled_path, bundled_words
from phrasehang.language.letters import PLAIN, LetterRules, letter_rules, words_of

LETTER_RUN = re.compile(r"[^\W\d]+")  # blanks too, so that half a word is not taken for one
SHORTEST_STEM = 3  # shorter ones would inflect into everyday words
# A masked word tells a person little, so it is listed only when it is this likely.
LEAST_MASKED_CHANCE = 0.1


class _Blocklist:
    """A language's listed words, and the other forms that `blocked/forms.txt` describes."""

    def __init__(self, code: str) -> None:
        self.letters = letters = letter_rules(code)
        name = "blocklist.txt" if letters.is_english else f"languages/blocked/{code}.txt"
        listed = set(map(letters.fold, bundled_words(name)))
        forms = _lists_in("forms.txt")
        paradigms = [letters.fold(text).split("/") for text in forms.get(f"{code} endings", [])]
        self.words = listed.union(*(_inflected(word, paradigms) for word in listed))
        patterns = "|".join(forms["all patterns"] + forms.get(f"{code} patterns", []))
        self.pattern = re.compile(re.sub(r"(?<!\.)\*", ".*", letters.fold(patterns)))
        self.innocent = set(forms.get(f"{code} innocent", []))

    def __contains__(self, word: str) -> bool:
        folded = self.letters.fold(word)
        is_listed = folded in self.words or self.pattern.fullmatch(folded) is not None
        return is_listed and self.letters.lower(word) not in self.innocent


_blocklist = cache(_Blocklist)


@cache
def _lists_in(name: str) -> dict[str, list[str]]:
    lines = bundled_path(f"languages/blocked/{name}").read_text(encoding="utf-8").splitlines()
    rows = (line.split(": ") for line in lines if not line.startswith("#"))
    return {key: entries.split() for key, entries in rows}


def _inflected(word: str, paradigms: list[list[str]]) -> Iterator[str]:
    for usual, *others in paradigms:
        if word.endswith(usual) and len(stem := word.removesuffix(usual)) >= SHORTEST_STEM:
            yield from (stem + ending for ending in others)


def is_offensive(text: str, letters: LetterRules = PLAIN) -> bool:
    """Whether any word of `text` is a slur or an obscenity in the language of `letters`."""
    return any(map(_blocklist(letters.language.code).__contains__, LETTER_RUN.findall(text)))


def is_offensive_name(name: str, letters: LetterRules = PLAIN) -> bool:
    """Whether a player's name is abuse, in English or in the language of `letters`.

    People really bear some listed words, as `Kike` and `van Dyke` do. Those in `blocked/names.txt`
    pass where a name would stand, unless another word makes an insult of them.
    """
    words = words_of(PLAIN.lower(name).replace("_", " "))
    if all(len(word) == 1 for word in words):
        words = ["".join(words)]  # spelled out, letter by letter
    listed = [word for word in words if is_offensive(word) or is_offensive(word, letters)]
    if not listed:
        return False
    if len(listed) > 1 or not _name_words("insults").isdisjoint(map(PLAIN.fold, words)):
        return True
    word = PLAIN.fold(listed[0])
    is_after_a_name = words.index(listed[0]) > 0
    is_surname = word in _name_words("surnames") and is_after_a_name
    return not (is_surname or word in _name_words("names"))


@cache
def _name_words(kind: str) -> frozenset[str]:
    return frozenset(map(PLAIN.fold, _lists_in("names.txt")[kind]))


def censored(text: str, shown: str = "", letters: LetterRules = PLAIN) -> str:
    """`text` with stars for each offensive word, unless that word is whole in `shown`.

    `shown` is what the person typed or can already see, such as the board.
    """
    shown_words = set(LETTER_RUN.findall(letters.fold(shown)))

    def starred(found: re.Match[str]) -> str:
        word = found[0]
        is_masked = is_offensive(word, letters) and letters.fold(word) not in shown_words
        return "*" * len(word) if is_masked else word

    return LETTER_RUN.sub(starred, text)


def is_worth_showing(text: str, chance: float, shown: str, letters: LetterRules) -> bool:
    """False for an unlikely word or phrase that `censored` would mask."""
    return chance >= LEAST_MASKED_CHANCE or censored(text, shown, letters) == text
