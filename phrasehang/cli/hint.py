from dataclasses import asdict
from typing import Any

import click

from phrasehang.cli.options import SOLVER, shared, solver_from
from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import parse_board
from phrasehang.hangman.rules import rules_named
from phrasehang.ui.coaching import advice_lines
from phrasehang.ui.terminal.console import Console


@click.command()
@click.argument("pattern", nargs=-1, required=True)
@click.option("--missed", default="", metavar="LETTERS", help="Letters known not to be there.")
@shared(*SOLVER, "json")
def hint(pattern: tuple[str, ...], missed: str, as_json: bool, **given: Any) -> None:
    """Advice for a puzzle held elsewhere; _ is a blank.

    It assumes 6 tries, or --tries, less the misses given.
    """
    given["tries"] = given["tries"] or rules_named(given["rules"]).person_tries
    solver, console = solver_from(given), Console(as_json)
    board = parse_board(" ".join(pattern), missed, tries=solver.rules.tries)
    advice = advice_on(board, solver)
    if as_json:
        console.emit(asdict(advice))
    else:
        console.show(advice_lines(board, advice))
