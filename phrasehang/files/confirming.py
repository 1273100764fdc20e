"""Settle how a file is read: by the flags, a remembered answer, the rules or a person."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from phrasehang.errors import InputError
from phrasehang.files.cells import Table
from phrasehang.files.columns import EVERY_CELL, Layout, find_layout
from phrasehang.files.formats import table_of_format
from phrasehang.files.headings import is_header
from phrasehang.files.notes import Note, note
from phrasehang.files.reading import (
    AS_FOUND,
    CHOICES,
    NEWLINE,
    Answers,
    Reading,
    UnclearError,
    bad_choice,
)
from phrasehang.files.remembered import Fingerprint, recall, remember
from phrasehang.files.separators import WHOLE, table_of_text
from phrasehang.files.textfile import TextFile

ROWS_COMPARED = 2000
OTHER_WAYS = {
    note("by_the_rules"): AS_FOUND,
    **WHOLE,
    **EVERY_CELL,
    note("lines_in_pairs"): Reading(separator=NEWLINE),
}


class Attempt(NamedTuple):
    """One way to read a file."""

    table: Table
    layout: Layout


class Question(NamedTuple):
    """For `Reading.ask`, which tries choices on `reader` and returns those that are accepted."""

    reader: "Reader"
    ways: Answers  # each leaves no doubt, and the likeliest is first
    doubt: Note | None = None


class Reader:
    """Reads the start of one file in as many ways as are asked for."""

    def __init__(self, file: TextFile, purpose: str) -> None:
        self.file, self.purpose = file, purpose
        self.document = table_of_format(file, purpose)
        self.is_remembered = False

    def attempt(self, reading: Reading) -> Attempt:
        """Raises `UnclearError` for a doubt that `reading` leaves."""
        if self.document:
            table = self.document
            known = replace(table.known.overruled(reading), separator=None, row_separator=None)
        else:
            table = table_of_text(self.file, reading, self.purpose)
            known = table.known
        layout = find_layout(table, known, self.purpose)
        if known.separator == "\t" and all(len(row.texts) == 1 for row in table.sample):
            layout = layout._replace(choices=replace(layout.choices, separator=None))
        return Attempt(table, layout)

    def completed(self, reading: Reading, choices: Reading) -> Reading:
        """`choices`, with the first answer to each doubt that they and `reading` leave."""
        try:
            self.attempt(reading.overruled(choices))
        except UnclearError as doubt:
            for answer in doubt.answers.values():
                if choices.overruled(answer) != choices:
                    return self.completed(reading, choices.overruled(answer))
            raise
        return choices

    def settled(self) -> Attempt:
        """The way in which the whole file is to be read. Nothing can be attempted after it."""
        flags = self.file.reading
        if flags.is_shared and not self._fits(flags):  # they are meant for the other file
            flags = replace(flags, **dict.fromkeys(CHOICES))  # type: ignore[arg-type]
        if flags.changes_answer and not (flags.ask or flags.choices):
            raise bad_choice("", "--change needs a terminal, or flags such as --columns to keep")
        found = self._confirmed(self._with_remembered(flags))
        self.file.forget_start()
        return found

    def is_guess(self, found: Attempt) -> bool:
        """Whether only a person can tell that it is right: a table with no known header."""
        is_named = found.layout.has_known_header or (self.document and self.document.known.choices)
        return self.purpose == "pack" and found.layout.roles != ["phrase"] and not is_named

    def remember(self, found: Attempt) -> None:
        try:
            remember(self._fingerprint, found.layout.choices, self.file.reading.changes_answer)
        except OSError as error:
            found.table.notes.add(note("not_remembered", cause=error.strerror or str(error)))

    def other_ways(self, found: Attempt) -> Answers:
        """This way, and each other that works and gives something else."""
        ways = {note("as_found"): found.layout.choices}
        results = [found.layout[:3]]
        for meaning, way in self._settling(AS_FOUND, OTHER_WAYS).items():
            if (result := self.attempt(way).layout[:3]) not in results:
                ways[meaning] = way
                results.append(result)
        return ways

    def _confirmed(self, reading: Reading) -> Attempt:
        try:
            found = self.attempt(reading)
        except UnclearError as error:
            ways = self._settling(reading, error.answers)
            if not (reading.ask and ways):
                answers = ways or error.answers
                raise UnclearError(self.file.name, error.doubt, error.rows, answers) from None
            given = Reading(**reading.choices)
            ways = {meaning: given.overruled(way) for meaning, way in ways.items()}
            return self._answered(reading.ask(Question(self, ways, error.doubt)))
        is_open = reading.changes_answer or (self.is_guess(found) and not reading.choices)
        if is_open and reading.ask and found.table.sample:
            return self._answered(reading.ask(Question(self, self.other_ways(found))))
        return self._answered(reading) if reading.changes_answer else found

    def _answered(self, choices: Reading) -> Attempt:
        found, self.is_remembered = self.attempt(choices), False
        self.remember(found)
        return found

    def _settling(self, reading: Reading, answers: Answers) -> Answers:
        """The answers that work, each with whatever else it needs to leave no doubt."""
        settling = {}
        for meaning, answer in answers.items():
            with suppress(InputError):
                settling[meaning] = self.completed(reading, answer)
        return settling

    def _with_remembered(self, flags: Reading) -> Reading:
        """Flags overrule an answer. If they split the file anew, nothing of it holds."""
        if flags.separator or flags.row_separator or not (answer := recall(self._fingerprint)):
            return flags
        if answer.about.rows[0] != self._fingerprint.rows[0] and (
            answer.reading.header or self._starts_with_header()
        ):
            return flags  # the header has gone, or one has come
        reading = flags.overruled(answer.reading).overruled(flags)
        self.is_remembered = self._fits(reading)
        return reading if self.is_remembered else flags

    def _fits(self, reading: Reading) -> bool:
        try:
            self.attempt(reading)
        except InputError as error:
            return isinstance(error, UnclearError)
        return True

    def _starts_with_header(self) -> bool:
        return is_header(re.split(r"[\t;|,]", self._first_rows[0]))

    @cached_property
    def _first_rows(self) -> list[str]:
        if self.document:
            return ["\t".join(row.texts) for row in self.document.sample]
        rows = [line.strip() for line in self.file.opening.split("\n") if line.strip()]
        if len(rows) == 1:  # it may grow along its line; the space keeps these apart from lines
            rows += [f" {piece}" for piece in re.findall(r"[^\s;|,]+", rows[0])]
        return list(dict.fromkeys(rows))[:ROWS_COMPARED]

    @cached_property
    def _fingerprint(self) -> Fingerprint:
        path = self.file.path if self.file.size else None  # a named pipe is any pipe
        return Fingerprint.of(path, self.purpose, self._first_rows)
