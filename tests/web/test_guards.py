"""Who can reach the server, and what they can make it do."""

import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from phrasehang import limits
from phrasehang.files.packs import Puzzle
from phrasehang.play import codes
from phrasehang.records.store import Records
from phrasehang.web.application import ENDPOINTS

MANUAL = Path(__file__).parents[2] / "docs"


def new_lesson(host):
    return host.ask("/lessons", entries=[{"phrase": "gato", "clue": "cat"}])["code"]


def test_it_listens_on_loopback_unless_shared(server, cli):
    assert server.said["join"] == server.base == f"http://127.0.0.1:{server.port}"
    assert "Only this machine" in server.stop()
    assert cli("web", "--host", "0.0.0.0").refused("--share")
    assert cli("web", "--public-url", "games.example").refused("https://")


@pytest.mark.parametrize(
    ("name", "sent"),
    [("games.example", "games.example"), ("bücher.example", "xn--bcher-kva.example")],
)
def test_a_proxy_has_its_own_name_in_the_links(serve, name, sent):
    server = serve("--public-url", f"https://{name}")
    headers = {"host": sent, "x-forwarded-proto": "https"}
    with httpx.Client(base_url=server.base, trust_env=False) as stranger:
        assert "Secure" in stranger.get("/api/hello", headers=headers).headers["set-cookie"]
    host = server.host()
    code = host.ask("/rooms", rounds=1)["code"]
    assert host.ask(f"/rooms/{code}/link")["url"].startswith(f"https://{name}/#")
    assert f"Anyone who can reach https://{name}" in server.stop()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_every_ipv6_address_takes_ipv4_too(serve):
    server = serve("--share", "--host", "::")
    assert server.base.startswith("http://127.0.0.1") and server.host().ask("/hello")["isHost"]


@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
def test_the_manuals_proxy_works_and_logs_no_key(server, tmp_path):
    manual = "".join(page.read_text(encoding="utf-8") for page in MANUAL.glob("*.md"))
    location = re.search(r"location / \{.*?\}", manual, re.DOTALL)[0]
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {folders} "
        f"access_log access.log; server {{ listen unix:{tmp_path}/s; "
        f"{location.replace('8080', str(server.port))} }} }}"
    )
    command = ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    transport = httpx.HTTPTransport(uds=str(tmp_path / "s"), retries=8)
    with subprocess.Popen(command) as nginx, httpx.Client(transport=transport) as browser:
        try:
            token = server.url.partition("token=")[2]
            assert browser.get(server.url).status_code == 200
            key = browser.post(f"{server.base}/api/host/sign-in", json={"token": token}).json()[
                "key"
            ]
            assert browser.get(f"{server.base}/api/hello", headers={"x-host-key": key}).json()[
                "isHost"
            ]
        finally:
            nginx.terminate()
    log = (tmp_path / "access.log").read_text()
    assert "sign-in" in log and token not in log and key not in log


def test_only_the_token_makes_a_host(server):
    host, guest = server.host(), server.guest()
    assert guest.attempt("/host/sign-in", token=server.url[-32:-1] + "é").status_code == 403
    assert host.ask("/hello")["isHost"] and not guest.ask("/hello")["isHost"]
    hosts_own = [each for each in ENDPOINTS if each.who == "host"]
    assert "/api/rooms/{code}/screen" in [each.path for each in hosts_own]
    for endpoint in hosts_own:
        method = "POST" if "POST" in endpoint.methods else "GET"
        reply = server.guest().request(method, re.sub(r"\{.*?\}", "1", endpoint.path), json={})
        assert reply.status_code == 403, endpoint.path


def test_the_host_has_no_cookie_and_can_sign_out_one_browser_or_all(server):
    first, second, third = (server.host() for _ in range(3))
    assert first.ask("/hello")["isHost"] and not first.cookies
    server.restart()
    listed = first.ask("/host/browsers")["browsers"]
    assert [each["isThis"] for each in listed] == [True, False, False]
    first.ask("/host/sign-out", id=listed[1]["id"])
    assert [each.ask("/hello")["isHost"] for each in (first, second, third)] == [True, False, True]
    first.ask("/host/sign-out", id=None)
    assert not any(each.ask("/hello")["isHost"] for each in (first, third))


def test_two_servers_on_one_machine_do_not_disturb_each_other(serve, home, tmp_path, monkeypatch):
    first = serve()
    (tmp_path / "cache").symlink_to(home / "cache")
    monkeypatch.setenv("PHRASEHANG_HOME", str(tmp_path))
    second, guest = serve(), first.guest()
    game = guest.play(guest.deal(opponent="none"), "e")
    assert guest.get(f"{second.base}/api/hello").status_code == 200 and len(guest.cookies) == 2
    assert guest.game(game)["number"] == 1


def test_a_second_server_on_one_home_refuses_to_start(server, cli):
    assert cli("web", "--port", 0, "--no-open").refused("another phrasehang web", status=1)
    assert cli("web", "--erase-guests").refused("another phrasehang web", status=1)


