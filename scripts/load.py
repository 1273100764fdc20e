"""Many players at once against `phrasehang web`, on loopback.

    python scripts/load.py [PLAYERS [SECONDS]]

Half of them race in rooms: each moves once a second, and asks for the room once a second, as a page
does. The other half move once a second in a lesson of 500 entries. They have played every entry
before, and the host opens that full table and watches it. The exit status is 1 if a request failed
or a move was lost.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

import psutil

from phrasehang import limits
from phrasehang.puzzles.packs import MIXED, bundled_packs
from phrasehang.records.cards import card_of
from phrasehang.records.database import Database
from phrasehang.records.games import Record
from phrasehang.storage import cache_folder

LETTERS = "etaoinsrhldcumfpgwybvkxjqz"
ROOMS = 4


class Client:
    """One kept-alive connection. A full HTTP client would take more time than the server does."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie, self.host_key = port, "", ""
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def fetch(self, path: str, body: object = None) -> bytes:
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        data = "" if body is None else json.dumps(body)
        writer.write(
            f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self.cookie}\r\nContent-Type: application/json\r\n"
            f"X-Host-Key: {self.host_key}\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        self.cookie = headers.get("set-cookie", self.cookie).partition(";")[0]
        content = await reader.readexactly(int(headers["content-length"]))
        if int(status.split()[1]) >= 400:
            raise ConnectionError(f"{path}: {status} {content!r}")
        return content

    async def ask(self, path: str, body: object = None) -> Any:
        return json.loads(await self.fetch(f"/api{path}", body))


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)  # for each of the players' requests
    moves: int = 0
    lost: int = 0
    errors: list[str] = field(default_factory=list)


class Player(Client):
    """`place` is the path of its room or its lesson."""

    def __init__(self, port: int, place: str, seed: int, tally: Tally) -> None:
        super().__init__(port)
        self.place, self.random, self.tally = place, Random(seed), tally
        self.game: Any = None

    async def play(self, end: float) -> None:
        await asyncio.sleep(self.random.random())
        while (tick := time.monotonic()) < end:
            try:
                await self._take_a_turn()
            except (OSError, EOFError) as error:
                self.tally.errors.append(str(error))
            await asyncio.sleep(tick + 1 - time.monotonic())

    async def _take_a_turn(self) -> None:
        if self.place.startswith("/rooms"):
            self._see((await self._timed(self.place))["game"])
        elif not self.game or self.game["outcome"]:
            self._see((await self._timed(f"{self.place}/next", {}))["game"])
        if self.game and not self.game["outcome"]:
            sent = self.game["you"]["guesses"]
            letter = self.random.choice([each for each in LETTERS if each not in sent][:4])
            move = {"kind": "letter", "text": letter, "number": self.game["number"]}
            reply = await self._timed(f"/games/{self.game['key']}/moves", move, self._was_stopped)
            self._see(reply, letter if reply and reply["played"]["verdict"] != "stale" else "")

    def _see(self, game: Any, letter: str = "") -> None:
        """A move is lost if a later view of its game does not show it."""
        if game and self.game and game["key"] == self.game["key"]:
            self.tally.lost += game["you"]["guesses"] != [*self.game["you"]["guesses"], *letter]
        self.game, self.tally.moves = game, self.tally.moves + len(letter)

    def _was_stopped(self, error: Exception) -> bool:
        """A game with no move is withdrawn when the host ends its round."""
        return self.place.startswith("/rooms") and not self.game["number"] and " 404 " in str(error)

    async def _timed(
        self, path: str, body: object = None, excuses: Callable[[Exception], bool] | None = None
    ) -> Any:
        began = time.perf_counter()
        try:
            return await self.ask(path, body)
        except ConnectionError as error:
            if excuses and excuses(error):
                return None
            raise
        finally:
            self.tally.seconds.append(time.perf_counter() - began)


async def direct(host: Client, room: str, end: float) -> None:
    """The projector. It starts the next round once a few have finished, so that most still move."""
    while time.monotonic() < end:
        seen = await host.ask(f"{room}/screen")
        if seen["finished"] > seen["players"] // 10:
            await host.ask(f"{room}/control", {"action": "end", "number": seen["number"]})
            await host.ask(f"{room}/control", {"action": "start", "number": seen["number"] + 1})
        await asyncio.sleep(1)


