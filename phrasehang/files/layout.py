"""Tell a table from plain lines, and find out which column holds what."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from phrasehang.language.letters import letters_of

Line = tuple[int, str]
Row = tuple[int, list[str]]

HEADINGS = {
    "text": "phrase phrases word words puzzle puzzles secret answer solution text sentence "
    "sentences term spelling spellingword spellingwords wort mot palabra",
    "category": "category categories topic theme group kategorie categorie categoria",
    "hint": "hint hints clue clues definition meaning comment description hinweis indice pista",
    "count": "count counts frequency freq occurrences weight",
}
ROLES = {name: role for role, names in HEADINGS.items() for name in names.split()}
NUMBER = re.compile(r"[-+]?(\d[\d,.\s]*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
TITLE_LINES = 5
LINES_IN_A_CELL = 20
MOST_ROWS = 0.8


class Layout(NamedTuple):
    delimiter: str | None = None  # None for plain lines
    roles: Sequence[str] = ("text",)  # of each column; "" for one that is not used
    first_line: int = 1  # a title and a header come before it
    quoted: bool = True


def rows_of(lines: Iterable[Line], delimiter: str, quoted: bool = True) -> Iterator[Row]:
    """Split lines into cells. A quote that no spreadsheet would write is part of the text."""
    lines, unread = iter(lines), list[Line]()
    while line := (unread.pop(0) if unread else next(lines, None)):
        number, text = line
        cells = text.split(delimiter)
        if quoted and '"' in text:
            unread += islice(lines, LINES_IN_A_CELL - len(unread))
            texts = [f"{text}\n" for _, text in (line, *unread)]
            reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                cells = next(reader)
                del unread[: reader.line_num - 1]
            except csv.Error:
                pass
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield number, cells


def find_layout(sample: Sequence[Line], suffixes: Sequence[str]) -> Layout:
    """`sample` is the start of the file, and `suffixes` are those of its name."""
    named_a_table = bool({".csv", ".tsv"} & {suffix.lower() for suffix in suffixes})
    for delimiter in "\t;,":
        rows = list(rows_of(sample, delimiter))
        for number, cells in rows[:TITLE_LINES]:
            roles = [_role(cell) for cell in cells]
            known = len(set(roles) - {""})
            if "text" in roles and (known > 1 or (len(cells) > 1 and _is_table(sample, delimiter))):
                return Layout(delimiter, roles, number + 1)
    for delimiter in "\t;,":
        if _is_table(sample, delimiter) or _is_spaced_table(sample, delimiter, named_a_table):
            return _without_header(sample, delimiter)
    if named_a_table:  # one column: a spreadsheet quotes the cells that hold a comma
        top = list(rows_of(sample, "\t"))[:2]
        headers = [number for number, cells in top if letters_of(cells[0]) in ROLES]
        return Layout("\t", first_line=headers[0] + 1 if headers else 1)
    return Layout()


def _role(heading: str) -> str:
    return ROLES.get(letters_of(heading.split("(")[0]), "")


def _is_table(sample: Sequence[Line], delimiter: str) -> bool:
    """Prose puts a space after its commas, or digits around them. A spreadsheet does not."""
    prose = re.compile(rf'"[^"]*"|{delimiter}[\s”’\']|(?<=\d),(?=\d{{3}}\b)|,$')
    separated = [
        "\t" in text.strip(" ").lstrip("\t")
        if delimiter == "\t"
        else delimiter in prose.sub("", text)
        for _, text in sample
        if text.strip()
    ]
    rows = list(rows_of(sample, delimiter))
    wide = [len(cells) > 1 for _, cells in rows]
    if True not in separated or True not in wide:
        return False
    title = min(wide.index(True), TITLE_LINES, len(rows) // 2)
    return sum(separated) >= (len(rows) - title) * (0.5 if delimiter == "\t" else MOST_ROWS)


def _is_spaced_table(sample: Sequence[Line], delimiter: str, named_a_table: bool) -> bool:
    """`apple, fruit` is a row if every line has that shape, and something else says so too."""
    rows = [cells for _, cells in rows_of(sample, delimiter)]
    rows = rows[1:] if len(rows) > 2 and len(rows[0]) == 1 else rows
    if len({len(cells) for cells in rows}) != 1 or len(rows[0]) == 1:
        return False
    seconds = [cells[1] for cells in rows]
    prose = any(cells[-1].endswith((".", "!", "?")) for cells in rows) and len(rows[0]) == 2
    repeats = len(set(seconds)) <= len(rows) / 2
    return all(map(NUMBER.fullmatch, seconds)) or (not prose and (named_a_table or repeats))


def _without_header(sample: Sequence[Line], delimiter: str) -> Layout:
    rows = list(rows_of(sample, delimiter))
    title = next(index for index, (_, cells) in enumerate(rows) if len(cells) > 1)
    if title > TITLE_LINES or any(len(cells) == 1 for _, cells in rows[title:]):
        title = 0  # other rows are short too, so these are rows
    body = [cells for _, cells in rows[title:]]

    def numeric(column: int, rows: Sequence[list[str]]) -> bool:
        cells = [cells[column] for cells in rows if column < len(cells)]
        return sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > len(cells) / 2

    if len(body) > 2 and numeric(1, body[1:]) and not any(map(NUMBER.fullmatch, body[0])):
        title, body = title + 1, body[1:]  # a header in words that are not known here
    first_line = rows[title][0]
    if not numeric(0, body):
        return Layout(
            delimiter,
            ("text", "count") if numeric(1, body) else ("text", "category", "hint"),
            first_line,
        )
    if (
        all(len(cells) == 3 and re.fullmatch("[a-z]{3}", cells[1]) for cells in body)
        and len({cells[1] for cells in body}) == 1
    ):
        return Layout(delimiter, ("", "", "text"), first_line, quoted=False)  # Tatoeba's export
    row_numbers = [cells[0] for cells in body] == [str(n + 1) for n in range(len(body))]
    if row_numbers and numeric(2, body):
        return Layout(delimiter, ("", "text", "count"), first_line)
    return Layout(
        delimiter, ("" if row_numbers else "count", "text", "category", "hint"), first_line
    )
