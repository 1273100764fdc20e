"""From lines to rows: the text of each entry, without the comments and bullets around it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, dropwhile, groupby, islice
from typing import NamedTuple, TypeVar

from phrasehang import limits
from phrasehang.files.notes import Notes, note
from phrasehang.files.reading import BLANK_LINE, NEWLINE, SAMPLE_ROWS
from phrasehang.files.textfile import TOO_LONG, Line, TextFile

Item = TypeVar("Item")

# `#1 fan` is a phrase, and `#,Word` a header. The rest are fences, rules and Excel's `sep=;`.
COMMENT = re.compile(r"\s*(#(?!\d| *[,;\t|])|//|```\w*$|[|:+ ]{0,9}[-=]{3}[-=|:+ ]*$|sep=.$)")
BULLET = re.compile(r"^\s*([-*•]|\d+[.)]) +")
SECTION = re.compile(r"(?:##+ (.+)|\[([^\[\]]+)\]|([^:;,|\t#]+):)[,;\t]*")


class Row(NamedTuple):
    line: int
    text: str  # under a row separator, it may hold several lines
    section: str = ""  # the category that is named above it


def rows_of(file: TextFile, row_separator: str | None, notes: Notes) -> Iterator[Row]:
    if not row_separator or row_separator == NEWLINE:
        rows = _without_asides(file.lines(notes), notes)
    elif row_separator == BLANK_LINE:
        blocks = blocks_of(_without_asides(file.lines(notes), notes))
        rows = (_joined(list(block), notes) for block in blocks)
    else:
        rows = _without_asides(file.long_lines(), notes, keeping=row_separator.strip())
        rows = _parted(rows, row_separator, file, notes)
    sample, rows = peek(rows)
    if most(BULLET.match, [row.text for row in sample]):
        return (Row(line, BULLET.sub("", text), section) for line, text, section in rows)
    return rows


def blocks_of(rows: Iterable[Row]) -> Iterator[Iterator[Row]]:
    """The runs of rows that are on consecutive lines."""
    for _, run in groupby(enumerate(rows), lambda counted: counted[1].line - counted[0]):
        yield (row for _, row in run)


def peek(items: Iterator[Item]) -> tuple[list[Item], Iterator[Item]]:
    """The first items, which decide how a file is read, and all of them."""
    sample = list(islice(items, SAMPLE_ROWS))
    return sample, chain(sample, items)


def most(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    return sum(bool(test(text)) for text in texts) > len(texts) / 2


def _without_asides(lines: Iterator[Line], notes: Notes, keeping: str = "") -> Iterator[Row]:
    if notes.purpose == "corpus":  # below the top, `#` may well start a sentence
        yield from (Row(*line) for line in dropwhile(lambda line: COMMENT.match(line[1]), lines))
        return
    sample, lines = peek(lines)
    texts = [text for _, text in sample]
    items = [text for text in texts if not COMMENT.match(text)]  # none in a list of hashtags
    has_sections, section = any(map(SECTION.fullmatch, texts[:2] + items[:2])), ""
    as_section, as_comment = note("section"), note("comment")
    for number, text in lines:
        if has_sections and text != keeping and (named := SECTION.fullmatch(text)):
            section = "".join(named.groups(""))
            notes.report(number, as_section)
        elif items and text != keeping and COMMENT.match(text):
            notes.report(number, as_comment)
        else:
            yield Row(number, text, section)


def _parted(lines: Iterable[Row], separator: str, file: TextFile, notes: Notes) -> Iterator[Row]:
    """An entry runs to the next separator, or to the end of its section."""

    def pieces() -> Iterator[tuple[tuple[int, str], Row]]:
        passed = line = 0
        for line, text, section in lines:
            spaced = f" {text} "  # a line's end is as good as a space
            file.check_count(passed + spaced.count(separator))
            for number, piece in enumerate(spaced.split(separator), passed):
                if piece.strip():
                    yield (number, section), Row(line, piece.strip(" "), section)
            passed = number
        if line and not passed:
            raise notes.fault(note("no_separator", separator=separator))

    for _, entry in groupby(pieces(), lambda piece: piece[0]):
        yield _joined([row for _, row in entry], notes)


def _joined(lines: list[Row], notes: Notes) -> Row:
    text = "\n".join(row.text for row in lines)
    if len(text) > limits.LINE_BYTES:
        raise notes.fault(TOO_LONG, lines[0].line)
    return lines[0]._replace(text=text)
