"""The packs, and what one of them holds."""

from dataclasses import replace

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.files.reading import Reading
from phrasehang.play.decks import GENERATED, generate
from phrasehang.puzzles.packs import MIXED, WORDS, bundled_packs, pack_named, pack_names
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


def show_pack(session: Session, name: str, change: bool = False) -> None:
    """With `change`, the person chooses anew how the file is read."""
    console, language = session.console, session.solver.letters.language
    if change and name in ("", *GENERATED, *pack_names(), *pack_names(language)):
        raise InputError("--change needs a file of your own, as in: packs words.csv --change")
    puzzles = _puzzles(session, name, replace(session.settings.reading, changes_answer=change))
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


def _puzzles(session: Session, name: str, reading: Reading) -> list[Puzzle]:
    if name not in GENERATED:
        return pack_named(name, reading, session.solver.letters.language)
    phrases = (generate(session.solver, name, session.random)[0] for _ in range(SAMPLES))
    return [Puzzle(phrase, GENERATED[name]) for phrase in phrases]
