"""The public functions."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from phrasehang.benchmarking.batches import batches_of
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.coach.advice import Advice, advice_on
from phrasehang.errors import InputError
from phrasehang.files.wordlist import read_dictionary
from phrasehang.hangman.board import Board as Board
from phrasehang.hangman.board import Strategy, parse_board
from phrasehang.hangman.game import Outcome
from phrasehang.hangman.rules import PERSON_TRIES, rules_named
from phrasehang.language.model import Model, read_model
from phrasehang.solvers.catalogue import Solver


@dataclass(frozen=True)
class Summary:
    games: int
    wins: int
    win_rate: float
    mean_misses: float
    mean_score: float
    seconds: float


def load_model(path: str | os.PathLike[str]) -> Model:
    """A model that `phrasehang train` wrote, to pass as `model`."""
    return read_model(Path(path))


def load_dictionary(path: str | os.PathLike[str]) -> Model:
    """A word list, to pass as `model`."""
    return read_dictionary(path)


def solve(
    phrase: str,
    *,
    strategy: str | Strategy = "expert",
    rules: str = "phrase",
    tries: int | None = None,
    model: Model | None = None,
    prior: str | None = None,
) -> Outcome:
    """Let a strategy play one phrase."""
    return Solver(strategy, rules_named(rules, tries), model, prior).play(phrase).outcome


def advise(
    pattern: str,
    missed: str = "",
    *,
    tries: int = PERSON_TRIES,
    model: Model | None = None,
    prior: str | None = None,
) -> Advice:
    """The solver's view of a board on which `_` is a blank. Each miss has used one of `tries`."""
    solver = Solver("expert", rules_named("phrase", tries), model, prior)
    return advice_on(parse_board(pattern, missed, tries=tries), solver)


def benchmark(
    phrases: Iterable[str],
    *,
    strategy: str | Strategy = "expert",
    rules: str = "phrase",
    tries: int | None = None,
    model: Model | None = None,
    prior: str | None = None,
    jobs: int = 1,
) -> Summary:
    """Let a strategy play every phrase."""
    if isinstance(phrases, str):
        raise InputError("phrases must be a list of phrases, not one string")
    if jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}")
    solver = Solver(strategy, rules_named(rules, tries), model, prior)
    run = Benchmark(
        [solver], batches_of(solver.new_game(phrase).secret for phrase in phrases), None
    )
    for _ in run.run(jobs):
        pass
    tally = run.tallies[0]
    return Summary(
        tally.games, tally.wins, tally.win_rate, tally.mean_misses, tally.mean_score, run.seconds
    )
