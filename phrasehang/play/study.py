"""Which entries of a vocabulary list a player should go through."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from phrasehang.errors import InputError, excerpt
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import without_answer
from phrasehang.puzzles.packs import first_wording
from phrasehang.records.cards import due_after
from phrasehang.records.games import FICTION, Record

CATEGORIES_NAMED = 12


def in_category(puzzles: list[Puzzle], category: str) -> list[Puzzle]:
    if not category:
        return puzzles
    chosen = [
        puzzle
        for puzzle in puzzles  # a category that held the answer has blanks in its place
        if puzzle.category.casefold()
        in (category.casefold(), without_answer(category, puzzle.secret).casefold())
    ]
    if not chosen:
        names = list(dict.fromkeys(puzzle.category for puzzle in puzzles if puzzle.category))
        listed = ", ".join(map(excerpt, names[:CATEGORIES_NAMED])) or "none"
        raise InputError(f"no entry is in the category {excerpt(category)}; the list has {listed}")
    return chosen


def missed_entries(puzzles: Sequence[Puzzle], games: Iterable[Record]) -> list[Puzzle]:
    """Those whose last game was lost."""
    lost = {phrase for phrase, its in _by_phrase(puzzles, games).items() if not its[-1].won}
    return [puzzle for puzzle in puzzles if puzzle.secret in lost]


def due_dates(puzzles: Sequence[Puzzle], games: Iterable[Record]) -> dict[str, datetime]:
    """When each entry that has been played is next due."""
    return {phrase: due_after(its) for phrase, its in _by_phrase(puzzles, games).items()}


def due_entries(puzzles: Sequence[Puzzle], games: Iterable[Record], now: datetime) -> list[Puzzle]:
    """New ones included."""
    due = due_dates(puzzles, games)
    return [puzzle for puzzle in puzzles if due.get(puzzle.secret, now) <= now]


def _by_phrase(puzzles: Sequence[Puzzle], games: Iterable[Record]) -> dict[str, list[Record]]:
    """The games of hangman on those puzzles that were won or lost."""
    secrets = {text: p.secret for p in puzzles for text in (first_wording(p), p.secret)}
    found = defaultdict(list)
    for game in games:
        if game.phrase in secrets and game.mode != FICTION and not game.stopped:
            found[secrets[game.phrase]].append(game)
    return found
