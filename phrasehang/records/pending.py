"""The folder in which a terminal's games wait while the records cannot take them.

A game that is being played has an empty file there, which its process holds. So a file that nobody
holds stands for a game that has to be stored, or whose window was closed.
"""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from msgspec import DecodeError, Struct

from phrasehang.records.games import Record
from phrasehang.records.transcripts import Transcript, packed, unpacked
from phrasehang.storage import hold, is_held, make_private_file

FORMAT_VERSION = 2


class Pending(Struct, frozen=True):
    """A person's game, or the summary of a bot's. Version 1 held only summaries."""

    transcript: Transcript | None = None
    game: Record | None = None
    deck: str = ""
    version: int = FORMAT_VERSION


class PendingFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._held: dict[str, BinaryIO] = {}

    def keep(self, key: str, pending: Pending | None = None) -> None:
        """Write its file and hold it. A failure leaves no file, rather than an out-of-date one."""
        try:
            if key not in self._held:
                make_private_file(self._path(key))
                self._held[key] = self._path(key).open("r+b", buffering=0)
                hold(self._held[key])
            file = self._held[key]
            file.seek(0)
            file.write(packed(pending, is_sealed=True) if pending else b"")
            file.truncate()
        except OSError:
            self.drop(key)

    def release(self, key: str) -> None:
        if key in self._held:
            self._held.pop(key).close()

    def drop(self, key: str) -> None:
        self.release(key)
        with suppress(OSError):
            self._path(key).unlink()

    def released(self) -> dict[str, Pending]:
        """What nobody holds, by key, oldest first."""
        found = []
        for path in self.folder.glob("*.json"):
            with suppress(OSError, DecodeError):  # half written
                if not is_held(path):
                    pending = unpacked(path.read_bytes() or b"{}", Pending)
                    found.append((path.stat().st_mtime_ns, path.stem, pending))
        return {key: each for _, key, each in sorted(found) if each.version <= FORMAT_VERSION}

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.json"
