"""A real server on loopback, its visitors, and Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from browsing import LAPTOP, latin_texts
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MILLISECONDS = 120_000  # the server may be preparing a language
KNOWS_THE_RULES = """if (location.host) for (const game of ["the rules", "Fiction"])
    localStorage.setItem(`phrasehang knows ${game}`, "yes")"""


class Visitor(httpx.Client):
    """It keeps every reply, so that a test can search all that it was ever told."""

    def __init__(self, base_url):
        # It drops an idle connection well before the server does, so that the two never race.
        limits = httpx.Limits(keepalive_expiry=1)
        super().__init__(base_url=base_url, trust_env=False, limits=limits, timeout=60)
        self.heard = ""

    def attempt(self, path, body=None, /, **fields):
        """A POST if it has a body or fields, and otherwise a GET."""
        body = fields or body
        for _ in range(1200):
            url = f"/api{path}"
            reply = self.get(url) if body is None else self.post(url, json=body)
            if "getting ready" not in reply.text:
                break
            time.sleep(0.1)
        self.heard += reply.text
        return reply

    def ask(self, path, body=None, /, **fields):
        while (reply := self.attempt(path, body, **fields)).status_code == 429:
            time.sleep(0.2)  # a test is quicker than a person
        assert reply.status_code == 200, reply.text
        return reply.json()

    def deal(self, mode="duel", **choices):
        return self.ask("/games", mode=mode, **choices)

    def game(self, view):
        return self.ask(f"/games/{view['key']}")

    def act(self, view, kind, text=""):
        """One command, made on that view."""
        return self.ask(f"/games/{view['key']}/moves", kind=kind, text=text, number=view["number"])

    def play(self, view, *guesses):
        """Letters and answers in turn; ? is a hint, and ! gives up."""
        for guess in guesses:
            kind = {"?": "hint", "!": "give up"}.get(guess, "answer" if guess[1:] else "letter")
            view = self.act(view, kind, guess)
        return view

    def until(self, path, is_ready):
        """The first reply for which `is_ready` holds."""
        for _ in range(1200):
            if is_ready(reply := self.ask(path)):
                return reply
            time.sleep(0.1)
        raise AssertionError(reply)

    def with_opponent(self, view):
        return self.until(f"/games/{view['key']}", lambda game: game["duel"]["side"])


class Server:
    def __init__(self, *options, **environment):
        self.options, self.port, self.visitors = options, 0, []
        self.environment = environment
        self.start()

    def start(self):
        command = ["-m", "phrasehang", "web", "--no-open", "--json", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [sys.executable, *command, *self.options], env=os.environ | self.environment,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
        )  # fmt: skip
        self.said = json.loads(self.process.stdout.readline())
        self.url, self.base = self.said["url"], self.said["url"].partition("/#")[0]
        self.port = httpx.URL(self.url).port

    def stop(self):
        self.process.kill()
        errors = self.process.communicate()[1]
        assert "Traceback" not in errors, errors
        return errors

    def restart(self):
        self.stop()
        self.start()

    def guest(self):
        self.visitors.append(visitor := Visitor(self.base))
        visitor.ask("/hello")
        return visitor

    def host(self):
        self.visitors.append(visitor := Visitor(self.base))
        signed_in = visitor.ask("/host/sign-in", token=self.url.partition("token=")[2])
        visitor.headers["x-host-key"] = signed_in["key"]
        return visitor


@pytest.fixture
def serve(home):
    started = []

    def serve(*options):
        started.append(Server(*options))
        return started[-1]

    yield serve
    for server in started:
        for visitor in server.visitors:
            visitor.close()
        if server.process.returncode is None:
            server.stop()


@pytest.fixture
def server(serve):
    return serve("--seed", "1")


@pytest.fixture(scope="module")
def site(new_home):
    """The server that a module's browsers share. Its host has no language model."""
    home = new_home()
    server = Server("--seed", "1", PHRASEHANG_HOME=str(home), HF_HUB_CACHE=str(home / "none"))
    yield server
    for visitor in server.visitors:
        visitor.close()
    server.stop()


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium, site):
    """A page in a browser of its own. It may raise no error, and ask no other host."""
    contexts, faults = [], []

    def browse(path="", host=False, size=LAPTOP, first_visit=False, server=site, **options):
        device = {"viewport": size, "has_touch": size is not LAPTOP, "reduced_motion": "reduce"}
        contexts.append(chromium.new_context(**device | options))
        contexts[-1].set_default_timeout(PATIENCE_MILLISECONDS)
        if not first_visit:
            contexts[-1].add_init_script(KNOWS_THE_RULES)
        page, own = contexts[-1].new_page(), (server.base, "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        if host:
            page.goto(server.url)
            page.locator("h1").wait_for()
        page.goto(path if path.startswith("http") else f"{server.base}/#/{path}")
        return page

    yield browse
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def check_page():
    """Nothing is wider than the window, and axe-core finds nothing serious in either theme.

    A page in Russian has no text of its own in Latin letters.
    """
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run npm install in .ci")

    def check_page(page, name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        # Only colours differ between the themes.
        for theme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            if folder := os.environ.get("PHRASEHANG_SCREENSHOTS"):
                width = page.viewport_size["width"]
                page.screenshot(path=f"{folder}/{name}-{width}-{theme}.png", full_page=True)
            options = {"resultTypes": ["violations"], **rules}
            found = page.evaluate("options => axe.run(options)", options)["violations"]
            serious = [each for each in found if each["impact"] in ("serious", "critical")]
            assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], (name, theme)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        if page.locator("html").get_attribute("lang") == "ru":
            assert latin_texts(page) == [], name

    return check_page
