"""The one queue through which the solver is asked, off the event loop."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from phrasehang.errors import PhrasehangError
from phrasehang.language.letters import PLAIN, LetterRules
from phrasehang.solvers.catalogue import Solver
from phrasehang.web.guards import Refusal

Answer = TypeVar("Answer")

MOST_WAITING = 64
SWITCH_SECONDS = 0.0002  # how long the solver's Python may keep the event loop waiting, each time


class SolverQueue:
    """Compiling and preparing a language take up to a minute, so they stay out of the queue."""

    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._worker, self._preparer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._prepared: dict[LetterRules, Future[None]] = {}
        self._asking: set[str] = set()
        self._child: subprocess.Popen[bytes] | None = None
        self._prepared[PLAIN] = self._preparer.submit(_load, lambda: Solver().language)
        self._compiled = self._preparer.submit(_load, Solver().engine)

    def has_words(self, letters: LetterRules) -> bool:
        """If it has not, it starts to prepare them."""
        if letters not in self._prepared:
            self._prepared[letters] = self._preparer.submit(self._prepare, letters)
        return self._prepared[letters].done()

    def execute(self, job: Callable[[], None]) -> None:
        self._worker.submit(job)

    async def ask(
        self,
        asker: str,
        letters: LetterRules,
        question: Callable[[], Answer],
        needs_engine: bool = True,
    ) -> Answer:
        """Each asker has one question in the queue at most."""
        if not self.has_words(letters) or (needs_engine and not self._compiled.done()):
            raise Refusal("The solver is getting ready. This takes up to a minute, once.", 503)
        if asker in self._asking or len(self._asking) >= MOST_WAITING:
            raise Refusal("The solver is busy. Try again in a moment.", 429)
        self._asking.add(asker)
        try:
            return await asyncio.wrap_future(self._worker.submit(question))
        finally:
            self._asking.discard(asker)

    def close(self) -> None:
        for pool in (self._worker, self._preparer):
            pool.shutdown(wait=False, cancel_futures=True)
        if self._child:
            self._child.terminate()

    def _prepare(self, letters: LetterRules) -> None:
        """In a process of its own, which takes neither this one's time nor its memory."""
        language = [f"--{name}={value}" for name, value in letters.settings.items()]
        command = [sys.executable, "-m", "phrasehang", "hint", "_", "--no-memory", *language]
        nowhere = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as child:
            self._child = child


def _load(part: Callable[[], object]) -> None:
    with suppress(PhrasehangError):  # it shows again when the solver is asked
        part()
