"""What stands between the cells of a plain text and between its entries, or a doubt about that."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from phrasehang.files.cells import BRACKETS, DASHES, USUAL, Cells, Table, cards, split, with_endings
from phrasehang.files.columns import NUMBER, Column, answer_with
from phrasehang.files.headings import SENTENCE, is_header
from phrasehang.files.notes import Notes, note
from phrasehang.files.reading import (
    BLANK_LINE,
    NEWLINE,
    PHRASES,
    SAMPLE_ROWS,
    UNUSED,
    WHOLE_LINES,
    Answers,
    Reading,
    UnclearError,
    bad_choice,
    roles_named,
)
from phrasehang.files.rows import Row, blocks_of, most, peek, rows_of
from phrasehang.files.textfile import TextFile

# Quoted text, and the commas of prose: a spreadsheet writes no space after its own.
PROSE = re.compile(r""""[^"]*"|[,;][ ”’']|(?<=\d),(?=\d{3}\b)|\d[:/]\d|://""")
NO_MARK = re.compile(r'"[^"]*"|\d[:/]\d|://')
MARK = re.compile(r"(?<=\S)( ?[=:/\\~>→–—]+ ?| [-–—>]+ |[,;] |  )(?=.)")
QUIZLET_CARDS = re.compile(r"[^\t,;\n]++([\t,])[^;\n]++(;[^\t,;\n]++\1[^;\n]++){2,};?")
BEFORE_A_CLUE = ("\t", "=", ":", " - ", ",")
SENTENCE_END = re.compile(r"""[.!?…]["'”’»)]*$""")
WORDS_IN_A_LONG_LINE, WORDS_IN_NO_PHRASE = 10, 16
CARD_LINES, FEWEST_CARDS = range(2, 7), 4
WHOLE = {note("lines_are_phrases"): Reading(separator=WHOLE_LINES)}


def table_of_text(file: TextFile, reading: Reading, purpose: str) -> Table:
    notes = Notes(file.name, purpose)
    if not (reading.separator or reading.row_separator) and "\n" not in file.opening:
        reading = _one_line(file, reading, purpose).overruled(reading)
    if reading.separator and reading.separator == (reading.row_separator or ""):
        raise bad_choice("row_separator", "--row-separator must differ from --separator")
    sample, rows = peek(rows_of(file, reading.row_separator, notes))
    separator = reading.separator or _separator(file, sample, reading, notes)
    if sample and not _splits(separator, sample) and _must_split(reading):
        raise notes.fault(note("no_separator", separator=separator))
    implied = {
        WHOLE_LINES: Reading("phrase", header=False),
        NEWLINE: Reading("phrase,hint", header=False, lone_lines=False),
    }
    known = implied.get(separator, Reading()).overruled(replace(reading, separator=separator))
    if separator == NEWLINE:
        return Table(_lines_as_cells(rows, reading, notes), "a table", notes, known)
    return Table(_cells(rows, known, notes), "a table", notes, known)


def _splits(separator: str, sample: list[Row]) -> bool:
    return separator in (WHOLE_LINES, NEWLINE) or any(separator in row.text for row in sample)


def _must_split(reading: Reading) -> bool:
    """Of two files, one that has no columns is not the one that the flags are for."""
    return bool(reading.separator or (reading.is_shared and (reading.columns or reading.header)))


def _lines_as_cells(rows: Iterator[Row], reading: Reading, notes: Notes) -> Iterator[Cells]:
    if reading.row_separator in (None, NEWLINE):
        roles = roles_named(reading.columns or PHRASES)
        return cards(rows, len(roles) if "phrase" in roles else 2, notes)
    splits = -1 if reading.columns else 1  # all but the first line are then the clue
    return (Cells(line, text.split("\n", splits), section) for line, text, section in rows)


def _cells(rows: Iterator[Row], reading: Reading, notes: Notes) -> Iterator[Cells]:
    row_end = "\n"
    if reading.row_separator not in (None, NEWLINE):
        rows = (_on_one_line(row, notes) for row in rows)
        row_end = " " if reading.row_separator == BLANK_LINE else str(reading.row_separator)
    if reading.separator == WHOLE_LINES:
        return (Cells(line, [text], section) for line, text, section in rows)
    cells = split(rows, str(reading.separator), row_end)
    return with_endings(cells, reading) if notes.purpose == "pack" else cells


