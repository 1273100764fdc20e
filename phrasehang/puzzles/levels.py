"""How hard a puzzle measures.

`expert` solves nearly every phrase without a miss, which says little about people. `classic` and
`smarter` know words but not phrases, and need no compiling, so their misses are the measure.
"""

from dataclasses import replace

from phrasehang import limits
from phrasehang.hangman.rules import UNLIMITED
from phrasehang.solvers.catalogue import Solver

JUDGES = ("classic", "smarter")
# The most misses, of both judges together, at each level: about a third of the bundled puzzles.
LEVELS = {"easy": 3, "medium": 6, "hard": len(JUDGES) * limits.TRIES}


def level_of(secret: str, solver: Solver) -> str:
    misses = sum(
        replace(solver, strategy=judge, rules=UNLIMITED).play(secret).misses for judge in JUDGES
    )
    return next(level for level, most in LEVELS.items() if misses <= most)
