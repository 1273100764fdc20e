"""Prepare a language for its first use, with a progress bar."""

import threading
import time
from contextlib import suppress
from importlib.util import find_spec

from phrasehang.language.cachekeys import is_prepared
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.terminal.progress import REDRAW_SECONDS, progress_bar

STEPS = ("reading the words", "indexing them", "learning their spelling")


def prepare_language(solver: Solver) -> None:
    """Any fault shows later, if the words are asked for: a game may not need them."""
    if is_prepared(solver.letters) or find_spec("wordfreq") is None:
        return
    is_indexed = threading.Event()

    def prepare() -> None:
        with suppress(Exception):
            model = solver.language
            is_indexed.set()
            _ = model.morphology

    worker, started = threading.Thread(target=prepare, daemon=True), time.monotonic()
    with progress_bar(f"Preparing {solver.letters.language.name} (once)") as advance:
        worker.start()
        while worker.is_alive():
            done = is_prepared(solver.letters) + is_indexed.is_set()
            advance(done / len(STEPS), f"{STEPS[done]}, {time.monotonic() - started:.0f} s")
            worker.join(REDRAW_SECONDS)
