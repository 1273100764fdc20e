"""Puzzles from a user's own file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, LimitError
from phrasehang.files.columns import Layout
from phrasehang.files.entries import EntryFile
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.textfile import Source
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import tidy

# `Up-to-date` and `up to date!` are one puzzle, but `C++` and `C#` are two.
BETWEEN_WORDS = re.compile(r'[-\s‐‑–—,.:;!?…"“”]+')


class Puzzle(NamedTuple):
    secret: str
    category: str = ""
    hint: str = ""
    translation: str = ""  # this and the level come only from the bundled packs
    level: str = ""


def read_puzzles(file: EntryFile, alphabet: str = "", merge: bool = False) -> Iterator[Puzzle]:
    """A line that cannot be played is skipped and reported, unless there is no other."""
    playable, letters, seen = False, file.reading.letters, set()
    for entry in file.entries():
        try:
            secret = check_secret(entry.text.replace("’", "'") if merge else entry.text)
            if alphabet:
                letters.check_alphabet(secret, alphabet)
        except InputError as error:
            if isinstance(error, LimitError) and not file.is_corpus:
                raise file.fault(entry.line, error) from error
            file.skip(entry.line, error)
            continue
        playable = True
        if not (merge or entry.category or entry.hint):  # as in a corpus, where speed counts
            yield Puzzle(secret)
            continue
        shown = (tidy(entry.category), tidy(entry.hint))
        key = (BETWEEN_WORDS.sub(" ", letters.lower(secret)).strip(), shown) if merge else None
        if merge and key in seen:
            file.report(entry.line, "merged with the same entry above")
            continue
        seen.add(key)
        yield Puzzle(secret, *[without_answer(text, secret, letters) for text in shown])
    file.finish(playable)


def read_pack(source: Source, reading: Reading = AS_FOUND, alphabet: str = "") -> list[Puzzle]:
    return list(read_puzzles(EntryFile(source, reading), alphabet, merge=True))


def read_list(
    data: bytes, name: str, reading: Reading, most_entries: int = limits.LESSON_ENTRIES
) -> tuple[list[Puzzle], Layout, list[str]]:
    """An upload or pasted text. `name` is never opened, and a doubt raises `UnclearError`."""
    notes: list[str] = []
    file = EntryFile((name, data), replace(reading, ask=None, progress=None, tell=notes.append))
    puzzles = list(islice(read_puzzles(file, merge=True), most_entries + 1))
    if len(puzzles) > most_entries:
        raise LimitError(f"{name}: the limit is {most_entries:,} entries")
    return puzzles, file.layout, notes
