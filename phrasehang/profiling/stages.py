"""Run the timed build of the kernels in place of the ordinary one, and read its clock."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from phrasehang.solvers import kernels
from phrasehang.solvers.codecache import loaded_kernels, timed_code
from phrasehang.solvers.kernels.jit import Loaded
from phrasehang.solvers.kernels.timing import CLOCK, CLOCK_BYTES, PYTHON, STAGES

NAMES = [f"{kernels.__name__}.{stage}" for stage in STAGES]


class StageCalls(NamedTuple):
    caller: str
    stage: str
    calls: int
    seconds: float


@cache
def _timed_kernels() -> Loaded:
    return Loaded(timed_code())


class StageTimer:
    """Times the kernels that one thread calls. `caller` names the function that calls them."""

    def __init__(self, caller: Callable[[], str]) -> None:
        self._ordinary, self._timed = loaded_kernels(), _timed_kernels()
        self._caller, self._thread = caller, threading.get_ident()
        # For each caller in Python, the clock's table: [stage, calling stage] = (calls, ticks).
        self._tables: dict[str, np.ndarray] = {}
        self._table = np.asarray(CLOCK.stages).view(np.int64).reshape(len(STAGES), -1, 2)
        self._first_time = self._last_time = 0.0
        CLOCK_BYTES[:], CLOCK.running = 0, PYTHON

    def start(self) -> None:
        vars(self._ordinary)["call"] = self._call

    def stop(self) -> None:
        vars(self._ordinary).pop("call", None)

    def _call(self, arguments: bytes) -> int:
        if threading.get_ident() != self._thread:  # there is one clock
            return Loaded.call(self._ordinary, arguments)
        self._first_time = self._first_time or time.perf_counter()
        result = self._timed.call(arguments)
        self._last_time, caller = time.perf_counter(), self._caller()
        self._tables[caller] = self._table + self._tables.get(caller, 0)
        self._table[:] = 0
        return result

    def calls(self) -> Iterator[StageCalls]:
        """One pair of functions may come more than once."""
        tick = (self._last_time - self._first_time) / max(CLOCK.last_tick - CLOCK.first_tick, 1)
        for function, table in self._tables.items():
            callers = [*NAMES, function]
            for stage, caller in np.argwhere(table[:, :, 0]).tolist():
                calls, ticks = table[stage, caller].tolist()
                yield StageCalls(callers[caller], NAMES[stage], calls, ticks * tick)
