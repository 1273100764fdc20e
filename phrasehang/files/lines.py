"""Lines as people type them: their comments, bullets and sections, and what splits them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, dropwhile, groupby, islice

from phrasehang.errors import InputError
from phrasehang.files.columns import NUMBER, SAMPLE_ROWS, is_header, most
from phrasehang.files.reading import PAIRS, PHRASES, WHOLE_LINES, Reading, Row, UnclearError
from phrasehang.files.textfile import TextFile

USUAL = ("\t", ";", "|", ",")
LINES_IN_A_CELL = 20
# `#1 fan` is a phrase, and `#,Word` a header. The rest are fences, rules and Excel's `sep=;`.
COMMENT = re.compile(r"\s*(#(?!\d| *[,;\t|])|//|```\w*$|[|:+ ]{0,9}[-=]{3}[-=|:+ ]*$|sep=.$)")
BULLET = re.compile(r"^\s*([-*•]|\d+[.)]) +")
SECTION = re.compile(r"(?:##+ (.+)|\[([^\[\]]+)\]|([^:;,|\t#]+):)[,;\t]*")
# Quoted text, and the commas of prose: a spreadsheet writes no space after its own.
PROSE = re.compile(r""""[^"]*"|[,;][ ”’']|(?<=\d),(?=\d{3}\b)|\d[:/]\d|://""")
MARK = re.compile(r"(?<=\S)( ?[=:/\\~>→–—]+ ?| [-–—>]+ |[,;] |  )(?=.)")


def without_asides(file: TextFile, note: Callable[[int, str], None]) -> Iterator[Row]:
    """Each line as one cell. `note` takes a section's line and name, and a comment's line."""
    lines = file.lines()
    if file.is_corpus:  # below the top, `#` may well start a sentence
        lines = dropwhile(lambda line: COMMENT.match(line[1]), lines)
    first = list(islice(lines, SAMPLE_ROWS))
    items = [text for _, text in first if not COMMENT.match(text)]  # none in a list of hashtags
    has_sections = any(map(SECTION.fullmatch, [text for _, text in first[:2]] + items[:2]))
    has_bullets = most(BULLET.match, [text for text in items if not SECTION.fullmatch(text)])
    for number, text in chain(first, lines):
        section = SECTION.fullmatch(text) if has_sections else None
        if not file.is_corpus and (section or (items and COMMENT.match(text))):
            note(number, "".join(section.groups("")) if section else "")
        else:
            yield number, [BULLET.sub("", text) if has_bullets else text]


def with_separator(file: TextFile, lines: list[Row], flags: Reading, purpose: str) -> Reading:
    """The flags, with what splits these lines, and what that says of their columns."""
    is_table = bool({".csv", ".tsv"} & file.suffixes or flags.columns or flags.header)
    mark = flags.separator or _separator(file.name, lines, is_table, purpose)
    is_split = mark in (WHOLE_LINES, PAIRS) or any(mark in text for _, (text,) in lines)
    if not is_split and (flags.separator or (flags.is_shared and (flags.columns or flags.header))):
        raise InputError(f"the separator {mark!r} is not in its first lines")
    known = {WHOLE_LINES: Reading("phrase", False), PAIRS: Reading("phrase,hint", False)}
    return flags.overruled(known.get(mark, Reading()).overruled(replace(flags, separator=mark)))


def _separator(name: str, lines: list[Row], is_table: bool, purpose: str) -> str:
    texts = [text for _, (text,) in lines]
    tight = [PROSE.sub("", text.lstrip()) for text in texts]
    uses = {mark: [mark in text for text in tight] for mark in USUAL}  # line 1 may be a title
    sure = [mark for mark, used in uses.items() if 2 * sum(used) > len(used) - (not used[0]) > 0]
    usual = [mark for mark in USUAL if is_table or most(re.compile(f"[{mark}]").search, texts)]
    if sure := sure or [mark for mark in usual if is_header(texts[0].split(mark))]:
        return sure[0]
    counted = [[bool(NUMBER.fullmatch(part)) for part in text.split()] for text in texts]
    if purpose == "words" and 2 * sum(0 < sum(c) == len(c) - 1 for c in counted) >= len(texts):
        return " "
    unquoted = (re.sub(r'"[^"]*"|\d[:/]\d|://', "0", text) for text in texts)
    marks = Counter(mark for text in unquoted for mark in dict.fromkeys(MARK.findall(text)))
    common = [mark for mark, count in marks.most_common(1) if count > len(texts) / 2]
    common += [mark for mark in (USUAL if is_table else "\t") if any(uses[mark])]
    if not common or purpose == "corpus":
        return "\t" if is_table else WHOLE_LINES  # a spreadsheet may quote even a lone column
    mark: str = common[0].strip() if common[0] in (", ", "; ") else common[0]
    if mark.strip() == "=" or (is_table and common[0] in (", ", "; ")):
        return mark
    answers = {
        "a clue follows it": Reading("phrase,hint", separator=mark),
        "a category comes before it": Reading("category,phrase", separator=mark),
        "each line is one phrase": Reading(separator=WHOLE_LINES),
        "it separates phrases": Reading(PHRASES, separator=mark),
    }
    raise UnclearError(name, f"{mark!r} may be a separator", list(split(lines, mark)), answers)


def split(rows: Iterable[Row], separator: str | None) -> Iterator[Row]:
    """Split lines into cells. A quote that no spreadsheet would write is part of the text."""
    lines, unread = iter(rows), list[Row]()
    if separator is None or separator in (WHOLE_LINES, PAIRS):
        yield from _paired(lines) if separator == PAIRS else lines
        return
    gap = re.compile(re.escape(separator) + "+" * separator.endswith(" "))
    while line := (unread.pop(0) if unread else next(lines, None)):
        number, (text,) = line
        cells = gap.split(text)
        if '"' in text and separator in USUAL:
            unread += islice(lines, LINES_IN_A_CELL - len(unread))
            texts = (f"{text}\n" for _, (text,) in (line, *unread))
            reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells = next(reader)
                del unread[: reader.line_num - 1]
        if "".join(cells).strip():
            yield number, cells


def _paired(lines: Iterable[Row]) -> Iterator[Row]:
    """Pairs start afresh after a blank line, so a title may stand above one."""
    for _, run in groupby(enumerate(lines), lambda counted: counted[1][0] - counted[0]):
        while pair := [line for _, line in islice(run, 2)]:
            yield pair[0][0], [text for _, (text,) in pair]
