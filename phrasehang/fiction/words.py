"""The words of a game of Fiction, and which of them still fit."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from itertools import islice

import numpy as np

from phrasehang.errors import InputError, excerpt
from phrasehang.fiction.clues import (
    CLUES,
    TILES,
    Exchange,
    clue_text,
    parse_word,
    true_clues,
    truths_behind,
)
from phrasehang.language.bundled import bundled_secrets, bundled_words
from phrasehang.language.frequencies import language_model
from phrasehang.language.letters import PLAIN, LetterRules
from phrasehang.language.model import Model
from phrasehang.language.offensive import is_offensive
from phrasehang.language.tables import Array

EVERYDAY_WORDS = 1500  # in another language, the commonest


def codes_of(words: Sequence[str]) -> Array:
    return np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(-1, TILES)


class Words:
    """A word's number is its place in `accepted`: the secrets, everyday words, then rare ones.

    The program deals only `secrets`. The first `possible` words are those that the secret may be.
    """

    def __init__(
        self,
        secrets: Iterable[str],
        everyday: Iterable[str] = (),
        rare: Iterable[str] = (),
        letters: LetterRules = PLAIN,
    ) -> None:
        self.letters = letters
        self.spellings: dict[str, str] = {}  # where a word is not written as it is folded
        self.secrets = sorted(set(secrets))
        known = self.secrets + sorted(set(everyday) - set(self.secrets))
        self.accepted = known + sorted(set(rare) - set(known))
        self.known, self.possible = len(known), len(self.secrets)
        self.numbers = {word: number for number, word in enumerate(self.accepted)}
        self.codes = codes_of(self.accepted)

    def chosen_by_a_person(self) -> "Words":
        """A person, or a card from the box, is not bound by our list of secrets."""
        words = copy(self)
        words.possible = len(self.accepted)
        return words

    @property
    def for_benchmarks(self) -> list[str]:
        """Nobody sees these, so in a language without secrets its common words will do."""
        return self.secrets or self.accepted[: self.known]

    def spelled(self, word: str) -> str:
        return self.spellings.get(word, word)

    def without_offensive(self, numbers: Array) -> Array:
        spelled = (self.spelled(self.accepted[number]) for number in numbers)
        decent: Array = numbers[[not is_offensive(word, self.letters) for word in spelled]]
        return decent

    def check_guess(self, text: str) -> str:
        word = parse_word(text, self.letters)
        if word not in self.numbers:
            raise InputError(f"{excerpt(word)} is not in the word list")
        return word

    def clues_for(self, guess: str, candidates: Array) -> Array:
        clues: Array = true_clues(codes_of([guess]), self.codes[candidates])[0]
        return clues

    def fitting(self, letter: str | None, history: Sequence[Exchange]) -> Array:
        """Exactly the possible words that hold the letter and agree with every clue and token."""
        candidates = np.arange(self.possible)
        if letter:
            candidates = candidates[(self.codes[candidates] == ord(letter)).any(axis=1)]
        for exchange in history:
            allowed = np.zeros(CLUES, bool)
            allowed[truths_behind(exchange)] = True
            candidates = candidates[allowed[self.clues_for(exchange.guess, candidates)]]
        return candidates

    def check_fit(self, letter: str | None, history: Sequence[Exchange], notation: str) -> None:
        """If no word is left, name a set of clues that conflict, none of them needless."""
        if len(self.fitting(letter, history)):
            return
        conflict = dict(enumerate(history, 1))
        for number in list(conflict):
            others = [exchange for n, exchange in conflict.items() if n != number]
            if not len(self.fitting(letter, others)):
                del conflict[number]
        named = [f"clue {n} ({e.guess}:{clue_text(e.clue, notation)})" for n, e in conflict.items()]
        if len(self.fitting(None, list(conflict.values()))):
            named.append(f"the letter {letter}")
        together = " together: they conflict" if len(named) > 1 else ""
        raise InputError(f"no word in the list fits {' and '.join(named)}{together}")


@cache
def bundled(letters: LetterRules = PLAIN) -> Words:
    secrets, everyday, rare = (
        bundled_words(f"fiction-{name}.txt") for name in ("secrets", "everyday", "guesses")
    )
    return Words(secrets, everyday, rare, letters)


def words_for(model: Model | None, letters: LetterRules = PLAIN) -> Words:
    """A user's own words replace both the secrets and the accepted guesses."""
    if model is None:
        return bundled(letters) if letters.is_english else _of_language(letters)
    spellings = _spellings(model, model.ids_of_length(TILES))
    secrets = [word for word in spellings if not is_offensive(spellings[word], model.letters)]
    if not secrets:
        raise InputError("the dictionary has no word of five letters to deal")
    words = Words(secrets, rare=spellings, letters=model.letters)
    if model.letters is not PLAIN:
        words.spellings = spellings
    return words


def _of_language(letters: LetterRules) -> Words:
    """Its secrets are few, so a guesser is not told that the word is one of them."""
    model = language_model(letters)
    numbers = model.ids_of_length(TILES)
    decent = islice(filter(model.may_deal, numbers), EVERYDAY_WORDS)
    listed = [letters.lower(secret) for secret, *_ in bundled_secrets(letters.language)]
    secrets = {letters.fold(word): word for word in listed if len(word) == TILES and word.isalpha()}
    spellings = _spellings(model, numbers)
    words = Words(secrets, _spellings(model, decent), spellings, letters)
    words.possible, words.spellings = words.known, spellings | secrets
    return words


def _spellings(model: Model, numbers: Iterable[int]) -> dict[str, str]:
    """Each folded word that is all letters, with its spelling."""
    spelled = (model.words[number] for number in numbers)
    return {model.letters.fold(word): word for word in spelled if word.isalpha()}
