from collections.abc import Sequence
from pathlib import Path

import click

from phrasehang.benchmarking.corpora import everyday_path, tatoeba_path
from phrasehang.benchmarking.gamefiles import GameFiles
from phrasehang.benchmarking.plot import check_can_plot
from phrasehang.cli.bench_sources import Source
from phrasehang.cli.options import (
    COUNT,
    FILE,
    LANGUAGE,
    STRATEGY,
    Between,
    Options,
    WholeNumber,
    at_most_one,
    files_of,
    shared,
)
from phrasehang.language.languages import TABLE
from phrasehang.solvers.botfile import BotFile
from phrasehang.storage import check_outputs
from phrasehang.ui.reports.bench import Series, offer_tatoeba
from phrasehang.ui.terminal.console import Console

MOST_JOBS = 1024


@click.command()
@click.option(
    "--corpus",
    metavar="FILE|everyday|tatoeba",
    help="Real sentences, one a line. everyday is bundled; Tatoeba's are downloaded once.",
)
@click.option(
    "--hold-out",
    type=Between(0, 1, min_open=True, max_open=True),
    metavar="SHARE",
    help="Guess this share of --dictionary, knowing only the rest; at 6 tries unless given.",
)
@click.option(
    "--clues", is_flag=True, help="With --pack: tell the clues, as well as the categories."
)
@click.option(
    "--games", type=COUNT, metavar="N", help="A million, or all that there are, unless given."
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
@shared("pack", "generate", "lm", "rules", "tries", "prior", *LANGUAGE, "seed", "json")
def bench(
    corpus: str | None,
    hold_out: float | None,
    clues: bool,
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

    With no --corpus, --pack, --generate or --hold-out, it plays real sentences, then a million
    phrases from each generator, and ends with a table of them all.
    """
    source = Source(corpus, options.generate, options.pack, clues, hold_out)
    source.check(options, strategies)
    at_most_one(jobs=jobs, scheduler=scheduler)
    outputs = [losses, results, plot_path]
    if plot_path:
        check_can_plot(plot_path)
    named_files = [everyday_path(), *map(tatoeba_path, TABLE)]
    check_outputs(outputs, [corpus, *named_files, *options.input_files, *files_of(*strategies)])
    console = Console(options.as_json)
    if not (source.is_chosen or options.model or options.dictionary):
        offer_tatoeba(console, options.reading.letters.language)

    series = Series(console, details, learn, has_files=any(outputs))
    with GameFiles(losses, results) as files:
        for name, title, benchmark in source.benchmarks(options, strategies, games):
            series.play(name, title, benchmark, benchmark.run(jobs, scheduler, files))
            if series.stop:
                break
    series.finish(plot_path)
