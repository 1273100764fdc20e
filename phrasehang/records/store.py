"""Finished games, and which puzzles have been served, in one SQLite file."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from phrasehang.errors import PhrasehangError
from phrasehang.storage import data_folder

SCHEMA_VERSION = 1
SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        finished TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        mode TEXT NOT NULL,
        player TEXT NOT NULL,
        won INTEGER NOT NULL,
        misses INTEGER NOT NULL,
        hints INTEGER NOT NULL
    )""",
    "CREATE TABLE served (pack TEXT NOT NULL, secret TEXT NOT NULL, PRIMARY KEY (pack, secret))",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
LOCK_SECONDS = 30


class Record(NamedTuple):
    mode: str
    player: str
    won: bool
    misses: int
    hints: int = 0


@dataclass
class Standing:
    """One player's games in one mode. `misses` maps a number of misses to a number of games."""

    mode: str
    player: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    hints: int = 0
    misses: Counter[int] = field(default_factory=Counter)

    def add(self, record: Record) -> None:
        self.games += 1
        self.wins += record.won
        self.streak = self.streak + 1 if record.won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.hints += record.hints
        self.misses[record.misses] += 1


class Records:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "records.sqlite"
        self._checked = False

    def add(self, record: Record) -> None:
        with self._transaction() as database:
            database.execute(
                "INSERT INTO games (mode, player, won, misses, hints) VALUES (?, ?, ?, ?, ?)",
                record,
            )

    def standings(self) -> list[Standing]:
        by_player: dict[tuple[str, str], Standing] = {}
        for row in self._read("SELECT mode, player, won, misses, hints FROM games ORDER BY id"):
            record = Record(*row)
            key = record.mode, record.player
            by_player.setdefault(key, Standing(*key)).add(record)
        return [by_player[key] for key in sorted(by_player)]

    def served(self, pack: str) -> set[str]:
        return {
            secret for (secret,) in self._read("SELECT secret FROM served WHERE pack = ?", pack)
        }

    def serve(self, pack: str, secret: str, forget: Iterable[str] = ()) -> None:
        with self._transaction() as database:
            forgotten = ((pack, old) for old in forget)
            database.executemany("DELETE FROM served WHERE pack = ? AND secret = ?", forgotten)
            database.execute("INSERT OR IGNORE INTO served VALUES (?, ?)", (pack, secret))

    def _read(self, query: str, *values: str) -> list[Any]:
        if not os.path.exists(self.path):  # noqa: PTH110 - this form never raises
            return []
        with self._transaction(writing=False) as database:
            return database.execute(query, values).fetchall() if _version(database) else []

    @contextmanager
    def _transaction(self, writing: bool = True) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)
            ) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                self._check(database)
                if writing and not _version(database):
                    for statement in SCHEMA:
                        database.execute(statement)
                yield database
                database.execute("COMMIT")
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise PhrasehangError(f"cannot use the records in {self.path}: {cause}") from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._left_alone(f"are damaged ({error})") from error

    def _check(self, database: sqlite3.Connection) -> None:
        if _version(database) > SCHEMA_VERSION:
            raise self._left_alone("come from a newer version of phrasehang")
        if not _version(database) and database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self._left_alone("belong to another program")
        if not self._checked and database.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise self._left_alone("are damaged")
        self._checked = True

    def _left_alone(self, cause: str) -> PhrasehangError:
        return PhrasehangError(f"the records in {self.path} {cause}; the file is left untouched")


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
