"""Games that are not in the database yet, one small file each.

A game's file says "lost" from its first move, and is held by the process that plays it. So a game
in progress is left out, a closed window is a loss, and a locked database delays a result without
losing it.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from phrasehang.records.games import Record
from phrasehang.storage import hold, is_held, make_private_file

FORMAT_VERSION = 1


class PendingGames:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._held: dict[str, BinaryIO] = {}

    def keep(self, record: Record, deck: str) -> None:
        """Write it and hold it. A failure leaves no file, rather than an out-of-date one."""
        content = {"version": FORMAT_VERSION, "game": record._asdict(), "deck": deck}
        try:
            if record.key not in self._held:
                make_private_file(self._path(record.key))
                self._held[record.key] = self._path(record.key).open("r+b", buffering=0)
                hold(self._held[record.key])
            file = self._held[record.key]
            file.seek(0)
            file.truncate()
            file.write(json.dumps(content).encode())
        except OSError:
            self.drop(record.key)

    def release(self, key: str) -> None:
        if key in self._held:
            self._held.pop(key).close()

    def drop(self, key: str) -> None:
        self.release(key)
        with suppress(OSError):
            self._path(key).unlink()

    def released(self) -> list[tuple[Record, str]]:
        """Each game that nobody is playing, with the deck that it was dealt from; oldest first."""
        found = []
        for path in self.folder.glob("*.json"):
            with suppress(OSError, ValueError, TypeError, KeyError):  # half written, or newer
                if not is_held(path):
                    content = json.loads(path.read_bytes())
                    if content["version"] == FORMAT_VERSION:
                        game = Record(**content["game"]), content["deck"]
                        found.append((path.stat().st_mtime_ns, game))
        return [game for _, game in sorted(found, key=lambda dated: dated[0])]

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.json"
