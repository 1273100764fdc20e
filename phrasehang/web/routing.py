"""One request from a page: who makes it, what it holds, where it runs, and how it is refused."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, get_type_hints

from msgspec import DecodeError, Meta, convert, json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from phrasehang import limits
from phrasehang.errors import InputError, PhrasehangError, Refusal, StorageError
from phrasehang.language.languages import LANGUAGES
from phrasehang.play.player import Player
from phrasehang.play.views import Message
from phrasehang.web.access import HOST_HEADER, Visitor
from phrasehang.web.site import Site
from phrasehang.web.solving import Question

Found = TypeVar("Found")
# What a body's fields are made of. A page names a language or a pack only so, and never by a file.
Text = Annotated[str, Meta(max_length=limits.PHRASE_CHARACTERS)]
Id = Annotated[int, Meta(ge=0, lt=2**53)]
if TYPE_CHECKING:
    LanguageCode = str
else:
    LanguageCode = Literal[tuple(LANGUAGES)]

BODY_BYTES = 16 * 1024
QUICK_JOB_SECONDS = 0.003


class Done(Message, frozen=True):
    """The reply where there is nothing to say."""


@dataclass
class Call:
    site: Site
    visitor: Visitor
    request: Request

    @property
    def player(self) -> Player:
        return self.site.player(self.visitor)

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def code(self) -> str:
        return str(self.request.path_params["code"]).upper()[: limits.NAME_CHARACTERS]

    def found(self, thing: Found | None, code: str, is_member: bool = False) -> Found:
        """What a code has led to. Unless the visitor belongs to it already, that was a guess."""
        if not is_member:
            self.site.access.check_guess(self.visitor, self.address, code, thing is not None)
        if thing is None:
            raise Refusal("Nothing has that code. Check it, or ask the host.", 404)
        return thing


class Endpoint(Route):
    """`handler` takes a `Call`, and perhaps the `Message` of the body or the query.

    It runs off the event loop, and returns a `Message`, a `Response`, or a `Question` for one.
    """

    def __init__(
        self,
        method: str,
        path: str,
        handler: Callable[..., object],
        who: Literal["host", "guest", "stranger"] = "guest",
        most_bytes: int = BODY_BYTES,
    ) -> None:
        super().__init__(f"/api{path}", self._respond, methods=[method], name=handler.__name__)
        self.handler, self.who, self.most_bytes = handler, who, most_bytes
        hints = get_type_hints(handler)
        self.gives: Any = hints.pop("return")
        self.takes: Any = next((kind for kind in hints.values() if kind is not Call), None)

    async def _respond(self, request: Request) -> Response:
        site: Site = request.app.state.site
        visitor = site.access.visitor(request.headers.get(HOST_HEADER, ""), request.cookies)
        call = Call(site, visitor or Visitor(""), request)
        try:
            self._admit(call)
            body = await self._body_of(request) if request.method == "POST" else None
            thread = site.hosts_thread if call.visitor.is_host else site.guests_thread
            reply = await _result_of(thread.submit(self._run, call, body))
            if isinstance(reply, Question):
                reply = await site.solver.ask(call.visitor.key, reply)
        except PhrasehangError as error:
            refusal = _refusal_for(error)
            # The cause may name the host's files.
            cause = str(error) if call.visitor.is_host and error is not refusal else ""
            return json_response({"error": str(refusal), "cause": cause}, refusal.status)
        return reply if isinstance(reply, Response) else json_response(reply)

    def _admit(self, call: Call) -> None:
        if not (call.visitor.key or self.who == "stranger"):
            raise Refusal("This game needs cookies. Allow them, and load the page again.", 401)
        if call.visitor.key and not call.visitor.is_host:
            call.site.access.requests.check(call.visitor.key)
            if self.who == "host":
                raise Refusal("Only the host can do that.", 403)

    async def _body_of(self, request: Request) -> bytearray:
        """Only JSON is taken, which another site's form cannot send."""
        if not request.headers.get("content-type", "").startswith("application/json"):
            raise not_understood(415)
        data = bytearray()
        try:
            async for chunk in request.stream():
                data += chunk
                if len(data) > self.most_bytes:
                    raise Refusal("That is too large.", 413)
        except ClientDisconnect as error:
            raise not_understood() from error
        return data

    def _run(self, call: Call, body: bytearray | None) -> object:
        if self.takes is None:
            return self.handler(call)
        try:
            if body is None:
                message = convert(dict(call.request.query_params), self.takes, strict=False)
            else:
                message = json.decode(body, type=self.takes)
        except (DecodeError, UnicodeError, RecursionError) as error:
            if "`str` of length <=" in str(error):
                raise Refusal("That text is too long.", 413) from error
            raise not_understood() from error
        return self.handler(call, message)


async def _result_of(job: Future[object]) -> object:
    """The event loop stands aside for a moment, in which most jobs finish.

    If it ran on, the two threads would swap Python's lock at every query, at half as much again.
    """
    with suppress(TimeoutError):
        return job.result(QUICK_JOB_SECONDS)
    return await asyncio.wrap_future(job)


def not_understood(status: int = 400) -> Refusal:
    return Refusal("The server did not understand that.", status)


def json_response(content: object, status: int = 200) -> Response:
    return Response(json.encode(content), status, media_type="application/json")


def _refusal_for(error: PhrasehangError) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StorageError):
        return Refusal("The server cannot store that just now. Nothing is lost.", 503)
    if isinstance(error, InputError):
        return Refusal("That cannot be played. Check what you typed.")
    return Refusal("The server cannot do that now. Tell the host.", 500)
