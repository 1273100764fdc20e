"""Puzzles to serve to a person: bundled packs, a user's own files, and the daily puzzle."""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from phrasehang.errors import InputError, LimitError, excerpt
from phrasehang.hangman.game import check_secret
from phrasehang.language.bundled import bundled_path, bundled_words
from phrasehang.language.letters import check_alphabet, fold, tidy
from phrasehang.language.reading.entries import EntryFile
from phrasehang.language.reading.textfile import Source

MIXED = "mixed"
WORDS = "words"


class Puzzle(NamedTuple):
    secret: str
    category: str = ""
    hint: str = ""


def read_puzzles(file: EntryFile, alphabet: str | None = None) -> Iterator[Puzzle]:
    """A line that cannot be played is skipped and reported, unless there is no other."""
    playable = False
    for entry in file.entries():
        try:
            secret = check_secret(entry.text)
            if alphabet:
                check_alphabet(secret, alphabet)
        except InputError as error:
            if isinstance(error, LimitError) and not file.is_corpus:
                raise file.fault(entry.line, error) from error
            file.skip(entry.line, error)
        else:
            playable = True
            yield Puzzle(secret, tidy(entry.category), tidy(entry.hint))
    file.finish(playable)


def read_pack(source: Source, alphabet: str | None = None) -> list[Puzzle]:
    puzzles: dict[str, Puzzle] = {}
    for puzzle in read_puzzles(EntryFile(source), alphabet):
        secret = puzzle.secret.replace("’", "'")
        puzzles.setdefault(fold(secret), puzzle._replace(secret=secret))
    return list(puzzles.values())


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


def pack_named(name: str) -> list[Puzzle]:
    if name in bundled_packs():
        return bundled_packs()[name]
    if name.isalpha() and len(name) < 100 and not Path(name).exists():
        names = ", ".join(bundled_packs())
        raise InputError(
            f"no pack or file is called {excerpt(name)}; the packs are {names}, natural and random"
        )
    return read_pack(name)


def daily_puzzle(puzzles: Sequence[Puzzle], day: date) -> Puzzle:
    """The same on every machine, and no repeat until the pack is used up."""
    shuffled = sorted(puzzles, key=lambda puzzle: hashlib.sha256(puzzle.secret.encode()).digest())
    return shuffled[day.toordinal() % len(shuffled)]
