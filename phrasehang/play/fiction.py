"""Fiction for a person: dealing its secret, playing it move by move, and recording it."""

from random import Random

from phrasehang.errors import InputError
from phrasehang.fiction.clues import Exchange
from phrasehang.fiction.game import Fiction, disclose
from phrasehang.fiction.guesser import Advice, Guesser
from phrasehang.fiction.librarian import choose_lie
from phrasehang.fiction.words import Words
from phrasehang.records.games import Record
from phrasehang.records.shelf import Saved


def deal_secret(words: Words, random: Random, letter: str | None = None) -> str:
    """One that holds `letter`, if that is given."""
    if not words.secrets:
        raise InputError(
            f"{words.letters.language.name} needs a list of secrets, for none is bundled; give "
            "one with --dictionary FILE, or one word with --secret"
        )
    fitting = [word for word in words.secrets if (letter or "") in word]
    if not fitting:
        raise InputError(f"no secret holds the letter {letter!r}")
    return random.choice(fitting)


def record_of(game: Fiction, player: str, hints: int, counted: bool = True) -> Record:
    """Its misses are its wrong guesses."""
    return Record("fiction", player, game.won, len(game.table.history), hints, counted=counted)


class FictionRound:
    """A person guesses, and the computer lies at random. It can be saved between moves."""

    def __init__(self, words: Words, saved: Saved) -> None:
        self.game = game = Fiction(words, saved["secret"], saved["letter"])
        game.table = game.table._replace(history=tuple(Exchange(*e) for e in saved["history"]))
        game.won, self.gave_up, self.hints = saved["won"], saved["gave_up"], saved["hints"]

    @classmethod
    def dealt(cls, words: Words, random: Random) -> "FictionRound":
        secret = deal_secret(words, random)
        start = {"history": [], "won": False, "gave_up": False, "hints": 0}
        return cls(words, start | {"secret": secret, "letter": disclose(secret, random)})

    @property
    def over(self) -> bool:
        return self.game.over or self.gave_up

    @property
    def saved(self) -> Saved:
        game = self.game
        state = {"secret": game.secret, "won": game.won, "gave_up": self.gave_up}
        return state | game.table._asdict() | {"hints": self.hints}

    def guess(self, text: str, random: Random) -> None:
        word = self.game.guess(text)
        if not self.game.won:
            self.game.give_clue(word, choose_lie("random", self.game, word, random))

    def hint(self) -> Advice:
        self.hints += 1
        return Guesser(self.game.words).advise(self.game.table)
