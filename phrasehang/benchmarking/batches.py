"""The unit of work in a benchmark: a few hundred games, the same wherever they are played."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from operator import sub
from typing import NamedTuple

from phrasehang.benchmarking.results import LONGEST_BAND, Tally
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import Progress, Rules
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


class Captioned(NamedTuple):
    """Phrases, each with the category and the clue that the strategies are told."""

    secrets: list[str]
    captions: list[tuple[str, str]]


Batch = list[str] | Captioned | Generated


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
    moves: list[str]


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
        played = Played([Tally() for _ in self.solvers], [], [])
        all_ends, all_results = [], []
        for solver, tally in zip(self.solvers, played.tallies, strict=True):
            told = _told(solver, task.batch, len(secrets))
            ends, games = _play_counting(told, secrets, task.first_game, tally)
            wanted = [games.get(n) or told[n].play(secrets[n]) for n in self._places_kept(ends)]
            all_ends.append(ends)
            if self.keeps_losses:
                played.losses.extend(_loss(game, solver) for game in wanted if not game.won)
            if self.keeps_results:
                all_results.append([_result(game, solver) for game in wanted])
        played.results.extend(chain.from_iterable(zip(*all_results, strict=True)))
        _count_ends(played.tallies, all_ends, secrets, self.solvers[0].rules)
        return played

    def _places_kept(self, ends: list[Progress]) -> list[int]:
        """Those of the games that go into a file."""
        if self.keeps_results:
            return list(range(len(ends)))
        return [n for n, end in enumerate(ends) if not end.won] if self.keeps_losses else []


def _told(solver: Solver, batch: Batch, games: int) -> list[Solver]:
    """The solver for each game of a batch."""
    if not isinstance(batch, Captioned):
        return [solver] * games
    by_caption = {caption: solver.told(*caption) for caption in set(batch.captions)}
    return [by_caption[caption] for caption in batch.captions]


def _count_ends(
    tallies: list[Tally], all_ends: list[list[Progress]], secrets: list[str], rules: Rules
) -> None:
    """Count each strategy's games, and compare them with those of each strategy before it."""
    lengths = [min(secret.count(" ") + 1, LONGEST_BAND) for secret in secrets]
    wins = [[end.won for end in ends] for ends in all_ends]
    scores = [list(map(rules.score, ends)) for ends in all_ends]
    for number, (tally, ends) in enumerate(zip(tallies, all_ends, strict=True)):
        tally.by_words.update(zip(lengths, wins[number], strict=True))
        tally.by_misses.update((end.misses, end.won) for end in ends)
        tally.scores.update(scores[number])
        for earlier in range(number):
            tally.win_gaps[earlier] = Counter(map(sub, wins[number], wins[earlier]))
            tally.score_gaps[earlier] = Counter(map(sub, scores[number], scores[earlier]))


def _play_counting(
    solvers: Sequence[Solver], secrets: Sequence[str], first_game: int, tally: Tally
) -> tuple[list[Progress], dict[int, Game]]:
    """Play each checked secret by its solver, and count the guesses and forfeits in `tally`.

    Also returns the games by their places, unless compiled code played them, which keeps none.
    """
    if not solvers[0].is_compiled:
        games = list(map(_play, solvers, secrets, count(first_game)))
        for game in games:
            tally.add_moves(game)
        return [game.progress for game in games], dict(enumerate(games))
    places_by_solver = defaultdict[int, list[int]](list)  # by identity: a solver is slow to hash
    for place, solver in enumerate(solvers):
        places_by_solver[id(solver)].append(place)
    ends: dict[int, Progress] = {}
    for places in places_by_solver.values():
        played, bins = solvers[places[0]].engine().play_all([secrets[n] for n in places])
        ends.update(zip(places, played, strict=True))
        counters = (tally.guesses, tally.hits, tally.claimed_millionths)
        for counter, column in zip(counters, bins.T.tolist(), strict=True):
            counter.update(dict(enumerate(column)))
    return [ends[place] for place in range(len(secrets))], {}


def _play(solver: Solver, secret: str, number: int) -> Game:
    if isinstance(solver.strategy, BotFile):
        solver.build()
        random.seed(f"{solver.seed} {number}")  # the same play on any worker, in any task
    return solver.play(secret)


def _loss(game: Game, solver: Solver) -> Loss:
    misses = " ".join(turn.move.text for turn in game.turns if not turn.hit)
    return Loss(game.secret, game.board.pattern, misses, solver.name)


def _result(game: Game, solver: Solver) -> Result:
    moves = [turn.move.text for turn in game.turns]
    return Result(game.secret, solver.name, game.won, game.misses, game.score, moves)


def secrets_of(batch: Batch, model: Model) -> list[str]:
    if isinstance(batch, list):
        return batch
    if isinstance(batch, Captioned):
        return batch.secrets
    generate, source = generator_named(batch.generator, model), random.Random(batch.seed)
    return [generate(source) for _ in range(batch.places.stop)][batch.places.start :]


def batches_of(secrets: Iterable[str]) -> Iterator[list[str]]:
    secrets = iter(secrets)
    return iter(lambda: list(islice(secrets, BATCH_GAMES)), [])


def captioned_batches(puzzles: Sequence[Puzzle], with_clues: bool) -> Iterator[Captioned]:
    for first in range(0, len(puzzles), BATCH_GAMES):
        part = puzzles[first : first + BATCH_GAMES]
        captions = [(puzzle.category, puzzle.hint if with_clues else "") for puzzle in part]
        yield Captioned([puzzle.secret for puzzle in part], captions)


def generated_batches(generator: str, games: int, seed: int) -> Iterator[Generated]:
    for first in range(0, games, BATCH_GAMES):
        yield Generated(generator, f"{seed} {first}", range(min(BATCH_GAMES, games - first)))


def tasks_of(batches: Iterable[Batch], is_fast: bool) -> Iterator[Task]:
    """Whole batches for fast strategies. For slow ones, parts that start at a single game."""
    done = 0
    for batch in batches:
        start, end = 0, _size_of(batch)
        while start < end:
            slow_size = min(1 + done // GAMES_PER_STEP, MOST_SLOW_GAMES)
            stop = end if is_fast else min(start + slow_size, end)
            yield Task(_part_of(batch, slice(start, stop)), done)
            done, start = done + stop - start, stop


def _size_of(batch: Batch) -> int:
    if isinstance(batch, list):
        return len(batch)
    return len(batch.secrets if isinstance(batch, Captioned) else batch.places)


def _part_of(batch: Batch, part: slice) -> Batch:
    if isinstance(batch, list):
        return batch[part]
    if isinstance(batch, Captioned):
        return Captioned(batch.secrets[part], batch.captions[part])
    return batch._replace(places=batch.places[part])
