"""The unit of work in a benchmark: a few hundred games, the same wherever they are played."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice
from operator import sub
from typing import NamedTuple

from phrasehang.benchmarking.results import LONGEST_BAND, Tally
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import Progress
from phrasehang.language.model import Model
from phrasehang.puzzles.generators import generator_named
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import Solver

BATCH_GAMES = 250
# A strategy in Python can be a thousand times slower than a compiled one. Its tasks grow by one
# game at each step, so they stay a small share of the run: every worker is busy, and the bar moves.
GAMES_PER_STEP = 200
MOST_SLOW_GAMES = 25


class Generated(NamedTuple):
    """Phrases that the worker makes for itself: these places in the series that `seed` gives."""

    generator: str
    seed: str
    places: range


Batch = list[str] | Generated


class Task(NamedTuple):
    """What a worker is handed at one time."""

    batch: Batch
    first_game: int  # its number in the run


class Loss(NamedTuple):
    phrase: str
    board: str
    misses: str
    strategy: str


class Result(NamedTuple):
    phrase: str
    strategy: str
    won: bool
    misses: int
    score: int


class Played(NamedTuple):
    tallies: list[Tally]
    losses: list[Loss]
    results: list[Result]


class Job(NamedTuple):
    solvers: Sequence[Solver]
    keeps_losses: bool = False
    keeps_results: bool = False

    def play(self, task: Task) -> Played:
        secrets = secrets_of(task.batch, self.solvers[0].language)
        lengths = [min(secret.count(" ") + 1, LONGEST_BAND) for secret in secrets]
        played = Played([Tally() for _ in self.solvers], [], [])
        all_ends, wins, scores = [], [], []
        for solver, tally in zip(self.solvers, played.tallies, strict=True):
            losses = played.losses if self.keeps_losses else None
            ends = _play_counting(solver, secrets, task.first_game, tally, losses)
            all_ends.append(ends)
            wins.append([end.won for end in ends])
            scores.append(list(map(solver.rules.score, ends)))
            tally.by_words.update(zip(lengths, wins[-1], strict=True))
            tally.by_misses.update((end.misses, end.won) for end in ends)
            tally.scores.update(scores[-1])
        for earlier, later in combinations(range(len(self.solvers)), 2):
            tally = played.tallies[later]
            tally.win_gaps[earlier] = Counter(map(sub, wins[later], wins[earlier]))
            tally.score_gaps[earlier] = Counter(map(sub, scores[later], scores[earlier]))
        if self.keeps_results:
            played.results.extend(self._results(secrets, all_ends))
        return played

    def _results(self, secrets: list[str], all_ends: list[list[Progress]]) -> Iterator[Result]:
        for secret, *ends in zip(secrets, *all_ends, strict=True):
            for solver, end in zip(self.solvers, ends, strict=True):
                yield Result(secret, solver.name, end.won, end.misses, solver.rules.score(end))


def _play_counting(
    solver: Solver, secrets: Sequence[str], first_game: int, tally: Tally, losses: list[Loss] | None
) -> list[Progress]:
    """Play checked secrets, counting each guess, its chance and each forfeit in `tally`."""
    if solver.is_compiled:
        ends, bins = solver.engine().play_all(secrets)
        counters = (tally.guesses, tally.hits, tally.claimed_millionths)
        for counter, column in zip(counters, bins.T.tolist(), strict=True):
            counter.update(dict(enumerate(column)))
        lost = (secret for secret, end in zip(secrets, ends, strict=True) if not end.won)
        games = [] if losses is None else list(map(solver.play, lost))
    else:
        games = [_play(solver, secret, number) for number, secret in enumerate(secrets, first_game)]
        ends = [game.progress for game in games]
        for game in games:
            tally.add_moves(game)
    if losses is not None:
        losses += [_loss(game, solver) for game in games if not game.won]
    return ends


def _play(solver: Solver, secret: str, number: int) -> Game:
    if isinstance(solver.strategy, BotFile):
        solver.build()
        random.seed(f"{solver.seed} {number}")  # the same play on any worker, in any task
    return solver.play(secret)


def _loss(game: Game, solver: Solver) -> Loss:
    misses = " ".join(turn.move.text for turn in game.turns if not turn.hit)
    return Loss(game.secret, game.board.pattern, misses, solver.name)


def secrets_of(batch: Batch, model: Model) -> list[str]:
    if isinstance(batch, list):
        return batch
    generate, source = generator_named(batch.generator, model), random.Random(batch.seed)
    return [generate(source) for _ in range(batch.places.stop)][batch.places.start :]


def batches_of(secrets: Iterable[str]) -> Iterator[list[str]]:
    secrets = iter(secrets)
    return iter(lambda: list(islice(secrets, BATCH_GAMES)), [])


def generated_batches(generator: str, games: int, seed: int) -> Iterator[Generated]:
    for first in range(0, games, BATCH_GAMES):
        yield Generated(generator, f"{seed} {first}", range(min(BATCH_GAMES, games - first)))


def tasks_of(batches: Iterable[Batch], is_fast: bool) -> Iterator[Task]:
    """Whole batches for fast strategies. For slow ones, parts that start at a single game."""
    done = 0
    for batch in batches:
        start, end = 0, len(batch if isinstance(batch, list) else batch.places)
        while start < end:
            slow_size = min(1 + done // GAMES_PER_STEP, MOST_SLOW_GAMES)
            stop = end if is_fast else min(start + slow_size, end)
            if isinstance(batch, list):
                yield Task(batch[start:stop], done)
            else:
                yield Task(batch._replace(places=batch.places[start:stop]), done)
            done, start = done + stop - start, stop
