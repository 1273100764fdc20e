"""What a user has said about how a file is to be read, and how to ask for more."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple

from phrasehang.errors import InputError, excerpt
from phrasehang.language.letters import PLAIN, LetterRules

Row = tuple[int, list[str]]  # its line, and its cells

ROLES = ("phrase", "category", "hint", "count", "rank", "-")
# Values of --columns that make every cell a phrase, under its heading or under none.
CATEGORIES, PHRASES = "categories", "phrases"
WHOLE_LINES = "none"  # as a value of --separator


@dataclass(frozen=True)
class Reading:
    """None leaves a question to the file itself."""

    columns: str | None = None
    header: bool | None = None
    separator: str | None = None
    encoding: str | None = None
    letters: LetterRules = PLAIN  # they say which entries are the same
    is_shared: bool = False  # between two files, so that it need not fit both
    ask: "Callable[[str, Question], Reading] | None" = None
    progress: Callable[[str], AbstractContextManager[Callable[[float], None]]] | None = None

    @property
    def flags(self) -> str:
        flags = []
        if self.separator:
            flags.append(f'--separator "{self.separator}"'.replace("\t", "tab"))
        if self.header is not None:
            flags.append("--header" if self.header else "--no-header")
        if self.columns:
            flags.append(f"--columns {self.columns}")
        return " ".join(flags)


AS_FOUND = Reading()


class Question(NamedTuple):
    doubt: str
    rows: tuple[tuple[str, ...], ...]
    answers: tuple[tuple[str, Reading], ...]  # what each means, and what settles it


class UnclearError(InputError):
    """The file can be read in more than one way."""

    def __init__(self, doubt: str, rows: list[Row], answers: dict[str, Reading]) -> None:
        shown = tuple(tuple(cells[:6]) for _, cells in rows[:4])
        self.question = Question(doubt, shown, tuple(answers.items()))
        first = " | ".join(excerpt(cell, 24) for cell in shown[0])
        flags = "; or ".join(f"{answer.flags} if {meaning}" for meaning, answer in answers.items())
        super().__init__(f"{doubt} (it starts {first}). Give {flags}")


class MisfitError(InputError):
    """A flag says something that is not true of this file."""


def roles_named(columns: str) -> list[str]:
    """The roles in a value of --columns."""
    names = [name.strip() or "-" for name in columns.lower().split(",")]
    if names in ([CATEGORIES], [PHRASES]):
        return names
    roles = [{"word": "phrase", "clue": "hint"}.get(name, name) for name in names]
    for role in roles:
        if role not in ROLES:
            raise InputError(f"--columns: {excerpt(role)} is not one of {', '.join(ROLES)}")
        if role != "-" and roles.count(role) > 1:
            raise InputError(f"--columns names {role} twice")
    if "phrase" not in roles:
        raise InputError("--columns must name the phrase column, as in category,phrase")
    return roles
