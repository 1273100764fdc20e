"""The clock of the timed build, a second build of the kernels that only `profile` runs."""

from typing import Annotated

from llvmlite import binding

from phrasehang.solvers.kernels.structs import Table, allocate

# Any other kernel counts as part of the stage that calls it. A stage must not call itself.
STAGES = (
    "decision.choose",
    "board.parse_board",
    "unknown.estimate_fits",
    "belief.glance",
    "belief.estimate",
    "belief.find_candidates",
    "candidates.narrow",
    "index.look_up",
    "phrases.match_phrases",
    "decision.decide",
    "belief.refine",
    "unknown.spell",
    "derived.add_affix",
    "columns.lay_out",
    "lattice.forward_backward",
    "lattice.letters_by_word",
    "lattice.letters_by_path",
    "hypotheses.list_options",
    "hypotheses.list_hypotheses",
    "search.cost_of_move",
)
PYTHON = len(STAGES)  # the caller of the outermost stage
SYMBOL = "phrasehang_clock"


class Calls:
    count: int
    ticks: int


class Stage:
    callers: Annotated[Table[Calls], len(STAGES) + 1]


class Clock:
    running: int  # a stage's number
    first_tick: int
    last_tick: int
    stages: Annotated[Table[Stage], len(STAGES)]


CLOCK, CLOCK_BYTES = allocate(Clock)
binding.add_symbol(SYMBOL, CLOCK_BYTES.ctypes.data)
