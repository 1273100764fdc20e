import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from phrasehang.benchmarking import tatoeba
from phrasehang.benchmarking.losses import losses_file
from phrasehang.benchmarking.plot import check_plot, plot
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.cli.options import (
    COUNT,
    FILE,
    LANGUAGE,
    STRATEGY,
    Options,
    WholeNumber,
    at_most_one,
    shared,
    solver_from,
)
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.solvers.catalogue import Solver
from phrasehang.storage import check_not_an_input, check_writable
from phrasehang.ui.reports.bench import run_and_report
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
    help="Repeat it to compare strategies.",
)
@click.option(
    "--jobs",
    type=WholeNumber(1, MOST_JOBS),
    metavar="N",
    help="Worker processes; all cores unless given.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this dask.distributed cluster.")
@click.option("--details", is_flag=True, help="Add tables by length, by tries and of calibration.")
@click.option("--losses", type=FILE, metavar="FILE", help="Write the lost games as CSV.")
@click.option(
    "--plot", "plot_path", type=FILE, metavar="FILE", help="Draw the details: .png, .svg or .pdf."
)
@shared("generate", "rules", "tries", "prior", *LANGUAGE, "seed", "json")
def bench(
    corpus: str | None,
    games: int | None,
    strategies: Sequence[str],
    jobs: int | None,
    scheduler: str | None,
    details: bool,
    losses: Path | None,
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
    for output in (losses, plot_path):
        check_not_an_input(output, corpus, options.dictionary, options.model)
    if plot_path:
        check_plot(plot_path)
    if losses:
        check_writable(losses)
    console, solver = Console(options.as_json), solver_from(options)
    solvers = [replace(solver, strategy=name) for name in strategies or ["expert"]]
    finished, runs = True, []
    with ExitStack() as stack:
        keep_losses = stack.enter_context(losses_file(losses)) if losses else None
        for source, benchmark in _benchmarks(
            solvers, corpus, options.generate, games, options.reading
        ):
            benchmark.started = started
            if corpus in (None, "tatoeba"):
                console.say(("note", TITLES[source]))
            finished = run_and_report(
                console, benchmark, source, jobs, scheduler, keep_losses, details
            )
            runs += [
                (f"{s.name}, {Path(source).name}", t)
                for s, t in zip(solvers, benchmark.tallies, strict=True)
            ]
            started = time.perf_counter()
            if not finished:
                break
    if plot_path:
        plot(plot_path, runs, solver.rules.tries)
    if not finished:
        raise KeyboardInterrupt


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
