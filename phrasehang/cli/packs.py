import click

from phrasehang.cli.options import READING, Options, shared
from phrasehang.cli.session import session_from
from phrasehang.puzzles.packs import bundled_packs, pack_named
from phrasehang.ui.prompt.modes import list_packs


@click.command()
@click.argument("name", metavar="[PACK]", required=False)
@shared(*READING, "json")
def packs(name: str | None, options: Options) -> None:
    """List the packs, or the puzzles in one pack or file."""
    with session_from(options) as session:
        console = session.console
        if name is not None and console.as_json:
            for puzzle in pack_named(name, session.reading):
                console.emit(puzzle._asdict())
        elif name is not None:
            console.table(("Puzzle", "Category", "Clue"), pack_named(name, session.reading))
        elif console.as_json:
            console.emit({name: len(puzzles) for name, puzzles in bundled_packs().items()})
        else:
            list_packs(session)
