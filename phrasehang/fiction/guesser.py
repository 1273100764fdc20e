"""The computer as guesser. It sees the table, and does not know which Librarian it faces."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from phrasehang.fiction.clues import CLUES, LIES, SOLVED, TILES, true_clues
from phrasehang.fiction.game import Table
from phrasehang.fiction.words import Words
from phrasehang.language.tables import Array

# With n words left, about 1 + EFFORT × ln(n) more guesses are needed.
EFFORT = 0.8
# How much of a guess's worth is judged against the worst lie, and not a random one.
SUSPICION = 0.3
# A token is kept unless it saves this many guesses.
TOKEN_WORTH = 0.15
# How likely a person is to choose an everyday word, such as a plural, beside one of our secrets.
EVERYDAY_WEIGHT = 0.25
# Guesses that are weighed in full, from the candidates and again from all the known words.
SHORTLIST = 80
OPENING_SHORTLIST = 300
MOST_CANDIDATES = 3000
TABLES_KEPT = 1 << 15


def _guesses_needed(words: Array) -> Array:
    needed: Array = 1 + EFFORT * np.log(np.maximum(words, 1))
    return needed


def _entropy(*shares: Array) -> Array:
    entropy: Array = -sum(
        (share * np.log(np.maximum(share, 1e-9)) for share in shares), np.zeros(1)
    )
    return entropy


class Advice(NamedTuple):
    candidates: list[str]  # the rare ones last
    rare: int  # how many of them are rare
    guess: str
    tile: int | None


class Guesser:
    def __init__(self, words: Words) -> None:
        self.words = words
        alphabet, letters = np.unique(words.codes, return_inverse=True)
        self.letters, self.alphabet_size = (
            letters.reshape(-1, TILES).astype(np.uint16),
            len(alphabet),
        )
        same = self.letters[:, :, None] == self.letters[:, None, :]
        self.is_first = ~np.tril(same, -1).any(axis=2)  # the first of its letter in its word
        self._needed = _guesses_needed(np.arange(MOST_CANDIDATES + 1)).astype(np.float32)
        self.guess = lru_cache(TABLES_KEPT)(self._best_guess)

    def advise(self, table: Table) -> Advice:
        fitting = self.words.fitting(*table)
        candidates = [self.words.accepted[number] for number in fitting]
        rare = int((fitting >= self.words.known).sum())
        return Advice(candidates, rare, self.guess(table), self.challenge(table))

    def _weighted(self, table: Table) -> tuple[Array, Array]:
        """The words to plan for, and their weights.

        Rare words wait until no other is left, and the offensive among them come last of all.
        """
        candidates = self.words.fitting(*table)
        if candidates[0] < self.words.known:
            candidates = candidates[candidates < self.words.known]
        elif len(decent := self.words.without_offensive(candidates)):
            candidates = decent
        candidates = candidates[:: (len(candidates) - 1) // MOST_CANDIDATES + 1]
        weights = np.where(candidates < len(self.words.secrets), 1.0, EVERYDAY_WEIGHT)
        if table.letter is not None:
            # A word that holds the letter twice was twice as likely to disclose it.
            weights *= (self.words.codes[candidates] == ord(table.letter)).sum(axis=1)
        return candidates, weights

    def _best_guess(self, table: Table) -> str:
        """Ties go to a word that could be the secret, then to the alphabet."""
        candidates, weights = self._weighted(table)
        if len(candidates) <= 2:
            return self.words.accepted[int(candidates[weights.argmax()])]
        guesses = self._shortlist(candidates, SHORTLIST if table.history else OPENING_SHORTLIST)
        costs = self._costs(guesses, candidates, weights, table.tokens_left > 0)
        costs = costs.round(4) - 1e-6 * np.isin(guesses, candidates)
        return self.words.accepted[int(guesses[costs.argmin()])]

    def _shortlist(self, candidates: Array, size: int) -> Array:
        """The guesses whose tiles, each taken alone, are least predictable.

        A rare word is among them only if it may be the secret.
        """
        letters, share = self.letters[candidates], 1 / len(candidates)
        anywhere = (
            np.bincount(letters[self.is_first[candidates]], minlength=self.alphabet_size) * share
        )
        promise = np.zeros(len(self.letters))
        for tile in range(TILES):
            here = np.bincount(letters[:, tile], minlength=self.alphabet_size) * share
            first, repeat = _entropy(here, anywhere - here, 1 - anywhere), _entropy(here, 1 - here)
            tried = self.letters[:, tile]
            promise += np.where(self.is_first[:, tile], first[tried], repeat[tried])
        known = promise[: self.words.known]
        least = np.partition(known, -min(size, len(known)))[-min(size, len(known))]
        probes = np.flatnonzero(known >= least)[: 2 * size]
        return np.union1d(
            probes, candidates[np.argsort(-promise[candidates], kind="stable")[:size]]
        )

    def _costs(self, guesses: Array, candidates: Array, weights: Array, has_token: bool) -> Array:
        """For each guess, the guesses expected after it, summed over the weights."""
        clues = true_clues(self.letters[guesses], self.letters[candidates]).astype(np.int64)
        cells = (clues * len(guesses) + np.arange(len(guesses))[:, None]).ravel()
        size = CLUES * len(guesses)
        words = np.bincount(cells, minlength=size).astype(np.int16).reshape(CLUES, -1)
        mass = (
            np.bincount(cells, np.tile(weights, len(guesses)), size)
            .astype(np.float32)
            .reshape(CLUES, -1)
        )
        words[SOLVED], mass[SOLVED] = 0, 0

        # [clue shown, tile that lies, guess]
        words_by_lie = words[LIES[:, :, 0]] + words[LIES[:, :, 1]]
        mass_by_lie = mass[LIES[:, :, 0]] + mass[LIES[:, :, 1]]
        words_left, mass_left = words_by_lie.sum(axis=1, dtype=np.int16), mass_by_lie.sum(axis=1)
        if has_token:
            after = self._after_token(words_by_lie, mass_by_lie).min(axis=1)
            needed = after / np.maximum(mass_left, 1e-9)
        else:
            needed = self._needed[words_left]
        if_random = (mass_left * needed).sum(axis=0) / (2 * TILES)
        if_worst = (mass * needed[LIES.reshape(CLUES, -1)].max(axis=1)).sum(axis=0)
        costs: Array = (1 - SUSPICION) * if_random + SUSPICION * if_worst
        return costs

    def _after_token(self, words_by_lie: Array, mass_by_lie: Array) -> Array:
        """The weighted guesses needed after a token on each tile, which is axis 1."""
        other_words = words_by_lie.sum(axis=1, keepdims=True, dtype=np.int16) - words_by_lie
        other_mass = mass_by_lie.sum(axis=1, keepdims=True) - mass_by_lie
        after: Array = (
            mass_by_lie * self._needed[words_by_lie] + other_mass * self._needed[other_words]
        )
        return after

    def challenge(self, table: Table) -> int | None:
        """The tile of the last clue that is worth a token, if one is."""
        if not table.can_spend:
            return None
        candidates, weights = self._weighted(table)
        last = table.history[-1]
        truths = self.words.clues_for(last.guess, candidates)
        lies_on = (truths[:, None, None] == LIES[last.clue]).any(axis=2)
        after = self._after_token(lies_on.sum(axis=0)[None], (weights @ lies_on)[None])[0]
        saved = self._needed[len(candidates)] - after.min() / weights.sum()
        return int(after.round(6).argmin()) if saved > TOKEN_WORTH else None
