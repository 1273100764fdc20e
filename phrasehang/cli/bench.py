import time
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import click

from phrasehang.benchmarking.corpora import (
    EVERYDAY,
    TATOEBA,
    everyday_path,
    fetch_tatoeba,
    has_tatoeba,
    tatoeba_path,
)
from phrasehang.benchmarking.gamefiles import GameFiles
from phrasehang.benchmarking.plot import check_can_plot, plot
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
from phrasehang.files.reading import WHOLE_LINES, Reading
from phrasehang.language.languages import ENGLISH, TABLE
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import STRONGEST, Solver
from phrasehang.storage import check_outputs
from phrasehang.ui.reports.bench import offer_tatoeba, report, run_with_progress, summarise
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import progress_bar

MILLION = 1_000_000
MOST_JOBS = 1024
TITLES = {
    EVERYDAY: "Real sentences of chat, spell-checked (the BYU PCC lab's Chit-Chat Dataset, MIT)",
    TATOEBA: "Real sentences from Tatoeba (tatoeba.org, CC BY 2.0 FR)",
    "natural": "Generated sentences. They are drawn from the solver's own model, which flatters it",
    "random": "Random phrases of 1 to 10 words",
}


@click.command()
@click.option(
    "--corpus",
    metavar="FILE|everyday|tatoeba",
    help="Real sentences, one a line. everyday is bundled; Tatoeba's are downloaded once.",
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
@shared("generate", "lm", "rules", "tries", "prior", *LANGUAGE, "seed", "json")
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

    With no --corpus or --generate, it plays real sentences, then a million phrases from each
    generator, and ends with a table of them all.
    """
    at_most_one(corpus=corpus, generate=options.generate)
    at_most_one(jobs=jobs, scheduler=scheduler)
    outputs = [losses, results, plot_path]
    if plot_path:
        check_can_plot(plot_path)
    named_files = [everyday_path(), *map(tatoeba_path, TABLE)]
    check_outputs(outputs, [corpus, *named_files, *options.input_files, *files_of(*strategies)])
    console, chosen = Console(options.as_json), options.generate or corpus
    if chosen is None and not (options.model or options.dictionary):
        offer_tatoeba(console, options.reading.letters.language)
    started, solver = time.perf_counter(), solver_from(options)
    if corpus == EVERYDAY and solver.letters.language != ENGLISH:
        raise InputError("the everyday sentences are English; give --corpus tatoeba, or a file")
    if chosen is None:
        sources, games = _default_sources(solver), games or MILLION
    else:
        sources = [chosen]
    if solver.has_language_words:
        solver = replace(solver, model=solver.language)  # so that no worker needs wordfreq
    solvers = [replace(solver, strategy=each) for each in _told_apart(strategies or [STRONGEST])]
    # When the reader goes, as `head` does, the files that were asked for are still made.
    printing = suppress(BrokenPipeError) if any(outputs) else nullcontext()

    played: dict[str, Benchmark] = {}
    stop: BaseException | None = None
    with GameFiles(losses, results) as files:
        for source in sources:
            is_file = source == corpus and corpus not in (EVERYDAY, TATOEBA)
            if is_file:
                benchmark = Benchmark.of_corpus(solvers, source, games, options.reading)
            else:
                benchmark = _named_benchmark(source, solvers, games)
            benchmark.started, benchmark.learns = started, learn
            try:
                if not is_file:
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
                played[source] = benchmark
            if stop:
                break
            started = time.perf_counter()
    if plot_path and played:
        runs = [
            (f"{each.name}, {Path(source).name}", tally)
            for source, benchmark in played.items()
            for each, tally in zip(solvers, benchmark.tallies, strict=True)
        ]
        plot(plot_path, runs, solver.rules.tries)
    if len(played) > 1 and not console.as_json:
        with suppress(OSError) if stop else printing:
            summarise(console, played)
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


def _default_sources(solver: Solver) -> list[str]:
    """Real sentences if there are any for these words, and then each generator."""
    language = solver.letters.language
    generators = ["natural", "random"] if solver.language.default_prior == "natural" else ["random"]
    if solver.model:  # the user's own words
        return generators
    if has_tatoeba(language):
        return [TATOEBA, *generators]
    return [EVERYDAY, *generators] if language == ENGLISH else generators


def _named_benchmark(name: str, solvers: Sequence[Solver], games: int | None) -> Benchmark:
    language = solvers[0].letters.language
    if name == TATOEBA:
        return Benchmark.of_corpus(solvers, fetch_tatoeba(language, progress_bar), games)
    if name == EVERYDAY:
        return Benchmark.of_corpus(solvers, everyday_path(), games, Reading(separator=WHOLE_LINES))
    return Benchmark.of_generator(solvers, name, games or MILLION)
