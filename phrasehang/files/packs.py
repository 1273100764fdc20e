"""Puzzles from a user's own file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, excerpt
from phrasehang.files.columns import Layout
from phrasehang.files.entries import Entry, EntryFile
from phrasehang.files.notes import Note, Notes, note
from phrasehang.files.reading import AS_FOUND, Reading, bad_choice
from phrasehang.files.textfile import CODE_PAGES, Source, Upload
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import LetterRules, letters_of, tidy

# `Up-to-date` and `up to date!` are one puzzle, but `C++` and `C#` are two.
BETWEEN_WORDS = re.compile(r'[-\s‐‑–—,.:;!?…"“”]+')
SAME_WORD = "The same word in both languages"  # in place of a clue that would be all blanks
UPLOAD_ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES, "iso8859-2", "koi8-r", "mac-roman")


class Puzzle(NamedTuple):
    secret: str
    category: str = ""
    hint: str = ""
    translation: str = ""  # this and the level come only from the bundled packs
    level: str = ""


class Listing(NamedTuple):
    entries: list[Puzzle]  # as they are written; `as_played` hides the answers in their clues
    layout: Layout
    notes: list[Note]
    puzzles: list[Puzzle]  # as they are played


def read_puzzles(file: EntryFile, alphabet: str = "", merge: bool = False) -> Iterator[Puzzle]:
    """A line that cannot be played is skipped and reported, unless there is no other."""
    return (as_played(each, file.reading.letters) for each in _as_written(file, alphabet, merge))


def _as_written(file: EntryFile, alphabet: str, merge: bool) -> Iterator[Puzzle]:
    entries, any_used = _within_budget(file) if file.upload else file.entries(), False
    for puzzle in playable(entries, file.reading.letters, file.notes, merge, alphabet):
        any_used = True
        yield puzzle
    file.finish(any_used)


def read_pack(source: Source, reading: Reading = AS_FOUND, alphabet: str = "") -> list[Puzzle]:
    return list(read_puzzles(EntryFile(source, reading), alphabet, merge=True))


def read_as_written(source: Source, reading: Reading = AS_FOUND) -> list[Puzzle]:
    """As `read_pack`, but the clues still hold any answers."""
    return list(_as_written(EntryFile(source, reading), "", merge=True))


def read_list(
    data: bytes,
    name: str,
    reading: Reading,
    most_entries: int = limits.LESSON_ENTRIES,
    remember: bool = False,
) -> Listing:
    """An upload or pasted text. `name` is never opened.

    Every error is a `FileError`, and a doubt is an `UnclearError`. With `remember`, the same list
    is read in this way from now on, in the terminal too.
    """
    if reading.encoding not in (None, *UPLOAD_ENCODINGS):
        raise bad_choice("encoding", f"{excerpt(str(reading.encoding))} is not a known encoding")
    notes: list[Note] = []
    quiet = replace(reading, ask=None, progress=None, tell=notes.append)
    file = EntryFile(Upload(name, data, most_entries), quiet)
    entries = list(islice(_as_written(file, "", merge=True), most_entries + 1))
    if len(entries) > most_entries:
        raise file.too_many()
    if remember:
        file.reader.remember(file.found)
    puzzles = [as_played(entry, reading.letters) for entry in entries]
    return Listing(entries, file.layout, notes + file.notes.take(), puzzles)


def playable(
    entries: Iterable[Entry], letters: LetterRules, notes: Notes, merge: bool, alphabet: str = ""
) -> Iterator[Puzzle]:
    """The entries that can be puzzles, tidied. With `merge`, each comes once."""
    seen, merged = set(), note("merged")
    for entry in entries:
        try:
            secret = check_secret(entry.text.replace("’", "'") if merge else entry.text)
            if alphabet:
                letters.check_alphabet(secret, alphabet)
        except InputError as error:
            _skip(entry, error, notes)
            continue
        if not (merge or entry.category or entry.hint):  # as in a corpus, where speed counts
            yield Puzzle(secret)
            continue
        category, clue = tidy(entry.category), tidy(entry.hint)
        if merge:
            key = BETWEEN_WORDS.sub(" ", letters.lower(secret)).strip(), category, clue
            if key in seen:
                notes.report(entry.line, merged)
                continue
            seen.add(key)
        yield Puzzle(secret, category, clue)


def as_played(written: Puzzle, letters: LetterRules) -> Puzzle:
    """With blanks wherever its category or its clue would give it away."""
    secret, category, clue = written[:3]
    if not (category or clue):
        return written
    category, clue = without_answer(category, secret, letters), safe_clue(clue, secret, letters)
    return written._replace(category=category, hint=clue)


def safe_clue(text: str, secret: str, letters: LetterRules) -> str:
    safe = without_answer(text, secret, letters)
    is_all_blanks = safe != text and not letters_of(safe)
    return without_answer(SAME_WORD, secret, letters) if is_all_blanks else safe


def _skip(entry: Entry, error: InputError, notes: Notes) -> None:
    if not isinstance(error, LimitError):
        kind = "unplayable" if entry.text.strip() else "no_phrase"
        notes.skip(entry.line, note(kind, cause=str(error), text=entry.text))
    elif notes.purpose == "corpus":
        notes.skip(entry.line, note("phrase_too_long", cause=str(error)))
    else:
        raise notes.fault(note("phrase_too_long", cause=str(error)), entry.line) from error


def _within_budget(file: EntryFile) -> Iterator[Entry]:
    """A category is written once but stands over many entries, so a small upload can hold much."""
    used, budget = 0, file.most_entries * limits.PHRASE_CHARACTERS
    for entry in file.entries():
        used += len(entry.text) + len(entry.category) + len(entry.hint)
        if used > budget:
            raise file.notes.fault(note("too_much_text", most=budget), entry.line)
        yield entry
