"""What can be asked of the records, and what can be added to them.

Every query that is made during a game uses an index, so it takes no longer as the records grow.
"""

import time
from collections import OrderedDict
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection, OperationalError, connect

from msgspec import convert, json
from msgspec.structs import asdict, replace

from phrasehang.language.letters import tidy
from phrasehang.records.database import Database
from phrasehang.records.games import FIRST_RATING, Record, Score, timestamp
from phrasehang.records.transcripts import (
    Deal,
    Move,
    Stage,
    Transcript,
    new_key,
    packed,
    sealed_move,
    unpacked,
    unsealed_move,
)
from phrasehang.storage import data_folder

FIELDS = Record.__struct_fields__
COUNTED = "player = ?1 AND mode = ?2 AND counted = 1"
SINCE_LAST_LOSS = (
    f"{COUNTED} AND won = 1 AND id > "
    f"(SELECT coalesce(max(id), 0) FROM games WHERE {COUNTED} AND won = 0)"
)
TRANSCRIPTS = """SELECT terms, player, pupil, room_round, (
    SELECT json_group_array(json_array(kind, text, time))
    FROM (SELECT kind, text, time FROM moves WHERE deal = deals.id ORDER BY number)
) FROM deals"""
UNSETTLED = "stage != 'settled'"
ERASED_GAMES_IN_MEMORY = 1000
MOVES = json.Decoder(tuple[Move, ...])


def records_path() -> Path:
    return data_folder() / "records.sqlite"


