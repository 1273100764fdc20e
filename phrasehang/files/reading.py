"""What a user has said about how a file is to be read, and how to ask for more."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from phrasehang.errors import InputError, excerpt
from phrasehang.language.letters import PLAIN, LetterRules

Row = tuple[int, list[str]]  # its line, and its cells

ROLES = ("phrase", "category", "hint", "count", "rank", "-")
# Values of --columns that make every cell a phrase, under its heading or under none.
CATEGORIES, PHRASES = "categories", "phrases"
WHOLE_LINES, PAIRS = "none", "newline"  # as values of --separator
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "\\n": PAIRS}
SEPARATOR_NAMES |= {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}


@dataclass(frozen=True)
class Reading:
    """None leaves a question to the file itself."""

    columns: str | None = None
    header: bool | None = None
    separator: str | None = None
    encoding: str | None = None
    letters: LetterRules = PLAIN  # they narrow the encodings, and say which words are the same
    is_shared: bool = False  # between two files, so that it need not fit both
    ask: "Callable[[UnclearError], Reading] | None" = None
    progress: Callable[[str], AbstractContextManager[Callable[[float], None]]] | None = None
    tell: Callable[[str], None] = logging.getLogger(__name__).info  # takes each note on the file

    def overruled(self, by: "Reading") -> "Reading":
        header = self.header if by.header is None else by.header
        columns, separator = by.columns or self.columns, by.separator or self.separator
        return replace(self, columns=columns, header=header, separator=separator)

    @property
    def flags(self) -> str:
        separator = self.separator and f'--separator "{self.separator}"'.replace("\t", "tab")
        header = {True: "--header", False: "--no-header", None: ""}[self.header]
        columns = self.columns and f"--columns {self.columns}"
        return " ".join(filter(None, (separator, header, columns)))


AS_FOUND, ONE_COLUMN = Reading(), Reading("phrase", header=False)


class UnclearError(InputError):
    """A file can be read in several ways. `answers` has the meaning of each, and its flags."""

    def __init__(self, name: str, doubt: str, rows: list[Row], answers: dict[str, Reading]) -> None:
        self.name, self.doubt, self.answers = name, doubt, answers
        self.rows = [[cell.strip() for cell in cells[:8]] for _, cells in rows[:4]]
        first = " | ".join(excerpt(cell, 24) for cell in self.rows[0])
        flags = "; or ".join(f"{answer.flags} if {meaning}" for meaning, answer in answers.items())
        super().__init__(f"{name}: {doubt} (it starts {first}). Give {flags}")


def roles_named(columns: str) -> list[str]:
    """The roles in a value of --columns."""
    names = [name.strip() or "-" for name in columns.lower().split(",")]
    roles = [{"word": "phrase", "clue": "hint"}.get(name, name) for name in names]
    if roles in ([CATEGORIES], [PHRASES]):
        return roles
    for role in roles:
        if role not in ROLES:
            raise InputError(f"--columns: {excerpt(role)} is not one of {', '.join(ROLES)}")
        if role != "-" and roles.count(role) > 1:
            raise InputError(f"--columns names {role} twice")
    if "phrase" not in roles:
        raise InputError("--columns must name the phrase column, as in category,phrase")
    return roles
