"""Play batches in this process or on this machine's cores, and hand the results back in order.

The standard library's pools give up, or hang, when a worker is killed. Here each worker has a pipe
of its own, so its death is seen at once, and its batches are known and can be played again.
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

from phrasehang.benchmarking.batches import Batch, Job, Played
from phrasehang.benchmarking.interrupts import STOP_SIGNALS, uninterrupted
from phrasehang.errors import InputError, PhrasehangError

Results = Generator[Played, None, None]

# Forked workers share the loaded solver, but only on Linux is forking safe.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
MOST_WORKERS_ON_WINDOWS = 61  # it cannot wait on more pipes
# Only so many batches are in flight, so a corpus of any size takes the same memory.
QUEUED_FOR_EACH_WORKER = 8
HELD_BY_A_WORKER = 3
MOST_DEATHS = 3


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def play_locally(job: Job, batches: Iterable[Batch], workers: int) -> Results:
    if sys.platform == "win32":
        workers = min(workers, MOST_WORKERS_ON_WINDOWS)
    batches = iter(batches)
    first = list(islice(batches, workers))
    workers, batches = len(first), chain(first, batches)
    if workers <= 1:
        yield from map(job.play, batches)
        return
    for solver in job.solvers:
        solver.build()  # once, here: forked workers share it
    pool = _Pool(job, workers)
    try:
        yield from pool.play(batches)
    finally:
        pool.stop()


@dataclass
class _Task:
    batch: Batch
    deaths: int = 0
    outcome: Played | BaseException | None = None


@dataclass
class _Worker:
    process: multiprocessing.process.BaseProcess
    tasks: deque[_Task]  # it is playing the first


class _Pool:
    def __init__(self, job: Job, size: int) -> None:
        self.job, self.size = job, size
        self.workers: dict[Connection, _Worker] = {}
        self.unassigned: deque[_Task] = deque()

    def play(self, batches: Iterator[Batch]) -> Results:
        in_flight: deque[_Task] = deque()
        while True:
            for batch in islice(batches, QUEUED_FOR_EACH_WORKER * self.size - len(in_flight)):
                in_flight.append(_Task(batch))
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
            pipe, worker = min(self.workers.items(), key=lambda item: len(item[1].tasks))
            if len(worker.tasks) >= HELD_BY_A_WORKER:
                return
            worker.tasks.append(self.unassigned.popleft())
            with suppress(OSError):  # it has died, as `_collect` will find
                pipe.send(worker.tasks[-1].batch)

    def _collect(self) -> None:
        ready = wait(list(self.workers))
        for pipe in [pipe for pipe in self.workers if pipe in ready]:
            try:
                outcome = pipe.recv()
            except (EOFError, OSError):
                self._take_back_tasks(self._dismiss(pipe))
            else:
                self.workers[pipe].tasks.popleft().outcome = outcome

    def _take_back_tasks(self, dead: _Worker) -> None:
        if dead.tasks:
            dead.tasks[0].deaths += 1
            if dead.tasks[0].deaths >= MOST_DEATHS:
                status = dead.process.exitcode or 0
                cause = f"signal {-status}" if status < 0 else f"exit status {status}"
                dead.tasks.popleft().outcome = PhrasehangError(
                    f"{MOST_DEATHS} workers in turn died on the same games ({cause}); "
                    "a strategy may be crashing, or the machine may be out of memory"
                )
        self.unassigned.extendleft(reversed(dead.tasks))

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
    batches = SimpleQueue[Batch]()

    def receive() -> None:
        with suppress(EOFError, OSError):
            while True:
                batches.put(pipe.recv())
        os._exit(0)

    threading.Thread(target=receive, daemon=True).start()
    with suppress(OSError):
        while True:
            pipe.send(_outcome_of(job, batches.get()))


def _outcome_of(job: Job, batch: Batch) -> Played | BaseException:
    try:
        return job.play(batch)
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:
            return PhrasehangError(f"a worker failed: {error!r}")
        return error
