"""The one queue through which the solver is asked, off the event loop."""

import asyncio
import gc
import subprocess
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from phrasehang.errors import PhrasehangError, Refusal
from phrasehang.language.letters import PLAIN, LetterRules
from phrasehang.solvers.catalogue import Solver

Answer = TypeVar("Answer")

MOST_WAITING = 64
SWITCH_SECONDS = 0.0002  # how long the solver's Python may keep the event loop waiting, each time


@dataclass
class Question(Generic[Answer]):
    """Work that may be slow. Without `letters` it needs no language's words."""

    work: Callable[[], Answer]
    letters: LetterRules | None = None
    needs_engine: bool = False


class SolverQueue:
    """Compiling and preparing a language take up to a minute, so they stay out of the queue."""

    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._worker, self._preparer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._prepared: dict[Hashable, Future[None]] = {}
        self._asking: set[str] = set()
        self._child: subprocess.Popen[bytes] | None = None
        self._prepared[PLAIN] = self._preparer.submit(_load, lambda: Solver().language)
        self._compiled = self._preparer.submit(_load, Solver().engine)

    def execute(self, letters: LetterRules, job: Callable[[], object]) -> None:
        """Once the language's words are ready."""

        def submit(_: object) -> None:
            with suppress(RuntimeError):  # the server is stopping
                self._worker.submit(job)

        self._words(letters).add_done_callback(submit)

    def require(self, part: Callable[[], object]) -> None:
        """Load it, once, and refuse until it is loaded."""
        if part not in self._prepared:
            self._prepared[part] = self._preparer.submit(_load, part)
        if not self._prepared[part].done():
            raise _not_ready()

    async def ask(self, asker: str, question: Question[Answer]) -> Answer:
        """Each asker has one question in the queue at most."""
        lacks_words = question.letters and not self._words(question.letters).done()
        if lacks_words or (question.needs_engine and not self._compiled.done()):
            raise _not_ready()
        if asker in self._asking or len(self._asking) >= MOST_WAITING:
            raise Refusal("The solver is busy. Try again in a moment.", 429)
        self._asking.add(asker)
        try:
            return await asyncio.wrap_future(self._worker.submit(question.work))
        finally:
            self._asking.discard(asker)

    def close(self) -> None:
        for pool in (self._worker, self._preparer):
            pool.shutdown(wait=False, cancel_futures=True)
        if self._child:
            self._child.terminate()

    def _words(self, letters: LetterRules) -> Future[None]:
        if letters not in self._prepared:
            self._prepared[letters] = self._preparer.submit(self._prepare, letters)
        return self._prepared[letters]

    def _prepare(self, letters: LetterRules) -> None:
        """In a process of its own, which takes neither this one's time nor its memory."""
        language = [f"--{name}={value}" for name, value in letters.settings.items()]
        command = [sys.executable, "-m", "phrasehang", "hint", "_", "--no-memory", *language]
        nowhere = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as child:
            self._child = child


def _not_ready() -> Refusal:
    return Refusal("The solver is getting ready. This takes up to a minute, once.", 503)


def _load(part: Callable[[], object]) -> None:
    with suppress(PhrasehangError):  # it shows again when the solver is asked
        part()
    gc.freeze()  # or each full collection would walk through it, and hold up every request
