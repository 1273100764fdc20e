"""The unit of work in a benchmark: a few hundred games, the same wherever they are played."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import sub
from random import Random
from typing import NamedTuple

from phrasehang.benchmarking.results import LONGEST_BAND, Tally
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import Progress
from phrasehang.puzzles.generators import generator_named
from phrasehang.solvers.catalogue import Solver

BATCH_GAMES = 250


class Generated(NamedTuple):
    generator: str
    seed: str
    games: int


Batch = list[str] | Generated


class Loss(NamedTuple):
    phrase: str
    board: str
    misses: str
    strategy: str


class Played(NamedTuple):
    tallies: list[Tally]
    losses: list[Loss]


class Job(NamedTuple):
    solvers: Sequence[Solver]
    keeps_losses: bool = False

    def play(self, batch: Batch) -> Played:
        secrets = self._generate(batch) if isinstance(batch, Generated) else batch
        lengths = [min(secret.count(" ") + 1, LONGEST_BAND) for secret in secrets]
        played, first = Played([], []), None
        for solver in self.solvers:
            tally = Tally()
            ends = _play_counting(
                solver, secrets, tally, played.losses if self.keeps_losses else None
            )
            wins, scores = [end.won for end in ends], list(map(solver.rules.score, ends))
            tally.by_words.update(zip(lengths, wins, strict=True))
            tally.by_misses.update((end.misses, end.won) for end in ends)
            tally.scores.update(scores)
            if first:
                tally.win_gaps.update(map(sub, wins, first[0]))
                tally.score_gaps.update(map(sub, scores, first[1]))
            first = first or (wins, scores)
            played.tallies.append(tally)
        return played

    def _generate(self, batch: Generated) -> list[str]:
        generate = generator_named(batch.generator, self.solvers[0].language)
        random = Random(batch.seed)
        return [generate(random) for _ in range(batch.games)]


def _play_counting(
    solver: Solver, secrets: Sequence[str], tally: Tally, losses: list[Loss] | None
) -> list[Progress]:
    """Play checked secrets, counting each guess and its chance in `tally`."""
    if solver.is_compiled:
        ends, tenths = solver.engine().play_all(secrets)
        counters = (tally.guesses, tally.hits, tally.claimed_millionths)
        for counter, column in zip(counters, tenths.T.tolist(), strict=True):
            counter.update(dict(enumerate(column)))
        lost = (secret for secret, end in zip(secrets, ends, strict=True) if not end.won)
        games = [] if losses is None else list(map(solver.play, lost))
    else:
        games = list(map(solver.play, secrets))
        ends = [game.progress for game in games]
        for turn in (turn for game in games for turn in game.turns):
            if turn.move.chance is not None:
                tally.add_guess(turn.move.chance, turn.hit)
    if losses is not None:
        losses += [_loss(game, solver) for game in games if not game.won]
    return ends


def _loss(game: Game, solver: Solver) -> Loss:
    misses = " ".join(turn.move.text for turn in game.turns if not turn.hit)
    return Loss(game.secret, game.board.pattern, misses, solver.name)


def batches_of(secrets: Iterable[str]) -> Iterator[list[str]]:
    secrets = iter(secrets)
    return iter(lambda: list(islice(secrets, BATCH_GAMES)), [])


def generated_batches(generator: str, games: int, seed: int) -> Iterator[Generated]:
    for first in range(0, games, BATCH_GAMES):
        yield Generated(generator, f"{seed} {first}", min(BATCH_GAMES, games - first))
