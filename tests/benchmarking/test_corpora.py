"""The bundled real sentences, and Tatoeba's, which come from a server on loopback."""

import bz2
import json
import lzma
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from phrasehang.benchmarking import corpora
from phrasehang.language.languages import LANGUAGES
from phrasehang.language.offensive import is_offensive

EXPORT = bz2.compress(b'1\teng\t"Hi," he said.\n7\teng\t"Go on.\n9\teng\tIt is, I think."\n')
SPANISH = bz2.compress("2\tspa\t¿Cómo estás, amigo?\n3\tspa\tEl niño come.\n".encode())
QUICK = ("bench", "--games", 3, "--strategy", "alphabet", "--jobs", 1)


@pytest.fixture(scope="module")
def everyday():
    return lzma.decompress(corpora.everyday_path().read_bytes()).decode().splitlines()


def test_everyday_is_large_small_and_clean(everyday):
    assert len({line.lower() for line in everyday}) == len(everyday) >= 100_000
    assert corpora.everyday_path().stat().st_size <= 2_000_000
    text = "\n".join(everyday)
    assert not re.search(r"[^A-Za-z ',.!?\n-]|\.\w|name is\b", text)
    words = set(re.findall("[a-z']+", text.lower()))
    assert not words & {"dont", "im", "thats", "cant", "teh", "u", "john", "provo", "password"}
    assert not list(filter(is_offensive, words))


def test_everyday_is_played_whole_line_by_line(cli, everyday, tmp_path):
    results = tmp_path / "games.jsonl"
    found = cli("bench", "--corpus", "everyday", "--games", 300, "--results", results, "--json")
    assert (found.json["source"], found.json["skipped"]) == ("everyday", 0)
    assert [json.loads(line)["phrase"] for line in results.read_text().splitlines()] == everyday[
        :300
    ]


def test_everyday_is_english(cli):
    assert cli("bench", "--corpus", "everyday", "--language", "es").refused("are English")


@pytest.fixture
def offer(monkeypatch):
    """Sets the server's reply, and returns the list of the paths that it is asked for."""
    reply, asked = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            time.sleep(reply["delay"])
            self.send_response(reply["status"])
            self.send_header("Content-Length", reply["size"] or len(reply["body"]))
            self.end_headers()
            self.wfile.write(reply["body"])

        def log_message(self, *_):
            pass

    def offer(body, status=200, size=None, delay=0):
        reply.update(body=body, status=status, size=size, delay=delay)
        return asked

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/eng/eng_sentences.tsv.bz2"
        monkeypatch.setenv("PHRASEHANG_TATOEBA_URL", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield offer
        server.shutdown()


def test_tatoeba_is_downloaded_once_and_then_preferred(cli, offer):
    offer(EXPORT)
    assert cli("bench", "--corpus", "tatoeba", "--json").json["games"] == 3
    offer(b"", status=500)
    first = cli("bench", "--games", 5, "--json").objects[0]
    assert (first["source"], first["games"], first["skipped"]) == ("tatoeba", 3, 0)


@pytest.mark.parametrize(
    "reply",
    [
        {"body": EXPORT[:40], "size": len(EXPORT)},
        {"body": EXPORT[:40]},
        {"body": b"<html>"},
        {"body": SPANISH},
        {"body": b"", "status": 404},
        {"body": EXPORT, "delay": 0.6},
    ],
)
def test_a_failed_download_leaves_nothing(cli, offer, home, reply, monkeypatch):
    monkeypatch.setattr(corpora, "TIMEOUT_SECONDS", 0.3)
    offer(**reply)
    assert cli("bench", "--corpus", "tatoeba").refused("cannot download", status=1)
    assert list(home.glob("cache/*sentences*")) == []


def test_tatoeba_follows_the_language_in_bench_and_train(cli, offer, tmp_path):
    asked, model = offer(SPANISH), tmp_path / "es.model"
    trained = cli("train", "tatoeba", "--language", "es", "-o", model, "--json").json
    assert trained["words"] == 6 and "ñ" in trained["alphabet"]
    found = cli("bench", "--corpus", "tatoeba", "--model", model, "--json").json
    assert (found["games"], found["wins"]) == (2, 2) and asked == ["/spa/spa_sentences.tsv.bz2"]
    assert cli(*QUICK, "--json").objects[0]["source"] == "everyday"
    assert set(corpora.TATOEBA_CODES) == set(LANGUAGES)


def test_off_a_terminal_nothing_is_offered_or_downloaded(cli, offer):
    asked = offer(EXPORT)
    ran = cli(*QUICK, input="y\n")
    assert "Real sentences (everyday)" in ran.out and "Download" not in ran.out + ran.err
    assert asked == []


@pytest.mark.parametrize(
    ("typed", "status", "played", "requests"),
    [("y", 200, "Tatoeba", 1), ("", 200, "everyday", 0), ("y", 404, "everyday", 1)],
)
def test_a_terminal_is_offered_tatoeba_once(terminal, offer, typed, status, played, requests):
    asked = offer(EXPORT, status)
    first = terminal(*QUICK, size=(50, 100)).see("MB)? (y/N)")
    assert asked == []
    assert first.type(f"{typed}\r").exit_status() == 0
    assert ("cannot download" in first.text) == (status == 404)
    second = terminal(*QUICK)
    assert second.exit_status() == 0 and b"(y/N)" not in second.raw
    assert all(f"Real sentences ({played})" in screen.text for screen in (first, second))
    assert len(asked) == requests
