from pathlib import Path

import click

from phrasehang.cli.options import FILE, READING, Options, at_most_one, shared
from phrasehang.cli.session import session_from
from phrasehang.errors import InputError
from phrasehang.ui import memory


@click.command()
@click.argument("phrases", metavar="[PHRASE]...", nargs=-1)
@click.option("--file", type=FILE, metavar="FILE", help="Remember every phrase in this file.")
@click.option("--list", "listing", is_flag=True, help="Show what is remembered.")
@click.option("--forget", metavar="PHRASE", help="Forget this phrase.")
@click.option("--forget-all", is_flag=True, help="Forget every phrase.")
@shared(*READING, "json")
def learn(
    phrases: tuple[str, ...],
    file: Path | None,
    listing: bool,
    forget: str | None,
    forget_all: bool,
    options: Options,
) -> None:
    """Teach the solver your own phrases.

    Put each phrase in quotes. `solve`, `hint` and `assist` then know them.
    """
    at_most_one(file=file, forget=forget, forget_all=forget_all)
    if phrases and (forget is not None or forget_all):
        raise InputError("learn or forget, not both at once; put a phrase of many words in quotes")
    with session_from(options) as session:
        if forget is not None:
            memory.forget(session, forget)
        elif forget_all:
            memory.forget_all(session)
        elif file is not None:
            memory.remember(session, [*phrases, *memory.phrases_in(session, file)])
        elif phrases:
            memory.remember(session, phrases)
        else:
            listing = True
        if listing:
            memory.show_memory(session)
