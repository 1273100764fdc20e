"""Which column of a table holds what: by the flags, else by a header, else by its place."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from statistics import multimode
from typing import NamedTuple

from phrasehang.errors import excerpt
from phrasehang.files.cells import MOST_COLUMNS, Table, unsplit
from phrasehang.files.headings import SENTENCE, is_header, likely_role_of, role_of
from phrasehang.files.notes import Note, note
from phrasehang.files.reading import (
    AS_FOUND,
    CATEGORIES,
    NEWLINE,
    PHRASES,
    UNUSED,
    Answers,
    Reading,
    UnclearError,
    roles_named,
)
from phrasehang.files.rows import most

NUMBER = re.compile(r"[-+]?(\d[\d,.\s'’]*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
TEXT = re.compile(r"(?is)(?!\S*(\d[a-z]+\d|://)|(true|false)$).*[^\W\d_]")  # no id, address or flag
QUESTION_OR_GAP = re.compile(r"\?$|__")
TITLE_ROWS = 5
WANTED = {"pack": ("category", "hint"), "words": ("count", "rank"), "corpus": ()}
EVERY_CELL = {
    note("columns_are_categories"): Reading(CATEGORIES),
    note("cells_are_phrases"): Reading(PHRASES),
}

Roles = dict[int, str]  # by the column's place


class Layout(NamedTuple):
    roles: list[str]  # of each column
    headings: list[str]
    sample: list[tuple[int, list[str]]]  # the line and cells of the first rows, below any title
    unused: list[int]  # the columns of text that have no role
    choices: Reading  # all that gives this layout again, whatever rows are added
    has_known_header: bool = False

    def __str__(self) -> str:
        """It quotes no entry, since it is shown before a game."""
        names = [excerpt(self.headings[n]) if self.headings[n:] else n + 1 for n in self.unused]
        return described(self.roles) + "".join(f"; column {name} is not used" for name in names)


class Column:
    """The filled cells of one column, from the start of a table."""

    def __init__(self, rows: Sequence[Sequence[str]], place: int) -> None:
        distinct = dict.fromkeys(map(tuple, rows))  # a row that is given twice is no category
        self.cells = [row[place][:200] for row in distinct if place < len(row) and row[place]]
        self.is_numeric = most(NUMBER.fullmatch, self.cells)
        self.is_text = not self.is_numeric and any(map(TEXT.match, self.cells))
        self.uses = Counter(self.cells)
        self.repeats = most(lambda cell: self.uses[cell] > 1, self.cells)
        self.asks = most(QUESTION_OR_GAP.search, self.cells)


class FirstRow(Enum):
    KNOWN_HEADER = auto()
    ABOVE_NUMBERS = auto()
    MAYBE_HEADER = auto()
    ENTRY = auto()


def described(roles: Sequence[str], part: str = "column") -> str:
    if "phrase" not in roles:
        return "every cell is a phrase"
    named = [f"{n} the {role}" for n, role in enumerate(roles, 1) if role != UNUSED]
    return f"{part} " + ", ".join(named).replace(" the", " is the", 1)


def answer_with(roles: list[str], besides: Reading = AS_FOUND, part: str = "column") -> Answers:
    meaning = note("has_roles", roles=roles, description=described(roles, part))
    return {meaning: replace(besides, columns=",".join(roles))}


def find_layout(table: Table, reading: Reading, purpose: str) -> Layout:
    """Raises `UnclearError` where the manual's rules do not settle it."""
    if not table.sample:
        return Layout(["phrase"], [], [], [], reading)
    grid = _Grid(table, reading)
    if grid.given in ([CATEGORIES], [PHRASES]):
        return grid.layout(grid.given)
    if grid.given:
        roles = dict(enumerate(grid.given))
    elif grid.headings or purpose != "pack":
        roles = _by_headings(grid.headings, grid.columns, purpose)
    else:
        roles = _by_place(grid)
    if not grid.given:
        _doubt_first_row(grid, reading)
        if purpose == "pack":
            _doubt_repeats(grid, roles, reading)
    if "phrase" not in map(roles.get, grid.texts or [0]):
        raise table.notes.fault(note("no_phrase_column"))
    return grid.layout(_listed(roles, grid.width))


