"""Puzzles from a user's own file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from phrasehang.errors import InputError, LimitError
from phrasehang.files.clues import without_answer
from phrasehang.files.entries import EntryFile
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.textfile import Source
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


def read_puzzles(file: EntryFile, alphabet: str | None = None) -> Iterator[Puzzle]:
    """A line that cannot be played is skipped and reported, unless there is no other."""
    playable = False
    for entry in file.entries():
        try:
            secret = check_secret(entry.text)
            if alphabet:
                file.reading.letters.check_alphabet(secret, alphabet)
        except InputError as error:
            if isinstance(error, LimitError) and not file.is_corpus:
                raise file.fault(entry.line, error) from error
            file.skip(entry.line, error)
        else:
            playable = True
            shown = (tidy(entry.category), tidy(entry.hint))
            yield Puzzle(secret, *(without_answer(t, secret, file.reading.letters) for t in shown))
    file.finish(playable)


def read_pack(
    source: Source, reading: Reading = AS_FOUND, alphabet: str | None = None
) -> list[Puzzle]:
    puzzles: dict[str, Puzzle] = {}
    for puzzle in read_puzzles(EntryFile(source, reading), alphabet):
        secret = puzzle.secret.replace("’", "'")
        puzzles.setdefault(
            BETWEEN_WORDS.sub(" ", reading.letters.fold(secret)).strip(),
            puzzle._replace(secret=secret),
        )
    return list(puzzles.values())
