import click

from phrasehang.cli.options import LANGUAGE, Options, shared
from phrasehang.cli.session import session_from
from phrasehang.ui.study import lesson


@click.command()
@click.argument("name", metavar="LIST")
@click.option("--missed", is_flag=True, help="Only the entries whose last game you lost.")
@click.option("--shuffle", is_flag=True, help="In a random order, not the list's own.")
@shared("category", "player", "tries", "picture", *LANGUAGE, "seed", "json")
def study(name: str, missed: bool, shuffle: bool, options: Options) -> None:
    """Play each entry of a vocabulary LIST once, with its translation as the clue.

    --category keeps to one category of the list, such as a unit.
    """
    with session_from(options) as session:
        lesson.study(session, name, missed, shuffle)
