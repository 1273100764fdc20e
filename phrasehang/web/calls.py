"""One request from a page: who makes it, what it holds, and how a fault is answered."""

import json
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from phrasehang import limits
from phrasehang.errors import InputError, PhrasehangError
from phrasehang.language.languages import LANGUAGES
from phrasehang.language.letters import LetterRules, letter_rules, tidy
from phrasehang.web.guards import Refusal
from phrasehang.web.site import Site, Visitor, digest

Found = TypeVar("Found")
Json = dict[str, object]
Handler = Callable[["Call"], Awaitable[Json | Response]]

GUEST_COOKIE, HOST_COOKIE = "phrasehang-guest", "phrasehang-host"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
BODY_BYTES = 8 * 1024
BAD_REQUEST = "The server did not understand that."
SERVER_FAULT = "The server cannot do that now. Tell the host."


@dataclass
class Call:
    site: Site
    visitor: Visitor
    request: Request
    body: Json

    def text(self, name: str, most: int = limits.WEB_PHRASE_CHARACTERS) -> str:
        value = self.body.get(name, "")
        if not isinstance(value, str):
            raise Refusal(BAD_REQUEST)
        if len(value) > most:
            raise Refusal("That text is too long.", 413)
        return tidy(value)

    def choice(self, name: str, choices: Collection[str], default: str = "") -> str:
        """The only way that a page names a pack, a language or an opponent: never by a file."""
        value = self.text(name) or default
        if value != default and value not in choices:
            raise Refusal(BAD_REQUEST)
        return value

    def number(self, name: str, allowed: range) -> int | None:
        value = self.body.get(name)
        if value is None:
            return None
        if type(value) is not int or value not in allowed:
            raise Refusal(BAD_REQUEST)
        return value

    @property
    def letters(self) -> LetterRules:
        return letter_rules(self.choice("language", LANGUAGES, "en"))

    def by_code(self, things: Mapping[str, Found], code: str, is_known: bool = False) -> Found:
        """An address that has tried too many wrong codes is refused the right ones too."""
        if code in self.site.closed_codes:  # a whole class asks for it once more, and not to guess
            raise Refusal("The host has closed it.", 404)
        limit, address = self.site.wrong_codes, address_of(self.request)
        if not (is_known or self.visitor.is_host):
            limit.check(address, cost=code not in things)
        if code not in things:
            raise Refusal("Nothing has that code. Check it, or ask the host.", 404)
        return things[code]


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def set_cookie(response: Response, request: Request, name: str, value: str) -> None:
    is_secure = request.url.scheme == "https"
    response.set_cookie(
        name, value, COOKIE_SECONDS, httponly=True, samesite="strict", secure=is_secure
    )


def json_response(content: Json, status: int = 200) -> Response:
    return Response(
        json.dumps(content, separators=(",", ":")), status, media_type="application/json"
    )


def visitor_of(request: Request) -> Visitor | None:
    site: Site = request.app.state.site
    if digest(request.cookies.get(HOST_COOKIE, "")) in site.host_browsers:
        return site.host
    cookie = request.cookies.get(GUEST_COOKIE)
    return site.guest(cookie, address_of(request)) if cookie else None


def route(
    method: str, path: str, handler: Handler, host_only: bool = False, most_bytes: int = BODY_BYTES
) -> Route:
    async def endpoint(request: Request) -> Response:
        site: Site = request.app.state.site
        visitor = visitor_of(request)
        if visitor is None:
            raise Refusal("This game needs cookies. Allow them, and load the page again.", 401)
        if not visitor.is_host:
            site.requests.check(visitor.key)
            if host_only:
                raise Refusal("Only the host can do that.", 403)
        body = await _body_of(request, most_bytes) if method == "POST" else {}
        try:
            answer = await handler(Call(site, visitor, request, body))
        except InputError as error:
            raise Refusal(str(error)) from error
        except PhrasehangError as error:  # its text may name the host's files
            raise Refusal(str(error) if visitor.is_host else SERVER_FAULT, 500) from error
        return answer if isinstance(answer, Response) else json_response(answer)

    return Route(f"/api{path}", endpoint, methods=[method])


async def _body_of(request: Request, most_bytes: int) -> Json:
    """Only JSON is taken, which another site's form cannot send."""
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise Refusal(BAD_REQUEST, 415)
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > most_bytes:
                raise Refusal("That is too large.", 413)
        body = json.loads(data)
    except (ValueError, RecursionError, ClientDisconnect) as error:
        raise Refusal(BAD_REQUEST) from error
    if not isinstance(body, dict):
        raise Refusal(BAD_REQUEST)
    return body
