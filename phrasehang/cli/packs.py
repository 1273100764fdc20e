from typing import Any

import click

from phrasehang.cli.options import session_from, shared
from phrasehang.puzzles.packs import bundled_packs, pack_named
from phrasehang.ui.prompt.modes import list_packs


@click.command()
@click.argument("pack", required=False)
@shared("json")
def packs(pack: str | None, **given: Any) -> None:
    """List the packs, or the puzzles in one pack or file."""
    with session_from(given) as session:
        console = session.console
        if pack is not None and console.as_json:
            for puzzle in pack_named(pack):
                console.emit(puzzle._asdict())
        elif pack is not None:
            console.table(("Puzzle", "Category", "Clue"), pack_named(pack))
        elif console.as_json:
            console.emit({name: len(puzzles) for name, puzzles in bundled_packs().items()})
        else:
            list_packs(session)
