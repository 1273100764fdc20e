"""A game of Fiction, with a person or the computer on either side."""

from dataclasses import dataclass, replace

from phrasehang.errors import InputError
from phrasehang.fiction.clues import TILES, parse_clue, parse_letter, parse_tile, true_clue
from phrasehang.fiction.words import Words
from phrasehang.play.fiction import PERSON, FictionRound, deal_fiction
from phrasehang.play.views import Command, FictionView, Verdict
from phrasehang.ui.fiction.tiles import (
    LEGEND,
    advice_lines,
    clues_in,
    ending_lines,
    table_lines,
    tiles,
)
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.letter_keys import LetterKeys
from phrasehang.ui.terminal.text import key_help, line_of

RULES = ": find the five-letter word. Every clue has exactly one false tile."
KEYS = key_help(("1-5", "spend a token on a tile"), ("?", "hint"), ("!", "give up"))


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
        self.secret = ""  # as a person who is the librarian has given it

    def play(self, secret: str | None = None, letter: str | None = None) -> None:
        console, round_ = self.console, self._deal(secret, letter)
        console.show([line_of(("title", "Fiction"), RULES), LEGEND])
        if self.guesser == PERSON:
            console.show([KEYS, *self.letter_keys.legend()])
        try:
            while not round_.view().outcome:
                console.show(table_lines(round_.table, self.notation, self.letters))
                if self.guesser == PERSON:
                    console.ask_until("Guess: ", lambda text: self._persons_move(round_, text))
                else:
                    self._computers_move(round_)
        finally:
            # A lone game's JSON always names the secret, and to be shown the secret is to lose.
            view = round_.act(Command("give up")) if console.as_json else round_.leave()
            if view.outcome:
                self._reveal(view)

    def _deal(self, secret: str | None, letter: str | None) -> FictionRound:
        console, session = self.console, self.session
        player = (
            session.player if self.guesser == PERSON else replace(session.player, name=self.guesser)
        )

        def deal(letter: str | None) -> FictionRound:
            terms = self.librarian, secret, letter, self.with_letter
            return deal_fiction(player, self.words, session.random, *terms)

        if self.librarian != PERSON:
            return deal(letter)
        if secret is None:
            is_hidden = self.guesser == PERSON
            secret = console.ask_until("Librarian, your secret: ", self._check_secret, is_hidden)
        self.secret = self.words.check_guess(secret)
        if letter is None and self.with_letter and console.interactive:
            return console.ask_until(
                "Letter to disclose (Enter for any): ",
                lambda text: deal(parse_letter(text, self.letters) if text else None),
            )
        return deal(letter)

    def _check_secret(self, text: str) -> str:
        try:
            return self.words.check_guess(self.letter_keys.typed(text))
        except InputError as error:  # the guesser may be watching, so the word is not quoted
            raise InputError("a secret must be a five-letter word from the list") from error

    def _persons_move(self, round_: FictionRound, text: str) -> None:
        if text == "?":
            if advice := round_.act(Command("hint")).advice:
                self.console.show(advice_lines(advice))
        elif text == "!":
            round_.act(Command("give up"))
        elif text.isdigit() and len(text) < TILES:
            self._spend(round_, parse_tile(text))
        else:
            self._guess(round_, self.letter_keys.typed(text))

    def _computers_move(self, round_: FictionRound) -> None:
        self.console.pause(self.session.pace)
        if (tile := round_.guesser.challenge(round_.table)) is not None:
            self._spend(round_, tile)
        guess = round_.guesser.guess(round_.table)
        self.console.say("The computer guesses ", ("key", self.words.spelled(guess)))
        self._guess(round_, guess)

    def _spend(self, round_: FictionRound, tile: int) -> None:
        is_lie = _valid(round_.act(Command("token", str(tile)))).rows[-1].lie == tile
        verdict = ("bad", "fiction") if is_lie else ("good", "fact")
        self.console.say(f"A token on tile {tile + 1}: ", verdict)

    def _guess(self, round_: FictionRound, text: str) -> None:
        console, played = self.console, _valid(round_.act(Command("answer", text))).played
        if not (played and played.verdict is Verdict.NEEDS_CLUE):
            return
        shares_screen = self.guesser == PERSON and console.interactive
        if shares_screen:
            console.ask("Guesser, look away. Librarian, press Enter.")
        truth = true_clue(played.text, self.secret)
        console.say("The true clue: ", *tiles(played.text, truth, self.notation, self.letters))
        console.ask_until(
            "Your clue, with one lie: ",
            lambda lie: _valid(
                round_.act(Command("answer", text, clue=parse_clue(lie, self.notation)))
            ),
        )
        if shares_screen:
            console.wipe()

    def _reveal(self, view: FictionView) -> None:
        self.session.last_game = None
        self.console.show(ending_lines(view, self.notation, self.letters))
        if self.console.as_json:
            guesses = [self.words.spelled(row.word) for row in view.rows]
            ending = {"secret": view.secret, "won": view.outcome == "won", "guesses": guesses}
            self.console.emit(ending | {"clues": clues_in(view, self.notation)})


def _valid(view: FictionView) -> FictionView:
    if view.played and view.played.verdict is Verdict.INVALID:
        raise InputError(view.played.cause)
    return view
