"""The one reader behind `--dictionary`, `--pack`, `--corpus` and `--words`."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, zip_longest

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.files.columns import Layout, described, find_layout
from phrasehang.files.formats import Table, document_table, export_table
from phrasehang.files.lists import (
    DECORATION,
    Entry,
    as_entries,
    has_sections,
    in_sections,
    without_asides,
)
from phrasehang.files.reading import AS_FOUND, WHOLE_LINES, MisfitError, Reading, Row, UnclearError
from phrasehang.files.separators import SPACE, USUAL, common_separator, find_separator, rows_of
from phrasehang.files.textfile import MIB, TOO_LONG, Line, Source, TextFile
from phrasehang.language.letters import check_words, tidy

SAMPLE_LINES = 200
SKIPS_NAMED = 5
# Up to this size a corpus has its lines counted: the position in a small file says too little.
COUNTED_BYTES = 2 * MIB
LINES_WORTH_A_BAR = 100_000
log = logging.getLogger(__name__)


class EntryFile(TextFile):
    """A list or a table. A corpus has no limit on its length, and skips what is past a limit."""

    def __init__(
        self,
        source: Source,
        reading: Reading = AS_FOUND,
        is_corpus: bool = False,
        of_words: bool = False,
    ) -> None:
        super().__init__(source, reading, is_corpus)
        self.purpose = "corpus" if is_corpus else "words" if of_words else "pack"
        self.skipped = 0
        self._faults: list[InputError] = []
        self._line = self._last_line = 0
        if reading.ask and self.size:
            _ = self._entries  # any question comes now, before a progress bar is drawn

    @property
    def fraction_read(self) -> float:
        if self._last_line and self.unit == "line":
            return min(self._line / self._last_line, 1.0)
        return self.bytes_read / self.size if self.size else 0.0

    def skip(self, line: int, cause: object) -> None:
        self.skipped += 1
        if self.skipped <= SKIPS_NAMED:
            self._faults.append(self.fault(line, cause))

    def reject(self, line: int, cause: str) -> None:
        if self.purpose == "pack" or (self.purpose == "words" and cause == TOO_LONG):
            raise self.fault(line, cause)
        self.skip(line, cause)

    def finish(self, any_used: bool) -> None:
        """Say how it was read, and what was skipped. If that was everything, it is an error."""
        faults, self._faults = self._faults, []
        if faults and not any_used:
            raise faults[0]
        self._tell_notes()
        for fault in faults:
            log.warning("Skipped %s", fault)
        if faults and self.skipped > len(faults):
            log.warning("Skipped %s lines of %s in all.", f"{self.skipped:,}", self.name)

    def entries(self) -> Iterator[Entry]:
        entries = self._entries if self.is_corpus else self._within_limit(self._entries)
        for entry in entries:
            if not self._line and self.is_corpus:
                self._tell_notes()  # a long run should not end before they are seen
            self._line = entry.line
            yield entry
        if not self._line and not self.skipped:
            raise InputError(f"{self.name} is empty")

    def _tell_notes(self) -> None:
        while self.notes:
            log.info("%s: %s.", self.name, self.notes.pop(0))

    def _within_limit(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        with ExitStack() as stack:
            advance = None
            if self.reading.progress and self._last_line > LINES_WORTH_A_BAR:
                advance = stack.enter_context(self.reading.progress(f"Reading {self.name}"))
            for count, entry in enumerate(entries, 1):
                if count > limits.LIST_ENTRIES:
                    raise self.fault(entry.line, f"the limit is {limits.LIST_ENTRIES:,} entries")
                if advance and count % 1000 == 0:
                    advance(self.fraction_read)
                yield entry

    @cached_property
    def _entries(self) -> Iterator[Entry]:
        """Settles how the file is read, from its start; the rest is streamed."""
        table = document_table(self)
        rest = iter(()) if table else self._counted_lines()
        lines = list(islice(rest, SAMPLE_LINES))
        lines = [line for line in lines if not DECORATION.fullmatch(line[1])]
        if lines and not self.reading.separator:
            table = export_table(self, lines, rest)
        rows = list(islice(table.rows, SAMPLE_LINES)) if table else []
        reading = self.reading
        while rows or (lines and not table):
            try:
                if table:
                    return self._from_table(
                        table._replace(rows=chain(rows, table.rows)), rows, reading
                    )
                return self._from_lines(lines, rest, reading)
            except InputError as error:
                if isinstance(error, UnclearError) and reading.ask:
                    reading = _overruled(reading, reading.ask(self.name, error.question))
                elif isinstance(error, MisfitError) and reading.is_shared:
                    reading = Reading(ask=reading.ask)  # the flags are meant for the other file
                else:
                    raise InputError(f"{self.name}: {error}") from error
        return iter(())

    def _counted_lines(self) -> Iterator[Line]:
        if self.size and (not self.is_corpus or self.size <= COUNTED_BYTES):
            lines, filled = self.count_lines(limits.LIST_ENTRIES)
            if filled <= limits.LIST_ENTRIES:
                self._last_line = lines
            elif not self.is_corpus:
                too_many = f"the limit is {limits.LIST_ENTRIES:,} entries"
                raise InputError(f"{self.name} has too many lines: {too_many}")
        return self.lines()

    def _from_lines(
        self, sample: list[Line], rest: Iterator[Line], reading: Reading
    ) -> Iterator[Entry]:
        if reading.separator == WHOLE_LINES and not reading.is_shared:
            return as_entries(chain(sample[1:] if reading.header else sample, rest))
        sample, rest, comment = without_asides(sample, rest, self.is_corpus)
        texts = [text for _, text in sample]
        if separator := self._separator(sample, reading):
            # A quoted cell may run on past the sample, so the rows are split afresh.
            table = Table(rows_of(chain(sample, rest), separator), Reading(separator=separator))
            entries = self._from_table(table, list(rows_of(sample, separator)), reading)
        else:
            entries = as_entries(chain(sample, rest))
            if self.purpose == "pack" and has_sections(texts):
                entries = in_sections(entries)
                self.notes.append(f"lines such as {excerpt(texts[0])} name the categories")
            elif len(texts) > 1 and not reading.separator and (mark := common_separator(texts)):
                self.notes.append(f'each line is one entry; --separator "{mark}" would split them')
        if comment:
            self.notes.append(f"lines such as {excerpt(comment)} are comments")
        return entries

    def _separator(self, sample: list[Line], reading: Reading) -> str | None:
        """None for plain lines."""
        if reading.separator == WHOLE_LINES:
            return None
        if given := reading.separator:
            split = sum(given in text for _, text in sample)
            if not split or (reading.is_shared and split < len(sample) / 2):
                raise MisfitError(f"the separator {given!r} is not in its first lines")
            return given
        is_csv = bool({".csv", ".tsv"} & self.suffixes)
        found = find_separator(sample, is_csv, self.purpose, reading.columns)
        if found or not (is_csv or reading.header or reading.columns):
            return found
        if reading.is_shared and (reading.header or reading.columns):
            raise MisfitError("it is not a table")
        return "\t"  # one column, whose cells a spreadsheet may have quoted

    def _from_table(self, table: Table, sample: list[Row], reading: Reading) -> Iterator[Entry]:
        """`sample` is a copy of the table's first rows."""
        if not sample:
            return iter(())
        layout = find_layout(sample, _overruled(table.known, reading), self.purpose)
        if layout.start < len(sample):
            self.notes.append(f"read as {table.kind}: {described(layout, sample)}")
        return self._entries_in(
            islice(table.rows, layout.start, None), layout, table.known.separator
        )

    def _entries_in(
        self, rows: Iterable[Row], layout: Layout, separator: str | None
    ) -> Iterator[Entry]:
        places = [
            layout.roles.get(role, -1) for role in ("phrase", "category", "hint", "count", "rank")
        ]
        width = layout.width if separator in USUAL else None
        for number, cells in rows:
            if not layout.roles:
                for cell, heading in zip_longest(cells, layout.headings, fillvalue=""):
                    if cell:
                        yield Entry(number, cell, heading)
            elif width and len(cells) > width:
                cause = (
                    f"the row has {len(cells)} cells, and the table has {width} columns; put "
                    f"quotes around a cell that holds {separator!r}, or give --columns"
                )
                if not self.is_corpus:
                    raise self.fault(number, cause)
                self.skip(number, cause)
            elif cells != layout.headings or len(cells) == 1:  # a header may come again
                if separator and separator not in (*USUAL, SPACE) and layout.width:
                    last = max(places)  # `a - b - c` has one hint
                    cells[last:] = [separator.join(cells[last:])]
                fields = [cells[n] if 0 <= n < len(cells) else "" for n in places]
                yield Entry(number, *fields)


def _overruled(reading: Reading, by: Reading) -> Reading:
    return replace(
        reading,
        columns=by.columns or reading.columns,
        header=reading.header if by.header is None else by.header,
        separator=by.separator or reading.separator,
        is_shared=by.is_shared,
    )


def read_prose(file: EntryFile) -> Iterator[str]:
    """Text to learn from. A line may be a whole paragraph, but a word has its usual limit."""
    any_used = False
    for entry in file.entries():
        text = tidy(entry.text)
        try:
            check_words(text)
        except InputError as error:
            file.skip(entry.line, error)
        else:
            any_used = True
            yield text
    file.finish(any_used)
