"""The one reader behind `--dictionary`, `--pack`, `--corpus` and `--words`."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.files.kvtml import is_kvtml, read_kvtml
from phrasehang.files.layout import Layout, Line, find_layout, rows_of
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.textfile import Source, TextFile
from phrasehang.language.letters import check_words, tidy

SAMPLE_LINES = 200
SKIPS_NAMED = 5
# A blank line, or the fence around a list that was pasted from a chat.
NO_CONTENT = re.compile(r"\s*(```\w*\s*)?")

log = logging.getLogger(__name__)


class Entry(NamedTuple):
    line: int
    text: str
    category: str = ""
    hint: str = ""
    count_text: str = ""


class EntryFile(TextFile):
    """A list or a table. A corpus has no limit on its length, and skips what is past a limit."""

    def __init__(
        self, source: Source, reading: Reading = AS_FOUND, is_corpus: bool = False
    ) -> None:
        super().__init__(source)
        self.reading = reading
        self.is_corpus = is_corpus
        self.skipped = 0
        self._faults: list[InputError] = []

    def skip(self, line: int, cause: object) -> None:
        self.skipped += 1
        if self.skipped <= SKIPS_NAMED:
            self._faults.append(self.fault(line, cause))

    def finish(self, any_used: bool) -> None:
        """Say what was skipped. If that was everything, the first cause is the error."""
        faults, self._faults = self._faults, []
        if faults and not any_used:
            raise faults[0]
        for fault in faults:
            log.warning("Skipped %s", fault)
        if faults and self.skipped > len(faults):
            log.warning("Skipped %s lines of %s in all.", f"{self.skipped:,}", self.name)

    def entries(self) -> Iterator[Entry]:
        too_many = f"the limit is {limits.LIST_ENTRIES:,} entries"
        if not self.is_corpus and self.has_more_lines_than(limits.LIST_ENTRIES):
            raise InputError(f"{self.name} has too many lines: {too_many}")
        count = 0
        for count, entry in enumerate(self._entries(), 1):
            if count > limits.LIST_ENTRIES and not self.is_corpus:
                raise self.fault(entry.line, too_many)
            yield entry
        if not count and not self.skipped:
            raise InputError(f"{self.name} is empty")

    def _entries(self) -> Iterator[Entry]:
        lines: Iterator[Line] = self.lines(self.skip if self.is_corpus else None)
        lines = (line for line in lines if not NO_CONTENT.fullmatch(line[1]))
        sample = list(islice(lines, SAMPLE_LINES))
        if not sample:
            return
        lines = chain(sample, lines)
        if is_kvtml(sample):
            yield from (Entry(*fields) for fields in read_kvtml(self, lines))
            return
        layout = find_layout(sample, self.path.suffixes if self.path else ())
        if layout.delimiter is None:
            yield from (Entry(number, text.strip()) for number, text in lines)
        else:
            yield from self._table(lines, layout, layout.delimiter)

    def _table(self, lines: Iterable[Line], layout: Layout, delimiter: str) -> Iterator[Entry]:
        width = len(layout.roles)
        roles = [
            layout.roles.index(role) if role in layout.roles else width
            for role in ("text", "category", "hint", "count")
        ]
        for number, cells in rows_of(lines, delimiter, layout.quoted):
            if number < layout.first_line:
                log.info("%s, line %d: %s is a heading.", self.name, number, excerpt(cells[0]))
            elif len(cells) > width:
                cause = (
                    f"the row has {len(cells)} cells, and the table has {width} columns; put "
                    f"quotes around a cell that holds {delimiter!r}, or name the columns in a "
                    "header"
                )
                if not self.is_corpus:
                    raise self.fault(number, cause)
                self.skip(number, cause)
            else:
                cells += [""] * (width + 1 - len(cells))
                yield Entry(number, *(cells[column] for column in roles))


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
