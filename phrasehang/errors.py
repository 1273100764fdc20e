"""The errors that phrasehang raises. Each message is one line, fit to show to a user."""


class PhrasehangError(Exception):
    """Something failed that was not the user's input: a download, a disk, another program."""


class InputError(PhrasehangError, ValueError):
    """A phrase, pattern, option or file cannot be used."""


class LimitError(InputError):
    """Input is past one of the sizes in `limits`."""


class Refusal(InputError):
    """What a visitor in a browser is told. The pages translate it, so it holds nobody's text."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class BotError(InputError):
    """A user's bot file cannot be loaded, or raised an exception."""


class CompileError(PhrasehangError):
    """The solver cannot be compiled or loaded here. The strategies in plain Python still play."""


class WriteError(PhrasehangError, OSError):
    """A file could not be written. Whatever was there before is as it was."""


class StorageError(PhrasehangError):
    """The records cannot be read or written. What they held is as it was."""


class BusyError(StorageError):
    """Another process has locked a file, so trying again later may work."""


def excerpt(text: str, length: int = 40) -> str:
    """Quote a user's text briefly, with control characters spelled out."""
    return repr(text if len(text) <= length else text[:length] + "...")
