from collections.abc import Iterator
from itertools import chain

import click

from phrasehang.cli.options import OWN_WORDS, Options, WholeNumber, shared
from phrasehang.cli.session import session_from
from phrasehang.extras import require_extra
from phrasehang.play.decks import Deck


@click.command()
@click.option(
    "--port",
    type=WholeNumber(0, 65535),
    default=8000,
    metavar="N",
    help="8000 unless given; 0 takes any free port.",
)
@click.option(
    "--host", default="127.0.0.1", help="127.0.0.1 unless given, so only this machine can connect."
)
@shared("pack", *OWN_WORDS, "seed")
def serve(port: int, host: str, options: Options) -> None:
    """Host Hangbot's HTTP game.

    Unless you choose the phrases, it deals only those of a to z and spaces, which are all that
    Hangbot's original bots know.
    """
    require_extra("web")
    from phrasehang.contests.hangbot.server import OpenGames, server_for, suits_original_bots
    from phrasehang.serving import listen, serve_until_stopped, url_of

    with session_from(options) as session:
        phrases: Iterator[str] = (
            puzzle.secret for puzzle in Deck(session.settings, session.random).endless()
        )
        if options.pack is None and session.solver.model is None:
            phrases = filter(suits_original_bots, phrases)
        games = OpenGames(chain([next(phrases)], phrases))  # a bad pack fails now, not on a request
        with listen(host, port) as listener:
            url = url_of(host, listener.getsockname()[1])
            session.console.say(f"Serving on {url} (Ctrl-C stops it)")
            serve_until_stopped(server_for(games), listener)
