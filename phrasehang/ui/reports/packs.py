"""The packs, and what one of them holds."""

from phrasehang.files.packs import Puzzle
from phrasehang.play.decks import GENERATED, generate
from phrasehang.puzzles.packs import MIXED, WORDS, bundled_packs, pack_named
from phrasehang.ui.session import Session

SAMPLES = 10


def show_packs(session: Session) -> None:
    console, packs = session.console, bundled_packs(session.solver.letters.language)
    if console.as_json:
        console.emit({name: len(puzzles) for name, puzzles in packs.items()})
        return
    holds = {MIXED: "All the phrases", WORDS: "Single words"}
    rows = [
        (("key", name), f"{len(pack):,}", holds.get(name, pack[0].category))
        for name, pack in packs.items()
    ]
    rows += [(("key", name), "", category) for name, category in GENERATED.items()]
    console.table(("Pack", "Size", "Holds"), rows, " >")


def show_pack(session: Session, name: str) -> None:
    console = session.console
    if name in GENERATED:
        phrases = (generate(session.solver, name, session.random)[0] for _ in range(SAMPLES))
        puzzles = [Puzzle(phrase, GENERATED[name]) for phrase in phrases]
    else:
        puzzles = pack_named(name, session.settings.reading, session.solver.letters.language)
    if console.as_json:
        for puzzle in puzzles:
            fields = puzzle._asdict().items()
            console.emit({k: v for k, v in fields if v or k not in ("translation", "level")})
    elif name in GENERATED:
        console.say(("title", f"Samples from {name}. "), f"{GENERATED[name]}.")
        console.table((), [(puzzle.secret,) for puzzle in puzzles])
    elif puzzles[0].level:
        rows = [(each.secret, each.level, each.translation) for each in puzzles]
        console.table(("Puzzle", "Level", "In English"), rows)
    else:
        console.table(("Puzzle", "Category", "Clue"), [puzzle[:3] for puzzle in puzzles])
