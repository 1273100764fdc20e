"""Puzzles to serve to a person: bundled packs, a user's own files, and the daily puzzle."""

import hashlib
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from phrasehang.errors import InputError, excerpt
from phrasehang.files.packs import Puzzle, read_pack
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.language.bundled import bundled_path, bundled_words

MIXED = "mixed"
WORDS = "words"


@cache
def bundled_packs() -> dict[str, list[Puzzle]]:
    """Each file's first line is its category, and each later line a puzzle, a tab and a clue."""
    packs = {}
    for path in sorted(bundled_path("packs").glob("*.txt")):
        category, *lines = path.read_text(encoding="utf-8").splitlines()
        rows = (line.partition("\t") for line in lines)
        packs[path.stem] = [Puzzle(secret, category, clue) for secret, _, clue in rows]
    return {
        MIXED: [puzzle for pack in packs.values() for puzzle in pack],
        **packs,
        WORDS: [Puzzle(word, "A single word") for word in bundled_words("familiar.txt")],
    }


def pack_named(name: str, reading: Reading = AS_FOUND) -> list[Puzzle]:
    if name in bundled_packs():
        return bundled_packs()[name]
    if name.isalpha() and len(name) < 100 and not Path(name).exists():
        names = ", ".join(bundled_packs())
        raise InputError(
            f"no pack or file is called {excerpt(name)}; the packs are {names}, natural and random"
        )
    return read_pack(name, reading)


def daily_puzzle(puzzles: Sequence[Puzzle], day: date) -> Puzzle:
    """The same on every machine, and no repeat until the pack is used up."""
    shuffled = sorted(puzzles, key=lambda puzzle: hashlib.sha256(puzzle.secret.encode()).digest())
    return shuffled[day.toordinal() % len(shuffled)]
