"""The pages play in WebKit, which is Safari's engine, and the linter knows what is too new."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
ESLINT = ROOT / ".ci" / "node_modules" / ".bin" / "eslint"


def eventually(look):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(httpx.ConnectError):
            if found := look():
                return found
        time.sleep(0.1)
    raise AssertionError("it never came")


class WebKit(httpx.Client):
    """A browser, driven by the WebDriver protocol."""

    def command(self, path, **body):
        reply = self.post(path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def value_of(self, expression):
        return self.command("execute/sync", script=f"return {expression}", args=[])

    def see(self, text):
        eventually(lambda: text in self.value_of("document.body.textContent"))

    def click(self, selector):
        (found, *_) = eventually(
            lambda: self.command("elements", using="css selector", value=selector)
        )
        self.command(f"element/{next(iter(found.values()))}/click")


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("Debian's webkit2gtk-driver and xvfb are not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:

        def run(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(process.terminate)
            return process

        screen = run("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        desktop = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
        run("WebKitWebDriver", f"--port={port}", env=os.environ | desktop | {"LANGUAGE": "en"})
        browser = WebKit(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        stack.enter_context(browser)
        eventually(lambda: browser.get("status").is_success)
        session = (
            f"{browser.base_url}/session/{browser.command('session', capabilities={})['sessionId']}"
        )
        stack.callback(browser.delete, session)
        browser.base_url = session
        yield browser


def test_a_game_in_webkit(webkit, server):
    code = server.guest().ask("/dares", phrase="big dog")["code"]
    webkit.command("url", url=f"{server.base}/#/dare/{code}")
    webkit.click("dialog .primary"), webkit.click("[data-key=g]"), webkit.see("G is there 2 times.")
    tile = "document.querySelector('.tile.filled')"
    assert webkit.value_of(f"{tile}.offsetWidth") > 20
    assert webkit.value_of(f"getComputedStyle({tile}).backgroundColor") == "rgb(11, 107, 98)"
    webkit.click(".actions .primary")
    for letter in "bido":
        webkit.click(f"[data-key={letter}]")
    webkit.click(".actions .primary"), webkit.see("Solved!")
    webkit.click("[href='#/records']"), webkit.see("Past games")


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("new.css", ["a { color: light-dark(red, blue) }", "a { order: sqrt(4) }", "a:has(b) {}"]),
        ("new.js", ["AbortSignal.timeout(1);", "/(?<=a)b/.test('');", "requestIdleCallback();"]),
    ],
)
def test_the_linter_refuses_what_the_oldest_browsers_lack(name, lines):
    if not ESLINT.exists():
        pytest.skip("ESLint is not installed; run npm install in .ci")
    command = [ESLINT, "--config", ".ci/eslint.config.mjs", "--stdin", "--stdin-filename", name]
    linted = subprocess.run(
        command, input="\n".join(lines), cwd=ROOT, capture_output=True, text=True
    )
    assert all(f" {number}:" in linted.stdout for number in (1, 2, 3)), linted.stdout
