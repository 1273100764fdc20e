import click

from phrasehang.cli.options import OWN_WORDS, Options, WholeNumber, shared
from phrasehang.cli.session import session_from
from phrasehang.ui.play.modes import show_review


@click.command()
@click.argument("game", metavar="[ID]", type=WholeNumber(0, 2**53), required=False)
@shared("player", *OWN_WORDS, "json")
def review(game: int | None, options: Options) -> None:
    """Go over a finished game, move by move: your last, or the ID that `stats --by game` shows."""
    with session_from(options) as session:
        show_review(session, game)
