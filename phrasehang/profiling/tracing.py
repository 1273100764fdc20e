"""Trace the functions of phrasehang and of a user's bot with pycallgraph2.

This is the only module that imports pycallgraph2, which patches `inspect.getmodule` on import.
It names the functions and counts the calls. It times neither single edges nor a function's own
work, and cannot leave waiting out, so the clock is kept here.
"""

import sys
import time
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType
from typing import Self

import networkx as nx

from phrasehang.profiling import stages
from phrasehang.profiling.callgraph import ROOT, add_stages
from phrasehang.solvers.botfile import is_bot_code
from phrasehang.solvers.kernels import jit

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import setuptools  # noqa: F401 - gives Python 3.12 and later the distutils that comes next
    from pycallgraph2 import Config, GlobbingFilter
    from pycallgraph2.tracer import TraceProcessor

PACKAGE = str(Path(__file__).parent.parent)
UNSEEN = (__file__, stages.__file__, jit.__file__)
LOADERS = {"<module>", "_build", "load_bot", "read_model"}

Hook = Callable[[FrameType, str, object], "Hook | None"]


class Trace:
    """A context manager. The time that a function in `waiting` spends by itself is not work."""

    def __init__(
        self, waiting: Iterable[Callable[..., object]] = (), with_loading: bool = False
    ) -> None:
        config = Config(include_stdlib=True, trace_filter=GlobbingFilter(include=["*"]))
        self._processor = TraceProcessor([], config)
        self._waiting = {function.__code__ for function in waiting}
        self._loaders = set() if with_loading else LOADERS
        self._loading = False
        self._timer: stages.StageTimer | None = None
        self._stack = [(ROOT, 0.0, False)]  # name, work done before it, whether it waits
        self._open = Counter[str]()
        self._work = self._resumed = 0.0
        self._modules = {ROOT: ""}
        self._own, self._inclusive = defaultdict[str, float](float), defaultdict[str, float](float)
        self._by_edge = defaultdict[tuple[str, str], float](float)

    def time_stages(self) -> None:
        """See inside the kernels too. The first time on a machine, this compiles."""
        self._timer = stages.StageTimer(self._running)

    def __enter__(self) -> Self:
        if self._timer:
            self._timer.start()
        self._outer_hook = sys.gettrace()
        self._resumed = time.perf_counter()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._outer_hook)
        self._inclusive[ROOT] = self._work
        if self._timer:
            self._timer.stop()

    def _on_call(self, frame: FrameType, event: str, _: object) -> Hook | None:
        code = frame.f_code
        if self._loading or code.co_filename in UNSEEN:
            return None
        is_ours = code.co_filename.startswith(PACKAGE)
        is_loader = code.co_name in self._loaders and (is_ours or code.co_name == "<module>")
        # Comprehensions count as part of their function, as they do from Python 3.12 on.
        is_shown = (is_ours or is_bot_code(frame)) and not code.co_name.startswith("<")
        if not is_loader and not is_shown:
            return None
        self._clock_out()
        frame.f_trace_lines = False
        if is_loader:
            self._loading = True
        else:
            self._processor.process(frame, event)
            name = self._processor.call_stack[-1]
            self._modules[name] = frame.f_globals["__name__"]
            self._stack.append((name, self._work, code in self._waiting))
            self._open[name] += 1
        self._resumed = time.perf_counter()
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, _: object) -> Hook:
        if event == "return":
            if self._loading:
                self._loading = False
            else:
                self._clock_out()
                self._processor.process(frame, event)
                name, work_before, _ = self._stack.pop()
                self._open[name] -= 1
                if not self._open[name]:  # recursion counts once
                    self._inclusive[name] += self._work - work_before
                    self._by_edge[self._stack[-1][0], name] += self._work - work_before
            self._resumed = time.perf_counter()
        return self._on_event

    def _running(self) -> str:
        return self._stack[-1][0]

    def _clock_out(self) -> None:
        name, _, waits = self._stack[-1]
        if not waits:
            elapsed = time.perf_counter() - self._resumed
            self._own[name] += elapsed
            self._work += elapsed

    def graph(self) -> nx.DiGraph:
        graph = nx.DiGraph()
        for name, calls in self._processor.func_count.items():
            graph.add_node(
                name,
                module=self._modules.get(name, ""),
                calls=calls,
                inclusive_seconds=self._inclusive[name],
                own_seconds=self._own[name],
                compiled=False,
            )
        for caller, callees in self._processor.call_dict.items():
            for callee, calls in callees.items():
                graph.add_edge(caller, callee, calls=calls, seconds=self._by_edge[caller, callee])
        if self._timer:
            add_stages(graph, self._timer.calls())
        return graph
