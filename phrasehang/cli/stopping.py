"""Ctrl-C, SIGTERM and SIGHUP all end the program as a KeyboardInterrupt, which cleans up."""

import _thread
import signal
import sys
import threading
from types import FrameType

SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
RETRY_SECONDS = 0.05

was_asked_to_stop = threading.Event()


def _stop(number: int, frame: FrameType | None) -> None:
    was_asked_to_stop.set()
    raise KeyboardInterrupt


def _on_unraisable(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised inside a finaliser or a callback from C."""
    if unraisable.exc_type is KeyboardInterrupt:
        retry = threading.Timer(RETRY_SECONDS, _thread.interrupt_main, [signal.SIGTERM])
        retry.daemon = True
        retry.start()
    elif not was_asked_to_stop.is_set():
        sys.__unraisablehook__(unraisable)


def stop_on_signals() -> None:
    for number in SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    sys.unraisablehook = _on_unraisable


def ignore_signals() -> None:
    """For the last moments, when there is nothing left to stop."""
    for number in SIGNALS:
        signal.signal(number, signal.SIG_IGN)
