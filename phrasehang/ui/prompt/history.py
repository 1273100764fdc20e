"""The lines that Up recalls. A phrase, a clue or a code is never among them."""

from collections.abc import Iterable
from contextlib import suppress

from prompt_toolkit.history import FileHistory

from phrasehang.storage import data_folder, make_private_file
from phrasehang.ui.prompt.modes import COMMANDS
from phrasehang.ui.prompt.settings import SETTINGS

KEEP_THEIR_ARGUMENTS = {"study", "stats", "packs", "fiction", "9", *SETTINGS} - {"clue"}
OTHER_WORDS = ("help", "?", "menu", "settings", "out", "quit", "exit", "q")


def safe_part(line: str) -> str:
    """A line that is no command may be a phrase typed in the wrong place."""
    name = line.strip().partition(" ")[0].lower()
    if name in KEEP_THEIR_ARGUMENTS:
        return line.strip()
    return name if name in (*COMMANDS, *SETTINGS, *OTHER_WORDS) else ""


class PromptHistory(FileHistory):
    """It takes a line only through `keep`. A full disk is no reason to stop playing."""

    def __init__(self) -> None:
        self.path = data_folder() / "history"
        super().__init__(self.path)

    def append_string(self, string: str) -> None:
        """prompt_toolkit calls this with every line, before anyone knows what it is."""

    def keep(self, line: str) -> None:
        if safe := safe_part(line):
            super().append_string(safe)

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            make_private_file(self.path)
            super().store_string(string)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return ()

    def clean(self) -> None:
        """Take out the phrases that versions before schema 3 of the records kept here."""
        lines = list(self.load_history_strings())[::-1]
        if any(safe_part(line) != line for line in lines):
            with suppress(OSError):
                self.path.unlink()
            for line in filter(None, map(safe_part, lines)):
                self.store_string(line)
