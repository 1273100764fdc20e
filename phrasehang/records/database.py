"""A records file in SQLite: its transactions, its checks and its upgrade."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, convert

from phrasehang.errors import BusyError, PhrasehangError, StorageError
from phrasehang.records import schema
from phrasehang.storage import make_private_file, tighten_permissions

Row = TypeVar("Row")
LOCK_SECONDS = 30.0
SERVER_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = NORMAL",
    "wal_autocheckpoint = 10000",  # pages; `flush` leaves it little to do
    "busy_timeout = 0",  # a locked write is refused at once, so that no other request waits
)


def _connect(path: Path | str, lock_seconds: float = LOCK_SECONDS) -> sqlite3.Connection:
    connection = sqlite3.connect(path, lock_seconds, isolation_level=None, check_same_thread=False)
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _copy_in_memory(original: sqlite3.Connection | None) -> sqlite3.Connection:
    copy = _connect(":memory:")
    if original:
        original.backup(copy)
    schema.migrate(copy)
    return copy


class Database:
    """Any thread may use it. A file that is damaged, newer or another program's is never written.

    Its faults are raised as `StorageError`.
    """

    def __init__(self, path: Path, lock_seconds: float = LOCK_SECONDS) -> None:
        self.path, self.lock_seconds = path, lock_seconds
        self.backup: Path | None = None  # of the file as it was, if this object upgraded it
        self._is_checked = False
        self._upgraded: tuple[int, sqlite3.Connection] | None = None
        self._open: sqlite3.Connection | None = None  # what every query uses, if it is set
        self._using = threading.RLock()

    @property
    def backups(self) -> list[Path]:
        paths = map(self._backup_path, range(1, schema.VERSION))
        return [path for path in paths if path.exists()]

    def rows(self, query: str, *values: object) -> list[Any]:
        """It never creates or changes the file."""
        with self._using, self._naming_faults():
            if self._open:
                return self._open.execute(query, values).fetchall()
            with self._reading() as connection:
                return connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, *values)), None)

    def select(self, kind: type[Row], query: str, *values: object) -> list[Row]:
        """Each row as a named tuple, with 0 and 1 turned into what its fields declare."""
        return [convert(row, kind, strict=False) for row in self.rows(query, *values)]

    def run(self, query: str, *values: object) -> sqlite3.Cursor:
        with self.writing() as connection:
            return connection.execute(query, values)

    def insert(self, table: str, **columns: object) -> int:
        """Returns the row's id. A name that Python reserves may end in an underscore."""
        names, places = ", ".join(name.rstrip("_") for name in columns), "?, " * len(columns)
        query = f"INSERT INTO {table} ({names}) VALUES ({places[:-2]})"
        return self.run(query, *columns.values()).lastrowid or 0

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, or a part of this thread's open one. What it deletes is overwritten."""
        with self._using, self._naming_faults():
            if self._open is None:
                with self._opened_for_writing() as connection:
                    yield connection
            elif self._open.in_transaction:
                yield self._open
            else:
                with self._open:
                    self._open.execute("BEGIN IMMEDIATE")
                    yield self._open

    def unchanging(self) -> AbstractContextManager[object]:
        """No other thread writes meanwhile, so that several queries agree with each other."""
        return self._using

    def check(self) -> None:
        """Reads every row, once."""
        with self._using, self._naming_faults():
            if not self._open:
                with self._reading() as connection:
                    self._check(connection)

    @contextmanager
    def _opened_for_writing(self) -> Iterator[sqlite3.Connection]:
        """The upgrade is part of the transaction, so a kill or a rival finds all of it or none."""
        make_private_file(self.path)
        with closing(_connect(self.path, self.lock_seconds)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            version = self._version_of(connection)
            backup = self._back_up(version) if 0 < version < schema.VERSION else self.backup
            schema.migrate(connection)
            self._check(connection)
            self._open = connection
            try:
                yield connection
            finally:
                self._open = None
            connection.execute("COMMIT")
            self.backup = backup

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """An older file is migrated in memory, once for each state of it."""
        exists = os.path.exists(self.path)  # noqa: PTH110 - this form never raises
        with closing(_connect(self.path if exists else ":memory:", self.lock_seconds)) as stored:
            stored.execute("BEGIN")
            if self._version_of(stored) == schema.VERSION:
                yield stored
                return
            changed = self.path.stat().st_mtime_ns if exists else 0
            if self._upgraded is None or self._upgraded[0] != changed:
                self._upgraded = changed, self._checked(_copy_in_memory(stored))
            yield self._upgraded[1]

    def _backup_path(self, version: int) -> Path:
        return self.path.with_suffix(f".schema-{version}.sqlite")

    def _back_up(self, version: int) -> Path | None:
        path = self._backup_path(version)
        with self._reading():  # a damaged file is refused before anything is written
            tighten_permissions()
            make_private_file(path)
        with closing(_connect(self.path)) as before, closing(_connect(path)) as copy:
            before.backup(copy)
        return path

    def _version_of(self, connection: sqlite3.Connection) -> int:
        version = schema.version_of(connection)
        if version > schema.VERSION:
            raise self._left_alone("come from a newer version of phrasehang")
        if version < 1 and (
            version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            raise self._left_alone("belong to another program")
        return version

    def _check(self, connection: sqlite3.Connection) -> None:
        if not self._is_checked:
            self._checked(connection)
            self._is_checked = True

    def _checked(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        is_whole = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
        if not (is_whole and schema.holds_sound_values(connection)):
            raise self._left_alone("are damaged")
        return connection

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise BusyError(f"another program has locked the records in {self.path}") from error
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"cannot use the records in {self.path}: {cause}") from error
        except (sqlite3.DatabaseError, UnicodeDecodeError, DecodeError) as error:
            raise self._left_alone(f"are damaged ({error})") from error

    def _left_alone(self, cause: str) -> StorageError:
        return StorageError(f"the records in {self.path} {cause}; the file is left untouched")


class ForgivingDatabase(Database):
    """For play at a terminal. While the file cannot be used, a copy in memory stands in for it."""

    fault: PhrasehangError | None = None

    def attempt(self, job: Callable[[], object]) -> bool:
        """Run `job` as one transaction on the file itself. Returns whether that worked."""
        with self._using:
            copy, self._open, self.fault = self._open, None, None
            try:
                with self.writing():
                    job()
            except StorageError as error:
                self._open = copy
                self._stand_in(error)
            return self.fault is None

    def check(self) -> None:
        try:
            super().check()
        except StorageError as error:
            self._stand_in(error)

    def go_back_to_the_file(self) -> None:
        with self._using:
            self._open = self.fault = None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._using:
            try:
                return super().rows(query, *values)
            except StorageError as error:
                if self._open:
                    raise
                self._stand_in(error)
                return super().rows(query, *values)

    def _stand_in(self, fault: PhrasehangError) -> None:
        """If the file cannot even be read, the copy is empty."""
        self.fault = fault
        if self._open is None:
            with suppress(StorageError), self._naming_faults(), self._reading() as stored:
                self._open = self._checked(_copy_in_memory(stored))
        self._open = self._open or _copy_in_memory(None)


class ServerDatabase(Database):
    """One connection, kept open. A commit survives the process, but does not wait for the disk."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with self.writing():
            pass
        with self._naming_faults():
            self._open = _connect(path)
            for setting in SERVER_SETTINGS:
                self._open.execute(f"PRAGMA {setting}")

    @property
    def is_erasing(self) -> bool:
        """Whether something that was erased may still have traces on the disk."""
        return bool(self.value("SELECT 1 FROM unpurged"))

    def erase(self, query: str, *values: object) -> None:
        """Delete rows, and note for `purge` that their traces must go too."""
        with self.writing():
            self.run(query, *values)
            self.run("INSERT INTO unpurged DEFAULT VALUES")

    def purge(self) -> bool:
        """Returns whether all that was erased is now gone from the file and from its log."""
        with self._using, suppress(StorageError):
            if self._empty_the_log() and self.is_erasing:
                self.rows("VACUUM")  # a page that was once split may hold stale copies of rows
                if self._empty_the_log():
                    self.run("DELETE FROM unpurged")
            return not self.is_erasing
        return False

    def flush(self) -> None:
        """Bring the log safely into the file, while other threads go on writing."""
        with self._naming_faults(), closing(_connect(self.path, 0)) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with self._using:
            if self._open:
                self._open.close()

    def _empty_the_log(self) -> bool:
        return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")

    def _back_up(self, version: int) -> None:
        """None is made: it would keep the names of pupils who are erased later."""
