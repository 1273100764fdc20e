"""The entry point. It turns every error into one line and an exit status."""

import atexit
import errno
import gc
import io
import logging
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from phrasehang.cli.stopping import ignore_signals, stop_on_signals, was_asked_to_stop
from phrasehang.errors import InputError, PhrasehangError

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
COMPLETION = "_PHRASEHANG_COMPLETE"
# New objects. With Python's own threshold, the collector goes over every import again and again.
COLLECT_AFTER = 50_000


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # A thread that loads the solver must not write across the screen.
        if threading.current_thread() is threading.main_thread():
            _tell(record.getMessage())


def _tell(message: str) -> None:
    from phrasehang.ui.terminal.text import printable

    with suppress(OSError):
        print(printable(message, sys.stderr.encoding or "ascii"), file=sys.stderr, flush=True)


def _cause_of(error: Exception) -> str:
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or type(error).__name__


def run(arguments: Sequence[str] | None = None) -> int:
    log = logging.getLogger("phrasehang")
    log.handlers, log.propagate = [_StandardError()], False
    log.setLevel(logging.INFO)
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    except EOFError:
        return INTERRUPTED if was_asked_to_stop.is_set() else DONE
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except (PhrasehangError, OSError, MemoryError) as error:
        if was_asked_to_stop.is_set() and isinstance(error, OSError):
            return INTERRUPTED  # the terminal has gone
        _tell(f"phrasehang: {_cause_of(error)}")
        return BAD_INPUT if isinstance(error, InputError) else FAILED


def _run(arguments: list[str]) -> int:
    """click's own `main` would swallow Ctrl-C, the end of input and a closed pipe."""
    import click

    from phrasehang.cli.root import root

    if instruction := os.environ.get(COMPLETION):
        from click.shell_completion import shell_complete

        return shell_complete(root, {}, "phrasehang", COMPLETION, instruction)
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    try:
        with root.make_context("phrasehang", arguments) as context:
            root.invoke(context)
    except click.exceptions.Exit as early:
        return early.exit_code
    except click.ClickException as error:
        raise InputError(" ".join(error.format_message().split())) from error
    sys.stdout.flush()
    return DONE


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream) is None:  # closed by the caller
            setattr(sys, stream, open(os.devnull, "r+"))  # noqa: SIM115, PTH123
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows may have few characters
    # No matrix work is done, so a thread pool for it would only cost memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(COLLECT_AFTER)
    stop_on_signals()
    try:
        status = run(arguments)
        ignore_signals()
    except BaseException:
        ignore_signals()
        # A library may turn an interrupt into another error, as when it is being imported.
        if not was_asked_to_stop.is_set():
            raise
        status = INTERRUPTED
    if status == INTERRUPTED or (threading.active_count() > 1 and not sys.gettrace()):
        # The interpreter cannot shut down cleanly under a thread that is loading the solver,
        # nor flush a terminal that has been closed.
        with suppress(OSError):
            sys.stdout.flush()
        atexit._run_exitfuncs()
        os._exit(status)
    gc.freeze()  # spares the last collections, which would only slow the exit
    sys.exit(status)
