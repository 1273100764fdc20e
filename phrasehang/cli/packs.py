import click

from phrasehang.cli.options import LETTERS, READING, Options, shared
from phrasehang.cli.session import session_from
from phrasehang.ui.reports.packs import show_pack, show_packs


@click.command()
@click.argument("name", metavar="[PACK]", required=False)
@shared(*READING, *LETTERS, "seed", "json")
def packs(name: str | None, options: Options) -> None:
    """List the packs, the puzzles in one pack or file, or samples from a generator."""
    with session_from(options, prepares_language=False) as session:
        if name is None:
            show_packs(session)
        else:
            show_pack(session, name)
