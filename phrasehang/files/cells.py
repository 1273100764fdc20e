"""From rows to a table of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from phrasehang.files.headings import is_header
from phrasehang.files.notes import Notes, note
from phrasehang.files.reading import AS_FOUND, CATEGORIES, PHRASES, Reading, roles_named
from phrasehang.files.rows import Row, blocks_of, most, peek

USUAL = ("\t", ";", "|", ",")  # the separators of spreadsheets, which quote their cells
DASHES = (" - ", " – ", " — ", " -- ")  # a word processor changes some of them as they are typed
LINES_IN_A_CELL, MOST_COLUMNS = 20, 100
BRACKETS = re.compile(r'\(\w[^()"]*\)|\[\w[^\[\]"]*\]|\{\w[^{}"]*\}')
HIDDEN = "\0"  # stands in for a separator that parts nothing; no line of text holds it
ENDING = re.compile(r"""\s*[¨"]?[-–¨][^\s\d]{0,8}\s*""")  # as in `der Garten, -ä`


class Cells(NamedTuple):
    """A row, split."""

    line: int
    texts: list[str]
    section: str = ""


class Table:
    """`known` is what the format, or the search for separators, has settled."""

    def __init__(self, rows: Iterator[Cells], kind: str, notes: Notes, known: Reading = AS_FOUND):
        self.sample, self.rows = peek(rows)
        self.kind, self.notes, self.known = kind, notes, known


def split(rows: Iterable[Row], separator: str, row_end: str = "\n") -> Iterator[Cells]:
    """A separator in brackets is text, and so is a quote that no spreadsheet would write."""
    gap = re.compile(re.escape(separator) + "+" * separator.endswith(" "))
    rest, ahead = iter(rows), list[Row]()

    def guarded(row: Row) -> str:
        if separator == "\t":
            return row.text
        text = BRACKETS.sub(lambda found: found[0].replace(separator, HIDDEN), row.text)
        return _with_dash(text, separator) if separator in DASHES else text

    while row := (ahead.pop(0) if ahead else next(rest, None)):
        texts = gap.split(guarded(row))
        if '"' in row.text and separator in USUAL:
            ahead += islice(rest, LINES_IN_A_CELL - len(ahead))
            lines = (f"{guarded(each)}\n" for each in (row, *ahead))
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                texts = [text.replace("\n", row_end) for text in next(reader)]
                del ahead[: reader.line_num - 1]
        whole = "".join(texts)
        if HIDDEN in whole:
            texts = [text.replace(HIDDEN, separator) for text in texts]
        if whole.strip():
            yield Cells(row.line, texts, row.section)


def _with_dash(text: str, dash: str) -> str:
    """In a row that lacks this dash, the first of another kind outside brackets stands for it."""
    bare = BRACKETS.sub(lambda found: "0" * len(found[0]), text)
    other = None if dash in text else re.search("|".join(DASHES), bare)
    return text[: other.start()] + dash + text[other.end() :] if other else text


def cards(rows: Iterable[Row], size: int, notes: Notes) -> Iterator[Cells]:
    """Each line as a cell. The count starts afresh after a blank line, which may follow a title."""
    for block in blocks_of(rows):
        is_first = True
        while card := list(islice(block, size)):
            if len(card) < size and not is_first:
                raise notes.fault(note("no_partner"), card[0].line)
            yield Cells(card[0].line, [row.text for row in card], card[0].section)
            is_first = False


def unsplit(texts: list[str], separator: str | None) -> list[str]:
    """Put back each comma or semicolon with a space after it, if others split the row."""
    groups = [texts[:1]]
    for text in texts[1:]:
        if separator in (",", ";") and text.startswith(" "):
            groups[-1].append(text)
        else:
            groups.append([text])
    joined = [str(separator).join(group) for group in groups]
    return [text.strip() for text in (joined if any(joined[1:]) else texts)]


def with_endings(rows: Iterator[Cells], reading: Reading) -> Iterator[Cells]:
    """Join a column of endings to the one before it, unless a heading or a flag names it."""
    sample, rows = peek(rows)
    if not sample or reading.columns in (CATEGORIES, PHRASES):
        return rows
    headers = (row.texts for row in sample[:6] if is_header(row.texts[:MOST_COLUMNS]))
    header = next(chain(headers, [sample[0].texts if reading.header else []]))
    width = max(2, len(header), len(roles_named(reading.columns or "phrase")))
    wider = [row.texts for row in sample if len(row.texts) > width]
    place = next((n for n in range(1, width + 1) if _are_endings([row[n] for row in wider])), 0)

    def joined(row: Cells) -> Cells:
        texts = row.texts
        if len(texts) <= width or not ENDING.fullmatch(texts[place]):
            return row
        word = f"{texts[place - 1].rstrip()}, {texts[place].strip()}"
        return row._replace(texts=[*texts[: place - 1], word, *texts[place + 1 :]])

    return map(joined, rows) if place else rows


def _are_endings(texts: list[str]) -> bool:
    """Dashes alone would only mark empty cells."""
    endings = "".join(filter(ENDING.fullmatch, texts))
    return most(ENDING.fullmatch, texts) and any(map(str.isalpha, endings))