def _on_one_line(row: Row, notes: Notes) -> Row:
    if "\n" in row.text:
        notes.report(row.line, note("runs_on"))
    return row._replace(text=row.text.replace("\n", " "))


def _separator(file: TextFile, sample: list[Row], reading: Reading, notes: Notes) -> str:
    purpose = notes.purpose
    is_table = bool({".csv", ".tsv"} & file.suffixes or reading.columns or reading.header)
    texts = [BRACKETS.sub("0", row.text) for row in sample]
    if not texts:
        return WHOLE_LINES
    if usual := _usual_separator(texts, is_table):
        return usual
    if purpose == "words" and 2 * sum(map(_is_counted_word, texts)) >= len(texts):
        return " "
    mark = "" if purpose == "corpus" else _commonest_mark(texts, is_table)
    if not mark:
        if purpose == "pack" and not (reading.choices or sample[-1].section):
            _doubt_cards(sample, notes)
        return "\t" if is_table else WHOLE_LINES  # a spreadsheet may quote even a lone column
    return _unless_doubted(mark, file.name, sample, is_table, reading)


def _usual_separator(texts: list[str], is_table: bool) -> str:
    """A spreadsheet's: one that is in most lines, or else one that makes the first a header."""
    tight = [PROSE.sub("", text.lstrip()) for text in texts]
    for mark in USUAL:
        rows = len(tight) - (mark not in tight[0])  # the first line may be a title
        if 2 * sum(mark in text for text in tight) > rows > 0:
            return mark
    for mark in USUAL:
        is_common = is_table or most(re.compile(f"[{mark}]").search, texts)
        if is_common and is_header(texts[0].split(mark)):
            return mark
    return ""


def _is_counted_word(text: str) -> bool:
    numbers = [bool(NUMBER.fullmatch(part)) for part in text.split()]
    return 0 < sum(numbers) == len(numbers) - 1


def _commonest_mark(texts: list[str], is_table: bool) -> str:
    """Any mark that is in most lines, or else a spreadsheet's that is in a few."""
    found = [dict.fromkeys(MARK.findall(NO_MARK.sub("0", text))) for text in texts]
    for mark, _ in Counter(mark for marks in found for mark in marks).most_common(1):
        alike = set(DASHES) if mark in DASHES else {mark}
        if sum(not alike.isdisjoint(marks) for marks in found) > len(texts) / 2:
            return str(mark)
    tight = "".join(PROSE.sub("", text.lstrip()) for text in texts)
    return next((mark for mark in (USUAL if is_table else "\t") if mark in tight), "")


def _unless_doubted(mark: str, name: str, rows: list[Row], is_table: bool, given: Reading) -> str:
    is_prose = mark in (", ", "; ")
    separator = mark.strip() if is_prose else mark
    is_in_each_entry = given.row_separator and all(mark in row.text for row in rows)
    if mark.strip() == "=" or (is_table if is_prose else is_in_each_entry):
        return separator
    answers = {
        note("clue_follows"): Reading("phrase,hint", separator=separator),
        note("category_precedes"): Reading("category,phrase", separator=separator),
        **WHOLE,
        note("parts_phrases"): Reading(PHRASES, separator=separator),
    }
    if len(rows) == 1 and rows[0].text.count(separator) > 1:  # then the last is the likeliest
        answers = dict(reversed(answers.items()))
    cells = [row.text.split(separator) for row in rows[:4]]
    raise UnclearError(name, note("maybe_separator", separator=separator), cells, answers)


def _one_line(file: TextFile, reading: Reading, purpose: str) -> Reading:
    """Quizlet's export of one line is known. Any other that holds many entries is a doubt."""
    line = file.opening
    if found := QUIZLET_CARDS.fullmatch(line):
        return replace(
            reading, columns="phrase,hint", header=False, separator=found[1], row_separator=";"
        )
    answers = _pairs_in(line)
    if _is_a_line_of_words(line):
        answers[note("words_are_phrases")] = Reading(row_separator=" ")
    if answers and purpose == "pack":
        raise UnclearError(file.name, note("one_line"), [[line]], answers | WHOLE)
    return reading


