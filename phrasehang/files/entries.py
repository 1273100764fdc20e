"""From a table and its layout to entries: the one reader behind every flag that names a list."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import zip_longest
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError
from phrasehang.files.cells import Cells, unsplit
from phrasehang.files.columns import Layout
from phrasehang.files.confirming import Attempt, Reader
from phrasehang.files.headings import UNIT
from phrasehang.files.notes import Notes, error_of, note
from phrasehang.files.reading import AS_FOUND, NEWLINE, ROLES, WHOLE_LINES, Reading
from phrasehang.files.textfile import Source, TextFile
from phrasehang.language.letters import check_words, tidy

LINES_WORTH_A_BAR = 100_000


class Entry(NamedTuple):
    line: int
    text: str
    category: str
    hint: str = ""
    count_text: str = ""
    rank_text: str = ""


def entries_in(rows: Iterable[Cells], layout: Layout, notes: Notes) -> Iterator[Entry]:
    """Each row becomes entries, or is accounted for in `notes`."""
    is_plain = layout.roles == ["phrase"] and not layout.headings
    top = layout.sample[0][0] if layout.sample else 0
    places = [layout.roles.index(role) if role in layout.roles else -1 for role in ROLES[:5]]
    above = section = ""
    for row in rows:
        if row.section != above:
            above = section = row.section
        if is_plain and len(row.texts) == 1 and row.line >= top:  # a corpus has millions of these
            yield Entry(row.line, row.texts[0], section)
        elif aside := _kind_of_aside(row, layout):
            section = row.texts[0] if aside == "section" else section
            notes.report(row.line, note(aside))
        else:
            yield from _entries_of(row, section, layout, places, notes)


def _kind_of_aside(row: Cells, layout: Layout) -> str:
    """Empty for a row that holds entries."""
    if len(layout.roles) > 1 and not any(row.texts[1:]) and UNIT.match(row.texts[0]):
        return "section"
    if row.line < layout.sample[0][0]:
        return "title"
    is_header = layout.headings and list(map(str.strip, row.texts)) == layout.headings
    return "header" if is_header else ""


def _entries_of(
    row: Cells, section: str, layout: Layout, places: list[int], notes: Notes
) -> Iterator[Entry]:
    if "phrase" not in layout.roles:
        for text, heading in zip_longest(row.texts, layout.headings):
            if text and text.strip():
                yield Entry(row.line, text, heading or section)
    elif len(row.texts) == 1 < len(layout.roles) and _needs_two_cells(layout, notes):
        # It may be a title, or the rest of the clue above it.
        notes.skip(row.line, note("alone", text=row.texts[0]))
    else:
        texts = _without_surplus(row, layout, notes)
        text, category, *rest = (texts[n] if 0 <= n < len(texts) else "" for n in places)
        yield Entry(row.line, text, category.strip() or section, *map(str.strip, rest))


def _needs_two_cells(layout: Layout, notes: Notes) -> bool:
    choices = layout.choices
    return not choices.lone_lines and (notes.purpose == "pack" or choices.separator == NEWLINE)


def _without_surplus(row: Cells, layout: Layout, notes: Notes) -> list[str]:
    """A row with more cells than the table has columns keeps its separators as text."""
    texts, width, separator = row.texts, len(layout.roles), layout.choices.separator
    if not any(texts[width:]) or separator in (None, WHOLE_LINES):
        return texts
    notes.report(row.line, note("surplus", separator=separator))
    mark = " " if separator == NEWLINE else str(separator)
    texts = joined if len(joined := unsplit(texts, mark)) >= width else texts
    return [*texts[: width - 1], mark.join(texts[width - 1 :]).rstrip(mark)]


class EntryFile(TextFile):
    """`purpose` is "pack", "words" or "corpus". A corpus skips what is past a limit.

    Any question is asked at once, before a bar is drawn. The rest of the file is streamed.
    """

    def __init__(self, source: Source, flags: Reading = AS_FOUND, purpose: str = "pack"):
        super().__init__(source, flags, purpose == "corpus")
        self.fraction_read, self.reader = 0.0, Reader(self, purpose)
        self.found = self.reader.settled()
        self.layout, self.notes = self.found.layout, self.found.table.notes
        self._note_how_read(self.found)

    @property
    def skipped(self) -> int:
        return self.notes.skipped

    def entries(self) -> Iterator[Entry]:
        if self.is_corpus and not self.notes.first_skips:
            self._tell_notes()  # a long run should not end before they are seen
        is_long = self.size and not self.is_corpus and self.expected_lines > LINES_WORTH_A_BAR
        bar = self.reading.progress if is_long else None
        entries = entries_in(self.found.table.rows, self.layout, self.notes)
        with bar(f"Reading {self.name}") if bar else nullcontext() as advance:
            for count, entry in enumerate(entries, 1):
                if count > self.most_lines and not self.is_corpus:
                    raise self.too_many(entry.line)
                self.fraction_read = min(entry.line / self.expected_lines, 1.0)
                if advance and count % 1000 == 0:
                    advance(self.fraction_read)
                yield entry

    def too_many(self, line: int | None = None) -> InputError:
        return self.notes.fault(note("too_many_entries", most=self.most_entries), line)

    def finish(self, any_used: bool) -> None:
        """Say how it was read, and what was skipped. If that was everything, it is an error."""
        if not any_used:
            raise error_of([*self.notes.first_skips, note("empty", name=self.name)][0])
        self._tell_notes()

    def _tell_notes(self) -> None:
        for remark in self.notes.take():
            self.reading.tell(remark)

    def _note_how_read(self, found: Attempt) -> None:
        table, layout = found
        if self.encoding_note:
            self.notes.add(self.encoding_note)
        if table.sample and (self.reader.document or layout.headings or len(layout.roles) > 1):
            values = {"roles": layout.roles, "unused": layout.unused, "description": str(layout)}
            self.notes.add(note("layout", format=table.kind, **values))
        if self.reader.is_remembered:
            self.notes.add(note("remembered"))
        is_unsure = self.reader.is_guess(found) or layout.choices.row_separator
        if is_unsure and not self.reading.ask and (first := next(first_entries(found), None)):
            self.notes.add(note("first_entry", text=tidy(first.text)[: limits.PHRASE_CHARACTERS]))


def first_entries(found: Attempt) -> Iterator[Entry]:
    """Those at the start of the file. Nothing is noted or used up."""
    return entries_in(found.table.sample, found.layout, Notes("", found.table.notes.purpose))


def read_prose(file: EntryFile) -> Iterator[str]:
    """Text to learn from. A line may be a whole paragraph, but a word has its usual limit."""
    any_used = False
    for entry in file.entries():
        try:
            check_words(text := tidy(entry.text))
        except InputError as error:
            file.notes.skip(entry.line, note("phrase_too_long", cause=str(error)))
        else:
            any_used = True
            yield text
    file.finish(any_used)
