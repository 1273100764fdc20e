"""The records' SQLite file: its transactions, its checks and its upgrade."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from phrasehang.errors import BusyError, PhrasehangError
from phrasehang.records import schema
from phrasehang.storage import make_private_file

LOCK_SECONDS = 30.0
SERVER_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = NORMAL",
    "wal_autocheckpoint = 10000",  # pages; a checkpoint does wait for the disk
    "secure_delete = ON",
)


class Database:
    """A file that is damaged, newer than the program or another program's is never written."""

    def __init__(self, path: Path, lock_seconds: float = LOCK_SECONDS) -> None:
        self.path, self.lock_seconds = path, lock_seconds
        self.backup: Path | None = None  # of the file as it was, if this object upgraded it
        self._is_checked = False
        self._upgraded: tuple[int, sqlite3.Connection] | None = None
        self._upgrading = threading.Lock()

    @property
    def backups(self) -> list[Path]:
        paths = map(self._backup_path, range(1, schema.VERSION))
        return [path for path in paths if path.exists()]

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. What it deletes is overwritten."""
        with self._naming_faults():
            make_private_file(self.path)
            with self.connect(self.path) as database:
                database.execute("BEGIN IMMEDIATE")
                version = self._version_of(database)
                backup = self._back_up(version) if 0 < version < schema.VERSION else self.backup
                schema.migrate(database)
                self._check(database)
                yield database
                database.execute("COMMIT")
                self.backup = backup

    @contextmanager
    def reading(self, checked: bool = True) -> Iterator[sqlite3.Connection]:
        """Never creates or changes the file. The check reads every row, once."""
        exists = os.path.exists(self.path)  # noqa: PTH110 - this form never raises
        with self._naming_faults(), self.connect(self.path if exists else ":memory:") as database:
            database.execute("BEGIN")
            if self._version_of(database) < schema.VERSION:
                with self._upgrading:
                    yield self._upgraded_copy(database, exists)
                return
            if checked:
                self._check(database)
            yield database

    @contextmanager
    def connect(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(path, self.lock_seconds, isolation_level=None)) as database:
            database.execute("PRAGMA secure_delete = ON")
            yield database

    def _upgraded_copy(self, stored: sqlite3.Connection, exists: bool) -> sqlite3.Connection:
        """An older file is migrated in memory, once for each state of it."""
        changed = self.path.stat().st_mtime_ns if exists else 0
        if self._upgraded is None or self._upgraded[0] != changed:
            copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            stored.backup(copy)
            schema.migrate(copy)
            if exists:
                self._check(copy)
            self._upgraded = changed, copy
        return self._upgraded[1]

    def _backup_path(self, version: int) -> Path:
        return self.path.with_suffix(f".schema-{version}.sqlite")

    def _back_up(self, version: int) -> Path:
        path = self._backup_path(version)
        with self.reading():  # a damaged file is refused before anything is written
            make_private_file(path)
        with self.connect(self.path) as before, self.connect(path) as copy:
            before.backup(copy)
        return path

    def _version_of(self, database: sqlite3.Connection) -> int:
        version = schema.version_of(database)
        if version > schema.VERSION:
            raise self._left_alone("come from a newer version of phrasehang")
        if version < 1 and (version or database.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise self._left_alone("belong to another program")
        return version

    def _check(self, database: sqlite3.Connection) -> None:
        if not self._is_checked:
            is_whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            if not (is_whole and schema.holds_sound_values(database)):
                raise self._left_alone("are damaged")
            self._is_checked = True

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise BusyError(f"another program has locked the records in {self.path}") from error
            cause = getattr(error, "strerror", None) or error
            raise PhrasehangError(f"cannot use the records in {self.path}: {cause}") from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._left_alone(f"are damaged ({error})") from error

    def _left_alone(self, cause: str) -> PhrasehangError:
        return PhrasehangError(f"the records in {self.path} {cause}; the file is left untouched")


class ServerDatabase(Database):
    """One connection, kept open. A commit survives the process, but does not wait for the disk."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._using = threading.RLock()
        with Database(path).writing(), self._naming_faults():
            self._open = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        with self._naming_faults():
            for setting in SERVER_SETTINGS:
                self._open.execute(f"PRAGMA {setting}")
        self._is_checked = True

    @contextmanager
    def connect(self, path: Path | str) -> Iterator[sqlite3.Connection]:
        with self._using:
            try:
                yield self._open
            finally:
                self._open.rollback()

    def purge(self) -> None:
        """Empty the write-ahead log, which still holds what has been deleted."""
        with self._naming_faults(), self._using:
            self._open.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._using:
            self._open.close()
