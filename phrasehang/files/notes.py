"""What the reader has to say about a file: in English, and as data that a page can word itself."""

from collections import Counter, defaultdict
from string import Formatter
from typing import Any

from phrasehang.errors import InputError, LimitError, excerpt

SKIPS_NAMED, LINES_NAMED, MOST_NOTES = 5, 1000, 100
# Each kind of note, with the values that it carries. `!q` quotes a user's text briefly.
WORDING = {
    # On the whole file.
    "layout": "read as {format}: {description}",
    "first_entry": "the first entry is {text!q}",
    "remembered": "this is how you chose to read it; packs FILE --change asks again",
    "not_remembered": "your answer could not be remembered: {cause}",
    "encoding": "read as {encoding}, as in {sample!r}; else give --encoding",
    "maybe_pairs": "its lines come in twos; if each second one is a clue, give --separator newline",
    "one_sheet": "of its {sheets} sheets, only {sheet!q} is read",
    "unread_key": "the key {key!q} is not read",
    "skipped_in_all": "Skipped {count:,} lines of {name} in all.",
    # On lines that did not simply become entries.
    "comment": "taken as a comment",
    "section": "taken as a category's name",
    "title": "taken as a title",
    "header": "taken as a header",
    "total": "taken as the total of the counts above",
    "merged": "merged with the same entry above",
    "surplus": "a surplus {separator!q} is kept as text",
    "runs_on": "the entry runs on to the next line",
    "also_skipped": "also skipped",
    # Why a line is skipped. If every line is, the first cause is the error.
    "alone": "{text!q} stands alone, outside the table's columns",
    "no_phrase": "the phrase is empty",
    "unplayable": "{cause}",
    "not_a_word": "{text!q} is not a word",
    # Doubts.
    "maybe_header": "the first row may be a header",
    "maybe_separator": "{separator!q} may be a separator",
    "unclear_columns": "it is not clear what each column holds",
    "repeated_phrases": "most of its phrases would be repeats",
    "one_line": "its one line may hold several entries",
    "cards": "each entry may take {size} lines",
    # What an answer to a doubt means.
    "as_found": "as it was first shown",
    "by_the_rules": "as it is read with no answer from you",
    "lines_in_pairs": "each phrase has its clue on the next line",
    "is_header": "it is a header",
    "is_entry": "the first row is an entry",
    "has_roles": "{description}",
    "columns_are_categories": "each column is a category",
    "cells_are_phrases": "every cell is a phrase",
    "lines_are_phrases": "each line is one phrase",
    "clue_follows": "a clue follows it",
    "category_precedes": "a category comes before it",
    "parts_phrases": "it separates phrases",
    "words_are_phrases": "each word is an entry",
    "pairs": "{row_separator!q} stands between entries, and {separator!q} before each clue",
    # Errors.
    "empty": "{name} is empty",
    "unreadable": "cannot read {name}: {cause}",
    "not_text": "this is not text, or not in the encoding of the rest; --encoding names another",
    "other_format": "this is {format}; save it as plain text, CSV or .xlsx",
    "bad_workbook": "this is no Excel or OpenDocument workbook, is damaged, or passes the memory "
    "limit; save it as CSV",
    "bad_document": "bad {format}: {cause}",
    "bad_choice": "{cause}",
    "bad_count": "{cause}",
    "no_separator": "the separator {separator!q} is not in its first lines",
    "no_phrase_column": "there is no phrase column; name the right one with --columns",
    "no_partner": "it has no partner; put a blank line after any title",
    # Errors of size.
    "too_large": "{name} unpacks to more than the limit of {mebibytes} MiB",
    "too_many_lines": "{name} has too many lines: the limit is {most:,} entries",
    "too_many_entries": "the limit is {most:,} entries",
    "too_much_text": "the entries hold more than the limit of {most:,} characters",
    "line_too_long": "the line is longer than the limit of {kibibytes} KiB",
    "endless_line": "the line is longer than the limit of {kibibytes} KiB, with no end in sight",
    "phrase_too_long": "{cause}",
}
LIMITS = {kind for kind in WORDING if "too_" in kind} | {"endless_line"}


class Note(str):
    """English words, which also have a `kind` from `WORDING` and `values` fit for JSON."""

    kind: str
    values: dict[str, Any]

    def within(self, before: str, after: str = "", **more: object) -> "Note":
        return _note(before + self + after, self.kind, self.values | more)


class _Wording(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return excerpt(value) if conversion == "q" else super().convert_field(value, conversion)


def note(kind: str, **values: object) -> Note:
    return _note(_Wording().format(WORDING[kind], **values), kind, values)


def _note(words: str, kind: str, values: dict[str, Any]) -> Note:
    made = Note(words)
    made.kind, made.values = kind, values
    return made


class FileError(InputError):
    """A file cannot be read, for the cause in `note`."""

    def __init__(self, cause: Note) -> None:
        super().__init__(cause)
        self.note = cause


class FileLimitError(FileError, LimitError):
    """A file is past a limit."""


def error_of(cause: Note) -> FileError:
    return (FileLimitError if cause.kind in LIMITS else FileError)(cause)


class Notes:
    """All that one pass over a file has to report. `purpose` is "pack", "words" or "corpus"."""

    def __init__(self, name: str, purpose: str = "pack", unit: str = "line") -> None:
        self.name, self.purpose, self.unit = name, purpose, unit
        self.skipped = 0
        self.first_skips: list[Note] = []
        self._on_file: dict[Note, None] = {}
        self._lines = defaultdict[Note, list[int]](list)
        self._counts = Counter[Note]()

    def add(self, remark: Note) -> None:
        if len(self._on_file) < MOST_NOTES or remark.kind != "unread_key":
            self._on_file[remark] = None

    def report(self, line: int, remark: Note) -> None:
        """Account for a line that did not simply become an entry."""
        if line and self.purpose != "corpus":
            self._counts[remark] += 1
            if self._counts[remark] <= LINES_NAMED:
                self._lines[remark].append(line)

    def skip(self, line: int, cause: Note) -> None:
        self.skipped += 1
        if self.skipped <= SKIPS_NAMED:
            self.first_skips.append(self.fault(cause, line).note)
        elif self.purpose == "pack":
            self.report(line, note("also_skipped"))

    def reject(self, line: int, cause: Note) -> None:
        """A line that cannot be read spoils a pack. A long text loses only that line."""
        if self.purpose == "pack" or (self.purpose == "words" and cause.kind in LIMITS):
            raise self.fault(cause, line)
        self.skip(line, cause)

    def fault(self, cause: Note, line: int | None = None) -> FileError:
        if line is None:
            return error_of(cause.within(f"{self.name}: "))
        place = f"{self.name}, {self.unit} {line}: "
        return error_of(cause.within(place, unit=self.unit, lines=[line], count=1))

    def take(self) -> list[Note]:
        """The notes that have not been taken yet, each as a whole line."""
        taken = [cause.within("Skipped ") for cause in self.first_skips]
        if 0 < len(taken) < self.skipped:
            taken.append(note("skipped_in_all", count=self.skipped, name=self.name))
        remarks = [*self._on_file, *map(self._with_lines, self._lines)]
        self.first_skips, self._on_file = [], {}
        self._lines.clear()
        return taken + [remark.within(f"{self.name}: ", ".") for remark in remarks]

    def _with_lines(self, remark: Note) -> Note:
        lines, count = self._lines[remark], self._counts[remark]
        listed = ", ".join(map(str, lines)) + (f" ({count:,} in all)" if count > 1 else "")
        return remark.within(f"{self.unit} {listed}: ", unit=self.unit, lines=lines, count=count)
