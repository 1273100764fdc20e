"""Take one round from its first board to its ending: one key a guess, or on a pipe one line."""

import threading
from collections.abc import Callable

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from phrasehang import limits
from phrasehang.errors import PhrasehangError
from phrasehang.hangman.board import Move, as_move
from phrasehang.language.letters import is_mark, tidy
from phrasehang.play.match import Match
from phrasehang.play.round import Round
from phrasehang.play.views import View
from phrasehang.ui.coaching import best_letters, review_lines
from phrasehang.ui.play import drawing
from phrasehang.ui.play.ending import as_json, code_line, ending_lines, match_line
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.fullscreen import full_screen
from phrasehang.ui.terminal.letter_keys import LetterKeys
from phrasehang.ui.terminal.text import Line, key_help, line_of, wrap
from phrasehang.ui.watch import board_lines

HELP = (
    "A letter key guesses it, with any accent.",
    "Only a wrong letter, or a wrong answer that fits the board, costs a try.",
    "Fewer misses take a duel, and then fewer moves: answer as soon as you know.",
    "? gives the clue, then the solver's letters. Hints are counted in your record.",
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


def play_round(
    session: Session,
    round_: Round,
    then: str = "",
    match: Match | None = None,
    in_series: bool = False,
) -> bool:
    """`then` names what Enter offers afterwards. Returns whether the player goes on to it."""
    console = session.console
    waits = console.as_json or not console.interactive
    try:
        if console.interactive:
            return RoundScreen(session, round_, then, match).run()
        _play_by_lines(session, round_)
        return in_series
    except KeyboardInterrupt:
        waits = False  # nobody who presses Ctrl-C wants to wait for the opponent
        raise
    finally:
        # A lone game's JSON always names the phrase, and to be shown the phrase is to lose.
        if round_.is_started or (console.as_json and not in_series):
            _end(session, round_, match, waits)


def review_page(round_: Round) -> list[Line]:
    try:
        return review_lines(round_.review())
    except PhrasehangError as error:
        return [line_of(("note", f"No review: {error}"))]


def _hint_lines(round_: Round) -> list[Line]:
    is_clue = round_.clue_is_next
    try:
        advice = round_.hint()
    except PhrasehangError as error:
        return [line_of(("note", f"No hint: {error}"))]
    if is_clue:
        return [line_of(("faint", "? again shows the solver's letters."))]
    return [line_of(("note", "Hint: "), *best_letters(advice, HINT_LETTERS))] if advice else []


def _end(session: Session, round_: Round, match: Match | None, waits: bool) -> None:
    console = session.console
    round_.save()  # in case the records were locked at the last move
    if round_.resumes and not round_.game.over:
        console.say("Paused. Today's puzzle will go on from here when you come back.")
    else:
        round_.give_up()
        if waits:
            round_.wait_for_opponent()
        session.last_round, view = round_, round_.view()
        console.show(ending_lines(view, console.width, match))
        if view.mode != "study":
            console.show([code_line(round_.code())], wrapped=False)
    if console.as_json:
        console.emit(as_json(round_, match))


def _play_by_lines(session: Session, round_: Round) -> None:
    console, view = session.console, round_.view()
    console.say(("title", view.title))
    console.say(("faint", PIPE_HELP))
    console.show([*drawing.opening_lines(view), *drawing.about_lines(view), *_board_lines(view)])
    while not round_.game.over:
        text = console.ask_until("Guess: ", str)
        if text == "?":
            was_hidden, lines = round_.clue_is_next, _hint_lines(round_)
            console.show([line_of(f"Clue: {round_.view().clue}"), *lines] if was_hidden else lines)
        elif text == "!":
            round_.give_up()
        elif text:
            said = drawing.played_line(round_.play(as_move(text)))
            round_.wait_for_opponent()
            view = round_.view()
            race = drawing.race_lines(view, console.width)[1:]
            console.show(
                _board_lines(view) if view.you.over else [said, *_board_lines(view), *race]
            )


def _board_lines(view: View) -> list[Line]:
    return [line_of("  ", ("board", view.pattern)), *board_lines(view.board)[1:]]


def _in_background(job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, daemon=True)
    thread.start()
    return thread


class RoundScreen:
    def __init__(self, session: Session, round_: Round, then: str, match: Match | None) -> None:
        self.session, self.round, self.then, self.match = session, round_, then, match
        self.goes_on = False
        self.message = drawing.opening_lines(round_.view())
        if match and len(match.rounds) > 1:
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
        self.round.start_opponent(_in_background, then=self.screen.invalidate)
        self.session.warm_up()

    def _on_key(self, event: KeyPressEvent) -> None:
        press = event.key_sequence[-1]
        key = (
            KEY_NAMES.get(press.key, press.key.value) if isinstance(press.key, Keys) else press.key
        )
        was_over = self.round.game.over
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
        if self.round.game.over and not was_over:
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
            leaving = "pauses the game" if self.round.resumes else "leaves"
            self.message = [line_of(("note", f"! gives up, and Ctrl-C {leaving}."))]
        elif key == "!" and confirming:
            self.round.give_up()
        elif key == "!":
            self.giving_up = True
            self.message = [line_of(("note", "Press ! again to give up, or play on."))]
        elif len(key) == 1 and not is_mark(key):
            self._play(Move(self.letter_keys.typed(key)))

    def _play(self, move: Move) -> None:
        self.message = [drawing.played_line(self.round.play(move))]

    def _type_answer(self, key: str, answer: str) -> None:
        if key in ("enter", "escape"):
            self.answer = None
            if key == "enter" and answer.strip():
                self._play(Move(tidy(answer), is_answer=True))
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
            self.page = [code_line(self.round.code()), [], line_of(("faint", CODE_HELP))]
        elif key in ("enter", "escape", "q", "Q"):
            self.goes_on = key == "enter" and bool(self.then)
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
            onward = [("Enter", self.then)] if self.then else []
            return key_help(*onward, ("r", "review"), ("d", "dare a friend"), ("q", "leave"))
        if self.answer is not None:
            return key_help(("Enter", "submit"), ("Esc", "cancel"))
        step = "clue" if view.clue_is_next else "hint"
        return key_help(("Enter", "answer"), ("?", step), ("!", "give up"), ("F1", "help"))

    def _under_the_phrase(self, view: View, width: int) -> list[Line]:
        if view.you.over:
            fault = [line_of(("note", self.round.player.fault))] if self.round.player.fault else []
            return ending_lines(view, width, self.match) + fault + self.message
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
            lines = drawing.draw_round(view, message, self.session.picture, width, room)
        if len(lines) > room and not self.page:
            footer = footer_with(("Up/Down", "scroll"))
            room = max(height - len(footer), 1)
        self.scroll = max(min(self.scroll, len(lines) - room), 0)
        lines = lines[self.scroll : self.scroll + room]
        return lines + [[]] * (room - len(lines)) + footer
