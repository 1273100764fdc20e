"""What a server must find again after a restart: JSON values, each under a kind and a key."""

import json
from typing import Any

from phrasehang.records.database import Database

Saved = dict[str, Any]


class Shelf:
    def __init__(self, database: Database) -> None:
        self.database = database

    def put(self, kind: str, key: str, value: Saved) -> None:
        with self.database.writing() as database:
            database.execute("REPLACE INTO saved VALUES (?, ?, ?)", (kind, key, json.dumps(value)))

    def get(self, kind: str, key: str) -> Saved | None:
        with self.database.reading() as database:
            query = "SELECT value FROM saved WHERE kind = ? AND key = ?"
            row = database.execute(query, (kind, key)).fetchone()
        return json.loads(row[0]) if row else None

    def all(self, kind: str) -> dict[str, Saved]:
        with self.database.reading() as database:
            rows = database.execute("SELECT key, value FROM saved WHERE kind = ?", (kind,))
            return {key: json.loads(value) for key, value in rows}

    def remove(self, kind: str, key: str | None = None) -> None:
        """One value, or all of a kind."""
        with self.database.writing() as database:
            query = "DELETE FROM saved WHERE kind = ? AND key = coalesce(?, key)"
            database.execute(query, (kind, key))

    def trim(self, kind: str, most: int) -> None:
        """Keep only the values of a kind that were put last."""
        newest = "SELECT rowid FROM saved WHERE kind = :kind ORDER BY rowid DESC LIMIT :most"
        with self.database.writing() as database:
            query = f"DELETE FROM saved WHERE kind = :kind AND rowid NOT IN ({newest})"
            database.execute(query, {"kind": kind, "most": most})