class _Grid:
    """The start of a table, parted into its titles, its header and its columns."""

    def __init__(self, table: Table, reading: Reading) -> None:
        self.name, self._reading = table.notes.name, reading
        self.given = roles_named(reading.columns) if reading.columns else []
        rows = [unsplit(row.texts[:MOST_COLUMNS], reading.separator) for row in table.sample]
        is_wide = [sum(map(bool, row)) > 1 for row in rows]
        top = is_wide.index(True) if True in is_wide[: TITLE_ROWS + 1] else 0
        self.first_row = _kind_of(rows[top], rows[top + 1 :])
        self.has_header = self._has_header()
        if not self.has_header and not (self._may_have_titles() and all(is_wide[top:])):
            top = 0  # they are no titles, but entries with no clue
        self.sample = [(row.line, row.texts) for row in table.sample[top:]]
        first = self.sample[0][1][:MOST_COLUMNS]
        self.headings = [text.strip() for text in first] if self.has_header else []
        lengths, body = list(map(len, rows[top:])), rows[top + self.has_header :]
        self.width = max(len(self.headings), len(self.given), min(multimode(lengths)))
        self.columns = [Column(body, n) for n in range(max(lengths))]

    def _has_header(self) -> bool:
        if self._reading.header is not None:
            return self._reading.header
        is_sure = self.first_row in (FirstRow.KNOWN_HEADER, FirstRow.ABOVE_NUMBERS)
        return is_sure or self.given == [CATEGORIES]

    def _keeps_lone_lines(self) -> bool:
        if self._reading.lone_lines is not None:
            return self._reading.lone_lines
        return self.has_header or bool(self.given)

    def _may_have_titles(self) -> bool:
        return not self._keeps_lone_lines() and self._reading.separator != NEWLINE

    @property
    def texts(self) -> list[int]:
        return [n for n, column in enumerate(self.columns) if column.is_text]

    def layout(self, roles: list[str]) -> Layout:
        unused = [n for n in self.texts if n < self.width and roles[n : n + 1] == [UNUSED]]
        made = Reading(",".join(roles), self.has_header, lone_lines=self._keeps_lone_lines())
        choices = Reading(**self._reading.choices).overruled(made)
        is_known = self.has_header and self.first_row is FirstRow.KNOWN_HEADER
        return Layout(roles, self.headings, self.sample, unused, choices, is_known)

    def doubt(self, doubt: Note, answers: Answers) -> UnclearError:
        return UnclearError(self.name, doubt, [texts for _, texts in self.sample], answers)


def _listed(roles: Roles, width: int = 0) -> list[str]:
    return [roles.get(n, UNUSED) for n in range(max(width, max(roles) + 1))]


def _kind_of(first: list[str], below: list[list[str]]) -> FirstRow:
    if is_header(first):
        return FirstRow.KNOWN_HEADER
    if not below or any(map(NUMBER.fullmatch, first)):
        return FirstRow.ENTRY
    if not any(first[1:]) and role_of(first[0]) in ("phrase", "text"):
        return FirstRow.KNOWN_HEADER
    if any(cell and Column(below, n).is_numeric for n, cell in enumerate(first)):
        return FirstRow.ABOVE_NUMBERS
    may_be = any(first[1:]) and (any(map(role_of, first)) or _has_the_only_capitals(first, below))
    return FirstRow.MAYBE_HEADER if may_be else FirstRow.ENTRY


def _has_the_only_capitals(first: list[str], below: list[list[str]]) -> bool:
    return all(cell[:1].isupper() for cell in first) and len(below) > 1 and str(below).islower()


def _doubt_first_row(grid: _Grid, reading: Reading) -> None:
    if grid.first_row is FirstRow.MAYBE_HEADER and reading.header is None:
        answers = {note("is_header"): Reading(header=True), note("is_entry"): Reading(header=False)}
        answers[note("columns_are_categories")] = Reading(CATEGORIES)
        raise grid.doubt(note("maybe_header"), answers)


