"""A real server is killed, its disk is filled and its lock is held. No move is lost or doubled."""

import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from string import ascii_lowercase

import httpx
import psutil
import pytest

KILLS, PLAYERS = 20, 6


class Player:
    """Like a page, it sends a command again until it has an answer."""

    def __init__(self, guest, seed, lesson=None):
        self.guest, self.random, self.lesson = guest, Random(seed), lesson
        self.acknowledged, self.finished = {}, []

    def insist(self, path, **body):
        while True:
            try:
                return self.guest.ask(path, body)
            except httpx.TransportError:
                time.sleep(0.05)

    def play_until(self, stop):
        while not stop.is_set():
            if self.lesson:
                view = self.insist(f"{self.lesson}/next")["game"]
            else:
                view = self.insist("/games", mode="duel", opponent="none")
            sent = self.acknowledged.setdefault(view["key"], [])
            for letter in self.random.sample(ascii_lowercase, 26):
                if view["outcome"]:
                    break
                move = {"kind": "letter", "text": letter, "number": view["number"]}
                view = self.insist(f"/games/{view['key']}/moves", **move)
                sent.append(letter)
                assert view["you"]["guesses"] == sent
            self.finished.append(view["key"])

    @property
    def moves(self):
        return sum(map(len, list(self.acknowledged.values())))


def test_twenty_kills_under_load_lose_no_move_and_count_none_twice(server, home):
    entries = [{"phrase": phrase} for phrase in ("cold tea", "quick fox", "thank you")]
    lesson = f"/lessons/{server.host().ask('/lessons', entries=entries)['code']}"
    players = [Player(server.guest(), n, lesson if n % 2 else None) for n in range(PLAYERS)]
    for number, player in enumerate(players):
        player.guest.ask(f"{lesson}/join", name=f"Pupil {number}")
    stop = threading.Event()
    with ThreadPoolExecutor(PLAYERS) as pool:
        playing = [pool.submit(player.play_until, stop) for player in players]
        try:
            for _ in range(KILLS):
                wanted = sum(player.moves for player in players) + 25
                while sum(player.moves for player in players) < wanted:
                    assert not any(each.done() and each.result() for each in playing)
                    time.sleep(0.01)
                server.restart()
        finally:
            stop.set()
        assert [each.result() for each in playing] == [None] * PLAYERS
    with closing(sqlite3.connect(home / "guests.sqlite")) as database:
        stored = {}
        query = "SELECT key, text FROM moves JOIN deals ON deal = deals.id ORDER BY deal, number"
        for key, text in database.execute(query):
            stored.setdefault(key, []).append(text)
        summarised = [key for (key,) in database.execute("SELECT key FROM games")]
        (on_cards,) = database.execute("SELECT sum(games) FROM cards").fetchone()
    assert stored == {key: sent for each in players for key, sent in each.acknowledged.items()}
    assert sorted(summarised) == sorted(key for each in players for key in each.finished)
    assert on_cards == sum(len(each.finished) for each in players if each.lesson)


@contextmanager
def full_disk(server, home):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("needs Linux's prlimit")
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def held_lock(server, home):
    with closing(sqlite3.connect(home / "guests.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("trouble", [full_disk, held_lock])
def test_a_move_that_cannot_be_stored_is_refused_and_can_be_sent_again(server, home, trouble):
    guest, other = server.guest(), server.guest()
    code = guest.ask("/dares", phrase="cold tea")["code"]
    view = guest.play(guest.deal("dare", code=code), "c")
    path, last = f"/games/{view['key']}/moves", {"kind": "answer", "text": "cold tea", "number": 1}
    with trouble(server, home):
        assert [guest.attempt(path, **last).status_code for _ in range(3)] == [503] * 3
        assert guest.game(view)["number"] == 1 and guest.ask("/records")["games"] == []
        assert other.ask("/advice", pattern="t_e")["letters"]
    assert guest.ask(path, **last)["outcome"] == "won"
    server.restart()
    assert [game["outcome"] for game in guest.ask("/records")["games"]] == ["won"]


def test_guests_play_on_while_the_hosts_records_are_locked(server, home):
    host, guest = server.host(), server.guest()
    view = host.deal(opponent="none")
    with closing(sqlite3.connect(home / "records.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = host.attempt(f"/games/{view['key']}/moves", kind="give up", number=0)
        assert refused.status_code == 503 and "locked" in refused.json()["cause"]
        assert guest.play(guest.deal(opponent="none"), "!")["outcome"] == "lost"
    assert host.play(view, "!")["outcome"] == "lost"


def test_the_load_script_loses_no_move():
    script = Path(__file__).parents[2] / "scripts" / "load.py"
    ran = subprocess.run([sys.executable, script, "16", "3"], capture_output=True, text=True)
    assert ran.returncode == 0 and "0 lost, 0 errors" in ran.stdout, ran
