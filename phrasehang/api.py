"""The public functions."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path

from phrasehang.benchmarking.batches import batches_of, generated_batches, secrets_of
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.coach.advice import Advice, advice_on
from phrasehang.errors import InputError
from phrasehang.files.packs import read_pack
from phrasehang.files.reading import Reading
from phrasehang.files.wordlist import read_dictionary
from phrasehang.hangman.board import Board as Board
from phrasehang.hangman.board import Strategy, parse_board
from phrasehang.hangman.game import Outcome
from phrasehang.hangman.rules import PERSON_TRIES, rules_named
from phrasehang.language.letters import tidy
from phrasehang.language.model import Model, read_model
from phrasehang.language.tables import FIRST_WORD
from phrasehang.puzzles.generators import generator_named
from phrasehang.puzzles.packs import pack_named
from phrasehang.solvers.botfile import only_known_words
from phrasehang.solvers.catalogue import DEFAULT_LM, STRONGEST, Solver

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Summary:
    games: int
    wins: int
    win_rate: float
    mean_misses: float
    mean_score: float
    seconds: float
    forfeits: int
    first_bad_move: str | None


def load_model(path: FilePath) -> Model:
    """A model that `phrasehang train` wrote, to pass as `model`."""
    return read_model(_path(path, "path"))


def load_dictionary(
    path: FilePath, *, language: str | None = None, accents: str | None = None
) -> Model:
    """A word list, to pass as `model`."""
    _path(path, "path")
    return read_dictionary(path, Reading(letters=_in_language(None, language, accents).letters))


def solve(
    phrase: str,
    *,
    strategy: FilePath | Strategy = STRONGEST,
    rules: str = "phrase",
    tries: int | None = None,
    model: Model | FilePath | None = None,
    prior: str | None = None,
    language: str | None = None,
    accents: str | None = None,
    category: str = "",
    clue: str = "",
    lm: FilePath = DEFAULT_LM,
) -> Outcome:
    """Let a strategy play one phrase."""
    solver = _solver(strategy, rules, tries, _in_language(model, language, accents), prior)
    return _told(solver, lm, category, clue).play(_text(phrase, "phrase")).outcome


def advise(
    pattern: str,
    missed: Iterable[str] = "",
    *,
    tries: int = PERSON_TRIES,
    model: Model | FilePath | None = None,
    prior: str | None = None,
    language: str | None = None,
    accents: str | None = None,
    strategy: FilePath | Strategy = STRONGEST,
    category: str = "",
    clue: str = "",
    lm: FilePath = DEFAULT_LM,
) -> Advice:
    """The solver's view of a board on which `_` is a blank. Each miss has used one of `tries`."""
    tries = _whole_number(tries, "tries", least=1)
    letters = "".join(_text(letter, "missed letter") for letter in _several(missed, "missed"))
    solver = _solver(strategy, "phrase", tries, _in_language(model, language, accents), prior)
    board = parse_board(_text(pattern, "pattern"), letters, tries=tries, letters=solver.letters)
    return advice_on(board, _told(solver, lm, category, clue))


def benchmark(
    phrases: Iterable[str],
    *,
    strategy: FilePath | Strategy = STRONGEST,
    rules: str = "phrase",
    tries: int | None = None,
    model: Model | FilePath | None = None,
    prior: str | None = None,
    language: str | None = None,
    accents: str | None = None,
    jobs: int = 1,
    lm: FilePath = DEFAULT_LM,
) -> Summary:
    """Let a strategy play every phrase."""
    if isinstance(phrases, str):
        raise InputError("phrases must be a list of phrases, not one string")
    solver = _solver(strategy, rules, tries, _in_language(model, language, accents), prior)
    solver = _told(solver, lm)
    texts = (_text(phrase, "phrase") for phrase in _several(phrases, "phrases"))
    run = Benchmark([solver], batches_of(solver.new_game(text).secret for text in texts), None)
    for _ in run.run(_whole_number(jobs, "jobs", least=1)):
        pass
    tally = run.tallies[0]
    return Summary(
        tally.games,
        tally.wins,
        tally.win_rate,
        tally.mean_misses,
        tally.mean_score,
        run.seconds,
        tally.forfeits,
        tally.first_bad_move,
    )


def generate(
    name: str,
    count: int,
    seed: int = 0,
    *,
    model: Model | FilePath | None = None,
    language: str | None = None,
) -> list[str]:
    """The phrases that `phrasehang bench --generate NAME --games COUNT --seed SEED` plays."""
    known = _in_language(model, language).language
    generator_named(_text(name, "generator's name"), known)  # refused even for no phrases
    batches = generated_batches(name, _whole_number(count, "count", 0), _whole_number(seed, "seed"))
    return [phrase for batch in batches for phrase in secrets_of(batch, known)]


def pack(name_or_path: FilePath) -> list[str]:
    """The phrases of a bundled pack, or of a file. A warning says how a file was read."""
    notes: list[str] = []
    path, reading = _path(name_or_path, "pack"), Reading(tell=notes.append)
    is_name = isinstance(name_or_path, str)
    puzzles = pack_named(str(name_or_path), reading) if is_name else read_pack(path, reading)
    if notes:
        warnings.warn("\n".join(notes), stacklevel=2)
    return [puzzle.secret for puzzle in puzzles]


def words(
    model: Model | FilePath | None = None, *, language: str | None = None
) -> dict[str, float]:
    """Each word in lower case, with its share of running text; the commonest first."""
    known = _in_language(model, language).language
    shares = zip(known.words[FIRST_WORD:], known.frequency[FIRST_WORD:].tolist(), strict=True)
    return dict(sorted(shares, key=lambda pair: -pair[1]))


def _solver(
    strategy: FilePath | Strategy,
    rules: str,
    tries: int | None,
    knowing: Solver,
    prior: str | None,
) -> Solver:
    if isinstance(strategy, os.PathLike):
        strategy = os.fspath(strategy)
    if tries is not None:
        tries = _whole_number(tries, "tries")
    named = rules_named(_text(rules, "rules' name"), tries)
    return Solver(strategy, named, knowing.model, prior, letters=knowing.letters)


def _told(solver: Solver, lm: FilePath, category: str = "", clue: str = "") -> Solver:
    _path(lm, "language model")
    category, clue = tidy(_text(category, "category")), tidy(_text(clue, "clue"))
    solver = replace(solver, lm=os.fspath(lm) or DEFAULT_LM, category=category, clue=clue)
    if note := solver.unused_note:
        warnings.warn(note, stacklevel=3)
    return solver


def _in_language(
    model: Model | FilePath | None, language: str | None, accents: str | None = None
) -> Solver:
    code = None if language is None else _text(language, "language")
    return Solver(model=_model(model)).in_language(code, accents)


def _model(model: Model | FilePath | None) -> Model | None:
    if model is None:
        return only_known_words.get()
    return model if isinstance(model, Model) else read_model(_path(model, "model"))


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"the {what} must be a string, not {type(value).__name__}")
    return value


def _several(value: object, what: str) -> Iterable[object]:
    try:
        return iter(value)  # type: ignore[call-overload, no-any-return]
    except TypeError:
        raise InputError(f"{what} must be a list of strings, not {type(value).__name__}") from None


def _path(value: object, what: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise InputError(f"the {what} must be a file's name, not {type(value).__name__}")
    return Path(value)


def _whole_number(value: object, what: str, least: int | None = None) -> int:
    if not isinstance(value, Integral):
        raise InputError(f"{what} must be a whole number, not {value!r}")
    if least is not None and int(value) < least:
        raise InputError(f"{what} must be {least} or more, not {value}")
    return int(value)
