"""A screen that fills the terminal, is redrawn on every key and resize, and restores it after."""

from collections.abc import Callable

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import Line, Span, for_terminal

ESCAPE_SECONDS = 0.05


def full_screen(
    console: Console, draw: Callable[[int, int], list[Line]], keys: KeyBindings
) -> Application[None]:
    """`draw` gets the width and the height. Ctrl-C and Ctrl-D raise, as they do at a prompt."""

    def spans() -> list[Span]:
        height, width = console.output.get_size()
        return for_terminal(draw(max(width - 1, 8), height), console.encoding)

    @keys.add("c-c")
    @keys.add("<sigint>")
    def interrupt(event: KeyPressEvent) -> None:
        event.app.exit(exception=KeyboardInterrupt())

    @keys.add("c-d")
    def end_input(event: KeyPressEvent) -> None:
        event.app.exit(exception=EOFError())

    window = Window(FormattedTextControl(lambda: list(spans())), always_hide_cursor=True)
    screen: Application[None] = Application(
        Layout(window), console.style, key_bindings=keys, full_screen=True, output=console.output
    )
    screen.ttimeoutlen = ESCAPE_SECONDS
    return screen
