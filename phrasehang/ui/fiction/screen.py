"""A game of Fiction, with a person or the computer on either side."""

from dataclasses import dataclass

from phrasehang.errors import InputError
from phrasehang.fiction.clues import (
    SOLVED,
    TILES,
    clue_text,
    parse_clue,
    parse_letter,
    parse_tile,
    true_clue,
)
from phrasehang.fiction.game import Fiction, disclose
from phrasehang.fiction.guesser import Guesser
from phrasehang.fiction.librarian import choose_lie
from phrasehang.fiction.words import Words
from phrasehang.play.fiction import deal_secret, record_of
from phrasehang.ui.fiction.tiles import LEGEND, advice_lines, exchange_line, table_lines, tiles
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.letter_keys import LetterKeys
from phrasehang.ui.terminal.text import counted, key_help, line_of

PERSON = "person"


@dataclass
class FictionScreen:
    session: Session
    words: Words
    guesser: str = PERSON
    librarian: str = "random"
    notation: str = "fiction"
    with_letter: bool = True

    def __post_init__(self) -> None:
        self.console, self.letters = self.session.console, self.words.letters
        if self.librarian == PERSON:
            self.words = self.words.chosen_by_a_person()
        self.letter_keys = LetterKeys(self.letters.keyboard)
        self.hints = 0
        self.gave_up = False

    def play(self, secret: str | None = None, letter: str | None = None) -> None:
        console = self.console
        game = self._open(secret, letter)
        self.computer = Guesser(game.words)
        console.show(
            [
                line_of(
                    ("title", "Fiction"),
                    ": find the five-letter word. Every clue has exactly one false tile.",
                ),
                LEGEND,
            ]
        )
        if self.guesser == PERSON:
            console.show(
                [
                    key_help(("1-5", "spend a token on a tile"), ("?", "hint"), ("!", "give up")),
                    *self.letter_keys.legend(),
                ]
            )
        try:
            while not game.over and not self.gave_up:
                console.show(table_lines(game.table, self.notation, self.letters))
                guess = (
                    self._persons_move(game)
                    if self.guesser == PERSON
                    else self._computers_move(game)
                )
                if guess and not game.won:
                    self._give_clue(game, guess)
        finally:
            # Leaving shows the secret, so it is a loss; a script whose input ends has not left.
            walked_out = self.guesser == PERSON and console.interactive and game.guesses > 0
            if game.over or self.gave_up or walked_out:
                self._record(game, counted=secret is None)
            self._reveal(game)

    def _record(self, game: Fiction, counted: bool) -> None:
        player = self.session.player.name if self.guesser == PERSON else self.guesser
        self.session.record(record_of(game, player, self.hints, counted))

    def _open(self, secret: str | None, letter: str | None) -> Fiction:
        random = self.session.random
        if secret is None and self.librarian == PERSON:
            secret = self.console.ask_until(
                "Librarian, your secret: ", self._check_secret, self.guesser == PERSON
            )
        chosen = (
            deal_secret(self.words, random, letter)
            if secret is None
            else self.words.check_guess(secret)
        )
        if (
            letter is None
            and self.with_letter
            and self.librarian == PERSON
            and self.console.interactive
        ):
            return self.console.ask_until(
                "Letter to disclose (Enter for any): ",
                lambda text: Fiction(
                    self.words,
                    chosen,
                    parse_letter(text, self.letters) if text else disclose(chosen, random),
                ),
            )
        return Fiction(
            self.words, chosen, (letter or disclose(chosen, random)) if self.with_letter else None
        )

    def _check_secret(self, text: str) -> str:
        try:
            return self.words.check_guess(self.letter_keys.typed(text))
        except InputError as error:  # the guesser may be watching, so the word is not quoted
            raise InputError("a secret must be a five-letter word from the list") from error

    def _persons_move(self, game: Fiction) -> str | None:
        def hear(text: str) -> str | None:
            if text == "?":
                self.hints += 1
                self.console.show(advice_lines(self.computer.advise(game.table), self.words))
            elif text == "!":
                self.gave_up = True
            elif text.isdigit() and len(text) < TILES:
                self._spend(game, parse_tile(text))
            else:
                return game.guess(self.letter_keys.typed(text))
            return None

        return self.console.ask_until("Guess: ", hear)

    def _computers_move(self, game: Fiction) -> str:
        self.console.pause(self.session.pace)
        if (tile := self.computer.challenge(game.table)) is not None:
            self._spend(game, tile)
        guess = game.guess(self.computer.guess(game.table))
        self.console.say("The computer guesses ", ("key", self.words.spelled(guess)))
        return guess

    def _spend(self, game: Fiction, tile: int) -> None:
        verdict = ("bad", "fiction") if game.spend_token(tile) else ("good", "fact")
        self.console.say(f"A token on tile {tile + 1}: ", verdict)

    def _give_clue(self, game: Fiction, guess: str) -> None:
        console = self.console
        if self.librarian != PERSON:
            game.give_clue(guess, choose_lie(self.librarian, game, guess, self.session.random))
            return
        shares_screen = self.guesser == PERSON and console.interactive
        if shares_screen:
            console.ask("Guesser, look away. Librarian, press Enter.")
        console.say(
            "The true clue: ",
            *tiles(guess, true_clue(guess, game.secret), self.notation, self.letters),
        )
        console.ask_until(
            "Your clue, with one lie: ",
            lambda text: game.give_clue(guess, parse_clue(text, self.notation)),
        )
        if shares_screen:
            console.wipe()

    def _reveal(self, game: Fiction) -> None:
        lines, history = [line_of()], game.table.history
        for number, exchange in enumerate(history, 1):
            truth = clue_text(true_clue(exchange.guess, game.secret), self.notation)
            lie = f"  lie:\xa0tile\xa0{game.lie_in(exchange) + 1},\xa0truly\xa0{truth}"
            lines.append(
                exchange_line(number, exchange._replace(tile=None), self.notation, self.letters)
                + line_of(("note", lie))
            )
        if game.won:
            lines.append(
                line_of(
                    f"{game.guesses:>2} ", *tiles(game.secret, SOLVED, self.notation, self.letters)
                )
            )
        verdict = (
            ("good", f"Found in {counted(game.guesses, 'guess')}.")
            if game.won
            else ("bad", "Not found.")
        )
        secret = self.words.spelled(game.secret)
        self.console.show([*lines, line_of(verdict, " The secret: ", ("board", secret))])
        if self.console.as_json:
            guesses = [self.words.spelled(exchange.guess) for exchange in history]
            if game.won:
                guesses.append(secret)
            clues = [clue_text(exchange.clue, self.notation) for exchange in history]
            self.console.emit(
                {"secret": secret, "won": game.won, "guesses": guesses, "clues": clues}
            )
