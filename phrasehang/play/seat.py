"""One player's settings and records."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from phrasehang.errors import PhrasehangError
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.hangman.rules import PERSON_TRIES, PHRASE, Rules, rules_named
from phrasehang.records.store import Record, Records
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import Solver

YOU = "you"
MOST_ROUNDS = 100


@dataclass
class Seat:
    solver: Solver = field(default_factory=Solver)
    random: Random = field(default_factory=Random)
    tries: int | None = None  # None: as the rules say for a solver, and six for a person
    generator: str | None = None
    pack: str | None = None
    reading: Reading = AS_FOUND
    level: str | None = None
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
    records_fault: str = ""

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
