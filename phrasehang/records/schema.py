"""The tables of a records file, as the migrations that make them.

A released migration never changes: add another. The last one shows every table that is in use, but
for `served` and `remembered`.
"""

import sqlite3
from collections.abc import Callable


def _convert_saved_values(database: sqlite3.Connection) -> None:
    from phrasehang.records.upgrade import convert_saved_values

    convert_saved_values(database)


MIGRATIONS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            finished TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            mode TEXT NOT NULL,
            player TEXT NOT NULL,
            won INTEGER NOT NULL,
            misses INTEGER NOT NULL,
            hints INTEGER NOT NULL
        )""",
        """CREATE TABLE served (
            pack TEXT NOT NULL, secret TEXT NOT NULL, PRIMARY KEY (pack, secret)
        )""",
    ),
    (
        "ALTER TABLE games ADD COLUMN phrase TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN day INTEGER",
        "ALTER TABLE games ADD COLUMN counted INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE games ADD COLUMN opponent TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN opponent_won INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN opponent_misses INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE paused_dailies (
            player TEXT NOT NULL PRIMARY KEY,
            day INTEGER NOT NULL,
            tries INTEGER NOT NULL,
            moves TEXT NOT NULL,
            hints INTEGER NOT NULL
        )""",
        "CREATE TABLE remembered (caseless TEXT NOT NULL PRIMARY KEY, phrase TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE games ADD COLUMN duel TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN rating REAL",
        "ALTER TABLE games ADD COLUMN source TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN key TEXT NOT NULL DEFAULT ''",
        # A duel keeps the outcome that its own day's rules gave it.
        """UPDATE games SET duel = CASE
            WHEN won AND (NOT opponent_won OR misses < opponent_misses) THEN 'won'
            WHEN opponent_won AND (NOT won OR opponent_misses < misses) THEN 'lost'
            ELSE 'drawn' END
        WHERE opponent != ''""",
        "CREATE INDEX games_by_outcome ON games (player, mode, counted, won)",
        "CREATE INDEX games_by_phrase ON games (player, phrase)",
        "CREATE INDEX games_by_day ON games (player, day) WHERE day IS NOT NULL",
        "CREATE INDEX games_by_source ON games (source, player)",
        "CREATE INDEX games_by_key ON games (key) WHERE key != ''",
        "CREATE INDEX rated_games ON games (player) WHERE rating IS NOT NULL",
        # A puzzle served to the player '' was served to all.
        "ALTER TABLE served RENAME TO served_to_all",
        """CREATE TABLE served (
            pack TEXT NOT NULL,
            secret TEXT NOT NULL,
            player TEXT NOT NULL,
            PRIMARY KEY (pack, player, secret)
        )""",
        "INSERT INTO served SELECT pack, secret, '' FROM served_to_all ORDER BY rowid",
        "DROP TABLE served_to_all",
        "ALTER TABLE paused_dailies RENAME TO paused_in_english",
        """CREATE TABLE paused_dailies (
            player TEXT NOT NULL,
            day INTEGER NOT NULL,
            tries INTEGER NOT NULL,
            moves TEXT NOT NULL,
            hints INTEGER NOT NULL,
            mode TEXT NOT NULL,
            PRIMARY KEY (player, mode)
        )""",
        "INSERT INTO paused_dailies SELECT *, 'daily' FROM paused_in_english",
        "DROP TABLE paused_in_english",
        # What the browser's server must find again after a restart, as JSON.
        """CREATE TABLE saved (
            kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, key)
        )""",
    ),
    (
        # Each key is the digest of a secret, so that the file lets nobody in.
        "CREATE TABLE browsers (key TEXT PRIMARY KEY, seen REAL NOT NULL)",
        """CREATE TABLE host_browsers (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key TEXT NOT NULL,
            agent TEXT NOT NULL,
            signed_in REAL NOT NULL
        )""",
        """CREATE TABLE classes (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            code TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            is_open INTEGER NOT NULL DEFAULT 1
        )""",
        """CREATE TABLE pupils (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
            code TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            enrolled_from TEXT NOT NULL DEFAULT ''
        )""",
        "CREATE INDEX pupils_by_class ON pupils (class)",
        # Which pupil of each class a browser is. One who has been erased leaves NULL.
        """CREATE TABLE sign_ins (
            browser TEXT NOT NULL,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
            pupil INTEGER REFERENCES pupils ON DELETE SET NULL,
            PRIMARY KEY (browser, class)
        )""",
        # `revision` counts its edits, and `changes` those of its cards.
        """CREATE TABLE lessons (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
            code TEXT NOT NULL UNIQUE,
            title TEXT NOT NULL,
            language TEXT NOT NULL,
            clue_language TEXT NOT NULL DEFAULT 'en',
            direction TEXT NOT NULL DEFAULT 'forward',
            accents TEXT NOT NULL DEFAULT 'usual',
            tries INTEGER NOT NULL DEFAULT 6,
            due TEXT,
            time_zone TEXT NOT NULL DEFAULT 'UTC',
            is_archived INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0,
            changes INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX lessons_by_class ON lessons (class)",
        # An entry that has been removed has no position, and keeps its games.
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
            position INTEGER,
            phrase TEXT NOT NULL,
            category TEXT NOT NULL,
            clue TEXT NOT NULL
        )""",
        "CREATE INDEX entries_by_lesson ON entries (lesson, position)",
        # Each entry in each direction in which its lesson asks it.
        """CREATE TABLE tasks (
            entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
            is_reversed INTEGER NOT NULL,
            lesson INTEGER NOT NULL,
            position INTEGER NOT NULL,
            added REAL NOT NULL,
            PRIMARY KEY (entry, is_reversed)
        ) WITHOUT ROWID""",
        "CREATE INDEX tasks_by_lesson ON tasks (lesson)",
        # What a pupil's games on a task come to. `solved` is when they first won it.
        """CREATE TABLE cards (
            pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
            entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
            is_reversed INTEGER NOT NULL,
            lesson INTEGER NOT NULL,
            games INTEGER NOT NULL,
            lost INTEGER NOT NULL,
            misses INTEGER NOT NULL,
            outcome TEXT NOT NULL,
            is_known INTEGER NOT NULL,
            won_first INTEGER NOT NULL DEFAULT 0,
            solved REAL,
            played REAL,
            due REAL,
            changed INTEGER NOT NULL,
            PRIMARY KEY (pupil, entry, is_reversed)
        ) WITHOUT ROWID""",
        "CREATE INDEX cards_by_change ON cards (lesson, changed)",
        "CREATE INDEX cards_by_entry ON cards (entry)",
        """CREATE TABLE rooms (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            code TEXT NOT NULL UNIQUE,
            language TEXT NOT NULL,
            accents TEXT NOT NULL DEFAULT 'usual',
            tries INTEGER NOT NULL DEFAULT 6,
            opened REAL NOT NULL,
            seconds INTEGER,
            solver TEXT NOT NULL,
            source TEXT NOT NULL,
            lesson INTEGER REFERENCES lessons ON DELETE CASCADE,
            is_reversed INTEGER NOT NULL DEFAULT 0,
            is_party INTEGER NOT NULL DEFAULT 0,
            choices TEXT NOT NULL DEFAULT '',
            is_locked INTEGER NOT NULL DEFAULT 0,
            phase TEXT NOT NULL DEFAULT 'lobby',
            number INTEGER NOT NULL DEFAULT 0,
            began REAL NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE room_rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
            number INTEGER NOT NULL,
            puzzle BLOB NOT NULL,
            entry INTEGER REFERENCES entries ON DELETE SET NULL,
            setter INTEGER REFERENCES seats ON DELETE SET NULL,
            solver BLOB,
            has_ended INTEGER NOT NULL DEFAULT 0,
            is_read INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX rounds_by_room ON room_rounds (room, number)",
        """CREATE TABLE seats (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
            player TEXT NOT NULL,
            pupil INTEGER REFERENCES pupils ON DELETE CASCADE,
            name TEXT NOT NULL,
            is_removed INTEGER NOT NULL DEFAULT 0,
            is_late INTEGER NOT NULL DEFAULT 0,
            points INTEGER NOT NULL DEFAULT 0,
            gained INTEGER NOT NULL DEFAULT 0,
            UNIQUE (room, player)
        )""",
        # `terms` is a `Deal` in JSON. The columns say whose it is, and outrank it.
        """CREATE TABLE deals (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            player TEXT NOT NULL,
            slot TEXT NOT NULL,
            pupil INTEGER REFERENCES pupils ON DELETE CASCADE,
            entry INTEGER REFERENCES entries ON DELETE CASCADE,
            room_round INTEGER REFERENCES room_rounds ON DELETE SET NULL,
            stage TEXT NOT NULL,
            dealt REAL NOT NULL,
            terms BLOB NOT NULL
        )""",
        "CREATE INDEX deals_by_slot ON deals (player, slot)",
        "CREATE INDEX deals_by_pupil ON deals (pupil) WHERE pupil IS NOT NULL",
        "CREATE INDEX deals_by_entry ON deals (entry) WHERE entry IS NOT NULL",
        "CREATE INDEX deals_by_round ON deals (room_round) WHERE room_round IS NOT NULL",
        "CREATE INDEX unsettled_deals ON deals (player) WHERE stage != 'settled'",
        """CREATE TABLE moves (
            deal INTEGER NOT NULL REFERENCES deals ON DELETE CASCADE,
            number INTEGER NOT NULL,
            kind TEXT NOT NULL,
            text TEXT NOT NULL,
            time REAL NOT NULL,
            PRIMARY KEY (deal, number)
        ) WITHOUT ROWID""",
        "ALTER TABLE games RENAME TO games_of_schema_3",
        # `rated` counts the player's rated games, in the order in which they were judged.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            finished TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            mode TEXT NOT NULL,
            player TEXT NOT NULL,
            won INTEGER NOT NULL,
            misses INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            phrase TEXT NOT NULL DEFAULT '',
            day INTEGER,
            counted INTEGER NOT NULL DEFAULT 1,
            opponent TEXT NOT NULL DEFAULT '',
            duel TEXT NOT NULL DEFAULT '',
            rating REAL,
            source TEXT NOT NULL DEFAULT '',
            key TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
            rating_change INTEGER NOT NULL DEFAULT 0,
            rated INTEGER,
            stopped INTEGER NOT NULL DEFAULT 0,
            pupil INTEGER REFERENCES pupils ON DELETE CASCADE,
            entry INTEGER REFERENCES entries ON DELETE CASCADE,
            is_reversed INTEGER NOT NULL DEFAULT 0,
            mistakes TEXT NOT NULL DEFAULT ''
        )""",
        """INSERT INTO games SELECT
            id, finished, mode, player, won, misses, hints, phrase, day, counted, opponent, duel,
            rating, source, coalesce(nullif(key, ''), lower(hex(randomblob(8)))),
            coalesce(round(rating) - round(lag(rating, 1, 1100) OVER its_kind), 0),
            CASE WHEN rating IS NOT NULL THEN row_number() OVER its_kind END, 0, NULL, NULL, 0, ''
        FROM games_of_schema_3
        WINDOW its_kind AS (PARTITION BY player, rating IS NULL ORDER BY id)""",
        "DROP TABLE games_of_schema_3",
        "CREATE INDEX games_by_outcome ON games (player, mode, counted, won)",
        "CREATE INDEX games_by_phrase ON games (player, phrase)",
        "CREATE INDEX games_by_day ON games (player, day) WHERE day IS NOT NULL",
        "CREATE INDEX rated_games ON games (player, rated) WHERE rated IS NOT NULL",
        "CREATE INDEX games_by_pupil ON games (pupil, entry) WHERE pupil IS NOT NULL",
        "CREATE INDEX games_by_entry ON games (entry) WHERE entry IS NOT NULL",
        # A row for each erasure whose traces may still be in the file or its log.
        "CREATE TABLE unpurged (id INTEGER PRIMARY KEY)",
        _convert_saved_values,
        "DROP TABLE saved",
        "DROP TABLE paused_dailies",
    ),
)
VERSION = len(MIGRATIONS)
COLUMNS_BY_TYPE: dict[str, dict[str, tuple[str, ...]]] = {
    "integer": {"games": ("won", "misses", "hints", "counted", "stopped", "rating_change")},
    "text": {
        "games": ("mode", "player", "phrase", "opponent", "source", "key"),
        "served": ("pack", "secret"),
        "remembered": ("caseless", "phrase"),
    },
}
MOST_MISSES = 1000  # far more than any game allows


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    for version in range(version_of(database), VERSION):
        for step in MIGRATIONS[version]:
            database.execute(step) if isinstance(step, str) else step(database)
        database.execute(f"PRAGMA user_version = {version + 1}")


def holds_sound_values(database: sqlite3.Connection) -> bool:
    """SQLite lets any column hold any type, and its own checks do not look."""
    faults = [
        f"games WHERE won NOT IN (0, 1) OR misses NOT BETWEEN 0 AND {MOST_MISSES}",
        "games WHERE typeof(day) NOT IN ('integer', 'null')",
        "games WHERE typeof(rating) NOT IN ('real', 'null')",
        "games WHERE datetime(finished) IS NOT finished",
        "games WHERE duel NOT IN ('', 'won', 'lost', 'drawn')",
    ]
    for kind, tables in COLUMNS_BY_TYPE.items():
        for table, columns in tables.items():
            wrong = " OR ".join(f"typeof({column}) != '{kind}'" for column in columns)
            faults.append(f"{table} WHERE {wrong}")
    return not any(database.execute(f"SELECT 1 FROM {fault}").fetchone() for fault in faults)
