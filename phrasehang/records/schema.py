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
)
VERSION = len(MIGRATIONS)
COLUMNS_BY_TYPE = {
    "integer": {
        "games": ("won", "misses", "hints", "counted", "opponent_won", "opponent_misses"),
        "paused_dailies": ("day", "tries", "hints"),
    },
    "text": {
        "games": ("mode", "player", "phrase", "opponent"),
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
    ]
    for kind, tables in COLUMNS_BY_TYPE.items():
        for table, columns in tables.items():
            wrong = " OR ".join(f"typeof({column}) != '{kind}'" for column in columns)
            faults.append(f"{table} WHERE {wrong}")
    return not any(database.execute(f"SELECT 1 FROM {fault}").fetchone() for fault in faults)
