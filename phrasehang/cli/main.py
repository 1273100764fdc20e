"""The entry point. It turns every error into one line and an exit status."""

import atexit
import logging
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from phrasehang.errors import InputError, PhrasehangError

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # A thread that loads the solver must not write across the screen.
        if threading.current_thread() is threading.main_thread():
            _tell(record.getMessage())


def _tell(message: str) -> None:
    from phrasehang.ui.terminal.text import printable

    with suppress(OSError):
        print(printable(message, sys.stderr.encoding or "ascii"), file=sys.stderr, flush=True)


def run(arguments: Sequence[str] | None = None) -> int:
    log = logging.getLogger("phrasehang")
    log.handlers, log.propagate = [_StandardError()], False
    log.setLevel(logging.INFO)
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except EOFError:
        return DONE
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except (PhrasehangError, OSError, MemoryError) as error:
        _tell(f"phrasehang: {error or 'out of memory'}")
        return BAD_INPUT if isinstance(error, InputError) else FAILED


def _run(arguments: Sequence[str] | None) -> int:
    """click's own `main` would swallow Ctrl-C, the end of input and a closed pipe."""
    import click

    from phrasehang.cli.root import root

    try:
        with root.make_context(
            "phrasehang", list(sys.argv[1:] if arguments is None else arguments)
        ) as context:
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
    # No matrix work is done, so a thread pool for it would only cost memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = run(arguments)
    if "numba" in sys.modules and threading.active_count() > 1 and not sys.gettrace():
        # The interpreter cannot shut down cleanly under a thread that is inside the compiler.
        with suppress(OSError):
            sys.stdout.flush()
        atexit._run_exitfuncs()
        os._exit(status)
    sys.exit(status)
