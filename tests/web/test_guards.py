"""Who can reach the server, and what they can make it do."""

import json
import socket
from random import Random

import pytest

from phrasehang.records.store import Records
from phrasehang.web import advice, fiction, games, lessons, rooms

HOST_ONLY = ["/rooms", "/lessons", "/lessons/{}/results", "/lessons/{}/results.csv"]


def test_it_listens_on_loopback_unless_shared(server, cli):
    assert server.said["join"] == server.base == f"http://127.0.0.1:{server.port}"
    assert "Only this machine" in server.stop()
    assert cli("web", "--host", "0.0.0.0").refused("--share")
    assert cli("web", "--public-url", "games.example").refused("https://")


def test_a_proxy_has_its_own_name_in_the_links(serve):
    server = serve("--public-url", "https://games.example")
    headers = {"host": "games.example", "x-forwarded-proto": "https"}
    with type(server.guest())(server.base) as stranger:
        assert "Secure" in stranger.get("/api/hello", headers=headers).headers["set-cookie"]
    code = server.host().ask("/rooms", rounds=1)["code"]
    assert server.guest().ask(f"/rooms/{code}/screen")["link"].startswith("https://games.example/#")
    assert "Anyone who can reach https://games.example" in server.stop()


def test_only_the_token_makes_a_host(server):
    host, guest = server.host(), server.guest()
    guest.get(server.url[:-1] + "é")
    assert host.ask("/hello")["isHost"] and not guest.ask("/hello")["isHost"]
    lesson, room = (
        host.ask("/lessons", text="cat,gato")["code"],
        host.ask("/rooms", rounds=1)["code"],
    )
    for path in [*HOST_ONLY, "/lessons/{}/worksheet"]:
        assert host.attempt(path.format(lesson)).status_code == 200
        assert guest.attempt(path.format(lesson)).status_code == 403
    for path in (
        "/rooms",
        "/lessons",
        "/lists",
        f"/rooms/{room}/control",
        f"/lessons/{lesson}/control",
    ):
        assert guest.attempt(path, action="delete").status_code == 403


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
            assert visitor.attempt("/games/duel", **{field: str(path)}).status_code == 400
    assert visitor.ask("/lists", name=str(pack), text="cat,gato")["first"]["phrase"] == "cat"
    assert visitor.get("/pages/..%2Fsite.py").status_code == 404
    assert "zebra" not in visitor.heard and not bot.with_name("ran").exists()


def test_a_guest_reaches_neither_the_hosts_records_nor_the_solvers_memory(server, cli):
    cli("learn", "zyxq vwujk"), cli("play", "--opponent", "none", input="!\n")
    host, guest = server.host(), server.guest()
    for visitor in (host, guest):
        visitor.ask("/advice", pattern="zyx_ vwu__")
        visitor.ask("/games/duel", opponent="none"), visitor.move("/games/duel")
    assert "vwujk" in host.heard and "vwujk" not in guest.heard
    assert [v.ask("/records")["standings"][0]["games"] for v in (host, guest)] == [2, 1]
    assert len(Records().games()) == 2


def test_room_codes_cannot_be_found_by_trying(server):
    code, member = server.host().ask("/rooms", rounds=1)["code"], server.guest()
    member.ask(f"/rooms/{code}/join", name="Ada")
    statuses = [server.guest().attempt(f"/rooms/{n:06}").status_code for n in range(25)]
    assert set(statuses[:20]) == {404} and statuses[-1] == 429
    assert server.guest().attempt(f"/rooms/{code}").status_code == 429
    assert member.ask(f"/rooms/{code}")["you"]["name"] == "Ada"


def test_closing_a_room_does_not_lock_its_class_out_of_the_next(server):
    host, guest = server.host(), server.guest()
    old, new = (host.ask("/rooms", rounds=1)["code"] for _ in range(2))
    host.ask(f"/rooms/{old}/control", action="close")
    assert all("has closed" in guest.attempt(f"/rooms/{old}").text for _ in range(26))
    assert guest.ask(f"/rooms/{new}/join", name="Ada")["you"]


def test_a_greedy_or_a_slow_client_is_refused_alone(server):
    greedy, other = server.guest(), server.guest()
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(b"POST /api/dares HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert any(greedy.attempt("/games/duel").status_code == 429 for _ in range(2000))
        assert other.attempt("/dares", phrase="a" * 10_000).status_code == 413
        assert other.attempt("/dares", phrase="a " * 150).status_code == 413
        assert other.ask("/dares", phrase="cat")["code"]


def test_rubbish_gets_a_refusal_and_never_a_fault(server):
    host, random = server.host(), Random(1)
    room, lesson = host.ask("/rooms", rounds=9)["code"], host.ask("/lessons", text="a,b")["code"]
    fields = "text name key pattern missed phrase code rounds tile data separator columns pupil"
    values = [None, True, -1, 1.5, 10**30, [], {}, "", "_", "a", "\x00", "\ud800", "ß_", "%%", "'"]
    for part in (games, advice, fiction, rooms, lessons):
        for route in (each for each in part.ROUTES if "POST" in each.methods):
            path = route.path.format(slot="duel", code=room if part is rooms else lesson)
            for _ in range(25):
                body = {name: random.choice(values) for name in random.sample(fields.split(), 5)}
                data = json.dumps(body)
                reply = host.post(path, content=data, headers={"content-type": "application/json"})
                assert reply.status_code < 500 or reply.status_code == 503, (path, body)
