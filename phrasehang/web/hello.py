"""A visitor's first request, and signing the host in and out."""

from functools import cache

from starlette.responses import Response

from phrasehang.language.languages import TABLE
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.views import Message
from phrasehang.puzzles.packs import MIXED, PHRASE_PACKS, WORDS, bundled_packs, pack_names
from phrasehang.web.access import GUEST_SECONDS, HostBrowser
from phrasehang.web.advice import has_language_model
from phrasehang.web.catalogues import locales, messages_in
from phrasehang.web.routing import Call, Done, Endpoint, Id, Text, json_response

AGENT_CHARACTERS = 200


class Greeting(Message, frozen=True):
    speaks: Text = ""  # the browser's languages, best first, with commas between


class PuzzleLanguage(Message, frozen=True):
    code: str
    has_puzzles: bool
    has_words: bool  # a pack of single words
    packs: dict[str, str]


class Hello(Message, frozen=True):
    is_host: bool
    join_url: str | None
    locale: str
    locales: list[str]
    messages: dict[str, str | list[str]]
    languages: list[PuzzleLanguage]
    opponents: dict[str, int]
    categories: list[str]  # of the bundled English puzzles
    reads_clues: bool


class SignIn(Message, frozen=True):
    token: Text


class SignedIn(Message, frozen=True):
    key: str


class SignOut(Message, frozen=True):
    id: Id | None  # None for every browser


class HostBrowsers(Message, frozen=True):
    browsers: list[HostBrowser]


@cache
def _languages() -> list[PuzzleLanguage]:
    english = {name: pack[0].category for name, pack in bundled_packs().items()}
    found = []
    for language in TABLE:
        labels = english if language.code == "en" else PHRASE_PACKS
        names = pack_names(language)
        packs = {name: labels[name] for name in names if name not in (MIXED, WORDS)}
        found.append(PuzzleLanguage(language.code, bool(names), WORDS in names, packs))
    return found


@cache
def _categories() -> list[str]:
    return sorted({puzzle.category for puzzle in bundled_packs()[MIXED]})


def hello(call: Call, greeting: Greeting) -> Hello | Response:
    """It issues a guest's cookie, or renews it."""
    access, is_host = call.site.access, call.visitor.is_host
    spoken = (tag.partition("-")[0] for tag in greeting.speaks.split(","))
    locale = next((code for code in spoken if code in locales()), "en")
    reply = Hello(
        is_host,
        call.site.join_url if is_host else None,
        locale,
        locales(),
        messages_in(locale),
        _languages(),
        {name: rating for name, (rating, _) in OPPONENTS.items()},
        _categories(),
        has_language_model(),
    )
    if is_host:
        return reply
    name, value = access.own_cookie(call.request.cookies) or access.new_cookie(call.address)
    response, is_secure = json_response(reply), call.request.url.scheme == "https"
    response.set_cookie(
        name, value, GUEST_SECONDS, httponly=True, samesite="strict", secure=is_secure
    )
    return response


def sign_in(call: Call, body: SignIn) -> SignedIn:
    agent = call.request.headers.get("user-agent", "")[:AGENT_CHARACTERS]
    return SignedIn(call.site.access.sign_host_in(body.token, agent))


def browsers(call: Call) -> HostBrowsers:
    return HostBrowsers(call.site.access.host_browsers(call.visitor))


def sign_out(call: Call, body: SignOut) -> Done:
    call.site.access.sign_host_out(body.id)
    return Done()


ENDPOINTS = [
    Endpoint("GET", "/hello", hello, "stranger"),
    Endpoint("POST", "/host/sign-in", sign_in, "stranger"),
    Endpoint("GET", "/host/browsers", browsers, "host"),
    Endpoint("POST", "/host/sign-out", sign_out, "host"),
]
