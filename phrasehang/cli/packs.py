import click

from phrasehang.cli.options import LETTERS, READING, Options, shared
from phrasehang.cli.session import session_from
from phrasehang.ui.reports.packs import show_pack, show_packs


@click.command()
@click.argument("name", metavar="[PACK]", required=False)
@click.option("--change", is_flag=True, help="Choose anew how this file is read.")
@shared(*READING, *LETTERS, "seed", "json")
def packs(name: str | None, change: bool, options: Options) -> None:
    """List the packs, the puzzles in one pack or file, or samples from a generator."""
    with session_from(options, prepares_language=False) as session:
        if name is None and not change:
            show_packs(session)
        else:
            show_pack(session, name or "", change)
