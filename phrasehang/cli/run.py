from collections.abc import Generator
from contextlib import closing
from dataclasses import asdict, replace
from itertools import islice

import click

from phrasehang.cli.options import COUNT, OWN_WORDS, Options, at_most_one, shared
from phrasehang.cli.session import session_from
from phrasehang.contests.forfeits import warning_of_forfeits
from phrasehang.extras import require_extra
from phrasehang.hangman.game import Outcome
from phrasehang.hangman.rules import HANGBOT
from phrasehang.language.letters import USUAL
from phrasehang.play.decks import Deck
from phrasehang.records.games import Record
from phrasehang.solvers.catalogue import GENERATOR_NAMES, STRONGEST, strategy_named
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import counted


@click.command()
@click.argument("bot", default=STRONGEST, metavar="[BOT]")
@click.argument("times", type=COUNT, default=1, metavar="[TIMES]")
@click.option("--server", metavar="URL", help="Play over HTTP, against `phrasehang serve`.")
@shared("pack", "lm", "tries", "prior", *OWN_WORDS, "seed", "json")
def run(bot: str, times: int, server: str | None, options: Options) -> None:
    """Hangbot: let BOT play TIMES games with 6 tries, and record them.

    BOT is a strategy's name, or a bot of your own as FILE.py.
    """
    at_most_one(server=server, pack=options.pack)
    at_most_one(server=server, tries=options.tries)
    strategy = "alphabet" if bot == "default" else strategy_named(bot)
    options = replace(options, strategy=strategy, tries=options.tries or HANGBOT.tries)
    with session_from(options) as session:
        session.settings.solver = replace(session.solver, dealt=True)
        console, name = session.console, session.solver.name
        games = wins = 0
        try:
            with closing(
                _over_http(session, server) if server is not None else _from_pack(session)
            ) as outcomes:
                for outcome in islice(outcomes, times):
                    session.ledger.add(Record("run", name, outcome.won, outcome.misses))
                    games, wins = games + 1, wins + outcome.won
                    if console.as_json:
                        console.emit(asdict(outcome))
                    else:
                        verdict = ("good", "won ") if outcome.won else ("bad", "lost")
                        console.say(
                            verdict,
                            f" {outcome.phrase} ",
                            ("faint", f"({counted(outcome.misses, 'miss')})"),
                        )
        finally:
            if games:
                console.say(
                    f"{name} won {wins:,} of {counted(games, 'game')} ({wins / games:.1%})."
                )


def _from_pack(session: Session) -> Generator[Outcome, None, None]:
    deck, solver = Deck(session.settings, session.random), session.solver
    if deck.name in GENERATOR_NAMES:
        solver = solver.for_generator(deck.name)
    for game in warning_of_forfeits(solver.play(puzzle.secret) for puzzle in deck.endless()):
        yield game.outcome


def _over_http(session: Session, url: str) -> Generator[Outcome, None, None]:
    require_extra("web")
    from phrasehang.contests.hangbot.client import RemoteHost

    solver = session.solver.in_language("en", USUAL)  # the rules of Hangbot's hosts
    with closing(RemoteHost(url)) as host:
        while True:
            yield host.play(solver.build())
