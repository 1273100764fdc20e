"""Play tasks in this process or on this machine's cores, and hand the results back in order.

The standard library's pools give up, or hang, when a worker is killed. Here each worker has a pipe
of its own, so its death is seen at once, and its tasks are known and can be played again.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue

from phrasehang.benchmarking.batches import Job, Played, Task
from phrasehang.benchmarking.interrupts import STOP_SIGNALS, uninterrupted
from phrasehang.errors import InputError, PhrasehangError

Results = Generator[Played, None, None]

# Forked workers share the loaded solver, but only on Linux is forking safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
MOST_WORKERS_ON_WINDOWS = 61  # it cannot wait on more pipes
# Only so many tasks are in flight, so a corpus of any size takes the same memory.
QUEUED_FOR_EACH_WORKER = 8
HELD_BY_A_WORKER = 3
MOST_DEATHS = 3


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def play_locally(job: Job, tasks: Iterable[Task], workers: int) -> Results:
    if sys.platform == "win32":
        workers = min(workers, MOST_WORKERS_ON_WINDOWS)
    tasks = iter(tasks)
    first = list(islice(tasks, workers))
    workers, tasks = len(first), chain(first, tasks)
    if workers <= 1:
        yield from map(job.play, tasks)
        return
    for solver in job.solvers:
        solver.build()  # once, here: forked workers share it
    pool = _Pool(job, workers)
    try:
        yield from pool.play(tasks)
    finally:
        pool.stop()


@dataclass
class _Assignment:
    task: Task
    deaths: int = 0
    outcome: Played | BaseException | None = None


@dataclass
class _Worker:
    process: multiprocessing.process.BaseProcess
    assignments: deque[_Assignment]  # it is playing the first


class _Pool:
    def __init__(self, job: Job, size: int) -> None:
        self.job, self.size = job, size
        self.workers: dict[Connection, _Worker] = {}
        self.unassigned: deque[_Assignment] = deque()

    def play(self, tasks: Iterator[Task]) -> Results:
        in_flight: deque[_Assignment] = deque()
        while True:
            for task in islice(tasks, QUEUED_FOR_EACH_WORKER * self.size - len(in_flight)):
                in_flight.append(_Assignment(task))
                self.unassigned.append(in_flight[-1])
            if not in_flight:
                return
            while (outcome := in_flight[0].outcome) is None:
                self._assign()
                self._collect()
            if isinstance(outcome, BaseException):
                raise outcome
            in_flight.popleft()
            self._assign()
            yield outcome

    def stop(self) -> None:
        with uninterrupted():
            for pipe in list(self.workers):
                self._dismiss(pipe)

    def _assign(self) -> None:
        while self.unassigned:
            if len(self.workers) < self.size:
                self._start_worker()
            pipe, worker = min(self.workers.items(), key=lambda item: len(item[1].assignments))
            if len(worker.assignments) >= HELD_BY_A_WORKER:
                return
            worker.assignments.append(self.unassigned.popleft())
            with suppress(OSError):  # it has died, as `_collect` will find
                pipe.send(worker.assignments[-1].task)

    def _collect(self) -> None:
        ready = wait(list(self.workers))
        for pipe in [pipe for pipe in self.workers if pipe in ready]:
            try:
                outcome = pipe.recv()
            except (EOFError, OSError):
                self._take_back_assignments(self._dismiss(pipe))
            else:
                self.workers[pipe].assignments.popleft().outcome = outcome

    def _take_back_assignments(self, dead: _Worker) -> None:
        if dead.assignments:
            dead.assignments[0].deaths += 1
            if dead.assignments[0].deaths >= MOST_DEATHS:
                status = dead.process.exitcode or 0
                cause = f"signal {-status}" if status < 0 else f"exit status {status}"
                dead.assignments.popleft().outcome = PhrasehangError(
                    f"{MOST_DEATHS} workers in turn died on the same games ({cause}); "
                    "a strategy may be crashing, or the machine may be out of memory"
                )
        self.unassigned.extendleft(reversed(dead.assignments))

    def _start_worker(self) -> None:
        context = multiprocessing.get_context(START_METHOD)
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self.job, theirs, ours))  # type: ignore[attr-defined]
        with uninterrupted(), _signals_blocked(), theirs:
            try:
                process.start()
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise InputError(
                    f"the strategy cannot be sent to a worker ({error}); use one job, or a bot file"
                ) from error
            self.workers[ours] = _Worker(process, deque())

    def _dismiss(self, pipe: Connection) -> _Worker:
        worker = self.workers[pipe]
        worker.process.kill()
        worker.process.join()
        del self.workers[pipe]
        pipe.close()
        return worker


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """A new worker inherits the block, so Ctrl-C cannot reach it before it is ready."""
    if sys.platform == "win32":
        yield
        return
    if START_METHOD == "spawn":
        resource_tracker.ensure_running()  # started later, it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(job: Job, pipe: Connection, parents_end: Connection) -> None:
    """A worker lives until its parent ends it, or dies."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    parents_end.close()
    tasks = SimpleQueue[Task]()

    def receive() -> None:
        with suppress(EOFError, OSError):
            while True:
                tasks.put(pipe.recv())
        os._exit(0)

    threading.Thread(target=receive, daemon=True).start()
    with suppress(OSError):
        while True:
            pipe.send(_outcome_of(job, tasks.get()))


def _outcome_of(job: Job, task: Task) -> Played | BaseException:
    try:
        return job.play(task)
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            return PhrasehangError(f"a worker failed: {error!r}")
        return error
