"""What a user has said about how a file is to be read, and how to ask for more."""

import logging
import re
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from phrasehang.errors import excerpt
from phrasehang.files.notes import FileError, Note, note
from phrasehang.language.letters import PLAIN, LetterRules

if TYPE_CHECKING:
    from phrasehang.files.confirming import Question

SAMPLE_ROWS = 200  # so many decide how a file is read
UNUSED = "-"
ROLES = ("phrase", "category", "hint", "count", "rank", UNUSED)
PARTNERS = ("hint", "category", UNUSED, "count", "rank", "phrase")  # for a swap, the best first
# Values of --columns that make every cell a phrase, under its heading or under none.
CATEGORIES, PHRASES = "categories", "phrases"
WHOLE_LINES, NEWLINE, BLANK_LINE = "none", "newline", "blank"  # separators that are no text
SEPARATOR_NAMES = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}
SEPARATOR_NAMES |= {"colon": ":", "\\t": "\t", "\\n": NEWLINE, "\n": NEWLINE}
SEPARATOR_NAMES |= {"\\n\\n": BLANK_LINE, "\n\n": BLANK_LINE}
CHOICES = ("columns", "header", "separator", "row_separator", "lone_lines")


@dataclass(frozen=True)
class Reading:
    """None leaves a question to the file itself."""

    columns: str | None = None
    header: bool | None = None
    separator: str | None = None
    row_separator: str | None = None
    lone_lines: bool | None = None  # whether a table's line with no separator is an entry
    encoding: str | None = None
    letters: LetterRules = PLAIN  # they narrow the encodings, and say which words are the same
    is_shared: bool = False  # between two files, so that it need not fit both
    changes_answer: bool = False  # in place of the one that is remembered for the file
    ask: "Callable[[Question], Reading] | None" = None
    progress: Callable[[str], AbstractContextManager[Callable[[float], None]]] | None = None
    tell: Callable[[Note], None] = logging.getLogger(__name__).info  # takes each note on the file

    @property
    def choices(self) -> dict[str, Any]:
        """Those that are made, as arguments of `Reading`."""
        return {name: value for name in CHOICES if (value := getattr(self, name)) is not None}

    def overruled(self, by: "Reading") -> "Reading":
        return replace(self, **by.choices)

    @property
    def flags(self) -> str:
        flags = (
            self.row_separator and f"--row-separator {_for_a_shell(self.row_separator)}",
            self.separator and f"--separator {_for_a_shell(self.separator)}",
            {True: "--header", False: "--no-header", None: ""}[self.header],
            self.columns and f"--columns {self.columns}",
        )
        return " ".join(filter(None, flags))


AS_FOUND, ONE_COLUMN = Reading(), Reading("phrase", header=False)
Answers = dict[Note, Reading]  # what each means, and its choices


class UnclearError(FileError):
    """A file can be read in several ways. `rows` has the cells at its start."""

    def __init__(self, name: str, doubt: Note, rows: Sequence[Sequence[str]], answers: Answers):
        self.doubt, self.answers = doubt, answers
        self.rows = [[cell.strip() for cell in cells[:8]] for cells in rows[:4]]
        first = " | ".join(excerpt(cell, 24) for cell in self.rows[0])
        flags = "; or ".join(f"{answer.flags} if {meaning}" for meaning, answer in answers.items())
        super().__init__(doubt.within(f"{name}: ", f" (it starts {first}). Give {flags}"))


def bad_choice(choice: str, cause: str) -> FileError:
    return FileError(note("bad_choice", choice=choice, cause=cause))


def roles_named(columns: str) -> list[str]:
    """The roles in a value of --columns."""
    names = [name.strip() or UNUSED for name in columns.lower().split(",")]
    roles = [{"word": "phrase", "clue": "hint"}.get(name, name) for name in names]
    if roles in ([CATEGORIES], [PHRASES]):
        return roles
    for role in dict.fromkeys(roles):
        if role not in ROLES:
            known = ", ".join(ROLES)
            raise bad_choice("columns", f"--columns: {excerpt(role)} is not one of {known}")
        if role != UNUSED and roles.count(role) > 1:
            raise bad_choice("columns", f"--columns names {role} twice")
    if "phrase" not in roles:
        raise bad_choice("columns", "--columns must name the phrase column, as in category,phrase")
    return roles


def with_role(roles: Sequence[str], column: int, role: str) -> list[str]:
    """The column that had this role loses it. Some column is always left with the phrase."""
    changed = [UNUSED if each == role else each for each in roles]
    changed[column] = role
    if role == "phrase":
        changed[roles.index(role)] = roles[column]
    elif roles[column] == "phrase":
        heir = roles.index(role) if role != UNUSED and role in roles else _partner(roles)
        changed[heir] = "phrase"
    return changed


def swapped(roles: Sequence[str]) -> list[str]:
    """The phrase changes places with its clue, or else with another column."""
    return with_role(roles, _partner(roles), "phrase")


def _partner(roles: Sequence[str]) -> int:
    return min(range(len(roles)), key=lambda n: PARTNERS.index(roles[n]))


def separator_named(text: str) -> str:
    """What a value of --separator or --row-separator stands for."""
    is_keyword = text.lower() in (WHOLE_LINES, NEWLINE, BLANK_LINE)
    return text.lower() if is_keyword else SEPARATOR_NAMES.get(text.lower(), text)


def name_of_separator(separator: str) -> str:
    return {"\t": "tab", " ": "space"}.get(separator, separator)


def _for_a_shell(separator: str) -> str:
    return '"{}"'.format(re.sub(r'["$`\\]', r"\\\g<0>", name_of_separator(separator)))