def _doubt_repeats(grid: _Grid, roles: Roles, reading: Reading) -> None:
    """Under headings that are not known, phrases that mostly repeat may be categories."""
    place = next((n for n in grid.texts if roles.get(n) == "phrase"), None)
    if place is None or not grid.headings[place:] or not grid.columns[place].repeats:
        return
    if grid.first_row is FirstRow.KNOWN_HEADER or likely_role_of(grid.headings[place]):
        return
    answers = {note("is_entry"): Reading(header=False)} if reading.header is None else {}
    if varied := [n for n in grid.texts if not grid.columns[n].repeats]:
        others = dict(zip(varied, ("phrase", "hint"), strict=False)) | {place: "category"}
        answers |= answer_with(_listed(others), Reading(header=True))
    answers |= answer_with(_listed(roles), Reading(header=True))
    raise grid.doubt(note("repeated_phrases"), answers)


def _by_headings(headings: list[str], columns: list[Column], purpose: str) -> Roles:
    """What no heading names goes to the first free columns: the phrase, and then the hint."""
    places = _named_places(headings)
    ignored = [n for n, heading in enumerate(headings) if likely_role_of(heading) == UNUSED]
    free = [n for n in range(len(columns)) if n not in (*places.values(), *ignored)]
    missing = [role for role in ("phrase", "hint") if role not in places]
    places |= zip(missing, _texts_among(free, columns, purpose), strict=False)
    if "phrase" in places and not {"count", "rank"} & places.keys():
        places |= _counts(free, columns, places["phrase"])
    return {n: role for role, n in places.items() if role in ("phrase", *WANTED[purpose])}


def _named_places(headings: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for n in sorted(range(len(headings)), key=lambda n: not role_of(headings[n])):  # exact first
        if (role := likely_role_of(headings[n])) not in ("", UNUSED, "text"):
            places.setdefault(role, n)
    return places


def _texts_among(free: list[int], columns: list[Column], purpose: str) -> list[int]:
    texts = [n for n in free if columns[n].is_text or len(columns) == 1]
    if purpose == "corpus":  # a label or a speaker may stand before each sentence
        texts.sort(key=lambda n: (not most(SENTENCE.search, columns[n].cells), columns[n].repeats))
    return texts


def _counts(free: list[int], columns: list[Column], word: int) -> dict[str, int]:
    """Numbers that run 1, 2, 3 are ranks, unless they only count an alphabetical list's rows."""
    numbers = [n for n in free if columns[n].is_numeric]
    for n in numbers:
        values = [int(cell) for cell in columns[n].cells if cell.isdecimal()]
        if 2 * sum(after - before == 1 for before, after in pairwise(values)) < max(len(values), 1):
            return {"count": n}
    words = [cell.lower() for cell in columns[word].cells]
    return {"rank": numbers[0]} if numbers and words != sorted(words) else {}


def _by_place(grid: _Grid) -> Roles:
    """The roles in a pack that has no header. Numbers before the first text only count the rows."""
    start = grid.texts[0] if grid.texts else 0
    used = [n for n, column in enumerate(grid.columns) if column.cells and n >= start]
    if len(used) < 2:
        return {start: "phrase"}
    labels = [n for n in used if grid.columns[n].repeats]
    if not _is_usual([grid.columns[n] for n in used]):
        raise grid.doubt(note("unclear_columns"), _ways_with(used, labels) | EVERY_CELL)
    varied = [n for n in used if n not in labels]
    order = ("phrase", "category", "hint") if len(varied) > 2 else ("phrase", "hint")
    return dict(zip(varied, order, strict=False)) | dict.fromkeys(labels, "category")


def _is_usual(columns: list[Column]) -> bool:
    """Whether they look like a phrase with a hint, a category or both."""
    varied = [column for column in columns if not column.repeats]
    if len(columns) > 3 or len(varied) < len(columns) - 1:
        return False
    first, last = columns[0], columns[-1]
    has_only_questions_first = varied[0].asks and not all([c.asks for c in varied[1:]] or [False])
    has_several_meanings = first.repeats and 2 * len(first.uses) > len(first.cells)
    has_hints_last = len(varied) < 3 or (last.is_text and 2 * len(last.cells) >= len(first.cells))
    return has_hints_last and not has_only_questions_first and not has_several_meanings


def _ways_with(used: list[int], labels: list[int]) -> Answers:
    label = {n: "category" for n in labels[-1:] if n not in used[:2]}
    answers: Answers = {}
    for pair in (("phrase", "hint"), ("hint", "phrase"), ("category", "phrase"))[: 3 - len(label)]:
        answers |= answer_with(_listed(dict(zip(used, pair, strict=False)) | label))
    return answers
