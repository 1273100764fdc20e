"""The referee for Fiction. It holds the secret, and lets through only clues with one lie."""

from random import Random
from typing import NamedTuple

from phrasehang.errors import InputError
from phrasehang.fiction.clues import Exchange, false_tiles, true_clue
from phrasehang.fiction.words import Words

GUESSES = 10
TOKENS = 3


class Table(NamedTuple):
    """All that the guesser may know."""

    letter: str | None = None
    history: tuple[Exchange, ...] = ()

    @property
    def tokens_left(self) -> int:
        return TOKENS - sum(exchange.tile is not None for exchange in self.history)

    @property
    def can_spend(self) -> bool:
        return self.tokens_left > 0 and bool(self.history) and self.history[-1].tile is None

    def check_token(self) -> None:
        if not self.can_spend:
            cause = (
                "one may be spent straight after each clue"
                if self.tokens_left
                else "all three are spent"
            )
            raise InputError(f"no token now: {cause}")

    def then(self, exchange: Exchange) -> "Table":
        if exchange.tile is not None:
            self.then(exchange._replace(tile=None)).check_token()
        return self._replace(history=(*self.history, exchange))

    def with_last(self, exchange: Exchange) -> "Table":
        return self._replace(history=(*self.history[:-1], exchange))


def disclose(secret: str, random: Random) -> str:
    return random.choice(secret)


class Fiction:
    def __init__(self, words: Words, secret: str, letter: str | None) -> None:
        self.secret = words.check_guess(secret)
        is_expected = words.numbers[self.secret] < words.possible
        self.words = words if is_expected else words.chosen_by_a_person()
        if letter and letter not in self.secret:
            raise InputError(f"the secret has no {letter!r}")
        self.table = Table(letter)
        self.won = False

    @property
    def guesses(self) -> int:
        return len(self.table.history) + self.won

    @property
    def over(self) -> bool:
        return self.won or self.guesses >= GUESSES

    def guess(self, text: str) -> str:
        """The checked word. Unless it wins, it is not counted until it has its clue."""
        word = self.words.check_guess(text)
        self.won = word == self.secret
        return word

    def give_clue(self, guess: str, clue: int) -> None:
        lies = false_tiles(clue, true_clue(guess, self.secret))
        if not lies:
            raise InputError("that is the true clue: exactly one tile must be false")
        if len(lies) > 1:
            tiles = ", ".join(str(tile + 1) for tile in lies)
            raise InputError(
                f"that has {len(lies)} lies (tiles {tiles}): exactly one tile must be false"
            )
        self.table = self.table.then(Exchange(guess, clue))

    def lie_in(self, exchange: Exchange) -> int:
        return false_tiles(exchange.clue, true_clue(exchange.guess, self.secret))[0]

    def spend_token(self, tile: int) -> bool:
        """Whether that tile of the last clue is the lie."""
        self.table.check_token()
        last = self.table.history[-1]
        self.table = self.table.with_last(
            last._replace(tile=tile, is_lie=tile == self.lie_in(last))
        )
        return self.table.history[-1].is_lie
