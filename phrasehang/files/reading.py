"""What a user has said about how a file is to be read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reading:
    """None leaves a question to the file itself."""

    columns: str | None = None
    header: bool | None = None
    separator: str | None = None
    encoding: str | None = None


AS_FOUND = Reading()
