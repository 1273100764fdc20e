"""Slurs and obscenities, which the program never deals from a word list or shows unasked."""

import re
from collections.abc import Iterator
from functools import cache

from phrasehang.language.bundled import bundled_path, bundled_words
from phrasehang.language.letters import PLAIN, LetterRules, letter_rules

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
        forms = _forms()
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
def _forms() -> dict[str, list[str]]:
    lines = bundled_path("languages/blocked/forms.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split(": ") for line in lines if not line.startswith("#"))
    return {key: entries.split() for key, entries in rows}


def _inflected(word: str, paradigms: list[list[str]]) -> Iterator[str]:
    for usual, *others in paradigms:
        if word.endswith(usual) and len(stem := word.removesuffix(usual)) >= SHORTEST_STEM:
            yield from (stem + ending for ending in others)


def is_offensive(text: str, letters: LetterRules = PLAIN) -> bool:
    """Whether any word of `text` is a slur or an obscenity in the language of `letters`."""
    return any(map(_blocklist(letters.language.code).__contains__, LETTER_RUN.findall(text)))


def censored(text: str, shown: str = "", letters: LetterRules = PLAIN) -> str:
    """`text` with stars for each offensive word, unless that word is whole in `shown`.

    `shown` is what the person typed or can already see, such as the board.
    """
    shown_words = LETTER_RUN.findall(letters.fold(shown))

    def starred(found: re.Match[str]) -> str:
        word = found[0]
        is_masked = is_offensive(word, letters) and letters.fold(word) not in shown_words
        return "*" * len(word) if is_masked else word

    return LETTER_RUN.sub(starred, text)


def is_worth_showing(text: str, chance: float, shown: str, letters: LetterRules) -> bool:
    """False for an unlikely word or phrase that `censored` would mask."""
    return chance >= LEAST_MASKED_CHANCE or censored(text, shown, letters) == text