async def watch(host: Client, lesson: str, end: float) -> int:
    """The host's table, polled as its page does. Returns how many cells it was sent."""
    since = changes = roster = cells = 0
    while time.monotonic() < end:
        news = await host.ask(f"{lesson}/results?since={since}&changes={changes}&roster={roster}")
        cards, changes, roster = news["cards"], news["changes"], news["roster"]
        since, cells = cards[-1][-1] if cards else since, cells + len(cards)
        await asyncio.sleep(0.2 if len(cards) > limits.PLAYERS_A_ROOM else 1)
    return cells


def fill_the_table(home: Path) -> None:
    """Each pupil has lost each entry once."""
    card = card_of([Record("study", "", False, 6, finished="2026-01-01 00:00:00")])
    with Database(home / "guests.sqlite").writing() as connection:
        connection.execute("DELETE FROM cards")
        connection.execute("UPDATE lessons SET changes = (SELECT count(*) FROM pupils, entries)")
        connection.execute(
            f"INSERT INTO cards (pupil, entry, lesson, is_reversed, changed, {', '.join(card)}) "
            f"SELECT pupils.id, entries.id, lesson, 0, row_number() OVER () {', ?' * len(card)} "
            "FROM pupils, entries",
            list(card.values()),
        )


async def idle_seconds(host: Client) -> float:
    """The median for a static file, once the solver has loaded."""
    while True:
        try:
            await host.ask("/advice", {"pattern": "_"})
            break
        except ConnectionError:
            await asyncio.sleep(0.5)
    times = []
    for _ in range(300):
        began = time.perf_counter()
        await host.fetch("/pages/icon.svg")
        times.append(time.perf_counter() - began)
    return median(times)


async def measure(url: str, server: psutil.Process, home: Path, count: int, seconds: int) -> bool:
    port, tally = urlsplit(url).port or 0, Tally()
    teacher, *projectors = hosts = [Client(port) for _ in range(1 + ROOMS)]
    for host in hosts:
        host.host_key = (await host.ask("/host/sign-in", {"token": url.partition("=")[2]}))["key"]
    static = await idle_seconds(teacher)
    puzzles = bundled_packs()[MIXED][: limits.LESSON_ENTRIES]
    entries = [{"phrase": puzzle.secret, "clue": puzzle.hint} for puzzle in puzzles]
    lesson = f"/lessons/{(await teacher.ask('/lessons', {'entries': entries}))['code']}"
    new_room = {"rounds": 100, "solver": "tough"}
    rooms = [f"/rooms/{(await host.ask('/rooms', new_room))['code']}" for host in projectors]
    players = [
        Player(port, lesson if n % 2 else rooms[n // 2 % ROOMS], n, tally) for n in range(count)
    ]
    for number, player in enumerate(players):
        await player.ask("/hello")
        joined = await player.ask(f"{player.place}/join", {"name": f"Player {number}"})
        player.game = joined["game"]
    fill_the_table(home)
    for host, room in zip(projectors, rooms, strict=True):
        await host.ask(f"{room}/control", {"action": "start", "number": 1})
    end = time.monotonic() + seconds
    table = asyncio.create_task(watch(teacher, lesson, end))
    await asyncio.gather(
        *(direct(host, room, end) for host, room in zip(projectors, rooms, strict=True)),
        *(player.play(end) for player in players),
    )
    slow = quantiles(tally.seconds, n=20)[-1]
    print(
        f"A static file, idle: {static * 1000:.2f} ms",
        f"{count} players: {tally.moves} moves, {tally.lost} lost, {len(tally.errors)} errors",
        f"95% of {len(tally.seconds)} answers within {slow * 1000:.1f} ms, "
        f"{slow / static:.1f} x the file",
        f"The host's table was sent {await table} cells",
        f"The server takes {server.memory_info().rss / 1e6:.0f} MB",
        *tally.errors[:3],
        sep="\n",
    )
    return not (tally.lost or tally.errors)


def main(players: int = 500, seconds: int = 30) -> int:
    with tempfile.TemporaryDirectory() as home:
        if cache_folder().exists():  # the solver need not be compiled again
            Path(home, "cache").symlink_to(cache_folder())
        command = [sys.executable, "-m", "phrasehang", "web", "--port=0", "--no-open", "--json"]
        with subprocess.Popen(
            command,
            env=os.environ | {"PHRASEHANG_HOME": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as server:
            try:
                assert server.stdout
                url = json.loads(server.stdout.readline())["url"]
                run = measure(url, psutil.Process(server.pid), Path(home), players, seconds)
                return 0 if asyncio.run(asyncio.wait_for(run, seconds + 300)) else 1
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