def _is_a_line_of_words(line: str) -> bool:
    """A phrase of some length has punctuation, a word such as `is`, or a word twice."""
    words = line.lower().split()
    if SENTENCE_END.search(line) or MARK.search(line) or any(mark in line for mark in USUAL):
        return False
    long_words = {word for word in words if len(word) > 2}
    return len(words) >= WORDS_IN_NO_PHRASE or len(words) == len(long_words) >= WORDS_IN_A_LONG_LINE


def _pairs_in(line: str) -> Answers:
    for between in USUAL:
        parts = line.removesuffix(between).split(between)[:SAMPLE_ROWS]
        for within in BEFORE_A_CLUE:
            fewest = 3 if within in USUAL else 2  # `a, b;c, d` is a row of two cells
            if len(parts) >= fewest and all(within in NO_MARK.sub("0", part) for part in parts):
                meaning = note("pairs", row_separator=between, separator=within)
                return {meaning: Reading("phrase,hint", separator=within, row_separator=between)}
    return {}


def _doubt_cards(sample: list[Row], notes: Notes) -> None:
    """Ask about lines that fall into groups of one size, with one kind of line in each place."""
    texts, sizes = [row.text for row in sample], [len(list(block)) for block in blocks_of(sample)]
    is_cut = len(sample) == SAMPLE_ROWS
    block_sizes = set(sizes[: -1 if is_cut else None]) if sizes[1:] else set()
    for size in CARD_LINES:
        groups = [texts[n : n + size] for n in range(0, len(texts) - size + 1, size)]
        columns = [Column(groups, place) for place in range(size)]
        if (is_cut or len(texts) % size == 0) and _are_cards(columns, block_sizes == {size}):
            answers = _ways_with_cards(columns) | WHOLE
            raise UnclearError(notes.name, note("cards", size=size), groups, answers)
    if block_sizes == {2}:
        notes.add(note("maybe_pairs"))


def _are_cards(columns: list[Column], is_in_blocks: bool) -> bool:
    """A plain list may come in groups too, so its lines must differ in kind as well."""
    if sum(c.is_text for c in columns) <= max(1, sum(c.is_numeric for c in columns)):
        return False
    if _has_labels(columns):
        are_many = len(columns[0].cells) >= FEWEST_CARDS
        return is_in_blocks or are_many or any(column.is_numeric for column in columns)
    return is_in_blocks and _has_terms_and_sentences(columns)


def _has_labels(columns: list[Column]) -> bool:
    """Whether one place holds numbers or categories, which are found in no other."""
    labels = {cell for each in columns if each.is_numeric or each.repeats for cell in each.cells}
    others = [
        cell for each in columns if not (each.is_numeric or each.repeats) for cell in each.cells
    ]
    return bool(labels and others) and labels.isdisjoint(others)


def _has_terms_and_sentences(columns: list[Column]) -> bool:
    has_terms = any(not any(map(SENTENCE.search, column.cells)) for column in columns)
    has_sentences = any(all(map(SENTENCE_END.search, column.cells)) for column in columns)
    return has_terms and has_sentences and len(columns[0].cells) > 2


def _ways_with_cards(columns: list[Column]) -> Answers:
    labels = [n for n, column in enumerate(columns) if column.repeats and column.is_text]
    varied = [n for n, column in enumerate(columns) if column.is_text and not column.repeats]
    pairs = [("phrase", "hint"), ("hint", "phrase")][: len(varied)]
    answers: Answers = {}
    for pair in pairs[::-1] if varied and columns[varied[0]].asks else pairs:
        roles = dict(zip(varied, pair, strict=False)) | dict.fromkeys(labels[:1], "category")
        listed = [roles.get(n, UNUSED) for n in range(len(columns))]
        answers |= answer_with(listed, Reading(separator=NEWLINE), "line")
    return answers
