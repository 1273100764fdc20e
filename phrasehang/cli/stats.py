from pathlib import Path

import click

from phrasehang.cli.options import FILE, Options, shared
from phrasehang.errors import InputError
from phrasehang.language.letters import tidy
from phrasehang.play.ledger import TerminalLedger
from phrasehang.records.store import Records
from phrasehang.storage import check_outputs
from phrasehang.ui.reports.stats import GROUPINGS, show_records, write_table
from phrasehang.ui.session import report_upgrade
from phrasehang.ui.terminal.console import Console


@click.command()
@click.option("--mode", metavar="NAME", help="Only this mode, such as play or run.")
@click.option("--player", metavar="NAME", help="Only this player or bot.")
@click.option("--by", type=click.Choice(GROUPINGS), help="What to add up; mode unless given.")
@click.option(
    "--csv",
    type=FILE,
    metavar="FILE",
    help="Write the table by puzzle or game; FILE.xlsx is a workbook.",
)
@shared("json")
def stats(
    mode: str | None, player: str | None, by: str | None, csv: Path | None, options: Options
) -> None:
    """Show the records of each player or bot, by mode, by puzzle or by game."""
    console, records, ledger = Console(options.as_json), Records(), TerminalLedger()
    if csv:
        if by not in ("puzzle", "game"):
            raise InputError("--csv writes a table; add --by puzzle or --by game")
        check_outputs([csv], [records.database.path])
    ledger.catch_up()
    report_upgrade(ledger.database)
    games = records.games(None if player is None else tidy(player))
    games = [game for game in games if mode in (None, game.mode)]
    if csv and by:
        write_table(games, by, csv)
    show_records(console, records, games, by)
