"""The routes together, and the pages."""

from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from phrasehang.web import advice, classes, games, hello, homework, lessons, lists, pupils, rooms
from phrasehang.web.guards import SameSiteOnly
from phrasehang.web.site import Site

PAGES = Path(__file__).with_name("pages")
REQUEST_SECONDS = 30
# They are tried in order, so the busiest come first.
PARTS = games, rooms, pupils, lessons, classes, lists, homework, advice, hello
ENDPOINTS = [each for part in PARTS for each in part.ENDPOINTS]


class Pages(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if path.endswith(".js"):  # Windows may have registered another type, which browsers refuse
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


async def _front_page(_: Request) -> Response:
    return FileResponse(PAGES / "index.html")


def application(site: Site, names: Collection[str]) -> ASGIApp:
    """`names` are the host names that it answers to."""
    pages = Route("/", _front_page), Mount("/pages", Pages(directory=PAGES))
    inner = Starlette(routes=[*ENDPOINTS, *pages])
    inner.state.site = site
    return SameSiteOnly(inner, names)
