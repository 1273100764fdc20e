from datetime import date, datetime

import click

from phrasehang.cli.options import LANGUAGE, Options, at_most_one, shared
from phrasehang.cli.session import session_from
from phrasehang.puzzles.levels import LEVELS
from phrasehang.ui.play import modes as rounds


@click.command()
@click.option("--secret", metavar="TEXT", help="Play this phrase.")
@click.option("--level", "--difficulty", type=click.Choice(list(LEVELS)), help="How hard they are.")
@click.option("--daily", is_flag=True, help="Today's puzzle, the same for everyone.")
@click.option("--date", "day", type=click.DateTime(["%Y-%m-%d"]), help="Another day's puzzle.")
@click.option("--two-players", is_flag=True, help="One types a secret, and the other guesses.")
@click.option("--evil", is_flag=True, help="The host keeps changing the secret.")
@click.option("--review", is_flag=True, help="Go over the last game on leaving.")
@shared("pack", "tries", "picture", "player", "strategy", "prior", *LANGUAGE, "seed", "json")
def play(
    secret: str | None,
    level: str | None,
    daily: bool,
    day: datetime | None,
    two_players: bool,
    evil: bool,
    review: bool,
    options: Options,
) -> None:
    """You guess. On a pipe it reads one move a line, and plays one game."""
    daily = daily or day is not None
    at_most_one(secret=secret, pack=options.pack, two_players=two_players)
    at_most_one(secret=secret, level=level, daily=daily, two_players=two_players)
    at_most_one(evil=evil, daily=daily, two_players=two_players)
    with session_from(options) as session:
        session.level = level
        if daily:
            last = rounds.play_daily(session, day.date() if day else date.today())
        else:
            last = rounds.play_two(session) if two_players else rounds.play(session, secret, evil)
        if review:
            session.wait_for_solver()
            session.console.show(last.review())
