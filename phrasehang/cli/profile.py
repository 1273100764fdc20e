from contextlib import nullcontext
from pathlib import Path

import click

from phrasehang.cli.options import COUNT, FILE, SOLVER, Between, Options, files_of, shared
from phrasehang.cli.session import session_from
from phrasehang.cli.solve import game_for
from phrasehang.graphs import check_graph_output
from phrasehang.hangman.board import Board
from phrasehang.hangman.game import play_out
from phrasehang.ui.prompt.repl import repl
from phrasehang.ui.reports.profile import show_profile
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.console import Console


@click.command()
@click.argument("phrase", nargs=-1)
@click.option("--games", type=COUNT, default=1, metavar="N", help="Trace this many games.")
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
    games: int,
    output: Path | None,
    min_share: float | None,
    with_loading: bool,
    options: Options,
) -> None:
    """Trace a game, and show its call graph."""
    from phrasehang.profiling.tracing import Trace

    if output:
        check_graph_output(output, options.input_files)
    with session_from(options) as session:
        trace = Trace(with_loading=with_loading)
        for _ in range(games):
            with trace if with_loading else nullcontext():
                game, solver = game_for(session, phrase)
                strategy = solver.build()
                if isinstance(solver.strategy, str):
                    strategy(Board("_"))  # loads what a built-in leaves until its first move
            with trace:
                play_out(game, strategy)
        show_profile(session.console, trace.graph(), output, min_share)


def profile_prompt(session: Session, output: Path) -> None:
    from phrasehang.profiling.tracing import Trace

    given = click.get_current_context().params
    check_graph_output(
        output, [given["model"], given["dictionary"], *files_of(session.solver.strategy)]
    )
    session.solver.engine()
    trace = Trace(waiting=[Console.wait_for])
    try:
        with trace:
            repl(session)
    finally:
        show_profile(session.console, trace.graph(), output)