def test_erasing_the_guests_leaves_no_file_of_theirs(server, cli, home):
    server.guest().ask(f"/lessons/{new_lesson(server.host())}/join", name="Adalind")
    server.stop()
    assert len(list(home.glob("guests*"))) == 3
    assert cli("web", "--erase-guests").status == 0 and list(home.glob("guests*")) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"origin": "https://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"content-type": "text/plain"},
    ],
)
def test_another_site_cannot_drive_it(server, headers):
    host, usual = server.host(), {"content-type": "application/json", "origin": server.base}
    assert host.post("/api/rooms", content="{}", headers=usual | headers).status_code in (403, 415)
    assert host.ask("/rooms") == {"rooms": []}
    reply = host.post("/api/rooms", content="{}", headers=usual)
    assert reply.status_code == 200 and "frame-ancestors 'none'" in str(reply.headers)


def test_no_text_from_a_browser_names_a_file(server, write):
    bot = write("import pathlib; pathlib.Path(__file__).with_name('ran').touch()", "bot.py")
    pack = write("zebra crossing")
    for visitor in (server.guest(), server.host()):
        for field, path in (("pack", pack), ("opponent", bot), ("language", pack)):
            assert visitor.attempt("/games", mode="duel", **{field: str(path)}).is_client_error
    assert visitor.get("/pages/..%2Fsite.py").status_code == 404
    assert "zebra" not in visitor.heard and not bot.with_name("ran").exists()


def test_a_guest_reaches_neither_the_hosts_records_nor_the_solvers_memory(server, cli):
    cli("learn", "zyxq vwujk"), cli("play", "--opponent", "none", input="!\n")
    host, guest = server.host(), server.guest()
    for visitor in (host, guest):
        visitor.ask("/advice", pattern="zyx_ vwu__")
        visitor.play(visitor.deal(opponent="none"), "!")
    assert "vwujk" in host.heard and "vwujk" not in guest.heard
    assert [v.ask("/records")["standings"][0]["games"] for v in (host, guest)] == [2, 1]
    assert len(Records().games()) == 2


def test_wrong_codes_hold_up_their_own_browser_and_not_its_class(server):
    code, guesser = server.host().ask("/rooms", rounds=1)["code"], server.guest()
    statuses = [guesser.attempt(f"/rooms/{n:06}").status_code for n in range(25)]
    assert set(statuses[:10]) == {404} and statuses[-1] == 429
    assert guesser.attempt(f"/rooms/{code}").status_code == 429
    for number in range(30):
        pupil = server.guest()
        assert pupil.attempt(f"/rooms/{number:06}").status_code == 404
        assert pupil.attempt(f"/rooms/{code}/join", name=f"Pupil {number}").status_code == 200


def test_polling_a_closed_room_locks_nobody_out_of_the_next(server):
    host, guest = server.host(), server.guest()
    old, new = (host.ask("/rooms", rounds=1)["code"] for _ in range(2))
    host.ask(f"/rooms/{old}/close", {})
    assert {guest.attempt(f"/rooms/{old}").status_code for _ in range(30)} == {404}
    assert guest.attempt(f"/rooms/{new}/join", name="Ada").status_code == 200


def test_one_browser_cannot_fill_a_lesson(server):
    path, guest = f"/lessons/{new_lesson(server.host())}", server.guest()
    for number in range(limits.PUPILS_A_BROWSER):
        guest.ask(f"{path}/join", name=f"Pupil {number}"), guest.ask(f"{path}/leave", {})
    time.sleep(0.2)  # for the limit on requests
    assert "this browser" in guest.attempt(f"{path}/join", name="One more").text
    (name,) = guest.cookies
    guest.cookies = {name: "invented"}
    assert guest.attempt(f"{path}/join", name="One more").status_code == 401


def test_a_short_code_with_a_vast_clue_is_refused_in_every_screen(server, cli):
    puzzle = Puzzle("a " * 900 + "a/b " * 5 + "z", hint="z b " + "a " * 15000)
    code, guest = codes.encode(codes.Dare(puzzle)), server.guest()
    assert len(code) < 200 and cli("play", "--code", code).refused("the limit is")
    for path in ("/games", "/replies", "/codes"):
        assert guest.attempt(path, mode="dare", code=code, text=code).status_code == 413


def test_endless_headers_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port)) as endless, pytest.raises(OSError):
        endless.sendall(b"GET / HTTP/1.1\r\nCookie: " + b"a" * 50_000_000)
    assert server.guest().ask("/games") == {"games": []}


def test_a_greedy_or_a_slow_client_is_refused_alone(server):
    greedy, other = server.guest(), server.guest()
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(b"POST /api/dares HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert any(greedy.attempt("/games").status_code == 429 for _ in range(2000))
        assert other.attempt("/dares", phrase="a" * 10_000).status_code == 413
        assert other.attempt("/dares", phrase="a " * 150).status_code == 413
        assert other.ask("/dares", phrase="cat")["code"]
