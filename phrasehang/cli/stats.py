import click

from phrasehang.cli.options import Options, shared
from phrasehang.records.store import Records
from phrasehang.ui.reports.stats import show_stats
from phrasehang.ui.terminal.console import Console


@click.command()
@click.option("--mode", metavar="NAME", help="Only this mode, such as play or run.")
@click.option("--player", metavar="NAME", help="Only this player or bot.")
@shared("json")
def stats(mode: str | None, player: str | None, options: Options) -> None:
    """Show the records, by mode and by player or bot."""
    show_stats(Console(options.as_json), Records(), mode, player)
