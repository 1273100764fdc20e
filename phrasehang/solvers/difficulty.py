"""How hard a puzzle measures.

`expert` solves nearly every phrase without a miss, which says little about people. `classic` and
`smarter` know words but not phrases, and need no compiling, so their misses are the measure.
"""

from dataclasses import replace

from phrasehang import limits
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import rules_named
from phrasehang.language.letters import check_alphabet
from phrasehang.solvers.catalogue import Solver

JUDGES = ("classic", "smarter")
# The most misses, of both judges together, at each level: about a third of the bundled puzzles.
LEVELS = {"easy": 3, "medium": 6, "hard": len(JUDGES) * limits.TRIES}
UNLIMITED = rules_named("phrase", limits.TRIES)


def misses_on(secret: str, solver: Solver) -> int:
    check_alphabet(secret, solver.language.alphabet)
    return play_out(Game(secret, UNLIMITED), replace(solver, rules=UNLIMITED).build()).misses


def level_of(secret: str, solver: Solver) -> str:
    misses = sum(misses_on(secret, replace(solver, strategy=judge)) for judge in JUDGES)
    return next(level for level, most in LEVELS.items() if misses <= most)
