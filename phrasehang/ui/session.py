"""What the modes of one run share: the console, the solver, the settings and the records."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from random import Random

from phrasehang.errors import PhrasehangError
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.hangman.rules import PERSON_TRIES, PHRASE, Rules, rules_named
from phrasehang.records.store import Record, Records
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.codecache import has_compiled_code
from phrasehang.ui.preparing import prepare_language
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import Line

YOU = "you"
MOST_ROUNDS = 100

log = logging.getLogger(__name__)


@dataclass
class Session:
    console: Console
    solver: Solver = field(default_factory=Solver)
    random: Random = field(default_factory=Random)
    tries: int | None = None  # None: as the rules say for a solver, and six for a person
    pace: float = 0.0
    generator: str | None = None
    pack: str | None = None
    reading: Reading = AS_FOUND
    level: str | None = None
    picture: str = "gallows"
    player: str = YOU
    opponent: str | BotFile | None = None  # in a duel; None is the solver's own strategy
    has_duels: bool = True
    rounds: int | None = None  # of a match
    seeded: bool = False  # the run must repeat, whatever earlier runs have served
    uses_memory: bool = True  # the phrases that the user has taught the solver
    records: Records = field(default_factory=Records)
    # These stand in for the records when those cannot be kept.
    unrecorded: list[Record] = field(default_factory=list)
    served: dict[str, set[str]] = field(default_factory=dict)
    review_last: Callable[[], list[Line]] | None = None
    records_fault: str = ""
    _warming: threading.Thread | None = None

    @property
    def person_rules(self) -> Rules:
        rules = rules_named(PHRASE.name, self.tries or PERSON_TRIES)
        return replace(rules, letters=self.solver.letters)

    @property
    def coach(self) -> Solver:
        return replace(self.solver, rules=self.person_rules)

    @property
    def solver_with_memory(self) -> Solver:
        if self.uses_memory:
            with self.tolerating_records():
                return replace(self.solver, memory=tuple(self.records.remembered()))
        return self.solver

    def opponent_on(self, pack: str) -> Solver | None:
        """The solver that duels on the puzzles dealt from a pack or a generator."""
        if not self.has_duels:
            return None
        strategy = self.opponent or self.solver.strategy
        return replace(self.solver, strategy=strategy).for_generator(pack)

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

    @contextmanager
    def tolerating_records(self) -> Iterator[None]:
        """Play goes on without records. The fault is kept for `report_records`."""
        try:
            yield
        except PhrasehangError as error:
            self.records_fault = str(error)

    def games_of(self, player: str) -> list[Record]:
        stored: list[Record] = []
        with self.tolerating_records():
            stored = self.records.games(player)
        return stored + [game for game in self.unrecorded if game.player == player]

    def record(self, record: Record) -> None:
        with self.tolerating_records():
            self.records.add(record)

    def report_records(self) -> None:
        if self.records_fault:
            log.warning("Games are not being recorded: %s", self.records_fault)
            self.records_fault = ""
