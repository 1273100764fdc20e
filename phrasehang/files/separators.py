"""Tell a table from plain lines, and split its lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from phrasehang.files.cells import MOST, NUMBER, SENTENCE_END, columns_of, most
from phrasehang.files.headings import role_of
from phrasehang.files.reading import PHRASES, WHOLE_LINES, Reading, Row, UnclearError
from phrasehang.files.textfile import Line

USUAL = ("\t", ";", ",", "|")
SPACE = " "
TITLE_LINES = 5
LINES_IN_A_CELL = 20
# Punctuation, with any spaces around it, that could be a separator; or a wide gap.
MARKS = re.compile(r" ?[-–—:=/\\~>→*#@$%^+·•_]+ ?| {2,}")
# These also stand in ordinary phrases.
IN_PHRASES = re.compile(r" ?([-–—:/+·•*]|--) ?| +")
IN_WORDS = re.compile(r"[-–_*]| [-#@$*]|[-%*+] | ?[$%] ?")


def rows_of(lines: Iterable[Line], separator: str) -> Iterator[Row]:
    """Split lines into cells. A quote that no spreadsheet would write is part of the text."""
    lines, unread = iter(lines), list[Line]()
    while line := (unread.pop(0) if unread else next(lines, None)):
        number, text = line
        cells = _split(text, separator)
        if '"' in text and separator in USUAL:
            unread += islice(lines, LINES_IN_A_CELL - len(unread))
            texts = (f"{text}\n" for _, text in (line, *unread))
            reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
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


def _split(text: str, separator: str) -> list[str]:
    if separator == SPACE:
        return text.split()
    return re.split(" {2,}", text) if separator == 2 * SPACE else text.split(separator)


def find_separator(
    sample: Sequence[Line], is_csv: bool, purpose: str, columns: str | None
) -> str | None:
    """None for plain lines. `columns` is what the user said of them."""
    texts = [text for _, text in sample]
    tables = {mark: list(rows_of(sample, mark)) for mark in USUAL if any(mark in t for t in texts)}
    for mark, rows in tables.items():
        if any(_is_header(cells) for _, cells in rows[:TITLE_LINES]):
            return mark
    for mark, rows in tables.items():
        if _is_tight_table(texts, rows, mark):
            return mark
    for mark, rows in tables.items():
        if _is_spaced_table(rows, is_csv or (bool(columns) and purpose != "corpus")):
            return mark
    if purpose == "words" and most(_is_counted_word, texts[1:] or texts, 0.5):
        return SPACE
    found = common_separator(texts)
    if not found or (found in USUAL and purpose == "words" and len(texts) == 1):
        return None
    if columns or not (found in USUAL or IN_PHRASES.fullmatch(found)):
        return found
    rows = list(rows_of(sample, found))
    if found == ":" and columns_of([cells for _, cells in rows], 1)[0].repeats:
        return found
    if purpose != "corpus" and not _is_like_phrases(rows, found):
        answers = {
            "it separates columns": Reading(separator=found),
            "each line is one phrase": Reading(separator=WHOLE_LINES),
        }
        if found in USUAL:
            answers["it separates phrases"] = Reading(PHRASES, separator=found)
        raise UnclearError(f"{found!r} may be a separator or part of the phrases", rows, answers)
    return None


def common_separator(texts: Sequence[str]) -> str | None:
    """A mark that stands inside nearly every line."""
    seen = Counter[str]()
    for text in texts:
        inside = re.sub(r"\d[:/]\d|://", "0", text)[1:-1]
        marks = [re.sub(" {2,}", "  ", mark) for mark in MARKS.findall(inside)]
        marks += [mark for mark in ";," if f"{mark} " in inside]
        seen.update(dict.fromkeys(marks, 1))
    title = 1 if len(texts) > 3 else 0
    for mark, count in seen.most_common():
        is_common = count >= MOST * (len(texts) - title) and (count > 1 or mark in USUAL)
        if is_common and not IN_WORDS.fullmatch(mark):
            return mark
    return None


def _is_header(cells: Sequence[str]) -> bool:
    roles = [role for role in map(role_of, cells) if role]
    return len(set(roles) - {"-"}) > 1 or roles.count("language") > 1


def _is_counted_word(text: str) -> bool:
    """`1. cat` numbers a list, and is not one."""
    parts = text.split()
    numbers = [part for part in parts if NUMBER.fullmatch(part) and not part.endswith(".")]
    return bool(numbers) and len(parts) == len(numbers) + 1


def _is_tight_table(texts: Sequence[str], rows: Sequence[Row], mark: str) -> bool:
    """Prose puts a space after its commas, or digits around them. A spreadsheet does not."""
    prose = re.compile(r""""[^"]*"|[,;][\s”’']|(?<=\d),(?=\d{3}\b)|,$""")
    separated = sum(
        mark in (text.lstrip() if mark == "\t" else prose.sub("", text)) for text in texts
    )
    wide = [len(cells) > 1 for _, cells in rows]
    if not separated or True not in wide:
        return False
    title = min(wide.index(True), TITLE_LINES, len(rows) // 2)
    return separated >= (len(rows) - title) * (0.5 if mark == "\t" else MOST)


def _is_spaced_table(rows: Sequence[Row], is_expected: bool) -> bool:
    """`apple, fruit` is a row if every line has that shape, and something else says so too."""
    table = [cells for _, cells in rows]
    table = table[1:] if len(table) > 2 and len(table[0]) == 1 else table
    if len(set(map(len, table))) != 1 or len(table[0]) == 1:
        return False
    seconds = [cells[1] for cells in table]
    is_prose = len(table[0]) == 2 and any(map(SENTENCE_END.search, seconds))
    repeats = len(set(seconds)) <= len(table) / 2
    return all(map(NUMBER.fullmatch, seconds)) or (not is_prose and (is_expected or repeats))


def _is_like_phrases(rows: Sequence[Row], mark: str) -> bool:
    """As are `Yes, please`, `Alien: Covenant` and `Wait for me - I am coming!`."""
    table = [cells for _, cells in rows]
    before, after = columns_of(table, 2)
    if most(SENTENCE_END.search, [cells[-1] for cells in table]) and (
        mark in USUAL or before.words > 1
    ):
        return True
    if mark in USUAL:
        is_run_of_items = min(map(len, table)) > 4
        are_pairs = (
            len(table) > 2 and before.words + after.words == 2 and before.cases == after.cases
        )
        return not (is_run_of_items or are_pairs)
    is_title = most(lambda text: not re.search(r"^[a-z]|\b[a-z]{5}", text), after.cells)
    return mark == ": " and is_title and not before.repeats and before.words + after.words > 2
