"""Who may ask, and how often."""

import ipaddress
import time
from collections import OrderedDict
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from phrasehang.errors import Refusal

HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
MOST_BUCKETS = 20_000


class RateLimit:
    """A token bucket for each key: `burst` at once, and then so many a second."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def check(self, key: str, cost: int = 1) -> None:
        """Refuses an empty bucket, and otherwise takes `cost` from it."""
        now = time.monotonic()
        tokens, then = self._buckets.get(key, (self.burst, now))
        tokens = min(tokens + (now - then) * self.per_second, self.burst)
        if tokens < 1:
            raise Refusal("Too many tries. Wait a moment.", 429)
        self._buckets[key] = tokens - cost, now
        self._buckets.move_to_end(key)
        if len(self._buckets) > MOST_BUCKETS:
            self._buckets.popitem(last=False)


class SameSiteOnly:
    """Keeps other sites' pages from driving the server, even under a name that points here."""

    def __init__(self, application: ASGIApp, names: Collection[str]) -> None:
        """`names` are the host names that it answers to, besides bare addresses."""
        self.application, self.names = application, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"cache-control": "no-store" if is_api else "no-cache"}
                MutableHeaders(scope=message).update(HEADERS | caching)
            await send(message)

        fault = self._fault(Headers(scope=scope), is_api)
        respond = PlainTextResponse(fault, 403) if fault else self.application
        await respond(scope, receive, send_with_headers)

    def _fault(self, headers: Headers, is_api: bool) -> str:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host):
            return "This server does not answer to that name; see --public-url."
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_api and (is_foreign or (origin and origin.partition("://")[2] != host)):
            return "Other sites may not use this server."
        return ""

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
