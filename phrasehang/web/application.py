"""The routes together, the pages, and a visitor's first request."""

import secrets
from collections.abc import Collection
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from phrasehang.language.languages import TABLE
from phrasehang.play.opponents import OPPONENTS
from phrasehang.puzzles.packs import MIXED, PHRASE_PACKS, WORDS, bundled_packs, pack_names
from phrasehang.web import advice, fiction, games, lessons, rooms
from phrasehang.web.calls import (
    GUEST_COOKIE,
    HOST_COOKIE,
    Json,
    json_response,
    set_cookie,
    visitor_of,
)
from phrasehang.web.guards import Refusal, SameSiteOnly
from phrasehang.web.site import Site

PAGES, LOCALES = Path(__file__).with_name("pages"), Path(__file__).with_name("locales")
REQUEST_SECONDS = 30


class Pages(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if path.endswith(".js"):  # Windows may have registered another type, which browsers refuse
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


@cache
def catalogues() -> dict[str, dict[str, str]]:
    """The pages' words in each language but English."""
    found = {}
    for path in LOCALES.glob("*.po"):
        with path.open("rb") as file:
            found[path.stem] = {
                str(m.id): str(m.string) for m in read_po(file) if m.id and m.string
            }
    return found


@cache
def _languages() -> list[Json]:
    english = {name: pack[0].category for name, pack in bundled_packs().items()}
    found: list[Json] = []
    for language in TABLE:
        labels = english if language.code == "en" else PHRASE_PACKS
        names = pack_names(language)
        packs = {name: labels[name] for name in names if name not in (MIXED, WORDS)}
        found.append({"code": language.code, "hasPuzzles": bool(names), "packs": packs})
    return found


async def _front_page(request: Request) -> Response:
    """The host's token becomes a cookie, and leaves the address bar before anyone can read it."""
    if "token" not in request.query_params:
        return FileResponse(PAGES / "index.html")
    response = RedirectResponse("/", 303)
    if cookie := request.app.state.site.admit_host(request.query_params["token"]):
        set_cookie(response, request, HOST_COOKIE, cookie)
    return response


async def _hello(request: Request) -> Response:
    """`speaks` lists the browser's languages, best first."""
    site: Site = request.app.state.site
    visitor = visitor_of(request)
    is_host = visitor is not None and visitor.is_host
    spoken = (tag.partition("-")[0] for tag in request.query_params.get("speaks", "").split(","))
    locale = next((code for code in spoken if code == "en" or code in catalogues()), "en")
    response = json_response(
        {
            "isHost": is_host,
            "joinUrl": site.join_url if is_host else None,
            "locale": locale,
            "locales": ["en", *sorted(catalogues())],
            "messages": catalogues().get(locale, {}),
            "languages": _languages(),
            "opponents": {name: rating for name, (rating, _) in OPPONENTS.items()},
        }
    )
    if visitor is None:
        set_cookie(response, request, GUEST_COOKIE, secrets.token_urlsafe(24))
    return response


async def _refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, Refusal)
    return json_response({"error": str(error)}, error.status)


def application(site: Site, names: Collection[str]) -> ASGIApp:
    """`names` are the host names that it answers to."""
    routes = [
        *(route for part in (rooms, games, lessons, fiction, advice) for route in part.ROUTES),
        Route("/api/hello", _hello),
        Route("/", _front_page),
        Mount("/pages", Pages(directory=PAGES)),
    ]
    inner = Starlette(routes=routes, exception_handlers={Refusal: _refuse})
    inner.state.site = site
    return SameSiteOnly(inner, names)
