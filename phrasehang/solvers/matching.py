"""The words that fit a pattern, in plain Python.

A set of words of one length is an integer: bit n stands for the nth commonest of them.
"""

from functools import cache, lru_cache

from phrasehang.language.letters import BLANK, CharacterMap
from phrasehang.language.model import Model

PATTERNS_KEPT = 8192


class WordsOfLength:
    def __init__(self, frequency: dict[str, float], length: int, symbols: str) -> None:
        self.frequency = frequency
        self.words = words = list(frequency)
        self.all = (1 << len(words)) - 1
        text = "".join(reversed(words))
        self.at = {symbol: _sets_by_place(text, length, symbol) for symbol in symbols}
        self.holding = dict.fromkeys(symbols, 0)
        for symbol, sets in self.at.items():
            for words_there in sets:
                self.holding[symbol] |= words_there

    def fitting(self, pattern: str, guessed: frozenset[str]) -> int:
        """A guessed letter is in all its revealed places, and in no others."""
        fit, unwanted = self.all, 0
        for place, shown in enumerate(pattern):
            if shown != BLANK:
                fit &= self.at[shown][place]
        for symbol in self.holding.keys() & {*guessed, "'"}:
            if symbol not in pattern:
                unwanted |= self.holding[symbol]
                continue
            for place, shown in enumerate(pattern):
                if shown == BLANK:
                    unwanted |= self.at[symbol][place]
        return fit ^ (fit & unwanted)

    def listed(self, words: int) -> list[str]:
        """Commonest first."""
        found = []
        while words:
            highest = words.bit_length() - 1
            found.append(self.words[highest])
            words ^= 1 << highest
        return found[::-1]

    def commonest(self, words: int) -> str:
        return self.words[(words & -words).bit_length() - 1]


def _sets_by_place(text: str, length: int, symbol: str) -> list[int]:
    digits = text.translate(CharacterMap(lambda held: "1" if held == symbol else "0"))
    return [int(digits[place::length] or "0", 2) for place in range(length)]


class Matcher:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.of_length = cache(self.index_words)
        self.candidates = lru_cache(PATTERNS_KEPT)(self.find_candidates)

    def index_words(self, length: int) -> WordsOfLength:
        ids = self.model.ids_of_length(length)
        words = self.model.folded_words[ids.start : ids.stop]
        frequency = dict(
            zip(words, self.model.frequency[ids.start : ids.stop].tolist(), strict=True)
        )
        return WordsOfLength(frequency, length, self.model.alphabet + "'")

    def find_candidates(self, pattern: str, guessed: frozenset[str]) -> int:
        return self.of_length(len(pattern)).fitting(pattern, guessed)
