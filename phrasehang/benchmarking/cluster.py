"""Play tasks on a dask.distributed cluster. Its machines need phrasehang, but no files."""

import logging
import pickle
import threading
import time
import uuid
from collections import deque
from collections.abc import Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cached_property
from typing import cast

from distributed import Client, Future, KilledWorker, WorkerPlugin, get_worker

from phrasehang.benchmarking.batches import Job, Played, Task
from phrasehang.benchmarking.workers import QUEUED_FOR_EACH_WORKER, Results
from phrasehang.errors import InputError, PhrasehangError

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60
REPLACEMENT_SECONDS = 20
CHECK_SECONDS = 0.5
POLL_SECONDS = 0.005
# They print tracebacks when a cluster goes, where this module gives the reason in one line.
NOISY_LOGGERS = ("distributed", "distributed.client", "asyncio", "tornado.application")

log = logging.getLogger(__name__)

# A bot may keep state from move to move, so a worker's threads take turns.
_playing = threading.Lock()


class _JobCarrier(WorkerPlugin):
    """The scheduler gives this to every worker, also to one that joins later."""

    def __init__(self, job: Job) -> None:
        self.pickled = pickle.dumps(job)

    @cached_property
    def job(self) -> Job:
        return cast(Job, pickle.loads(self.pickled))


def _play(name: str, task: Task) -> Played:
    with _playing:
        return cast(_JobCarrier, get_worker().plugins[name]).job.play(task)


class _Cluster:
    def __init__(self, address: str) -> None:
        self.address = address
        self.name = f"phrasehang-{uuid.uuid4().hex}"
        try:
            self.client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise InputError(
                f"{address} is not a scheduler's address, such as tcp://HOST:8786"
            ) from error
        except OSError as error:
            raise PhrasehangError(f"no dask scheduler answers at {address}") from error

    def play(self, job: Job, tasks: Iterable[Task]) -> Results:
        threads = self._wait_for_threads(FIRST_WORKER_SECONDS)
        self.client.register_plugin(_JobCarrier(job), name=self.name)
        in_flight: deque[Future[Played]] = deque()
        for task in tasks:
            in_flight.append(self.client.submit(_play, self.name, task, pure=False))
            if len(in_flight) >= QUEUED_FOR_EACH_WORKER * threads:
                yield self._result(in_flight.popleft())
        while in_flight:
            yield self._result(in_flight.popleft())

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may be gone
            self._ask("unregister_worker_plugin", name=self.name)
        with suppress(OSError):
            self.client.close(timeout=CONNECT_SECONDS)

    def _ask(self, question: str, **arguments: str) -> dict[str, int]:
        """The client's own methods would wait for ever on a scheduler that has hung."""
        if self.client.status != "running":
            raise ConnectionError
        call = getattr(self.client.scheduler, question)
        answer = self.client.sync(call, callback_timeout=CONNECT_SECONDS, **arguments)
        return cast(dict[str, int], answer)

    def _wait_for_threads(self, seconds: float) -> int:
        if not self._ask("ncores"):
            log.info("Waiting for a worker to join %s...", self.address)
        deadline = time.monotonic() + seconds
        while not (threads := sum(self._ask("ncores").values())):
            if time.monotonic() > deadline:
                raise PhrasehangError(
                    f"the cluster at {self.address} has had no worker for {seconds:g} s"
                )
            time.sleep(CHECK_SECONDS)
        return threads

    def _result(self, future: "Future[Played]") -> Played:
        """dask gives a dead worker's tasks to another, but would wait for ever for one."""
        while True:
            next_check = time.monotonic() + CHECK_SECONDS
            while not future.done() and time.monotonic() < next_check:
                time.sleep(POLL_SECONDS)
            if future.done():
                with suppress(TimeoutError):  # its worker died before handing it over
                    return future.result(CONNECT_SECONDS)
            self._wait_for_threads(REPLACEMENT_SECONDS)


def play_on_cluster(job: Job, tasks: Iterable[Task], address: str) -> Results:
    for name in NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    cluster = _Cluster(address)
    try:
        yield from cluster.play(job, tasks)
    except KilledWorker as error:
        raise PhrasehangError(
            f"workers of the cluster at {address} keep dying on the same games; "
            "a strategy may be crashing, or they may be out of memory"
        ) from error
    except ImportError as error:
        raise PhrasehangError(f"a worker of the cluster at {address} failed: {error}") from error
    except Exception as error:
        if "deserialization of the task graph" in str(error):  # dask gives it no type of its own
            raise PhrasehangError(
                f"the scheduler at {address} cannot load the games; "
                "install this version of phrasehang there too"
            ) from error
        # On a client that has lost its scheduler, dask raises errors of many kinds.
        if isinstance(error, OSError | CancelledError) or cluster.client.status != "running":
            raise PhrasehangError(f"the scheduler at {address} has stopped answering") from error
        raise
    finally:
        cluster.close()
