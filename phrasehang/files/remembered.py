"""How a person has said that each list is to be read, kept in `lists.json`.

A list is known by digests of its first rows as well as by its path. So it is still known when
it grows, moves, is piped or is uploaded, and a different list at the same path is not.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from phrasehang.errors import InputError, WriteError
from phrasehang.files.reading import Reading, roles_named
from phrasehang.storage import atomic_write, data_folder, make_private_file

VERSION = 1
ROWS_KEPT, LISTS_KEPT = 20, 500
TYPES = {"columns": str, "header": bool, "separator": str, "row_separator": str, "lone_lines": bool}


class Fingerprint(NamedTuple):
    path: str  # empty for a pipe or an upload
    purpose: str
    rows: list[str]  # a digest of each

    @classmethod
    def of(cls, path: Path | None, purpose: str, rows: list[str]) -> "Fingerprint":
        encoded = (row.encode(errors="replace") for row in rows)
        digests = [hashlib.blake2b(row, digest_size=5).hexdigest() for row in encoded]
        return cls(os.path.realpath(path) if path else "", purpose, digests)


class Answer(NamedTuple):
    about: Fingerprint
    reading: Reading

    def likeness(self, other: Fingerprint, rows: set[str]) -> int:
        """2 for the same file, 1 for the same list from elsewhere, and 0 for any other."""
        shared = sum(row in rows for row in self.about.rows) * (self.about.purpose == other.purpose)
        if other.path and other.path == self.about.path:
            return 2 if shared else 0
        is_a_copy = other.path and os.path.exists(self.about.path)  # noqa: PTH110 - never raises
        return int(2 * shared > len(self.about.rows) and not is_a_copy)


def recall(about: Fingerprint) -> Answer | None:
    """The latest of the answers that fit best."""
    try:
        answers, rows = _load(), set(about.rows)
    except WriteError:
        return None
    best = max(reversed(answers), key=lambda each: each.likeness(about, rows), default=None)
    return best if best and best.likeness(about, rows) else None


def remember(about: Fingerprint, reading: Reading, afresh: bool = False) -> None:
    """`afresh` drops the file's answers for other purposes too. Raises OSError if it fails."""
    rows = set(about.rows)

    def is_replaced(old: Answer) -> bool:
        if about.path:
            return old.about.path == about.path and (afresh or old.about.purpose == about.purpose)
        return not old.about.path and old.likeness(about, rows) > 0

    answers = [answer for answer in _load() if not is_replaced(answer)]
    answers.append(Answer(about._replace(rows=about.rows[:ROWS_KEPT]), reading))
    lists = [each.about._asdict() | {"choices": each.reading.choices} for each in answers]
    make_private_file(_path())
    with atomic_write(_path()) as file:
        file.write(json.dumps({"version": VERSION, "lists": lists[-LISTS_KEPT:]}).encode())


def _path() -> Path:
    return data_folder() / "lists.json"


def _load() -> list[Answer]:
    """A damaged file counts as empty. One from a later version is not to be written over."""
    try:
        stored = json.loads(_path().read_bytes())
        is_later = stored["version"] > VERSION
        answers = [] if is_later else [_answer(**each) for each in stored["lists"]]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []
    if is_later:
        raise WriteError(f"{_path()} is from a later version of phrasehang")
    return answers


def _answer(path: str, purpose: str, rows: list[str], choices: dict[str, object]) -> Answer:
    if any(type(value) is not TYPES[name] for name, value in choices.items()):
        raise InputError("a choice has the wrong type")
    reading = Reading(**choices)  # type: ignore[arg-type]  # checked above
    roles_named(reading.columns or "phrase")
    return Answer(Fingerprint(str(path), str(purpose), list(map(str, rows))), reading)
