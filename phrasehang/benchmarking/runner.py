"""A benchmark: some strategies, the same puzzles, running totals."""

import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from random import Random

from phrasehang.benchmarking.batches import (
    Batch,
    Job,
    batches_of,
    captioned_batches,
    generated_batches,
    tasks_of,
)
from phrasehang.benchmarking.gamefiles import GameFiles
from phrasehang.benchmarking.interrupts import uninterrupted
from phrasehang.benchmarking.learning import Learner
from phrasehang.benchmarking.results import Tally
from phrasehang.benchmarking.workers import play_locally, usable_cores
from phrasehang.errors import InputError
from phrasehang.extras import require_extra
from phrasehang.files.entries import EntryFile
from phrasehang.files.packs import Puzzle, read_puzzles
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.textfile import Source
from phrasehang.solvers.catalogue import Solver, forget_built

# A file is read in blocks, so the share of it that has been read says little until this far in.
READ_AHEAD = 10_000


class Corpus:
    """A file's phrases, streamed, with an estimate of how many there are."""

    def __init__(self, file: EntryFile, solver: Solver, most: int | None) -> None:
        self.file, self.solver, self.most = file, solver, most
        self.fault: InputError | None = None
        self._count = 0
        self._is_read = False

    def __iter__(self) -> Iterator[str]:
        secrets = self._read()
        ahead = deque(islice(secrets, READ_AHEAD if self.file.path else 0))
        for secret in secrets:
            ahead.append(secret)
            yield ahead.popleft()
        yield from ahead

    @property
    def expected_games(self) -> float | None:
        if self._is_read:
            return self._count
        if not self.file.fraction_read:  # a pipe
            return self.most
        in_file = self._count / self.file.fraction_read
        return min(in_file, self.most or in_file)

    def _read(self) -> Iterator[str]:
        try:
            for puzzle in islice(read_puzzles(self.file, self.solver.language.alphabet), self.most):
                self._count += 1
                yield puzzle.secret
            self.file.finish(any_used=True)
        except InputError as error:
            self.fault = error  # raised once the phrases before it have been played
        self._is_read = True


def _playable(puzzles: Sequence[Puzzle], solver: Solver) -> list[Puzzle]:
    """Those in the solver's alphabet. If there is none, the error names a letter that it lacks."""
    letters, alphabet = solver.letters, solver.language.alphabet
    playable = [puzzle for puzzle in puzzles if not letters.of(puzzle.secret).strip(alphabet)]
    if not playable:
        letters.check_alphabet(puzzles[0].secret, alphabet)
    return playable


class Benchmark:
    """Its totals can be read at any time, so an interrupted run still has a result."""

    def __init__(
        self, solvers: Sequence[Solver], batches: Iterable[Batch], games: int | None
    ) -> None:
        self.solvers = solvers
        self.batches = iter(batches)
        self.games = games
        self.corpus: Corpus | None = None
        self.unplayable = 0  # puzzles left out for a letter that the strategies do not have
        self.learns = False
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
        reading = replace(reading, letters=solvers[0].letters)
        corpus = Corpus(EntryFile(source, reading, "corpus"), solvers[0], games)
        benchmark = cls(solvers, batches_of(corpus), games)
        benchmark.corpus = corpus
        return benchmark

    @classmethod
    def of_puzzles(
        cls,
        solvers: Sequence[Solver],
        puzzles: Sequence[Puzzle],
        games: int | None,
        with_clues: bool = False,
    ) -> "Benchmark":
        """A pack is often sorted, so fewer `games` than it holds are a sample, by the seed."""
        playable = _playable(puzzles, solvers[0])
        size = min(games or len(playable), len(playable))
        places = sorted(Random(solvers[0].seed).sample(range(len(playable)), size))
        batches = captioned_batches([playable[place] for place in places], with_clues)
        benchmark = cls(solvers, batches, size)
        benchmark.unplayable = len(puzzles) - len(playable)
        return benchmark

    @property
    def done(self) -> int:
        return self.tallies[0].games

    @property
    def skipped(self) -> int:
        return self.corpus.file.skipped if self.corpus else self.unplayable

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.started

    @property
    def fraction_done(self) -> float:
        expected = self.corpus.expected_games if self.corpus else self.games
        return self.done / expected if expected else 0.0

    def run(
        self, jobs: int | None = None, scheduler: str | None = None, files: GameFiles | None = None
    ) -> Generator[None, None, None]:
        """Play every batch. Yields whenever the totals have grown."""
        if self.learns:
            yield from self._play_in_stages(jobs, scheduler, files)
        else:
            yield from self._play(self.solvers, self.batches, jobs, scheduler, files)
        if self.corpus and self.corpus.fault:
            raise self.corpus.fault

    def _play_in_stages(
        self, jobs: int | None, scheduler: str | None, files: GameFiles | None
    ) -> Generator[None, None, None]:
        learner = Learner(self.solvers[0].language)
        for batches in learner.stages(self.batches):
            for tally in self.tallies:
                tally.start_stage()
            forget_built()
            yield from self._play(learner.taught(self.solvers), batches, jobs, scheduler, files)

    def _play(
        self,
        solvers: Sequence[Solver],
        batches: Iterable[Batch],
        jobs: int | None = None,
        scheduler: str | None = None,
        files: GameFiles | None = None,
    ) -> Generator[None, None, None]:
        """Add some batches to the totals, played by one solver for each tally."""
        files = files or GameFiles()
        job = Job(solvers, bool(files.losses), bool(files.results))
        tasks = tasks_of(batches, is_fast=all(solver.is_compiled for solver in solvers))
        if scheduler:
            require_extra("cluster")
            from phrasehang.benchmarking.cluster import play_on_cluster

            results = play_on_cluster(job, tasks, scheduler)
        else:
            results = play_locally(job, tasks, jobs or usable_cores())
        with closing(results):
            for played in results:
                with uninterrupted():  # so that the totals and the files hold the same games
                    for total, tally in zip(self.tallies, played.tallies, strict=True):
                        total.merge(tally)
                    files.add(played)
                yield
