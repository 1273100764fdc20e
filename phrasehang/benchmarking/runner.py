"""A benchmark: some strategies, the same puzzles, running totals."""

import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from itertools import islice

from phrasehang.benchmarking.batches import Batch, Job, Loss, batches_of, generated_batches
from phrasehang.benchmarking.results import Tally
from phrasehang.benchmarking.workers import play_locally, usable_cores
from phrasehang.extras import require_extra
from phrasehang.files.entries import EntryFile
from phrasehang.files.packs import read_puzzles
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.textfile import Source
from phrasehang.solvers.catalogue import Solver


class Benchmark:
    """Its totals can be read at any time, so an interrupted run still has a result."""

    def __init__(
        self, solvers: Sequence[Solver], batches: Iterable[Batch], games: int | None
    ) -> None:
        self.solvers = solvers
        self.batches = batches
        self.games = games
        self.corpus: EntryFile | None = None
        self.tallies = [Tally() for _ in solvers]
        self.started = time.perf_counter()

    @classmethod
    def of_generator(cls, solvers: Sequence[Solver], name: str, games: int) -> "Benchmark":
        solvers = [solver.for_generator(name) for solver in solvers]
        return cls(solvers, generated_batches(name, games, solvers[0].seed), games)

    @classmethod
    def of_corpus(
        cls,
        solvers: Sequence[Solver],
        source: Source,
        games: int | None,
        reading: Reading = AS_FOUND,
    ) -> "Benchmark":
        corpus = EntryFile(source, reading, is_corpus=True)
        puzzles = read_puzzles(corpus, solvers[0].language.alphabet)
        benchmark = cls(solvers, batches_of(p.secret for p in islice(puzzles, games)), games)
        benchmark.corpus = corpus
        return benchmark

    @property
    def done(self) -> int:
        return self.tallies[0].games

    @property
    def skipped(self) -> int:
        return self.corpus.skipped if self.corpus else 0

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.started

    @property
    def fraction_done(self) -> float:
        of_games = self.done / self.games if self.games else 0.0
        return of_games if self.games or not self.corpus else self.corpus.fraction_read

    def run(
        self,
        jobs: int | None = None,
        scheduler: str | None = None,
        keep_losses: Callable[[list[Loss]], None] | None = None,
    ) -> Generator[None, None, None]:
        """Yields after each batch."""
        job = Job(self.solvers, keeps_losses=keep_losses is not None)
        if scheduler:
            require_extra("cluster")
            from phrasehang.benchmarking.cluster import play_on_cluster

            results = play_on_cluster(job, self.batches, scheduler)
        else:
            results = play_locally(job, self.batches, jobs or usable_cores())
        with closing(results):
            for played in results:
                for total, tally in zip(self.tallies, played.tallies, strict=True):
                    total.merge(tally)
                if keep_losses:
                    keep_losses(played.losses)
                yield
        if self.corpus:
            self.corpus.finish(any_used=True)
