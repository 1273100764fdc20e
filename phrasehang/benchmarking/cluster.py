"""Play batches on a dask.distributed cluster. Workers need phrasehang, and none of our files."""

import logging
import pickle
import uuid
from collections.abc import Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cached_property
from typing import cast

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from phrasehang.benchmarking.batches import Batch, Job, Played
from phrasehang.benchmarking.workers import Results, in_order
from phrasehang.errors import InputError, PhrasehangError

CONNECT_SECONDS = 10
WORKER_SECONDS = 60

log = logging.getLogger(__name__)


class _JobCarrier(WorkerPlugin):
    """The scheduler gives this to every worker, also to one that joins later."""

    def __init__(self, job: Job) -> None:
        self.pickled = pickle.dumps(job)

    @cached_property
    def job(self) -> Job:
        return cast(Job, pickle.loads(self.pickled))


def _play(name: str, batch: Batch) -> Played:
    return cast(_JobCarrier, get_worker().plugins[name]).job.play(batch)


def play_on_cluster(job: Job, batches: Iterable[Batch], address: str) -> Results:
    name = f"phrasehang-{uuid.uuid4().hex}"
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(
            f"{address} is not a scheduler's address, such as tcp://HOST:8786"
        ) from error
    except OSError as error:
        raise PhrasehangError(f"no dask scheduler answers at {address}") from error
    try:
        if not client.nthreads():
            log.info("Waiting for a worker to join %s...", address)
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        client.register_plugin(_JobCarrier(job), name=name)
        executor = client.get_executor(pure=False)
        threads = sum(client.nthreads().values()) or 1
        yield from in_order(lambda batch: executor.submit(_play, name, batch), batches, threads)
    except (OSError, CancelledError, KilledWorker, ImportError) as error:
        raise PhrasehangError(f"the cluster at {address} failed: {error}") from error
    finally:
        with suppress(OSError, ValueError, RuntimeError):
            client.unregister_worker_plugin(name)
        client.close()
