"""A round at the terminal: one key a guess."""

import threading
from collections.abc import Callable

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from phrasehang import limits
from phrasehang.hangman.board import Move
from phrasehang.language.letters import is_mark, tidy
from phrasehang.play.match import Match
from phrasehang.play.round import Round
from phrasehang.ui.play.ending import ending_lines, match_line
from phrasehang.ui.play.round_view import (
    draw_round,
    hint_lines,
    move_line,
    opening_lines,
    review_page,
)
from phrasehang.ui.terminal.fullscreen import full_screen
from phrasehang.ui.terminal.text import Line, key_help, line_of, wrap

HELP = (
    "A letter key guesses it, with any accent.",
    "Only a wrong letter, or a wrong answer that fits the board, costs a try.",
    "? gives the clue, then the solver's letters. Hints are counted in your record.",
    "[e] was a hit, and a dot was a miss.",
)
SCROLLS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
UNNOTICED_SECONDS = 0.1


class RoundScreen:
    def __init__(self, round_: Round, then: str, match: Match | None) -> None:
        self.round, self.then, self.match = round_, then, match
        self.goes_on = False
        self.message = opening_lines(round_)
        if match and len(match.rounds) > 1:
            self.message.append(match_line(match))
        self.page: list[Line] = []  # the review, in place of the round
        self.answer: str | None = None  # as far as it has been typed
        self.giving_up = False
        self.scroll = 0
        keys = KeyBindings()
        # Named one by one, because prompt_toolkit's own bindings would outrank `Any`.
        for key in (
            Keys.Any,
            Keys.BracketedPaste,
            "enter",
            "c-j",
            "backspace",
            "escape",
            "f1",
            *SCROLLS,
        ):
            keys.add(key, eager=key == "escape")(self._on_key)
        self.screen = full_screen(round_.session.console, self._draw, keys)

    def run(self) -> bool:
        """Returns whether the player goes on to what Enter offered."""
        self.round.session.console.wait_for(lambda: self.screen.run(pre_run=self._start_solver))
        return self.goes_on

    def _start_solver(self) -> None:
        def show_result() -> None:
            if self.round.game.over:
                self.round.save()
                self.screen.invalidate()

        if self.round.duel:
            self.round.duel.start(show_result)
        self.round.session.warm_up()

    def _on_key(self, event: KeyPressEvent) -> None:
        press = event.key_sequence[-1]
        names = {Keys.ControlM: "enter", Keys.ControlJ: "enter", Keys.ControlH: "backspace"}
        key = names.get(press.key, press.key.value) if isinstance(press.key, Keys) else press.key
        was_over = self.round.game.over
        if key in SCROLLS:
            self.scroll += SCROLLS[key]
        elif self.page:
            self.page, self.scroll = [], 0
        elif was_over:
            self._after_the_game(key)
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
            self.message = [move_line(self.round, Move(key))]

    def _type_answer(self, key: str, answer: str) -> None:
        if key in ("enter", "escape"):
            self.answer = None
            if key == "enter" and answer.strip():
                self.message = [move_line(self.round, Move(tidy(answer), is_answer=True))]
        elif key == "backspace":
            self.answer = answer[:-1]
        elif len(key) == 1:
            self.answer = (answer + key)[: limits.PHRASE_CHARACTERS]

    def _after_the_game(self, key: str) -> None:
        if key in ("r", "R", "?"):
            self._ask_solver(self._show_review)
        elif key in ("enter", "escape", "q", "Q"):
            self.goes_on = key == "enter" and bool(self.then)
            self.screen.exit()

    def _show_hint(self) -> None:
        self.message = hint_lines(self.round) or self.message

    def _show_review(self) -> None:
        self.page, self.message = review_page(self.round), []

    def _ask_solver(self, show_answer: Callable[[], None]) -> None:
        """The question waits for the solver in a thread, so that keys do not."""

        def ask() -> None:
            show_answer()
            self.screen.invalidate()

        self.message = [line_of(("faint", "The solver is getting ready..."))]
        asking = threading.Thread(target=ask, daemon=True)
        asking.start()
        asking.join(UNNOTICED_SECONDS)

    def _keys(self) -> Line:
        if self.page:
            return key_help(("Up/Down", "scroll"), ("Any\xa0key", "back"))
        if self.round.game.over:
            onward = [("Enter", self.then)] if self.then else []
            return key_help(*onward, ("r", "review"), ("q", "leave"))
        if self.answer is not None:
            return key_help(("Enter", "submit"), ("Esc", "cancel"))
        step = "clue" if self.round.clue_is_next else "hint"
        return key_help(("Enter", "answer"), ("?", step), ("!", "give up"), ("F1", "help"))

    def _under_the_phrase(self) -> list[Line]:
        if self.round.game.over:
            return ending_lines(self.round, self.match) + self.message
        if self.answer is not None:
            return [line_of(("key", "Answer: "), self.answer, ("bar", "|"))]
        return self.message

    def _draw(self, width: int, height: int) -> list[Line]:
        footer = wrap(self._keys(), width)
        room = max(height - len(footer), 1)
        if self.page:
            lines = [part for line in self.page for part in wrap(line, width)]
        else:
            lines = draw_round(self.round, self._under_the_phrase(), width, room)
        if len(lines) > room and not self.page:
            footer = wrap(self._keys() + key_help(("Up/Down", "scroll")), width)
            room = max(height - len(footer), 1)
        self.scroll = max(min(self.scroll, len(lines) - room), 0)
        lines = lines[self.scroll : self.scroll + room]
        return lines + [[]] * (room - len(lines)) + footer
