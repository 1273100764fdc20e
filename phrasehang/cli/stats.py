from pathlib import Path

import click

from phrasehang.cli.options import FILE, Options, shared
from phrasehang.errors import InputError
from phrasehang.language.letters import tidy
from phrasehang.records.games import tallies_of
from phrasehang.records.store import Records
from phrasehang.storage import check_outputs
from phrasehang.ui.reports.stats import GROUPINGS, show_stats, show_tallies, write_tallies
from phrasehang.ui.terminal.console import Console


@click.command()
@click.option("--mode", metavar="NAME", help="Only this mode, such as play or run.")
@click.option("--player", metavar="NAME", help="Only this player or bot.")
@click.option("--by", type=click.Choice(GROUPINGS), help="What to add up; mode unless given.")
@click.option("--csv", type=FILE, metavar="FILE", help="Write the table by puzzle to this file.")
@shared("json")
def stats(
    mode: str | None, player: str | None, by: str | None, csv: Path | None, options: Options
) -> None:
    """Show the records of each player or bot, by mode or by puzzle."""
    console, records = Console(options.as_json), Records()
    if csv:
        if by != "puzzle":
            raise InputError("--csv writes the table by puzzle; add --by puzzle")
        check_outputs([csv], [records.path])
    games = records.games(None if player is None else tidy(player))
    games = [game for game in games if mode in (None, game.mode)]
    if by != "puzzle":
        show_stats(console, games)
        return
    tallies = tallies_of(games)
    if csv:
        write_tallies(tallies, csv)
    show_tallies(console, tallies)
