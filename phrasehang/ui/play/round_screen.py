"""Take one round from its first board to its ending: one key a guess, or on a pipe one line."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from phrasehang import limits
from phrasehang.errors import PhrasehangError
from phrasehang.language.letters import is_mark, tidy
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.match import Match
from phrasehang.play.views import Command, View
from phrasehang.ui.coaching import chances_line, review_lines
from phrasehang.ui.play import drawing
from phrasehang.ui.play.ending import as_json, code_line, ending_lines, match_line
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.fullscreen import full_screen
from phrasehang.ui.terminal.letter_keys import LetterKeys
from phrasehang.ui.terminal.text import Line, key_help, line_of, wrap

HELP = (
    "A letter key guesses it, with any accent.",
    "Only a wrong letter, or a wrong answer that fits the board, costs a try.",
    "Fewer misses take a duel, and then fewer moves: answer as soon as you know.",
    "? gives the clue, then the solver's letters. In a duel, each counts as a miss.",
    "[e] was a hit, and a dot was a miss.",
)
PIPE_HELP = "One move a line: a letter or the whole answer. ? is a hint, and ! gives up."
CODE_HELP = "The code holds the phrase, unencrypted. It is printed again when you leave."
SCROLLS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
KEY_NAMES = {
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.ControlH: "backspace",
    Keys.ControlI: "tab",
}
UNNOTICED_SECONDS = 0.1
HINT_LETTERS = 3


@dataclass
class Occasion:
    """What a round is a part of."""

    title: str = ""  # unless it is the mode's own
    note: str = ""
    then: str = ""  # what Enter offers afterwards
    match: Match | None = None
    in_series: bool = False


def play_round(session: Session, round_: HangmanRound, occasion: Occasion | None = None) -> bool:
    """Returns whether the player goes on to the next."""
    console, occasion = session.console, occasion or Occasion()
    occasion.title = occasion.title or drawing.title_of(round_.view())
    waits = console.as_json or not console.interactive
    try:
        if console.interactive:
            return RoundScreen(session, round_, occasion).run()
        _play_by_lines(session, round_, occasion)
        return occasion.in_series
    except KeyboardInterrupt:
        waits = False  # nobody who presses Ctrl-C wants to wait for the opponent
        raise
    finally:
        _end(session, round_, occasion, waits)


def review_page(round_: HangmanRound) -> list[Line]:
    try:
        return review_lines(round_.review())
    except PhrasehangError as error:
        return [line_of(("note", f"No review: {error}"))]


def _hint_lines(round_: HangmanRound) -> list[Line]:
    before = round_.view()
    try:
        view = round_.act(Command("hint", number=before.number))
    except PhrasehangError as error:
        return [line_of(("note", f"No hint: {error}"))]
    if before.next_hint == "clue":
        return [line_of(("faint", "? again shows the solver's letters."))]
    letters = chances_line(view.advice[:HINT_LETTERS])
    return [line_of(("note", "Hint: "), *letters)] if letters else []


def _guess(round_: HangmanRound, text: str, is_answer: bool) -> Line:
    view = round_.act(Command("answer" if is_answer else "letter", text))
    return drawing.played_line(view.played, is_answer)


def _end(session: Session, round_: HangmanRound, occasion: Occasion, waits: bool) -> None:
    console, view, code = session.console, round_.leave(), ""
    # A lone game's JSON always names the phrase, and to be shown the phrase is to lose.
    must_report = console.as_json and not occasion.in_series
    if must_report and not view.resumes:
        view = round_.act(Command("give up"))
    if not (view.number or must_report):
        return
    if view.outcome:
        if waits:
            round_.play_opponent()
        session.last_game, view, code = round_, round_.view(), round_.code(round_.player)
        console.show(ending_lines(view, console.width, occasion.match))
        if view.mode != "study":
            console.show([code_line(code, session.site)], wrapped=False)
    else:
        console.say("Paused. Today's puzzle will go on from here when you come back.")
    if console.as_json:
        console.emit(as_json(view, round_.player, code, occasion.match))


def _play_by_lines(session: Session, round_: HangmanRound, occasion: Occasion) -> None:
    console, view = session.console, round_.view()
    console.say(("title", occasion.title))
    console.say(("faint", PIPE_HELP))
    opening = drawing.opening_lines(view, occasion.note)
    console.show([*opening, *drawing.about_lines(view), *_board_lines(view)])
    while not (view := round_.view()).outcome:
        text = tidy(console.ask_until("Guess: ", str))
        if text == "?":
            lines = _hint_lines(round_)
            clue = [line_of(f"Clue: {round_.view().clue}")] if view.next_hint == "clue" else []
            console.show(clue + lines)
        elif text == "!":
            round_.act(Command("give up"))
        elif text:
            said = _guess(round_, text, is_answer=len(text) > 1)
            round_.play_opponent()
            view = round_.view()
            board, race = _board_lines(view), drawing.race_lines(view, console.width)[1:]
            console.show(board if view.outcome else [said, *board, *race])


def _board_lines(view: View) -> list[Line]:
    status = f"  Missed: {drawing.missed_in(view)}   Tries\xa0left:\xa0{view.tries_left}"
    return [line_of("  ", ("board", view.secret or view.pattern)), line_of(("faint", status))]


def _in_background(job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, daemon=True)
    thread.start()
    return thread


class RoundScreen:
    def __init__(self, session: Session, round_: HangmanRound, occasion: Occasion) -> None:
        self.session, self.round, self.occasion = session, round_, occasion
        self.goes_on = False
        self.message = drawing.opening_lines(round_.view(), occasion.note)
        if (match := occasion.match) and len(match.rounds) > 1:
            self.message.append(match_line(match))
        self.letter_keys = LetterKeys(round_.view().keyboard)
        self.page: list[Line] = []  # the review or the code, in place of the round
        self.answer: str | None = None  # as far as it has been typed
        self.giving_up = False
        self.scroll = 0
        keys = KeyBindings()
        # Named one by one, because prompt_toolkit's own bindings would outrank `Any`.
        for key in (Keys.Any, Keys.BracketedPaste, "escape", "f1", *KEY_NAMES, *SCROLLS):
            keys.add(key, eager=key == "escape")(self._on_key)
        self.screen = full_screen(session.console, self._draw, keys)

    def run(self) -> bool:
        """Returns whether the player goes on to what Enter offered."""
        self.session.console.wait_for(lambda: self.screen.run(pre_run=self._start_solver))
        return self.goes_on

    def _start_solver(self) -> None:
        def play_opponent() -> None:
            self.round.play_opponent()
            self.screen.invalidate()

        _in_background(play_opponent)
        self.session.warm_up()

    def _on_key(self, event: KeyPressEvent) -> None:
        press = event.key_sequence[-1]
        key = (
            KEY_NAMES.get(press.key, press.key.value) if isinstance(press.key, Keys) else press.key
        )
        was_over = self.round.view().outcome
        if key in SCROLLS:
            self.scroll += SCROLLS[key]
        elif self.page:
            self.page, self.scroll = [], 0
        elif was_over:
            self._after_the_game(key)
        elif key == "tab":
            self.letter_keys.turn_page()
        elif press.key == Keys.BracketedPaste:
            self.answer = ((self.answer or "") + tidy(press.data))[: limits.PHRASE_CHARACTERS]
        elif self.answer is not None:
            self._type_answer(key, self.answer)
        else:
            self._guess(key)
        if self.round.view().outcome and not was_over:
            self.message, self.scroll = [], 0
            event.app.key_processor.empty_queue()  # what was typed ahead belonged to this round

    def _guess(self, key: str) -> None:
        confirming, self.giving_up = self.giving_up, False
        if key == "enter":
            self.answer = ""
        elif key == "?":
            self._ask_solver(self._show_hint)
        elif key in ("f1", "/"):
            self.message = [line_of(("note", "Help: "), HELP[0]), *map(line_of, HELP[1:])]
        elif key == "escape":
            leaving = "pauses the game" if self.round.view().resumes else "leaves"
            self.message = [line_of(("note", f"! gives up, and Ctrl-C {leaving}."))]
        elif key == "!" and confirming:
            self.round.act(Command("give up"))
        elif key == "!":
            self.giving_up = True
            self.message = [line_of(("note", "Press ! again to give up, or play on."))]
        elif len(key) == 1 and not is_mark(key):
            self.message = [_guess(self.round, self.letter_keys.typed(key), is_answer=False)]

    def _type_answer(self, key: str, answer: str) -> None:
        if key in ("enter", "escape"):
            self.answer = None
            if key == "enter" and answer.strip():
                self.message = [_guess(self.round, answer, is_answer=True)]
        elif key == "backspace":
            self.answer = answer[:-1]
        elif len(key) == 1:
            # A digit or a dash that the board shows is being copied, and stands for itself.
            typed = key if key in self.round.view().pattern else self.letter_keys.typed(key)
            self.answer = (answer + typed)[: limits.PHRASE_CHARACTERS]

    def _after_the_game(self, key: str) -> None:
        if key in ("r", "R", "?"):
            self._ask_solver(self._show_review)
        elif key in ("d", "D"):
            self.page = [
                code_line(self.round.code(self.round.player), self.session.site),
                [],
                line_of(("faint", CODE_HELP)),
            ]
        elif key in ("enter", "escape", "q", "Q"):
            self.goes_on = key == "enter" and bool(self.occasion.then)
            self.screen.exit()

    def _show_hint(self) -> None:
        self.message = _hint_lines(self.round) or self.message

    def _show_review(self) -> None:
        self.page, self.message = review_page(self.round), []

    def _ask_solver(self, show_answer: Callable[[], None]) -> None:
        """The question waits for the solver in a thread, so that keys do not."""

        def ask() -> None:
            show_answer()
            self.screen.invalidate()

        self.message = [line_of(("faint", "The solver is getting ready..."))]
        _in_background(ask).join(UNNOTICED_SECONDS)

    def _keys(self, view: View) -> Line:
        if self.page:
            return key_help(("Up/Down", "scroll"), ("Any\xa0key", "back"))
        if view.you.over:
            onward = [("Enter", self.occasion.then)] if self.occasion.then else []
            return key_help(*onward, ("r", "review"), ("d", "dare a friend"), ("q", "leave"))
        if self.answer is not None:
            return key_help(("Enter", "submit"), ("Esc", "cancel"))
        step = "clue" if view.next_hint == "clue" else "hint"
        return key_help(("Enter", "answer"), ("?", step), ("!", "give up"), ("F1", "help"))

    def _under_the_phrase(self, view: View, width: int) -> list[Line]:
        if view.you.over:
            fault = [line_of(("note", text)) for text in [self.session.ledger.fault] if text]
            return ending_lines(view, width, self.occasion.match) + fault + self.message
        if self.answer is not None:
            return [line_of(("key", "Answer: "), self.answer, ("bar", "|"))]
        return self.message

    def _draw(self, width: int, height: int) -> list[Line]:
        view = self.round.view()
        legend = [] if view.you.over else self.letter_keys.legend()

        def footer_with(*more: tuple[str, str]) -> list[Line]:
            lines = [*legend, self._keys(view) + key_help(*more)]
            return [part for line in lines for part in wrap(line, width)]

        footer = footer_with()
        room = max(height - len(footer), 1)
        if self.page:
            lines = [part for line in self.page for part in wrap(line, width)]
        else:
            message = self._under_the_phrase(view, width)
            title, picture = self.occasion.title, self.session.picture
            lines = drawing.draw_round(view, title, message, picture, width, room)
        if len(lines) > room and not self.page:
            footer = footer_with(("Up/Down", "scroll"))
            room = max(height - len(footer), 1)
        self.scroll = max(min(self.scroll, len(lines) - room), 0)
        lines = lines[self.scroll : self.scroll + room]
        return lines + [[]] * (room - len(lines)) + footer
