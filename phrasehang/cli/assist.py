from typing import Any

import click

from phrasehang.cli.options import LANGUAGE, session_from, shared
from phrasehang.ui.assist.assistant import Assistant


@click.command()
@click.option(
    "--think", is_flag=True, help="You think of a secret, and the solver chooses the letters."
)
@shared("strategy", "tries", "prior", *LANGUAGE, "seed")
def assist(think: bool, **given: Any) -> None:
    """Work through a puzzle that the solver cannot see."""
    with session_from(given) as session:
        Assistant(session, solver_chooses=think).run()
