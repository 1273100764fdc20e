import logging

import click

from phrasehang.cli.options import SOLVER, Options, shared
from phrasehang.cli.session import session_from
from phrasehang.errors import InputError
from phrasehang.hangman.game import Game
from phrasehang.play.decks import generate
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.session import Session
from phrasehang.ui.watch import watch

log = logging.getLogger(__name__)


def game_for(
    session: Session, words: tuple[str, ...], solver: Solver | None = None
) -> tuple[Game, Solver]:
    """The phrase on the command line, or else a generated one."""
    if words and session.settings.generator:
        raise InputError("give a phrase or --generate, not both")
    phrase, solver = " ".join(words), solver or session.solver
    if not words:
        phrase, solver = generate(solver, session.settings.generator, session.random)
    return solver.new_game(phrase), solver


@click.command()
@click.argument("phrase", nargs=-1)
@shared(*SOLVER, "generate", "category", "clue", "no_memory", "pace", "json")
def solve(phrase: tuple[str, ...], options: Options) -> None:
    """Watch the solver play PHRASE, or a generated phrase."""
    with session_from(options) as session:
        game, solver = game_for(session, phrase, session.solver_with_memory)
        if note := solver.unused_note:
            log.warning(note)
        watch(session, game, solver)
