import re
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count, repeat

import httpx
import pytest

from phrasehang.contests.hangbot import server as hangbot_server
from phrasehang.contests.hangbot.client import RemoteHost
from phrasehang.contests.hangbot.server import OLDEST_SECONDS, OpenGames, server_for
from phrasehang.hangman.rules import HANGBOT
from phrasehang.serving import listen
from phrasehang.solvers.catalogue import Solver


@contextmanager
def serving(games):
    server = server_for(games)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def post():
    with httpx.Client(trust_env=False) as client:
        yield lambda url, key="", **body: client.post(
            f"{url}/hangman/game{key and '/'}{key}", **body
        )


def test_the_wire_format(post):
    with serving(OpenGames(repeat("It's OK!"))) as url:
        state = post(url, json={"email": "x"}).json()
        key = state.pop("game_key")
        assert (len(key), state) == (
            32,
            {"phrase": "__'_ __!", "state": "alive", "num_tries_left": "5"},
        )
        states = [post(url, key, json={"guess": guess}).json() for guess in "Iaabcdef"]
        assert [s["num_tries_left"] for s in states] == ["5", "4", "4", "3", "2", "1", "0", "-1"]
        assert (states[-1]["state"], states[-1]["phrase"]) == ("lost", "i_'_ __!")
        assert post(url, key, json={"guess": "t"}).status_code == 409


def test_refusals_and_bounds(post):
    now = [0.0]
    with serving(OpenGames(repeat("cat"), most=1, clock=lambda: now[0])) as url:
        key = post(url, json={}).json()["game_key"]
        refused = [
            post(url, key, content=b"{"),
            post(url, key, json={"guess": "cat"}),
            post(url, key, json={"guess": 7}),
            post(url, key, content=b" " * 70_000),
            post(url, "0" * 32, json={"guess": "a"}),
            post(url, json={}),
        ]
        assert [reply.status_code for reply in refused] == [400, 400, 400, 413, 404, 429]
        assert all(reply.json()["error"] for reply in refused)
        now[0] += OLDEST_SECONDS
        assert post(url, key, json={"guess": "a"}).status_code == 404
        assert post(url, json={}).status_code == 200


def test_fifty_clients_at_once(phrases):
    solver = Solver(rules=HANGBOT)
    expected = [solver.play(f"{phrase.lower()} {n}") for n, phrase in enumerate(phrases[:50])]

    def play(url):
        with closing(RemoteHost(url)) as host:
            outcome = host.play(solver.build())
        return outcome.phrase, outcome.guesses, outcome.misses

    with (
        serving(OpenGames(game.secret for game in expected)) as url,
        ThreadPoolExecutor(50) as pool,
    ):
        found = sorted(pool.map(play, [url] * 50))
    assert found == sorted((g.board.pattern, g.outcome.guesses, g.misses) for g in expected)


def test_a_failure_is_not_a_loss_and_finished_games_are_kept(cli):
    games = OpenGames(repeat("cab"))

    def phrases():
        for number in count(1):
            games.most = int(number < 2)  # full, from the third game on
            yield "cab"

    games.phrases = phrases()
    with serving(games) as url:
        ran = cli("run", "default", 5, "--server", url)
    assert ran.status == 1 and "429" in ran.err
    assert cli("run", "smart", "--server", url).refused("failed", status=1)
    (standing,) = cli("stats", "--json").json["standings"]
    assert (standing["player"], standing["games"], standing["wins"]) == ("alphabet", 2, 2)


def test_run_plays_pack_phrases(cli):
    outcomes = cli("run", "smart", 4, "--seed", 1, "--json").objects
    assert len({o["phrase"] for o in outcomes}) == cli("stats", "--json").json["games"] == 4
    assert all(o["won"] == (o["misses"] < 6) for o in outcomes)


HALF_SENT = [
    b"",
    b"POST /hangman/game HTTP/1.1\r\nHo",
    b"POST /hangman/game HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
]


@contextmanager
def half_sent_requests(url):
    with ExitStack() as stack:
        address = "127.0.0.1", httpx.URL(url).port
        clients = [stack.enter_context(socket.create_connection(address, 30)) for _ in HALF_SENT]
        for client, data in zip(clients, HALF_SENT, strict=True):
            client.sendall(data)
        yield clients


def test_half_sent_requests_time_out(monkeypatch):
    monkeypatch.setattr(hangbot_server, "REQUEST_SECONDS", 0.2)
    with serving(OpenGames(repeat("cat"))) as url, half_sent_requests(url) as clients:
        assert [client.recv(99) for client in clients] == [b""] * 3


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_serve_suits_the_original_bots_and_stops_quietly(terminal, post, name):
    screen = terminal("serve", "--port", 0, "--seed", 1).see("Serving on http://127.0.0.1:")
    url = screen.text.split()[2]
    with half_sent_requests(url):
        assert all(re.fullmatch("[_ ]+", post(url, json={}).json()["phrase"]) for _ in range(150))
        screen.child.kill(getattr(signal, name))
        assert screen.exit_status() == 130
    assert len(screen.text.strip().splitlines()) == 1


def test_a_bot_file_over_http_forfeits_or_shows_its_fault(cli, write):
    bot = write("def guess(board): return 'a'\ndef crash(board): return 1 / 0", "web.py")
    with serving(OpenGames(repeat("cab"))) as url:
        ran = cli("run", bot, "--server", url, "--json")
        assert (ran.json["won"], ran.json["guesses"]) == (False, ["a"]) and "Forfeited" in ran.err
        assert cli("run", f"{bot}:crash", "--server", url).refused("web.py, line 2: ZeroDiv")


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_socks_proxy_is_bypassed_on_loopback_and_otherwise_explained(cli, monkeypatch, scheme):
    monkeypatch.setitem(sys.modules, "socksio", None)
    with serving(OpenGames(repeat("cab"))) as url:
        for name in ("ALL_PROXY", "all_proxy"):
            monkeypatch.setenv(name, url.replace("http", scheme))
        assert cli("run", "alphabet", "--server", url, "--json").json["won"]
        # The same server, in a spelling that is not recognised as loopback.
        elsewhere = url.replace("127.0.0.1", "127.1")
        assert cli("run", "alphabet", "--server", elsewhere).refused("ALL_PROXY", status=1)
