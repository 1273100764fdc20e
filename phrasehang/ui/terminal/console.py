"""Talking to a person: prompt_toolkit at a terminal, and plain lines on a pipe.

prompt_toolkit is slow to import, so a run that writes to a pipe goes without it.
"""

from __future__ import annotations

import json
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from getpass import getpass
from typing import TYPE_CHECKING, TypeVar

from phrasehang import limits
from phrasehang.errors import InputError, LimitError
from phrasehang.files.textfile import ENDLESS_BYTES, TOO_LONG
from phrasehang.ui.terminal.letter_keys import LetterKeys
from phrasehang.ui.terminal.text import (
    STYLES,
    Line,
    Part,
    Span,
    for_terminal,
    line_of,
    padded,
    printable,
    width_of,
    wrap,
)

if TYPE_CHECKING:
    from prompt_toolkit.completion import Completer
    from prompt_toolkit.history import History
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.output import Output
    from prompt_toolkit.styles import Style

Answer = TypeVar("Answer")

NARROWEST_COLUMN = 16


class Console:
    """With `as_json`, standard output holds only JSON, and all else goes to standard error."""

    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self.stream = sys.stderr if as_json else sys.stdout
        self.encoding = self.stream.encoding or "utf-8"
        self.is_terminal = self.stream.isatty() and os.environ.get("TERM") != "dumb"
        if sys.platform == "win32" and not sys.stdout.isatty():
            self.is_terminal = (
                False  # there, prompt_toolkit draws only on standard output's console
            )
        self.interactive = self.is_terminal and sys.stdin.isatty()
        self.letter_keys = LetterKeys(())  # those of the language in use

    @cached_property
    def output(self) -> Output:
        from prompt_toolkit.output import create_output

        return create_output(self.stream)

    @cached_property
    def style(self) -> Style:
        from prompt_toolkit.styles import Style

        return Style.from_dict(STYLES)

    @property
    def width(self) -> int:
        return shutil.get_terminal_size().columns if self.is_terminal else sys.maxsize

    def say(self, *parts: Part) -> None:
        self.show([line_of(*parts)])

    def show(self, lines: Iterable[Line], wrapped: bool = True) -> None:
        """A line that is not `wrapped` can be copied in one piece."""
        if self.is_terminal:
            from prompt_toolkit.formatted_text import FormattedText
            from prompt_toolkit.shortcuts import print_formatted_text

            if wrapped:
                lines = [part for line in lines for part in wrap(line, self.width)]
            spans = for_terminal(lines, self.encoding)
            print_formatted_text(FormattedText(spans), style=self.style, output=self.output)
        else:
            text = "".join(text for _, text in for_terminal(lines, self.encoding))
            print(text, file=self.stream, flush=True)

    def table(
        self, heading: Sequence[str], rows: Iterable[Sequence[Part]], aligned: str = ""
    ) -> None:
        """`aligned` has a `>` for each column that is set to the right."""
        cells = [line_of(*row) for row in ([("faint", name) for name in heading], *rows) if row]
        widths = [max(width_of([cell]) for cell in column) for column in zip(*cells, strict=True)]
        lines = []
        for row in cells:
            line: Line = []
            for cell, width, side in zip(row, widths, aligned.ljust(len(row)), strict=True):
                line += [*padded([cell], width)[:: -1 if side == ">" else 1], ("", "  ")]
            while line and not line[-1][1].strip():
                line.pop()
            lines += self._hanging(line, sum(widths[:-1]) + 2 * len(widths[:-1]), row[-1])
        self.show(lines)

    def _hanging(self, row: Line, indent: int, last: Span) -> list[Line]:
        """A last cell that is too long wraps within its column, if that leaves it room."""
        room = self.width - indent
        if width_of(row) <= self.width or room < NARROWEST_COLUMN or row[-1] != last:
            return [row]
        first, *rest = wrap([last], room)
        return [row[:-1] + first, *(padded([], indent) + part for part in rest)]

    def emit(self, found: Mapping[str, object]) -> None:
        print(json.dumps(found), flush=True)

    def complain(self, error: Exception) -> None:
        self.say(("bad", "! "), str(error))

    def ask(
        self,
        prompt: str,
        hidden: bool = False,
        history: History | None = None,
        completer: Completer | None = None,
        toolbar: str | None = None,
        meanwhile: Callable[[], None] | None = None,
    ) -> str:
        """Raises EOFError when the input ends."""
        if not self.interactive:
            return self._read_line(prompt, hidden)
        from prompt_toolkit.formatted_text import FormattedText
        from prompt_toolkit.history import DummyHistory
        from prompt_toolkit.shortcuts import PromptSession

        swaps_keys = completer is None and bool(self.letter_keys.rings)
        session: PromptSession[str] = PromptSession(
            FormattedText(for_terminal([[("key", prompt)]], self.encoding)),
            is_password=hidden,
            history=history or DummyHistory(),
            completer=completer,
            complete_while_typing=False,
            reserve_space_for_menu=4,
            key_bindings=self._tab_for_letters() if swaps_keys else None,
            bottom_toolbar=self._keys_toolbar() if swaps_keys else toolbar,
            style=self.style,
            output=self.output,
        )
        return self.wait_for(lambda: session.prompt(pre_run=meanwhile)).strip()

    def _tab_for_letters(self) -> KeyBindings:
        from prompt_toolkit.key_binding import KeyBindings

        def swap(event: KeyPressEvent) -> None:
            if typed := event.current_buffer.delete_before_cursor():
                event.current_buffer.insert_text(self.letter_keys.after(typed))

        keys = KeyBindings()
        keys.add("tab")(swap)
        return keys

    def _keys_toolbar(self) -> str:
        pairs = (f"{key}={'/'.join(letters)}" for key, letters in self.letter_keys.rings.items())
        lines = textwrap.wrap(f"A key, then Tab: {' '.join(pairs)}", self.width - 1)
        return "\n".join(printable(line, self.encoding) for line in lines)

    def _read_line(self, prompt: str, hidden: bool) -> str:
        at_keyboard = sys.stdin.isatty()
        if at_keyboard and hidden:
            return self.wait_for(lambda: getpass(prompt, self.stream)).strip()
        if at_keyboard:
            print(printable(prompt, self.encoding), end="", file=self.stream, flush=True)
        line = self.wait_for(lambda: sys.stdin.buffer.readline(limits.LINE_BYTES + 1))
        if not line:
            raise EOFError
        if len(line) > limits.LINE_BYTES:
            for _ in range(ENDLESS_BYTES // limits.LINE_BYTES):
                if not line or line.endswith(b"\n"):
                    raise LimitError(TOO_LONG)
                line = sys.stdin.buffer.readline(limits.LINE_BYTES)
            self.complain(LimitError(TOO_LONG))
            raise EOFError
        text = line.decode(sys.stdin.encoding, "replace").strip().lstrip("\ufeff")
        if not at_keyboard:
            self.say(prompt, "" if hidden else text)
        return text

    def ask_until(self, prompt: str, read: Callable[[str], Answer], hidden: bool = False) -> Answer:
        """Ask again for as long as `read` refuses the answer."""
        while True:
            try:
                return read(self.ask(prompt, hidden))
            except InputError as error:
                self.complain(error)

    def wipe(self) -> None:
        """Clear the screen and its scrollback, before another player looks."""
        self.output.erase_screen()
        self.output.write_raw("\x1b[3J")
        self.output.cursor_goto(1, 1)
        self.output.flush()

    def pause(self, seconds: float) -> None:
        if self.is_terminal:
            self.wait_for(lambda: time.sleep(seconds))

    def wait_for(self, waiting: Callable[[], Answer]) -> Answer:
        """All waiting goes through here, so that a profile can leave it out."""
        return waiting()
