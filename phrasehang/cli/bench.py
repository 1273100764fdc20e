import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import click

from phrasehang.benchmarking import tatoeba
from phrasehang.benchmarking.gamefiles import GameFiles
from phrasehang.benchmarking.plot import check_can_plot, plot
from phrasehang.benchmarking.results import Tally
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.cli.options import (
    COUNT,
    FILE,
    LANGUAGE,
    STRATEGY,
    Options,
    WholeNumber,
    at_most_one,
    files_of,
    shared,
    solver_from,
)
from phrasehang.errors import InputError, PhrasehangError, WriteError
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import STRONGEST, Solver
from phrasehang.storage import check_outputs
from phrasehang.ui.reports.bench import report, run_with_progress
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import progress_bar

MILLION = 1_000_000
MOST_JOBS = 1024
TITLES = {
    "tatoeba": "Real sentences from Tatoeba (tatoeba.org, CC BY 2.0 FR)",
    "natural": (
        "Generated sentences. They are drawn from the solver's own model, which flatters it; "
        "for real sentences use --corpus tatoeba or --corpus FILE"
    ),
    "random": "Random phrases of 1 to 10 words",
}


@click.command()
@click.option(
    "--corpus",
    metavar="FILE|tatoeba",
    help="Real sentences, one a line. Tatoeba's are downloaded once.",
)
@click.option(
    "--games", type=COUNT, metavar="N", help="A million, or the whole of a corpus, unless given."
)
@click.option(
    "--strategy",
    "strategies",
    type=STRATEGY,
    multiple=True,
    help="A solver, or a bot of your own. Repeat it to compare them.",
)
@click.option(
    "--jobs",
    type=WholeNumber(1, MOST_JOBS),
    metavar="N",
    help="Worker processes; all cores unless given.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this dask.distributed cluster.")
@click.option("--learn", is_flag=True, help="Learn each phrase once its game is over.")
@click.option("--details", is_flag=True, help="Add tables by length, by tries and of calibration.")
@click.option("--losses", type=FILE, metavar="FILE", help="Write the lost games as CSV.")
@click.option("--results", type=FILE, metavar="FILE", help="Write every game as a JSON line.")
@click.option(
    "--plot", "plot_path", type=FILE, metavar="FILE", help="Draw the details: .png, .svg or .pdf."
)
@shared("generate", "rules", "tries", "prior", *LANGUAGE, "seed", "json")
def bench(
    corpus: str | None,
    games: int | None,
    strategies: Sequence[str | BotFile],
    jobs: int | None,
    scheduler: str | None,
    learn: bool,
    details: bool,
    losses: Path | None,
    results: Path | None,
    plot_path: Path | None,
    options: Options,
) -> None:
    """Measure the solver.

    With no --corpus or --generate, it plays a million everyday sentences and then a million
    random phrases, offline.
    """
    started = time.perf_counter()
    at_most_one(corpus=corpus, generate=options.generate)
    at_most_one(jobs=jobs, scheduler=scheduler)
    outputs = [losses, results, plot_path]
    if plot_path:
        check_can_plot(plot_path)
    inputs = [corpus, tatoeba.tatoeba_path(), *options.input_files, *files_of(*strategies)]
    check_outputs(outputs, inputs)
    console, solver = Console(options.as_json), solver_from(options)
    if solver.has_language_words:
        if corpus == "tatoeba":
            raise InputError("the Tatoeba sentences are English; give --corpus a file")
        solver = replace(solver, model=solver.language)  # so that no worker needs wordfreq
    solvers = [replace(solver, strategy=each) for each in _told_apart(strategies or [STRONGEST])]
    # When the reader goes, as `head` does, the files that were asked for are still made.
    printing = suppress(BrokenPipeError) if any(outputs) else nullcontext()

    runs: list[tuple[str, Tally]] = []
    stop: BaseException | None = None
    with GameFiles(losses, results) as files:
        for source, benchmark in _benchmarks(
            solvers, corpus, options.generate, games, options.reading
        ):
            benchmark.started, benchmark.learns = started, learn
            try:
                if corpus in (None, "tatoeba"):
                    with printing:
                        console.say(("note", TITLES[source]))
                run_with_progress(benchmark, benchmark.run(jobs, scheduler, files))
            except (KeyboardInterrupt, PhrasehangError, MemoryError) as error:
                stop = error
            try:
                with printing:
                    report(console, benchmark, source, details, stop)
            except (KeyboardInterrupt, OSError) as error:  # such as a terminal that was closed
                stop = stop or error
            if isinstance(stop, WriteError):
                raise stop  # from inside the block, so that no half-written file is kept
            if benchmark.done:
                names = [f"{each.name}, {Path(source).name}" for each in solvers]
                runs += zip(names, benchmark.tallies, strict=True)
            if stop:
                break
            started = time.perf_counter()
    if plot_path and runs:
        plot(plot_path, runs, solver.rules.tries)
    if stop:
        raise stop


def _told_apart(strategies: Sequence[str | BotFile]) -> list[str | BotFile]:
    """Two files of one name, such as old/bot.py and new/bot.py, go by their folders too."""
    names = Counter(bot.name for bot in set(strategies) if isinstance(bot, BotFile))
    return [
        replace(bot, name=f"{bot.path.parent.name}/{bot.name}")
        if isinstance(bot, BotFile) and names[bot.name] > 1
        else bot
        for bot in strategies
    ]


def _benchmarks(
    solvers: Sequence[Solver],
    corpus: str | None,
    generator: str | None,
    games: int | None,
    reading: Reading = AS_FOUND,
) -> Iterator[tuple[str, Benchmark]]:
    if corpus == "tatoeba":
        if not tatoeba.tatoeba_path().exists():
            with progress_bar("Downloading Tatoeba") as advance:
                tatoeba.download(advance)
        yield corpus, Benchmark.of_corpus(solvers, tatoeba.tatoeba_path(), games)
    elif corpus is not None:
        yield corpus, Benchmark.of_corpus(solvers, corpus, games, reading)
    elif generator:
        yield generator, Benchmark.of_generator(solvers, generator, games or MILLION)
    else:
        if solvers[0].model is None and os.path.exists(tatoeba.tatoeba_path()):  # noqa: PTH110
            yield from _benchmarks(solvers, "tatoeba", None, games or MILLION)
        elif solvers[0].language.default_prior == "natural":
            yield from _benchmarks(solvers, None, "natural", games)
        yield from _benchmarks(solvers, None, "random", games)