class Records:
    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database(records_path())
        self._erased: OrderedDict[str, Transcript] = OrderedDict()

    # Deals and their moves.

    def transcript(self, key: str) -> Transcript | None:
        return next(iter(self.transcripts("key = ?", key)), None) or self._erased.get(key)

    def transcripts(self, where: str, *values: object) -> list[Transcript]:
        rows = self.database.rows(f"{TRANSCRIPTS} WHERE {where}", *values)
        found = []
        for terms, player, pupil, room_round, moves in rows:
            deal = replace(unpacked(terms, Deal), player=player, pupil=pupil, room_round=room_round)
            found.append(
                Transcript(deal, tuple(unsealed_move(deal, m) for m in MOVES.decode(moves)))
            )
        return found

    def latest(self, player: str, slot: str) -> Transcript | None:
        """The last game that was dealt in the slot."""
        found = self.transcripts("player = ? AND slot = ? ORDER BY id DESC LIMIT 1", player, slot)
        erased = list(self._erased.values())  # another thread may add to them
        found = found or [t for t in erased if (t.deal.player, t.deal.slot) == (player, slot)]
        return found[-1] if found else None

    def under_way(self, player: str) -> list[Transcript]:
        """Those that the player has begun, and can come back to."""
        where = f"player = ? AND {UNSETTLED} AND stage = 'begun' AND slot != ''"
        return self.transcripts(where, player)

    def put_deal(self, deal: Deal, stage: Stage) -> None:
        self.database.run(
            "INSERT INTO deals (key, player, slot, pupil, entry, room_round, dealt, stage, terms) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (key) DO UPDATE SET stage = excluded.stage, terms = excluded.terms",
            *(deal.key, deal.player, deal.slot, deal.pupil, deal.entry, deal.room_round),
            *(deal.dealt, stage, packed(deal, deal.is_private)),
        )

    def add_move(self, deal: Deal, number: int, move: Move) -> None:
        query = "INSERT INTO moves SELECT id, ?, ?, ?, ? FROM deals WHERE key = ?"
        self.database.run(
            query, number, move.kind, sealed_move(deal, move).text, move.time, deal.key
        )

    def erase(self, transcript: Transcript) -> None:
        """From the disk. This process can still show it for a while."""
        self.database.run("DELETE FROM deals WHERE key = ?", transcript.deal.key)
        self._erased[transcript.deal.key] = transcript
        if len(self._erased) > ERASED_GAMES_IN_MEMORY:
            self._erased.popitem(last=False)

    # Summaries.

    def add(self, record: Record, deck: str = "") -> None:
        """It takes the place of one with its key. Its phrase is marked as served from `deck`."""
        columns = asdict(record) | {"key": record.key or new_key(), "rated": None}
        columns["finished"] = record.finished or timestamp(time.time())
        with self.database.writing():
            old = self.record(record.key)
            if old and old.rating is not None:
                return
            if record.rating is not None:
                before, rated = self.rating(record.player)
                columns |= {
                    "rated": rated + 1,
                    "rating_change": round(record.rating) - round(before),
                }
            self.database.run("DELETE FROM games WHERE key = ?", record.key)
            self.database.insert("games", **columns | {"id": old and old.id})
            if deck:
                query = "REPLACE INTO served VALUES (?, ?, ?)"
                self.database.run(query, deck, record.phrase, record.player)

    def record(self, key: str) -> Record | None:
        return next(iter(self.records("key = ?", key)), None)

    def records(self, where: str, *values: object) -> list[Record]:
        rows = self.database.rows(f"SELECT {', '.join(FIELDS)} FROM games WHERE {where}", *values)
        return convert(
            [dict(zip(FIELDS, row, strict=True)) for row in rows], list[Record], strict=False
        )

    def games(self, player: str | None = None) -> list[Record]:
        """Oldest first."""
        self.database.check()
        if player is None:
            return self.records("1 ORDER BY id")
        return self.records("player = ? ORDER BY id", player)

    def streak(self, player: str, mode: str, today: int | None = None) -> int:
        """Wins since the last loss. With `today`, on days in a row up to today or yesterday."""
        if today is None:
            query = f"SELECT count(*) FROM games WHERE {SINCE_LAST_LOSS}"
            return int(self.database.value(query, player, mode))
        query = f"SELECT DISTINCT day FROM games WHERE {SINCE_LAST_LOSS}"
        days = {day for (day,) in self.database.rows(query, player, mode)}
        last = first = today if today in days else today - 1
        while first in days:
            first -= 1
        return last - first

    def rating(self, player: str) -> tuple[float, int]:
        """With the number of games that have made it."""
        query = (
            "SELECT CAST(rating AS REAL), rated FROM games WHERE player = ? AND rated IS NOT NULL "
            "ORDER BY rated DESC LIMIT 1"
        )
        return next(iter(self.database.rows(query, player)), (FIRST_RATING, 0))

    def rated_games(self, player: str) -> list[Record]:
        """In the order in which they moved the rating."""
        return self.records("player = ? AND rated IS NOT NULL ORDER BY rated", player)

    def score(self, player: str, mode: str, opponent: str) -> Score:
        query = (
            f"SELECT duel, count(*) FROM games WHERE {COUNTED} AND opponent = ?3 "
            "AND duel IN ('won', 'lost', 'drawn') GROUP BY duel"
        )
        return Score(**dict(self.database.rows(query, player, mode, opponent)))

    def has_played(self, player: str, mode: str, phrase: str, source: str | None = None) -> bool:
        query = (
            "SELECT 1 FROM games INDEXED BY games_by_phrase WHERE player = ? AND phrase = ? "
            "AND mode = ? AND source = coalesce(?, source) LIMIT 1"
        )
        return bool(self.database.value(query, player, phrase, mode, source))

    def has_played_daily(
        self, player: str, mode: str, day: int, phrase: str, but: str = ""
    ) -> bool:
        """For its streak, or as practice ahead of its day. `but` is the key of a game to ignore."""
        query = (
            "SELECT 1 FROM games INDEXED BY games_by_day WHERE player = ? AND day = ? "
            "AND (mode = ? AND counted OR phrase = ?) AND key != ? LIMIT 1"
        )
        return bool(self.database.value(query, player, day, mode, phrase, but))

    def served(self, deck: str, player: str = "") -> list[str]:
        """Oldest first."""
        query = "SELECT secret FROM served WHERE pack = ? AND player IN (?, '') ORDER BY rowid"
        return [secret for (secret,) in self.database.rows(query, deck, player)]

    # The solver's memory.

    def remembered(self) -> list[str]:
        """Oldest first."""
        rows = self.database.rows("SELECT CAST(phrase AS TEXT) FROM remembered ORDER BY rowid")
        return [phrase for (phrase,) in rows]

    def remember(self, phrases: Iterable[str]) -> None:
        """A phrase that is known already, in any case, takes the new spelling."""
        with self.database.writing() as connection:
            connection.executemany(
                "INSERT INTO remembered VALUES (?, ?) "
                "ON CONFLICT (caseless) DO UPDATE SET phrase = excluded.phrase",
                [(_caseless(phrase), tidy(phrase)) for phrase in phrases],
            )

    def forget(self, phrase: str | None = None) -> int:
        """One phrase, or all. Returns how many were forgotten; backups lose them too."""
        caseless = None if phrase is None else _caseless(phrase)
        with self.database.writing() as connection:
            count = _forget(connection, caseless)
        for path in self.database.backups:
            # Schema 1 has no phrases to forget.
            with suppress(OperationalError), closing(connect(path, isolation_level=None)) as backup:
                backup.execute("PRAGMA secure_delete = ON")
                _forget(backup, caseless)
        return count


def _forget(connection: Connection, caseless: str | None) -> int:
    """A game on one's own secret may have named it, so that name goes too."""
    chosen = "FROM remembered WHERE caseless = coalesce(?, caseless)"
    connection.create_function("fold_case", 1, _caseless)
    connection.execute(
        "UPDATE games SET phrase = '' WHERE mode IN ('play', 'evil') AND NOT counted "
        f"AND fold_case(phrase) IN (SELECT caseless {chosen})",
        (caseless,),
    )
    return connection.execute(f"DELETE {chosen}", (caseless,)).rowcount


def _caseless(phrase: str) -> str:
    return tidy(phrase).casefold()
