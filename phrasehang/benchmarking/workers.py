"""Play batches in this process or on this machine's cores, and hand the results back in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import chain, islice
from multiprocessing.connection import Connection

from phrasehang.benchmarking.batches import Batch, Job, Played
from phrasehang.errors import PhrasehangError

Results = Generator[Played, None, None]

QUEUED_FOR_EACH_WORKER = 8

_job_of_this_worker: list[Job] = []


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_order(
    submit: Callable[[Batch], "Future[Played]"], batches: Iterable[Batch], workers: int
) -> Results:
    """Only a few batches are in flight, so a corpus of any size takes the same memory."""
    pending: deque[Future[Played]] = deque()
    for batch in batches:
        pending.append(submit(batch))
        if len(pending) >= QUEUED_FOR_EACH_WORKER * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def play_locally(job: Job, batches: Iterable[Batch], workers: int) -> Results:
    batches = iter(batches)
    first = list(islice(batches, workers))
    workers, batches = len(first), chain(first, batches)
    if workers <= 1:
        yield from map(job.play, batches)
        return
    for solver in job.solvers:
        solver.build()  # once, here: forked workers share it
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    watched, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (job, watched, held))
    try:
        yield from in_order(lambda batch: pool.submit(_play, batch), batches, workers)
    except BrokenProcessPool as error:
        raise PhrasehangError("a worker process died; is the machine out of memory?") from error
    finally:
        held.close()
        pool.shutdown()


def _start_worker(job: Job, watched: Connection, held: Connection) -> None:
    """A worker lives until its parent closes the pipe, or dies."""

    def watch() -> None:
        with suppress(EOFError):
            watched.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    held.close()
    threading.Thread(target=watch, daemon=True).start()
    _job_of_this_worker.append(job)


def _play(batch: Batch) -> Played:
    return _job_of_this_worker[0].play(batch)
