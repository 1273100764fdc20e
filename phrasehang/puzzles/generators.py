"""Seeded sources of phrases."""

from bisect import bisect
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby
from random import Random

import numpy as np

from phrasehang.errors import InputError, excerpt
from phrasehang.language.model import Model
from phrasehang.language.tables import END, FIRST_WORD, START, Array

Generator = Callable[[Random], str]

MOST_RANDOM_WORDS = 10
LONGEST_RANDOM_WORD = 15
SENTENCE_WORDS = range(3, 17)
ATTEMPTS = 1000


class RandomPhrases:
    """1 to 10 words: first a length, evenly, then a word of that length, evenly."""

    def __init__(self, model: Model) -> None:
        pools = [list(words) for _, words in groupby(model.ordinary_words, len)]
        self.pools = [pool for pool in pools if len(pool[0]) <= LONGEST_RANDOM_WORD] or pools
        if not self.pools:
            raise InputError("the model has no word to make a phrase from")

    def __call__(self, random: Random) -> str:
        count = random.randint(1, MOST_RANDOM_WORDS)
        return " ".join(random.choice(random.choice(self.pools)) for _ in range(count))


def _running_total(chances: Array) -> "memoryview[float]":
    return np.concatenate([[0.0], np.cumsum(chances, dtype=np.float64)]).data.cast("B").cast("d")


class NaturalSentences:
    """Sentences sampled from the n-grams; without n-grams, words drawn by frequency."""

    def __init__(self, model: Model) -> None:
        ngrams = model.ngrams
        self.model = model
        self.capitals = (model.capital > 0.5).tolist()
        self.may_deal = cache(model.may_deal)
        # Memory views index several times faster than arrays do.
        self.singles = _running_total(ngrams.base[END:])
        self.pairs = (ngrams.pair_start.data, _running_total(ngrams.pair_chance))
        self.triples = (ngrams.triple_start.data, _running_total(ngrams.triple_chance))
        self.pair_word, self.triple_word = ngrams.pair_word.data, ngrams.triple_word.data

    def __call__(self, random: Random) -> str:
        for _ in range(ATTEMPTS):
            words = self._sample(random)
            if len(words) in SENTENCE_WORDS and all(map(self.may_deal, words)):
                spelled, upper = self.model.words, self.model.letters.upper
                text = " ".join(
                    upper(spelled[word][0]) + spelled[word][1:]
                    if self.capitals[word]
                    else spelled[word]
                    for word in words
                )
                return f"{upper(text[0])}{text[1:]}."
        raise InputError("the model does not make sentences; try --generate random")

    def _sample(self, random: Random) -> list[int]:
        length = SENTENCE_WORDS.stop if self.model.has_context else random.choice(SENTENCE_WORDS)
        words: list[int] = []
        previous, pair = START, -1
        while len(words) < length:
            word = self._next_word(random, previous, pair)
            if word == END and self.model.has_context:
                break
            if word >= FIRST_WORD:
                words.append(word)
                low, high = self.pairs[0][previous], self.pairs[0][previous + 1]
                pair = bisect(self.pair_word, word, low, high) - 1
                previous, pair = word, pair if pair >= low and self.pair_word[pair] == word else -1
        return words

    def _next_word(self, random: Random, previous: int, pair: int) -> int:
        """Draw a stored n-gram by its chance, or back off with the chance that is left."""
        for parent, (start, running), children in (
            (pair, self.triples, self.triple_word),
            (previous, self.pairs, self.pair_word),
        ):
            if parent >= 0:
                low, high = start[parent], start[parent + 1]
                point = running[low] + random.random()
                if point < running[high]:
                    return children[bisect(running, point, low, high) - 1]
        point = random.random() * self.singles[-1]
        return END + bisect(self.singles, point, 0, len(self.singles) - 1) - 1


GENERATORS: dict[str, Callable[[Model], Generator]] = {
    "natural": NaturalSentences,
    "random": RandomPhrases,
}


@lru_cache(maxsize=4)
def generator_named(name: str, model: Model) -> Generator:
    if name not in GENERATORS:
        raise InputError(f"no generator is called {excerpt(name)}; choose natural or random")
    return GENERATORS[name](model)
