"""What can be asked of the records, and what can be added to them."""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from phrasehang import limits
from phrasehang.language.letters import tidy
from phrasehang.records.database import LOCK_SECONDS, Database, ServerDatabase
from phrasehang.records.games import PausedDaily, Record, Score, Standing, standings_of
from phrasehang.records.pending import PendingGames
from phrasehang.storage import data_folder

__all__ = ["Record", "Records"]

COLUMNS = ", ".join(Record._fields)
COUNTED = "player = :player AND mode = :mode AND counted = 1"
SINCE_LAST_LOSS = (
    f"{COUNTED} AND won = 1 AND id > "
    f"(SELECT coalesce(max(id), 0) FROM games WHERE {COUNTED} AND won = 0)"
)
PRACTICE = "practice"


def new_key() -> str:
    return secrets.token_hex(8)


class Records:
    def __init__(self, path: Path | None = None, lock_seconds: float = LOCK_SECONDS) -> None:
        self.path = path or data_folder() / "records.sqlite"
        self.database = Database(self.path, lock_seconds)
        self.pending = PendingGames(self.path.with_suffix(".pending"))

    def begin(self, loss: Record, deck: str = "") -> None:
        """The game stands as this loss if the process ends before `add` gets the same key."""
        self.pending.keep(_stamped(loss), deck)

    def add(self, record: Record, deck: str = "") -> None:
        """Store a game, and mark its phrase as served from `deck`.

        If this raises, the game waits in a file, as far as the disk allows, for the next write.
        """
        record = _stamped(record)
        self.pending.keep(record, deck)
        try:
            self.add_all([*self.pending.released(), (record, deck)])
        finally:
            self.pending.release(record.key)

    def collect(self) -> int:
        """Store the games that were abandoned, or had to wait. Returns how many there were."""
        if waiting := self.pending.released():
            self.add_all(waiting)
        return len(waiting)

    def add_all(self, games: list[tuple[Record, str]]) -> None:
        """Each game with its deck, in one transaction."""
        with self.database.writing() as database:
            for record, deck in games:
                _insert(database, _stamped(record), deck)
        for record, _ in games:
            self.pending.drop(record.key)

    def games(self, player: str | None = None, source: str | None = None) -> list[Record]:
        """Oldest first, with those that wait to be stored."""
        waiting = {record.key: record for record, _ in self.pending.released()}
        wanted = {"player": player, "source": source}
        wanted = {name: value for name, value in wanted.items() if value is not None}
        where = " AND ".join(f"{name} = :{name}" for name in wanted) or "1"
        with self.database.reading() as database:
            query = f"SELECT {COLUMNS} FROM games WHERE {where} ORDER BY id"
            stored = [_record_of(row) for row in database.execute(query, wanted)]
        games = [waiting.pop(game.key, game) for game in stored]
        return games + [g for g in waiting.values() if wanted.items() <= g._asdict().items()]

    def delete_games(self, source: str, player: str | None = None) -> None:
        with self.database.writing() as database:
            query = "DELETE FROM games WHERE source = ? AND player = coalesce(?, player)"
            database.execute(query, (source, player))

    def standings(self, today: int | None = None) -> list[Standing]:
        return standings_of(self.games(), today)

    def streak(self, player: str, mode: str, today: int | None = None) -> int:
        """Wins since the last loss. With `today`, on days in a row up to today or yesterday."""
        if today is None:
            query = f"SELECT count(*) FROM games WHERE {SINCE_LAST_LOSS}"
            return int(self._ask(query, player=player, mode=mode)[0][0])
        query = f"SELECT DISTINCT day FROM games WHERE {SINCE_LAST_LOSS}"
        days = {day for (day,) in self._ask(query, player=player, mode=mode)}
        last = first = today if today in days else today - 1
        while first in days:
            first -= 1
        return last - first

    def ratings(self, player: str, most: int) -> list[float]:
        """The player's rating after each of the latest rated games, newest first."""
        query = (
            "SELECT CAST(rating AS REAL) FROM games INDEXED BY rated_games "
            "WHERE player = :player AND rating IS NOT NULL ORDER BY id DESC LIMIT :most"
        )
        return [rating for (rating,) in self._ask(query, player=player, most=most)]

    def score(self, player: str, mode: str, opponent: str) -> Score:
        query = (
            f"SELECT duel, count(*) FROM games WHERE {COUNTED} AND opponent = :opponent "
            "AND duel IN ('won', 'lost', 'drawn') GROUP BY duel"
        )
        return Score(**dict(self._ask(query, player=player, mode=mode, opponent=opponent)))

    def has_played(self, player: str, mode: str, phrase: str, source: str | None = None) -> bool:
        query = (
            "SELECT 1 FROM games INDEXED BY games_by_phrase WHERE player = :player AND "
            "phrase = :phrase AND mode = :mode AND source = coalesce(:source, source) LIMIT 1"
        )
        return bool(self._ask(query, player=player, mode=mode, phrase=phrase, source=source))

    def has_played_daily(self, player: str, mode: str, day: int, phrase: str) -> bool:
        """For its streak, or as practice ahead of its day."""
        query = (
            "SELECT 1 FROM games INDEXED BY games_by_day WHERE player = :player AND day = :day "
            "AND (mode = :mode AND counted OR phrase = :phrase) LIMIT 1"
        )
        return bool(self._ask(query, player=player, mode=mode, day=day, phrase=phrase))

    def served(self, deck: str, player: str = "") -> list[str]:
        """Oldest first."""
        query = "SELECT secret FROM served WHERE pack = :deck AND player IN (:player, '')"
        rows = self._ask(f"{query} ORDER BY rowid", deck=deck, player=player)
        return [secret for (secret,) in rows]

    def paused_daily(self, player: str, mode: str, day: int) -> PausedDaily | None:
        query = (
            "SELECT tries, CAST(moves AS TEXT), CAST(hints AS INTEGER) FROM paused_dailies WHERE "
            "(player, mode, day) = (:player, :mode, :day) AND tries BETWEEN 1 AND :most"
        )
        rows = self._ask(query, player=player, mode=mode, day=day, most=limits.TRIES)
        return next((PausedDaily(n, moves.splitlines(), hints) for n, moves, hints in rows), None)

    def pause_daily(self, player: str, mode: str, day: int, game: PausedDaily) -> None:
        values = player, day, game.tries, "\n".join(game.moves), game.hints, mode
        with self.database.writing() as database:
            database.execute("REPLACE INTO paused_dailies VALUES (?, ?, ?, ?, ?, ?)", values)

    def remembered(self) -> list[str]:
        """Oldest first."""
        rows = self._ask("SELECT CAST(phrase AS TEXT) FROM remembered ORDER BY rowid")
        return [phrase for (phrase,) in rows]

    def remember(self, phrases: Iterable[str]) -> None:
        """A phrase that is known already, in any case, takes the new spelling."""
        rows = [(_caseless(phrase), tidy(phrase)) for phrase in phrases]
        with self.database.writing() as database:
            database.executemany(
                "INSERT INTO remembered VALUES (?, ?) "
                "ON CONFLICT (caseless) DO UPDATE SET phrase = excluded.phrase",
                rows,
            )

    def forget(self, phrase: str | None = None) -> int:
        """One phrase, or all. Returns how many were forgotten; backups lose them too."""
        caseless = None if phrase is None else _caseless(phrase)
        with self.database.writing() as database:
            count = _forget(database, caseless)
        for path in self.database.backups:
            # Schema 1 has no phrases to forget.
            with suppress(sqlite3.OperationalError), self.database.connect(path) as backup:
                _forget(backup, caseless)
        return count

    def _ask(self, query: str, **values: object) -> list[Any]:
        """A question that an index answers, so it takes no longer as the records grow."""
        with self.database.reading(checked=False) as database:
            return database.execute(query, values).fetchall()


