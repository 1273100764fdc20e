import click

from phrasehang.cli.options import LETTERS, Options, shared
from phrasehang.cli.session import session_from
from phrasehang.ui.play.modes import make_dare


@click.command()
@click.argument("phrase", nargs=-1)
@click.option("--clue", default="", metavar="TEXT", help="Shown to your friend from the start.")
@shared("category", "player", "site", "tries", *LETTERS, "json")
def dare(phrase: tuple[str, ...], clue: str, options: Options) -> None:
    """Turn PHRASE into a code for a friend, who plays it with `play --code`, or at a --site.

    With no PHRASE it asks for one, and hides what you type. A code is not encrypted.
    """
    with session_from(options, prepares_language=False) as session:
        make_dare(session, " ".join(phrase), clue, options.category)
