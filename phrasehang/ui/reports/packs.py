"""The packs, and what one of them holds."""

from phrasehang.files.packs import Puzzle
from phrasehang.play.dealer import GENERATED, generate
from phrasehang.puzzles.packs import MIXED, bundled_packs, pack_named
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.console import Console

SAMPLES = 10


def show_packs(console: Console) -> None:
    if console.as_json:
        console.emit({name: len(puzzles) for name, puzzles in bundled_packs().items()})
        return
    rows = [
        (("key", name), f"{len(pack):,}", "All the phrases" if name == MIXED else pack[0].category)
        for name, pack in bundled_packs().items()
    ]
    rows += [(("key", name), "", category) for name, category in GENERATED.items()]
    console.table(("Pack", "Size", "Holds"), rows, " >")


def show_pack(session: Session, name: str) -> None:
    console = session.console
    if name in GENERATED:
        puzzles = [Puzzle(generate(session, name)[0], GENERATED[name]) for _ in range(SAMPLES)]
    else:
        puzzles = pack_named(name, session.reading)
    if console.as_json:
        for puzzle in puzzles:
            fields = puzzle._asdict().items()
            console.emit({k: v for k, v in fields if v or k not in ("translation", "level")})
    elif name in GENERATED:
        console.say(("title", f"Samples from {name}. "), f"{GENERATED[name]}.")
        console.table((), [(puzzle.secret,) for puzzle in puzzles])
    else:
        console.table(("Puzzle", "Category", "Clue"), [puzzle[:3] for puzzle in puzzles])
