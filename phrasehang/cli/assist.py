import click

from phrasehang.cli.options import LANGUAGE, Options, shared
from phrasehang.cli.session import session_from
from phrasehang.ui.assist.assistant import Assistant


@click.command()
@click.option(
    "--think", is_flag=True, help="You think of a secret, and the solver chooses the letters."
)
@shared("strategy", "lm", "tries", "prior", *LANGUAGE, "category", "clue", "no_memory", "seed")
def assist(think: bool, options: Options) -> None:
    """Work through a puzzle that the solver cannot see."""
    with session_from(options) as session:
        Assistant(session, solver_chooses=think).run()
