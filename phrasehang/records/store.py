"""Games, served puzzles and remembered phrases, in one SQLite file."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from phrasehang.errors import PhrasehangError
from phrasehang.language.letters import tidy
from phrasehang.records import schema
from phrasehang.records.games import PausedDaily, Record, Result, Standing, standings_of
from phrasehang.storage import data_folder

__all__ = ["Record", "Records"]

LOCK_SECONDS = 30
GAME_COLUMNS = (
    "mode, player, won, misses, hints, phrase, day, counted, "
    "opponent, opponent_won, opponent_misses"
)
NO_OPPONENT = Result("", False, 0)


class Records:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "records.sqlite"
        self._checked = False

    def add(self, record: Record, replacing: int | None = None) -> int | None:
        """Returns the game's id, by which a later state of the same game can replace it."""
        values = (replacing, *record[:-1], *(record.opponent or NO_OPPONENT))
        places = ", ".join("?" for _ in values)
        with self._writing() as database:
            query = f"INSERT OR REPLACE INTO games (id, {GAME_COLUMNS}) VALUES ({places})"
            return database.execute(query, values).lastrowid

    def games(self, player: str | None = None) -> list[Record]:
        """Oldest first."""
        query = f"SELECT {GAME_COLUMNS} FROM games WHERE player = coalesce(?, player) ORDER BY id"
        with self._reading() as database:
            rows = database.execute(query, (player,)).fetchall()
        games = []
        for mode, player, won, misses, hints, phrase, day, counted, name, beat, its_misses in rows:
            opponent = Result(name, bool(beat), its_misses) if name else None
            games.append(
                Record(mode, player, bool(won), misses, hints, phrase, day, bool(counted), opponent)
            )
        return games

    def standings(self, today: int | None = None) -> list[Standing]:
        return standings_of(self.games(), today)

    def served(self, pack: str) -> set[str]:
        with self._reading() as database:
            rows = database.execute("SELECT secret FROM served WHERE pack = ?", (pack,))
            return {secret for (secret,) in rows}

    def serve(self, pack: str, secret: str, forget: Iterable[str] = ()) -> None:
        with self._writing() as database:
            forgotten = ((pack, old) for old in forget)
            database.executemany("DELETE FROM served WHERE pack = ? AND secret = ?", forgotten)
            database.execute("INSERT OR IGNORE INTO served VALUES (?, ?)", (pack, secret))

    def paused_daily(self, player: str, day: int) -> PausedDaily | None:
        with self._reading() as database:
            query = "SELECT tries, moves, hints FROM paused_dailies WHERE player = ? AND day = ?"
            row = database.execute(query, (player, day)).fetchone()
        return PausedDaily(row[0], row[1].splitlines(), row[2]) if row else None

    def pause_daily(self, player: str, day: int, game: PausedDaily) -> None:
        with self._writing() as database:
            values = player, day, game.tries, "\n".join(game.moves), game.hints
            database.execute("INSERT OR REPLACE INTO paused_dailies VALUES (?, ?, ?, ?, ?)", values)

    def remembered(self) -> list[str]:
        """Oldest first."""
        with self._reading() as database:
            rows = database.execute("SELECT phrase FROM remembered ORDER BY rowid")
            return [phrase for (phrase,) in rows]

    def remember(self, phrases: Iterable[str]) -> None:
        """A phrase that is known already, in any case, takes the new spelling."""
        rows = [(_caseless(phrase), tidy(phrase)) for phrase in phrases]
        with self._writing() as database:
            database.executemany(
                "INSERT INTO remembered VALUES (?, ?) "
                "ON CONFLICT (caseless) DO UPDATE SET phrase = excluded.phrase",
                rows,
            )

    def forget(self, phrase: str) -> bool:
        with self._writing() as database:
            query = "DELETE FROM remembered WHERE caseless = ?"
            return database.execute(query, (_caseless(phrase),)).rowcount > 0

    def forget_all(self) -> int:
        with self._writing() as database:
            return database.execute("DELETE FROM remembered").rowcount

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._naming_faults():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _connect(self.path) as database:
                database.execute("PRAGMA secure_delete = ON")  # a forgotten phrase leaves no trace
                database.execute("BEGIN IMMEDIATE")
                self._prepare(database)
                yield database
                database.execute("COMMIT")

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """Reading never creates or changes the file: an older one is migrated in memory."""
        exists = os.path.exists(self.path)  # noqa: PTH110 - this form never raises
        with (
            self._naming_faults(),
            _connect(self.path if exists else ":memory:") as stored,
            _connect(":memory:") as copy,
        ):
            database = stored
            if schema.version_of(stored) < schema.VERSION:
                stored.backup(copy)
                database = copy
            database.execute("BEGIN")
            self._prepare(database)
            yield database

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise PhrasehangError(f"cannot use the records in {self.path}: {cause}") from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise self._left_alone(f"are damaged ({error})") from error

    def _prepare(self, database: sqlite3.Connection) -> None:
        version = schema.version_of(database)
        if version > schema.VERSION:
            raise self._left_alone("come from a newer version of phrasehang")
        if version < 1 and (version or database.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise self._left_alone("belong to another program")
        schema.migrate(database)
        if not self._checked:
            is_whole = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            if not (is_whole and schema.holds_sound_values(database)):
                raise self._left_alone("are damaged")
            self._checked = True

    def _left_alone(self, cause: str) -> PhrasehangError:
        return PhrasehangError(f"the records in {self.path} {cause}; the file is left untouched")


def _connect(path: Path | str) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None))


def _caseless(phrase: str) -> str:
    return tidy(phrase).casefold()
