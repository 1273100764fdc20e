"""What a person has chosen for their games."""

from dataclasses import dataclass, field, replace

from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.hangman.rules import PERSON_TRIES, PHRASE, Rules, rules_named
from phrasehang.play.opponents import OPPONENTS
from phrasehang.solvers.catalogue import Solver

MATCHED, NOBODY = "matched", "none"
OPPONENT_NAMES = (MATCHED, *OPPONENTS, NOBODY)
CLUES = ("own", "translation", "both")  # "own": in the phrase's own language
MOST_ROUNDS = 100


@dataclass
class Settings:
    solver: Solver = field(default_factory=Solver)
    tries: int | None = None  # None: as the rules say for a solver, and six for a person
    generator: str | None = None
    pack: str | None = None
    reading: Reading = AS_FOUND
    level: str | None = None
    clues: str = CLUES[0]
    opponent: str | Solver | None = None  # one of OPPONENT_NAMES, or a solver for its strategy
    names_strategy: bool = False  # then that strategy is the opponent, unless one is chosen
    rounds: int | None = None  # of a match
    seeded: bool = False  # the run must repeat, whatever earlier runs have served
    uses_memory: bool = True  # the phrases that the user has taught the solver
    allows_stand_in: bool = False  # for a solver that has yet to be compiled

    @property
    def person_rules(self) -> Rules:
        rules = rules_named(PHRASE.name, self.tries or PERSON_TRIES)
        return replace(rules, letters=self.solver.letters)

    @property
    def chosen_opponent(self) -> str | Solver:
        return self.opponent or (self.solver if self.names_strategy else MATCHED)

    @property
    def opponent_name(self) -> str | None:
        chosen = self.chosen_opponent
        if isinstance(chosen, Solver):
            return chosen.name
        return None if chosen == NOBODY else chosen

    def in_language(self, language: str | None = None, accents: str | None = None) -> "Settings":
        solver = self.solver.in_language(language, accents)
        return replace(self, solver=solver, reading=replace(self.reading, letters=solver.letters))
