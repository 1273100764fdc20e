import click

from phrasehang.cli.options import Options, shared
from phrasehang.ui.reports.languages import show_languages
from phrasehang.ui.terminal.console import Console


@click.command()
@shared("json")
def languages(options: Options) -> None:
    """List the languages that --language takes."""
    show_languages(Console(options.as_json))