class ServerRecords(Records):
    """A file that one server keeps open for itself, so no game ever has to wait."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.database: ServerDatabase = ServerDatabase(path)

    def add(self, record: Record, deck: str = "") -> None:
        self.add_all([(record, deck)])


def _stamped(record: Record) -> Record:
    now = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S")
    return record._replace(finished=record.finished or now, key=record.key or new_key())


def _record_of(row: tuple[Any, ...]) -> Record:
    game = Record._make(row)
    return game._replace(
        won=bool(game.won), counted=bool(game.counted), opponent_won=bool(game.opponent_won)
    )


def _insert(database: sqlite3.Connection, record: Record, deck: str) -> None:
    rival = f"SELECT 1 FROM games WHERE {COUNTED} AND day = :day AND key != :key"
    if record.day is not None and database.execute(rival, record._asdict()).fetchone():
        record = record._replace(mode=PRACTICE, counted=False, rating=None)  # a daily counts once
    same_game = "(SELECT id FROM games WHERE key = :key AND key != '')"
    places = ", ".join(f":{name}" for name in Record._fields)
    query = f"REPLACE INTO games (id, {COLUMNS}) VALUES ({same_game}, {places})"
    database.execute(query, record._asdict())
    if deck:
        query = "REPLACE INTO served VALUES (?, ?, ?)"
        database.execute(query, (deck, record.phrase, record.player))


def _forget(database: sqlite3.Connection, caseless: str | None) -> int:
    """A game on one's own secret may have named it, so that name goes too."""
    chosen = "FROM remembered WHERE caseless = coalesce(?, caseless)"
    database.create_function("fold_case", 1, _caseless)
    database.execute(
        "UPDATE games SET phrase = '' WHERE mode IN ('play', 'evil') AND NOT counted "
        f"AND fold_case(phrase) IN (SELECT caseless {chosen})",
        (caseless,),
    )
    return database.execute(f"DELETE {chosen}", (caseless,)).rowcount


def _caseless(phrase: str) -> str:
    return tidy(phrase).casefold()
