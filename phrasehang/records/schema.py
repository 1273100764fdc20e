"""The tables of the records file. A released migration never changes: add another."""

import sqlite3

from phrasehang import limits

MIGRATIONS = (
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
)
VERSION = len(MIGRATIONS)
COLUMNS_BY_TYPE = {
    "integer": {
        "games": ("won", "misses", "hints", "counted", "opponent_won", "opponent_misses"),
        "paused_dailies": ("day", "tries", "hints"),
    },
    "text": {
        "games": ("mode", "player", "phrase", "opponent", "source", "key"),
        "served": ("pack", "secret"),
        "paused_dailies": ("player", "moves"),
        "remembered": ("caseless", "phrase"),
    },
}
MOST_MISSES = 1000  # far more than any game allows


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate(database: sqlite3.Connection) -> None:
    for version in range(version_of(database), VERSION):
        for statement in MIGRATIONS[version]:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {version + 1}")


def holds_sound_values(database: sqlite3.Connection) -> bool:
    """SQLite lets any column hold any type, and its own checks do not look."""
    faults = [
        f"games WHERE won NOT IN (0, 1) OR misses NOT BETWEEN 0 AND {MOST_MISSES}",
        f"paused_dailies WHERE tries NOT BETWEEN 1 AND {limits.TRIES}",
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
