from datetime import datetime

import click

from phrasehang.cli.options import LANGUAGE, Options, WholeNumber, at_most_one, shared
from phrasehang.cli.session import session_from
from phrasehang.errors import InputError
from phrasehang.play.settings import CLUES, MOST_ROUNDS, OPPONENT_NAMES
from phrasehang.puzzles.levels import ALL_LEVELS
from phrasehang.ui.play import modes

LEVEL = click.Choice(ALL_LEVELS, case_sensitive=False)
CLUES_OPTION = click.option(
    "--clues",
    type=click.Choice(CLUES),
    default=CLUES[0],
    help="For a language's phrases: a clue in that language, the English translation, or both.",
)


@click.command()
@click.option("--secret", metavar="TEXT", help="Play this phrase.")
@click.option("--code", metavar="CODE", help="Play a puzzle that a friend has sent.")
@click.option("--opponent", type=click.Choice(OPPONENT_NAMES), help="matched unless given.")
@click.option("--level", type=LEVEL, help="How hard they are; A1 to C1 for a learner's phrases.")
@CLUES_OPTION
@click.option("--daily", is_flag=True, help="Today's puzzle, the same for everyone.")
@click.option("--date", "day", type=click.DateTime(["%Y-%m-%d"]), help="Another day's puzzle.")
@click.option("--two-players", is_flag=True, help="One types a secret, and the other guesses.")
@click.option("--rounds", type=WholeNumber(1, MOST_ROUNDS), metavar="N", help="Play a match.")
@click.option("--players", nargs=2, metavar="NAME NAME", help="The two sides of a match.")
@click.option("--evil", is_flag=True, help="The host keeps changing the secret.")
@click.option("--review", is_flag=True, help="Go over the last game on leaving.")
@shared(
    "pack",
    "tries",
    "picture",
    "player",
    "site",
    "strategy",
    "lm",
    "prior",
    *LANGUAGE,
    "seed",
    "json",
)
def play(
    secret: str | None,
    code: str | None,
    opponent: str | None,
    level: str | None,
    clues: str,
    daily: bool,
    day: datetime | None,
    two_players: bool,
    rounds: int | None,
    players: tuple[str, str] | None,
    evil: bool,
    review: bool,
    options: Options,
) -> None:
    """You guess, in a duel with an opponent as strong as you, or with the --strategy named.

    On a pipe it reads one move a line, and plays one game or one match.
    """
    daily = daily or day is not None
    at_most_one(secret=secret, pack=options.pack, two_players=two_players)
    at_most_one(secret=secret, level=level, daily=daily, two_players=two_players)
    at_most_one(evil=evil, daily=daily, two_players=two_players)
    at_most_one(rounds=rounds, secret=secret, daily=daily)
    at_most_one(rounds=rounds, evil=evil)
    others: dict[str, object] = {
        "secret": secret,
        "pack": options.pack,
        "level": level,
        "daily": daily,
        "evil": evil,
    }
    others |= {"two_players": two_players, "rounds": rounds, "opponent": opponent}
    for name, value in (others | {"tries": options.tries}).items():
        at_most_one(code=code, **{name: value})
    if players and not (two_players and rounds):
        raise InputError("--players names the sides of a match; add --two-players and --rounds")
    with session_from(options) as session:
        settings = session.settings
        settings.level, settings.clues, settings.rounds = level, clues, rounds
        settings.opponent = opponent
        if code is not None:
            modes.play_code(session, code)
        elif daily:
            modes.play_daily(session, day and day.date())
        elif two_players:
            modes.play_two(session, players)
        elif evil:
            modes.play_evil(session, secret)
        elif secret is not None:
            modes.play_secret(session, secret)
        else:
            modes.play(session)
        if review and session.last_game:
            modes.show_review(session)
