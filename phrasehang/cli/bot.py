import sys

import click

from phrasehang.cli.options import SOLVER, Options, shared, solver_from
from phrasehang.contests.protocol import replies
from phrasehang.errors import InputError
from phrasehang.ui.terminal.console import Console


@click.command()
@shared(*SOLVER, "json")
def bot(options: Options) -> None:
    """Play any strategy over the bot protocol, on standard input and output."""
    if options.dictionary == "-":
        raise InputError("standard input carries the requests; give the dictionary as a file")
    solver, console = solver_from(options), Console(as_json=True)
    solver.build()  # a bot that cannot load fails before the first request
    for reply in replies(sys.stdin.buffer, solver.move_on, solver.rules.tries, solver.letters):
        console.emit(reply)
