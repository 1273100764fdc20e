"""The list of a lesson in a file, which `export` and `mark` must read alike."""

from random import Random

from phrasehang.cli.options import Options
from phrasehang.files.packs import read_as_written
from phrasehang.language.letters import letter_rules, tidy
from phrasehang.play.decks import Deck
from phrasehang.play.settings import Settings
from phrasehang.play.study import in_category
from phrasehang.solvers.catalogue import Solver
from phrasehang.teaching.lessons import Entry


def deck_from(options: Options, name: str | None) -> Deck:
    solver = Solver(letters=letter_rules(options.language, options.accents))
    return Deck(Settings(solver, pack=name, reading=options.reading), Random())


def entries_in(deck: Deck, category: str) -> list[Entry]:
    """As they are written. A bundled phrase's clue is its translation, if it has one."""
    is_file = not deck.is_bundled and deck.name not in ("natural", "random")
    puzzles = read_as_written(deck.name, deck.settings.reading) if is_file else deck.puzzles
    chosen = in_category(puzzles, tidy(category))
    return [Entry(each.secret, each.translation or each.hint, each.category) for each in chosen]
