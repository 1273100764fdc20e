import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import click

from phrasehang import limits
from phrasehang.cli.options import READING, Options, WholeNumber, shared, solver_from
from phrasehang.contests.factual import scores_of, state_of, states_of, warn_of_outsiders
from phrasehang.contests.forfeits import warning_of_forfeits
from phrasehang.errors import InputError
from phrasehang.files.entries import EntryFile
from phrasehang.files.packs import read_puzzles
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import FACTUAL
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.watch import turn_line


@click.command()
@click.argument("dictionary_file", metavar="DICTIONARY")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--words", "words_file", metavar="FILE", help="Test words, one a line.")
@click.option(
    "-g",
    "--guesses",
    "wrong_allowed",
    type=WholeNumber(0, limits.TRIES - 1),
    default=FACTUAL.tries - 1,
    metavar="WRONG_ALLOWED",
    help="5 unless given, so the sixth loses.",
)
@click.option(
    "-v", "--verbose", count=True, help="-v shows each game's last state, and -vv every state."
)
@click.option(
    "-t", "--time", "timed", is_flag=True, help="Report start-up time, time a game and peak memory."
)
@shared("strategy", "lm", "prior", *READING, "seed", "json")
def challenge(
    dictionary_file: str,
    words: Sequence[str],
    words_file: str | None,
    wrong_allowed: int,
    verbose: int,
    timed: bool,
    options: Options,
) -> None:
    """The Factual challenge: score test words from a DICTIONARY."""
    started, console = time.perf_counter(), Console(options.as_json)
    if not words and words_file is None:
        raise InputError("give test words after the dictionary, or --words FILE")
    solver = solver_from(
        replace(options, dictionary=dictionary_file, rules=FACTUAL.name, tries=wrong_allowed + 1)
    )
    secrets = [solver.new_game(word).secret for word in words]
    if words_file is not None:
        secrets += [
            p.secret
            for p in read_puzzles(EntryFile(words_file, options.reading), solver.language.alphabet)
        ]
    warn_of_outsiders(secrets, solver)
    solver.build()

    ready, total = time.perf_counter(), 0
    scores = (
        _narrated(console, secrets, solver, verbose > 1) if verbose else scores_of(secrets, solver)
    )
    for word, score in zip(secrets, scores, strict=True):
        total += score
        if console.as_json:
            console.emit({"word": word.upper(), "score": score})
        else:
            console.say(f"{word.upper()} = {score}")
    peak = _peak_megabytes()
    startup, each = ready - started, (time.perf_counter() - ready) / len(secrets)
    if console.as_json:
        timing = {"startup_seconds": startup, "seconds_a_game": each, "peak_megabytes": peak}
        console.emit(
            {"games": len(secrets), "mean_score": total / len(secrets)} | (timing if timed else {})
        )
        return
    console.say(f"average score: {round(total / len(secrets), 4)}")
    if timed:
        memory = "not measured on this system" if peak is None else f"{peak:.0f} MB"
        console.say(
            f"start-up: {startup:.2f} s; time a game: {each * 1000:.3f} ms; peak memory: {memory}"
        )


def _peak_megabytes() -> float | None:
    try:
        import resource
    except ImportError:  # Windows
        return None
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def _narrated(
    console: Console, secrets: Sequence[str], solver: Solver, every_state: bool
) -> Iterator[int]:
    def narrate(secret: str) -> Game:
        for game in states_of(secret, solver):
            if every_state and game.turns:
                console.show([turn_line(game.turns[-1])])
            if every_state:
                console.say(state_of(game))
        if not every_state or game.forfeited:
            console.say(state_of(game))
        return game

    return (game.score for game in warning_of_forfeits(map(narrate, secrets)))
