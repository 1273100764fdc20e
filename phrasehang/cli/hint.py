from dataclasses import asdict, replace

import click

from phrasehang.cli.options import SOLVER, Options, shared, solver_from
from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import parse_board
from phrasehang.hangman.rules import rules_named
from phrasehang.ui.coaching import advice_lines
from phrasehang.ui.terminal.console import Console


@click.command()
@click.argument("pattern", nargs=-1, required=True)
@click.option("--missed", default="", metavar="LETTERS", help="Letters known not to be there.")
@shared(*SOLVER, "json")
def hint(pattern: tuple[str, ...], missed: str, options: Options) -> None:
    """Advice for a puzzle held elsewhere; _ is a blank.

    It assumes 6 tries, or --tries, less the misses given.
    """
    options = replace(options, tries=options.tries or rules_named(options.rules).person_tries)
    solver, console = solver_from(options), Console(options.as_json)
    board = parse_board(" ".join(pattern), missed, tries=solver.rules.tries)
    advice = advice_on(board, solver)
    if options.as_json:
        console.emit(asdict(advice))
    else:
        console.show(advice_lines(board, advice))
