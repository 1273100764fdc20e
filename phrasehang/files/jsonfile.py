"""A table from JSON or JSON Lines, however the entries are nested."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from phrasehang.files.cells import MOST_COLUMNS, Cells, Table
from phrasehang.files.headings import role_of
from phrasehang.files.notes import Notes, note
from phrasehang.files.reading import SAMPLE_ROWS, Reading
from phrasehang.files.rows import peek
from phrasehang.files.textfile import INVISIBLE, TextFile

Fields = dict[Any, Any]  # of one entry; those of a list are keyed by their places

ASIDE = re.compile(r"(?m)^[ \t]*(//.*|```\w*)$")  # a comment, or the fence of a chat's answer
NAME_KEYS, LIST_KEYS = ("name", "title", "category"), ("data", "items", "entries", "list")


def json_table(file: TextFile, is_by_line: bool, notes: Notes) -> Table:
    """The keys are its header, as row 0. JSON Lines, which a corpus may be, is streamed."""
    notes.unit = "entry"
    sample, entries = peek(_entries(file, is_by_line, notes))
    yet_to_come = ["category", "hint"] if len(sample) == SAMPLE_ROWS else []
    keys = list(islice(dict.fromkeys(chain(*sample, yet_to_come)), MOST_COLUMNS))
    rows = (Cells(n, [cell_of(each.get(key)) for key in keys]) for n, each in enumerate(entries, 1))
    if not sample or keys[:1] == [0]:  # a list of lists has no keys
        return Table(rows, "JSON", notes)
    header = Cells(0, list(map(str, keys)))
    return Table(chain([header], rows), "JSON", notes, Reading(header=True))


def cell_of(value: object) -> str:
    """A value as a spreadsheet would show it. A list's items are parted by commas."""
    texts, waiting = [], [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list):
            waiting += reversed(item)
        elif item is None or isinstance(item, dict):
            texts.append("")
        else:
            text = f"{item:.15g}" if isinstance(item, float) else str(item)
            texts.append(INVISIBLE.sub("", text).strip())
    return ", ".join(texts)


def _entries(file: TextFile, is_by_line: bool, notes: Notes) -> Iterator[Fields]:
    containers = 0
    for number, written in file.lines(notes) if is_by_line else [(1, file.whole_text())]:
        text = ASIDE.sub("", written)
        containers += text.count("{") + text.count("[")
        if file.upload:
            file.check_count(max(containers, text.count(",") // MOST_COLUMNS))
        try:
            yield from _entries_in(json.loads(f"[{text}]" if is_by_line else text), "", notes)
        except (ValueError, RecursionError) as error:
            notes.reject(number, note("bad_document", format="JSON", cause=str(error)))


def _entries_in(value: Any, group: str, notes: Notes) -> Iterator[Fields]:
    """At any depth. The key above a group of entries is their category."""
    above = {"category": group} if group else {}
    if isinstance(value, list):
        for item in value:
            fields = _as_entry(item)
            yield from _entries_in(item, group, notes) if fields is None else [above | fields]
    elif not isinstance(value, dict):
        yield {"phrase": value} | above
    elif _holds_entries(value):
        own = "id" if "phrase" in map(role_of, _text_keys(next(iter(value.values())))) else "phrase"
        yield from ({own: key} | above | fields for key, fields in value.items())
    elif _groups_in(value):
        yield from _entries_in_groups(value, group, notes)
    else:
        for key, item in value.items():
            yield {"phrase": key, "hint" if isinstance(item, str) else "count": item} | above


def _as_entry(item: object) -> Fields | None:
    """A list's item is an entry if it names its phrase, or holds no further list or object."""
    fields = dict(enumerate(item)) if isinstance(item, list) else item
    if not isinstance(fields, dict):
        return None
    is_named = {"phrase", "text"}.intersection(map(role_of, _text_keys(item)))
    return fields if is_named or not _groups_in(fields) else None


def _holds_entries(value: Fields) -> bool:
    """Objects with their fields in common are entries, each about its key or its own phrase."""
    if len(value) < 2 or not all(isinstance(item, dict) for item in value.values()):
        return False
    keys = list(map(_text_keys, value.values()))
    return 0 < len(keys[0]) <= 2 * len(set.intersection(*keys))


def _entries_in_groups(value: Fields, group: str, notes: Notes) -> Iterator[Fields]:
    groups = _groups_in(value)
    name = next((cell_of(value[key]) for key in value if key in NAME_KEYS), group)
    for key in sorted(value.keys() - groups.keys() - set(NAME_KEYS)):
        notes.add(note("unread_key", key=key))
    for key, inner in groups.items():
        is_generic = role_of(key) == "phrase" or key in LIST_KEYS
        yield from _entries_in(inner, name if is_generic else key, notes)


def _groups_in(value: Fields) -> Fields:
    return {key: item for key, item in value.items() if isinstance(item, list | dict)}


def _text_keys(value: object) -> set[str]:
    """An object's keys for text. One with a list of phrases is a group, and has none."""
    items = value.items() if isinstance(value, dict) else ()
    if any(isinstance(item, list) and role_of(key) == "phrase" for key, item in items):
        return set()
    return {key for key, item in items if isinstance(item, str) or role_of(key) == "hint"}
