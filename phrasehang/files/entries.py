"""The one reader behind `--dictionary`, `--pack`, `--corpus` and `--words`."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.files.columns import SAMPLE_ROWS, UNIT, find_layout, unsplit
from phrasehang.files.formats import Table, table_of
from phrasehang.files.lines import split, with_separator, without_asides
from phrasehang.files.reading import AS_FOUND, PAIRS, ROLES, WHOLE_LINES, Reading, Row, UnclearError
from phrasehang.files.textfile import TOO_LONG, Line, Source, TextFile
from phrasehang.language.letters import check_words, tidy

SKIPS_NAMED, LINES_NAMED, LINES_WORTH_A_BAR = 5, 1000, 100_000


class Entry(NamedTuple):
    line: int
    text: str
    category: str
    hint: str = ""
    count_text: str = ""
    rank_text: str = ""


class EntryFile(TextFile):
    """`purpose` is "pack", "words" or "corpus". A corpus skips what is past a limit."""

    def __init__(self, source: Source, flags: Reading = AS_FOUND, purpose: str = "pack"):
        super().__init__(source, flags, purpose == "corpus")
        self.purpose, self.skipped, self.fraction_read = purpose, 0, 0.0
        self._faults: list[InputError] = []
        self._reports = defaultdict[str, list[int]](list)
        self._sections = deque[Line]()
        self._entries = self._settled(table_of(self), flags)  # ask now, before a bar is drawn

    def report(self, line: int, remark: str) -> None:
        """Account for a line that did not simply become an entry."""
        if line and not self.is_corpus:
            self._reports[remark].append(line)

    def skip(self, line: int, cause: object) -> None:
        self.skipped += 1
        if self.skipped <= SKIPS_NAMED:
            self._faults.append(self.fault(line, cause))
        elif self.purpose == "pack":
            self.report(line, "also skipped")

    def reject(self, line: int, cause: str) -> None:
        if self.purpose == "pack" or (self.purpose == "words" and cause == TOO_LONG):
            raise self.fault(line, cause)
        self.skip(line, cause)

    def finish(self, any_used: bool) -> None:
        """Say how it was read, and what was skipped. If that was everything, it is an error."""
        if not any_used:
            raise self._faults[0] if self._faults else InputError(f"{self.name} is empty")
        for fault in self._faults:
            self.reading.tell(f"Skipped {fault}")
        if 0 < len(self._faults) < self.skipped:
            self.reading.tell(f"Skipped {self.skipped:,} lines of {self.name} in all.")
        for remark, lines in self._reports.items():
            listed, total = ", ".join(map(str, lines[:LINES_NAMED])), f" ({len(lines):,} in all)"
            self.notes.append(f"{self.unit} {listed}{total if lines[1:] else ''}: {remark}")
        self._faults, self._reports = [], defaultdict(list)
        self._tell_notes()

    def entries(self) -> Iterator[Entry]:
        if self.is_corpus:
            self._tell_notes()  # a long run should not end before they are seen
        is_long = self.size and not self.is_corpus and self.expected_lines > LINES_WORTH_A_BAR
        bar = self.reading.progress if is_long else None
        with bar(f"Reading {self.name}") if bar else nullcontext() as advance:
            for count, entry in enumerate(self._entries, 1):
                if count > limits.LIST_ENTRIES and not self.is_corpus:
                    raise self.fault(entry.line, f"the limit is {limits.LIST_ENTRIES:,} entries")
                self.fraction_read = min(entry.line / self.expected_lines, 1.0)
                if advance and count % 1000 == 0:
                    advance(self.fraction_read)
                yield entry

    def _tell_notes(self) -> None:
        for note in dict.fromkeys(self.notes):
            self.reading.tell(f"{self.name}: {note}.")
        self.notes.clear()

    def _aside(self, line: int, section: str) -> None:
        self.report(line, "taken as a category's name" if section else "taken as a comment")
        if section:
            self._sections.append((line, section))

    def _settled(self, table: Table | None, flags: Reading) -> Iterator[Entry]:
        """Settles how the file is read, from its start; the rest is streamed."""
        rows = table.rows if table else without_asides(self, self._aside)
        sample = list(islice(rows, SAMPLE_ROWS))
        while sample:
            try:
                if table:  # JSON's keys are its row 0
                    known = table.known if sample[0][0] else Reading(header=True)
                    how = replace(flags.overruled(known.overruled(flags)), separator=WHOLE_LINES)
                else:
                    how = with_separator(self, sample, flags, self.purpose)
                cells = list(split(sample, how.separator)) or sample
                self.layout = find_layout(self.name, cells, how, self.purpose)
                break
            except UnclearError as question:
                if not flags.ask:
                    raise
                flags = flags.overruled(flags.ask(question))
            except InputError as error:
                if not flags.is_shared:
                    raise InputError(f"{self.name}: {error}") from error
                flags = Reading(ask=flags.ask)  # they are meant for the other file
        else:
            return iter(())
        if table or self.layout.headings or len(self.layout.roles) > 1:
            self.notes.append(f"read as {table.kind if table else 'a table'}: {self.layout}")
        return self._entries_in(split(chain(sample, rows), how.separator), how)

    def _entries_in(self, rows: Iterator[Row], how: Reading) -> Iterator[Entry]:
        roles, headings, ((top, _), *_), _ = self.layout
        places = [roles.index(role) if role in roles else -1 for role in ROLES[:5]]
        width, mark, section, last = len(roles), how.separator or "", "", -2
        # A line with no separator may be a title, or the rest of the clue above it.
        needs_two = self.purpose == "pack" and width > 1 and not (headings or how.columns)
        is_plain = list(roles) == ["phrase"] and not headings and mark != PAIRS
        for number, cells in rows:
            while self._sections and self._sections[0][0] < number:
                section = self._sections.popleft()[1]
            if is_plain and len(cells) == 1 and number >= top:  # a corpus has millions of these
                yield Entry(number, cells[0], section)
            elif width > 1 and not any(cells[1:]) and UNIT.match(cells[0]):
                self._aside(number, cells[0])
            elif number < top or (headings and [cell.strip() for cell in cells] == headings):
                self.report(number, "taken as a title" if number < top else "taken as a header")
            elif "phrase" not in roles:
                for cell, label in zip_longest(cells, headings):
                    if cell and cell.strip():
                        yield Entry(number, cell, label or section)
            elif len(cells) == 1 and mark == PAIRS and number == last + 2:
                raise self.fault(number, "it has no partner; put a blank line after any title")
            elif len(cells) == 1 and (needs_two or mark == PAIRS):
                self.skip(number, f"{excerpt(cells[0])} stands alone, outside the table's columns")
            else:
                if any(cells[width:]) and mark != WHOLE_LINES:
                    cells = joined if len(joined := unsplit(cells, mark)) >= width else cells
                    cells[width - 1 :] = [mark.join(cells[width - 1 :]).rstrip(mark)]
                    self.report(number, f"a surplus {mark!r} is kept as text")
                text, category, *rest = (cells[n] if 0 <= n < len(cells) else "" for n in places)
                yield Entry(number, text, category.strip() or section, *map(str.strip, rest))
                last = number


def read_prose(file: EntryFile) -> Iterator[str]:
    """Text to learn from. A line may be a whole paragraph, but a word has its usual limit."""
    any_used = False
    for entry in file.entries():
        try:
            check_words(text := tidy(entry.text))
        except InputError as error:
            file.skip(entry.line, error)
        else:
            any_used = True
            yield text
    file.finish(any_used)
