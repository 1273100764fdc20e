import sys
from typing import Any

import click

from phrasehang.cli.options import SOLVER, shared, solver_from
from phrasehang.contests.protocol import replies
from phrasehang.errors import InputError
from phrasehang.ui.terminal.console import Console


@click.command()
@shared(*SOLVER, "json")
def bot(**given: Any) -> None:
    """Play any strategy over the bot protocol, on standard input and output."""
    if given["dictionary"] == "-":
        raise InputError("standard input carries the requests; give the dictionary as a file")
    solver, console = solver_from(given), Console(as_json=True)
    for reply in replies(sys.stdin.buffer, solver.build(), solver.rules.tries):
        console.emit(reply)
