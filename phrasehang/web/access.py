"""Who a visitor is, and how many codes they may try.

A guest has a cookie that this server issued. The host has none, since a browser sends a cookie to
every port of a machine: its page keeps a key, and sends it in a header.
"""

import hashlib
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from phrasehang.errors import Refusal
from phrasehang.play.ledger import Clock
from phrasehang.play.views import Message
from phrasehang.records.database import Database
from phrasehang.web.guards import RateLimit

HOST = "host"  # in place of a guest's key
# Each server adds its own ending, so that no cookie replaces another's.
COOKIE_PREFIX = "phrasehang-guest"
HOST_HEADER = "x-host-key"
GUEST_SECONDS = 365 * 24 * 3600  # after the last visit
HOST_BROWSERS = 20
FREE_WRONG_CODES = 3


class Visitor(NamedTuple):
    key: str
    host_key: str = ""  # the digest of this browser's, if it is the host's

    @property
    def is_host(self) -> bool:
        return self.key == HOST


class HostBrowser(Message, frozen=True):
    id: int
    agent: str
    signed_in: float
    is_this: bool


def digest(secret: str) -> str:
    """What is stored in a secret's place, so that the file lets nobody in."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


class Access:
    """`visitor` reads only memory, so the event loop may call it."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock
        self.token = secrets.token_urlsafe(24)  # in the host's link
        self.single_use_tokens: set[str] = set()
        self.requests = RateLimit(burst=60, per_second=15)  # for each guest
        self._newcomers = RateLimit(burst=600, per_second=2)  # for each address
        self._browsers_codes = RateLimit(burst=10, per_second=0.1)
        self._addresses_codes = RateLimit(burst=1000, per_second=1)
        self._wrong_codes: dict[str, tuple[int, str]] = {}  # each guest's count, and the last
        self._guests, self._hosts = self._keys("browsers"), self._keys("host_browsers")
        self._seen: set[str] = set()

    def visitor(self, host_key: str, cookies: Mapping[str, str]) -> Visitor | None:
        if host_key and digest(host_key) in self._hosts:
            return Visitor(HOST, digest(host_key))
        if cookie := self.own_cookie(cookies):
            self._seen.add(key := digest(cookie[1]))
            return Visitor(key)
        return None

    def own_cookie(self, cookies: Mapping[str, str]) -> tuple[str, str] | None:
        ours = (pair for pair in cookies.items() if pair[0].startswith(COOKIE_PREFIX))
        return next((pair for pair in ours if digest(pair[1]) in self._guests), None)

    def new_cookie(self, address: str) -> tuple[str, str]:
        self._newcomers.check(address)
        value = secrets.token_urlsafe(24)
        self.database.insert("browsers", key=digest(value), seen=self.clock())
        self._guests.add(digest(value))
        return f"{COOKIE_PREFIX}-{secrets.token_hex(3)}", value

    def check_guess(self, visitor: Visitor, address: str, code: str, is_right: bool) -> None:
        """A browser that keeps trying wrong codes must wait, even with a right one.

        Others at its address need not. To ask again for the same code is no new guess.
        """
        count, last = self._wrong_codes.get(visitor.key, (0, None))
        if visitor.is_host or code == last:
            return
        if count >= FREE_WRONG_CODES:
            self._browsers_codes.check(visitor.key, cost=not is_right)
            self._addresses_codes.check(address, cost=not is_right)
        if not is_right:
            self._wrong_codes[visitor.key] = count + 1, code

    def sign_host_in(self, token: str, agent: str) -> str:
        """Returns the key for that browser."""
        is_single_use = token in self.single_use_tokens
        if not (is_single_use or secrets.compare_digest(digest(token), digest(self.token))):
            raise Refusal(
                "That link is out of date. Use the one that the server printed last.", 403
            )
        key, newest = secrets.token_urlsafe(24), "SELECT id FROM host_browsers ORDER BY id DESC"
        with self.database.writing():
            self.database.insert(
                "host_browsers", key=digest(key), agent=agent, signed_in=self.clock()
            )
            query = f"DELETE FROM host_browsers WHERE id NOT IN ({newest} LIMIT ?)"
            self.database.run(query, HOST_BROWSERS)
        self.single_use_tokens.discard(token)
        self._hosts = self._keys("host_browsers")
        return key

    def host_browsers(self, asker: Visitor) -> list[HostBrowser]:
        rows = self.database.rows("SELECT id, agent, signed_in, key FROM host_browsers")
        return [HostBrowser(id_, agent, on, key == asker.host_key) for id_, agent, on, key in rows]

    def sign_host_out(self, browser: int | None) -> None:
        """One browser, or all."""
        self.database.run("DELETE FROM host_browsers WHERE id = coalesce(?, id)", browser)
        self._hosts = self._keys("host_browsers")

    def forget_absent_guests(self) -> None:
        """With their games. A pupil's belong to the class, and stay."""
        database, (seen, self._seen) = self.database, (self._seen, set())
        with database.writing() as connection:
            visits = [(self.clock(), key) for key in list(seen)]
            connection.executemany("UPDATE browsers SET seen = ? WHERE key = ?", visits)
            query = "SELECT key FROM browsers WHERE seen < ? LIMIT 100"
            absent = database.rows(query, self.clock() - GUEST_SECONDS)
            for table in ("deals", "games", "served"):
                connection.executemany(f"DELETE FROM {table} WHERE player = ?", absent)
            connection.executemany("DELETE FROM sign_ins WHERE browser = ?", absent)
            connection.executemany("DELETE FROM browsers WHERE key = ?", absent)
        self._guests.difference_update(key for (key,) in absent)

    def _keys(self, table: str) -> set[str]:
        return {key for (key,) in self.database.rows(f"SELECT key FROM {table}")}
