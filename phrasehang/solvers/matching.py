"""The words that fit a pattern, in plain Python."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from phrasehang.language.letters import BLANK
from phrasehang.language.model import Model

PATTERNS_KEPT = 2048


class Matcher:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._lines: dict[int, str] = {}
        self.candidates = lru_cache(PATTERNS_KEPT)(self.find_candidates)

    def find_candidates(self, pattern: str, guessed: frozenset[str]) -> list[str]:
        return list(self.fitting(pattern, guessed))

    def fitting(self, pattern: str, guessed: frozenset[str]) -> Iterator[str]:
        """Commonest first. A guessed letter is in all its revealed places, and in no others."""
        if len(pattern) not in self._lines:
            ids = self.model.ids_of_length(len(pattern))
            self._lines[len(pattern)] = "\n" + "\n".join(
                self.model.folded_words[ids.start : ids.stop]
            )
        shape = pattern.replace(BLANK, f"[^\n'{''.join(guessed)}]")
        return map(itemgetter(1), re.finditer(f"\n({shape})", self._lines[len(pattern)]))

    def frequency(self, word: str) -> float:
        return float(self.model.frequency[self.model.word_ids[word]])
