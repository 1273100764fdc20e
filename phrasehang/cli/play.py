from datetime import date, datetime

import click

from phrasehang.cli.options import LANGUAGE, Options, WholeNumber, at_most_one, shared
from phrasehang.cli.session import session_from
from phrasehang.errors import InputError
from phrasehang.play.seat import MOST_ROUNDS
from phrasehang.puzzles.levels import LEVELS
from phrasehang.ui.play import modes


@click.command()
@click.option("--secret", metavar="TEXT", help="Play this phrase.")
@click.option("--level", "--difficulty", type=click.Choice(LEVELS), help="How hard they are.")
@click.option("--daily", is_flag=True, help="Today's puzzle, the same for everyone.")
@click.option("--date", "day", type=click.DateTime(["%Y-%m-%d"]), help="Another day's puzzle.")
@click.option("--two-players", is_flag=True, help="One types a secret, and the other guesses.")
@click.option("--rounds", type=WholeNumber(1, MOST_ROUNDS), metavar="N", help="Play a match.")
@click.option("--players", nargs=2, metavar="NAME NAME", help="The two sides of a match.")
@click.option("--evil", is_flag=True, help="The host keeps changing the secret.")
@click.option("--review", is_flag=True, help="Go over the last game on leaving.")
@shared("pack", "tries", "picture", "player", "strategy", "prior", *LANGUAGE, "seed", "json")
def play(
    secret: str | None,
    level: str | None,
    daily: bool,
    day: datetime | None,
    two_players: bool,
    rounds: int | None,
    players: tuple[str, str] | None,
    evil: bool,
    review: bool,
    options: Options,
) -> None:
    """You guess, in a duel with the solver that --strategy names.

    On a pipe it reads one move a line, and plays one game or one match.
    """
    daily = daily or day is not None
    at_most_one(secret=secret, pack=options.pack, two_players=two_players)
    at_most_one(secret=secret, level=level, daily=daily, two_players=two_players)
    at_most_one(evil=evil, daily=daily, two_players=two_players)
    at_most_one(rounds=rounds, secret=secret, daily=daily)
    at_most_one(rounds=rounds, evil=evil)
    if players and not (two_players and rounds):
        raise InputError("--players names the sides of a match; add --two-players and --rounds")
    with session_from(options) as session:
        session.level, session.rounds = level, rounds
        if daily:
            modes.play_daily(session, day.date() if day else date.today())
        elif two_players:
            modes.play_two(session, players)
        elif evil:
            modes.play_evil(session, secret)
        elif secret is not None:
            modes.play_secret(session, secret)
        else:
            modes.play(session)
        if review and session.review_last:
            session.wait_for_solver()
            session.console.show(session.review_last())
