import click

from phrasehang.cli.options import LANGUAGE, Options, shared
from phrasehang.cli.play import CLUES_OPTION
from phrasehang.cli.session import session_from
from phrasehang.ui.play import study as screens


@click.command()
@click.argument("name", metavar="LIST")
@click.option("--missed", is_flag=True, help="Only the entries whose last game you lost.")
@click.option("--due", is_flag=True, help="Only the entries that are new, or due for review.")
@CLUES_OPTION
@click.option("--shuffle", is_flag=True, help="In a random order, not the list's own.")
@shared("category", "player", "tries", "picture", *LANGUAGE, "seed", "json")
def study(name: str, missed: bool, due: bool, clues: str, shuffle: bool, options: Options) -> None:
    """Play each entry of a vocabulary LIST once, with its translation as the clue.

    --category keeps to one category of the list, such as a unit.
    """
    with session_from(options) as session:
        session.settings.clues = clues
        screens.study(session, name, missed, due, shuffle)
