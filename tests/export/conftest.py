"""Chromium on exported files: from the disk, and from a static server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsing import LAPTOP

from tests.web.conftest import check_page, chromium  # noqa: F401 - fixtures

KNOWS_THE_RULES = """addEventListener("load", () => {
    if (location.protocol !== "about:") localStorage.setItem("phrasehang knows the rules", "yes");
})"""


class Host(ThreadingHTTPServer):
    """It serves a folder, and counts the bytes that it has sent."""

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, outputfile):
            data = source.read()
            self.server.sent += len(data)
            outputfile.write(data)

        def log_message(self, *_):
            pass

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(self.Handler, directory=folder))
        self.url, self.sent = f"http://127.0.0.1:{self.server_port}", 0
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def host():
    started = []

    def host(folder):
        started.append(Host(folder))
        return started[-1]

    yield host
    for each in started:
        each.stop()


@pytest.fixture
def visit(chromium):  # noqa: F811
    """A page in a browser of its own. It may raise no error, and its requests are listed."""
    contexts, faults = [], []

    def visit(url, size=LAPTOP, script=KNOWS_THE_RULES, **options):
        device = {"viewport": size, "has_touch": size is not LAPTOP, "reduced_motion": "reduce"}
        contexts.append(chromium.new_context(**device | options))
        contexts[-1].add_init_script(script)
        page = contexts[-1].new_page()
        page.asked = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: page.asked.append(request.url))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
