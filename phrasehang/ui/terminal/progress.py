"""A progress bar on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from phrasehang.ui.terminal.text import printable

REDRAW_SECONDS = 0.1
# Off a terminal, as in a log, a line this often stands in for the bar.
LOG_SECONDS = 5


class Advance(Protocol):
    def __call__(self, fraction: float, note: str = "") -> None: ...


@contextmanager
def progress_bar(title: str) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(24),
        TaskProgressColumn(),
        TextColumn("{task.fields[note]}", markup=False),
        TimeRemainingColumn(),
    )
    drawn = time.monotonic()

    def advance(fraction: float, note: str = "") -> None:
        nonlocal drawn
        if time.monotonic() - drawn > (REDRAW_SECONDS if console.is_terminal else LOG_SECONDS):
            drawn = time.monotonic()
            if console.is_terminal:
                progress.update(task, completed=fraction, note=note, refresh=True)
            else:
                with suppress(OSError):  # the work goes on when nobody reads the log
                    print(f"{title}: {fraction:.0%} {note}".rstrip(), file=sys.stderr, flush=True)

    title = printable(title, console.encoding)
    # No refreshing thread: workers are forked while the bar is up.
    progress = Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    task = progress.add_task(title, total=1.0, note="")
    try:
        progress.start()
        yield advance
    finally:
        if console.is_terminal:
            with suppress(OSError):  # the terminal may have been closed
                progress.stop()
