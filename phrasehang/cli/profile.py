from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from phrasehang.benchmarking.corpora import EVERYDAY, everyday_path
from phrasehang.cli.options import COUNT, FILE, SOLVER, Between, Options, files_of, shared
from phrasehang.cli.session import session_from
from phrasehang.cli.solve import game_for
from phrasehang.errors import InputError
from phrasehang.files.entries import EntryFile
from phrasehang.files.packs import read_puzzles
from phrasehang.files.reading import WHOLE_LINES, Reading
from phrasehang.graphs import check_graph_output
from phrasehang.hangman.board import Board
from phrasehang.hangman.game import play_out
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.prompt.repl import repl
from phrasehang.ui.reports.profile import show_profile
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.console import Console

CORPUS_GAMES = 100


@click.command()
@click.argument("phrase", nargs=-1)
@click.option("--corpus", metavar="FILE|everyday", help="Play real sentences, as bench does.")
@click.option(
    "--games", type=COUNT, metavar="N", help=f"One, or {CORPUS_GAMES} of a corpus, unless given."
)
@click.option(
    "--output",
    "-o",
    type=FILE,
    metavar="FILE",
    help="Write the graph: .png, .svg, .dot or .graphml.",
)
@click.option(
    "--min-share",
    type=Between(0, 1),
    metavar="SHARE",
    help="Leave out functions with less of the time; 0.01 for a picture unless given.",
)
@click.option("--with-loading", is_flag=True, help="Trace loading and compiling too.")
@shared(*SOLVER, "generate", "json")
def profile(
    phrase: tuple[str, ...],
    corpus: str | None,
    games: int | None,
    output: Path | None,
    min_share: float | None,
    with_loading: bool,
    options: Options,
) -> None:
    """Trace a game, and show its call graph."""
    if corpus and (phrase or options.generate):
        raise InputError("give only one of a phrase, --corpus and --generate")
    if output:
        check_graph_output(output, [corpus, *options.input_files])
    from phrasehang.profiling.tracing import Trace

    with session_from(options) as session:
        trace, solver = Trace(with_loading=with_loading), session.solver
        loading = trace if with_loading else nullcontext()
        with loading:
            secrets = _secrets(corpus, games, solver, options.reading) if corpus else []
            solver.build()
        if solver.has_beliefs:
            trace.time_stages()
        if corpus:
            with loading:
                _warm_up(solver)
            with trace:
                solver.play_all(secrets)
        for _ in range(0 if corpus else games or 1):
            with loading:
                game, solver = game_for(session, phrase)
                _warm_up(solver)
                strategy = solver.build()
            with trace:
                play_out(game, strategy)
        show_profile(session.console, trace.graph(), output, min_share)


def _secrets(corpus: str, games: int | None, solver: Solver, reading: Reading) -> list[str]:
    source = everyday_path() if corpus == EVERYDAY else corpus
    reading = Reading(separator=WHOLE_LINES) if corpus == EVERYDAY else reading
    file = EntryFile(source, replace(reading, letters=solver.letters), "corpus")
    puzzles = list(islice(read_puzzles(file, solver.language.alphabet), games or CORPUS_GAMES))
    file.finish(any_used=True)
    return [puzzle.secret for puzzle in puzzles]


def _warm_up(solver: Solver) -> None:
    """Load what a built-in strategy leaves until its first move."""
    if isinstance(solver.strategy, str):
        solver.build()(Board("_"))


def profile_prompt(session: Session, output: Path) -> None:
    from phrasehang.profiling.tracing import Trace

    given = click.get_current_context().params
    check_graph_output(
        output, [given["model"], given["dictionary"], *files_of(session.solver.strategy)]
    )
    session.solver.engine()
    trace = Trace(waiting=[Console.wait_for])
    if session.solver.has_beliefs:
        trace.time_stages()
    try:
        with trace:
            repl(session)
    finally:
        show_profile(session.console, trace.graph(), output)
