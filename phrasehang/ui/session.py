"""What the modes of one run share: the terminal, the settings and the player."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from random import Random

from phrasehang.hangman.rules import Rules
from phrasehang.language.cachekeys import is_prepared
from phrasehang.play.dealer import Dealer
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.ledger import TerminalLedger
from phrasehang.play.player import Player
from phrasehang.play.settings import Settings
from phrasehang.records.database import Database
from phrasehang.records.store import Records
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.codecache import has_compiled_code
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.letter_keys import LetterKeys
from phrasehang.ui.terminal.progress import REDRAW_SECONDS, progress_bar

PREPARING_STEPS = ("reading the words", "indexing them", "learning their spelling")

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self,
        console: Console,
        settings: Settings,
        player: str,
        random: Random,
        pace: float = 0.0,
        picture: str = "gallows",
    ) -> None:
        self.console, self.settings, self.random = console, settings, random
        self.pace, self.picture = pace, picture
        self.site = ""  # that `export` made, and that a dare is a link to
        self.ledger = TerminalLedger()
        self.records = Records()  # for `learn` and `stats`, which must fail if the file does
        self.player = Player(player, self.ledger)
        self._warming: threading.Thread | None = None
        self.last_game: HangmanRound | None = None  # with the solver that its mode gave it
        self._fault_reported = ""

    @property
    def solver(self) -> Solver:
        return self.settings.solver

    @property
    def person_rules(self) -> Rules:
        return self.settings.person_rules

    @property
    def solver_with_memory(self) -> Solver:
        memory = self.ledger.records.remembered() if self.settings.uses_memory else ()
        return replace(self.solver, memory=tuple(memory))

    def dealer(self) -> Dealer:
        """A language model is fetched now, and not behind a game's screen."""
        for solver in (self.solver, self.settings.chosen_opponent):
            if isinstance(solver, Solver) and solver.reads:
                replace(self.solver, strategy=solver.strategy).build()
        self.ledger.catch_up()
        return Dealer(self.settings, self.player, self.random)

    def report_records(self) -> None:
        """Say what has gone wrong with the records, or that they were upgraded."""
        if self.ledger.fault:
            self.ledger.catch_up()
        for database in (self.ledger.database, self.records.database):
            report_upgrade(database)
        if self.ledger.fault not in ("", self._fault_reported):
            log.warning("%s", self.ledger.fault)
        self._fault_reported = self.ledger.fault

    def use_language(
        self, language: str | None = None, accents: str | None = None, prepares: bool = True
    ) -> None:
        """At a terminal a new language is prepared now, and not behind a game's screen."""
        self.settings = self.settings.in_language(language, accents)
        self.console.letter_keys = LetterKeys(self.solver.letters.keyboard)
        if prepares and self.console.interactive and self.solver.has_language_words:
            _prepare_language(self.solver)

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


def report_upgrade(database: Database) -> None:
    """Once, if this process has upgraded the records."""
    if database.backup:
        from phrasehang.ui.prompt.history import PromptHistory

        PromptHistory().clean()
        log.warning("The records were upgraded. The old ones are kept in %s", database.backup)
        database.backup = None


def _prepare_language(solver: Solver) -> None:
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
            advance(
                done / len(PREPARING_STEPS),
                f"{PREPARING_STEPS[done]}, {time.monotonic() - started:.0f} s",
            )
            worker.join(REDRAW_SECONDS)
