"""What the modes of one run share: the console, the solver, the settings and the records."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from phrasehang.play.seat import Seat
from phrasehang.solvers.codecache import has_compiled_code
from phrasehang.ui.preparing import prepare_language
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import Line

log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Session(Seat):
    console: Console
    pace: float = 0.0
    picture: str = "gallows"
    review_last: Callable[[], list[Line]] | None = None
    _warming: threading.Thread | None = None

    def use_language(self, language: str | None = None, accents: str | None = None) -> None:
        """At a terminal a new language is prepared now, and not behind a game's screen."""
        self.solver = solver = self.solver.in_language(language, accents)
        self.reading = replace(self.reading, letters=solver.letters)
        if self.console.interactive and solver.has_language_words:
            prepare_language(solver)

    @property
    def is_warming_up(self) -> bool:
        return self._warming is not None and self._warming.is_alive()

    def warm_up(self) -> None:
        """Load the solver behind the scenes. Any fault shows later, when it is asked for."""

        def load() -> None:
            with suppress(Exception):
                self.solver.language  # noqa: B018 - first, as the stand-in needs the words too
                self.solver.engine()

        if self.console.interactive and self._warming is None:
            self._warming = threading.Thread(target=load, daemon=True)
            self._warming.start()

    def wait_for_solver(self) -> None:
        if self._warming and self.is_warming_up:
            self._warming.join(1.5)
            if self.is_warming_up:
                compiling = "Compiling the solver for this machine (once; under a minute)..."
                note = "Loading the solver..." if has_compiled_code() else compiling
                self.console.say(("faint", note))
                self._warming.join()

    def report_records(self) -> None:
        if self.records_fault:
            log.warning("Games are not being recorded: %s", self.records_fault)
            self.records_fault = ""
