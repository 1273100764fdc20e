"""Many players at once against `phrasehang web`, on loopback: in one room, and then in several.

    python scripts/load.py [PLAYERS [SECONDS]]

Each player moves once a second and asks for the room once a second, as a page does. The exit
status is 1 if a request failed or a move was lost.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

import psutil

LETTERS = "etaoinsrhldcumfpgwybvkxjqz"
SEVERAL_ROOMS = 8


class Client:
    """One kept-alive connection. A full HTTP client would take more time than the server does."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie = port, ""
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def fetch(self, path: str, body: object = None) -> bytes:
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        data = "" if body is None else json.dumps(body)
        writer.write(
            f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self.cookie}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n{data}".encode()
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
    seconds: list[float] = field(default_factory=list)  # for each move
    lost: int = 0
    errors: list[str] = field(default_factory=list)


async def play(client: Client, room: str, end: float, random: Random, tally: Tally) -> None:
    """A move is lost if the next look at the room does not show it."""
    key, sent = "", list[str]()
    await asyncio.sleep(random.random())
    while (tick := time.monotonic()) < end:
        try:
            round_ = (await client.ask(room))["round"]
            if round_["key"] != key:
                key, sent = round_["key"], []
            tally.lost += round_["you"]["guesses"] != sent
            if not round_["you"]["over"]:
                letter = random.choice([each for each in LETTERS if each not in sent][:4])
                began = time.perf_counter()
                await client.ask(f"{room}/move", {"key": key, "text": letter})
                tally.seconds.append(time.perf_counter() - began)
                sent.append(letter)
        except (OSError, EOFError) as error:
            if "That game is over" not in str(error):  # the host ended the round meanwhile
                tally.errors.append(str(error))
        await asyncio.sleep(tick + 1 - time.monotonic())


async def direct(host: Client, room: str, end: float) -> None:
    """The projector. It starts the next round once a few have finished, so that most still move."""
    while time.monotonic() < end:
        seen = await host.ask(f"{room}/screen")
        if seen["finished"] > seen["players"] // 20:
            await host.ask(f"{room}/control", {"action": "end"})
            await host.ask(f"{room}/control", {"action": "start"})
        await asyncio.sleep(0.5)


async def race(url: str, players: int, room_count: int, seconds: float) -> Tally:
    address, tally = urlsplit(url), Tally()
    hosts, rooms = [Client(address.port or 0) for _ in range(room_count)], []
    for host in hosts:
        await host.fetch(f"/?{address.query}")
        opened = await host.ask("/rooms", {"rounds": 100, "solver": "tough"})
        rooms.append(f"/rooms/{opened['code']}")
    guests = [(Client(address.port or 0), rooms[n % room_count]) for n in range(players)]
    for number, (guest, room) in enumerate(guests):
        await guest.ask("/hello")
        await guest.ask(f"{room}/join", {"name": f"Player {number}"})
    for host, room in zip(hosts, rooms, strict=True):
        await host.ask(f"{room}/control", {"action": "start"})
    end = time.monotonic() + seconds
    await asyncio.gather(
        *(direct(host, room, end) for host, room in zip(hosts, rooms, strict=True)),
        *(play(guest, room, end, Random(n), tally) for n, (guest, room) in enumerate(guests)),
    )
    return tally


async def idle_seconds(url: str) -> float:
    """The median for a static file, once the solver has loaded."""
    client, times = Client(urlsplit(url).port or 0), []
    await client.ask("/hello")
    while True:
        try:
            await client.ask("/advice", {"pattern": "_"})
            break
        except ConnectionError:
            await asyncio.sleep(0.5)
    for _ in range(300):
        began = time.perf_counter()
        await client.fetch("/pages/icon.svg")
        times.append(time.perf_counter() - began)
    return median(times)


async def measure(url: str, server: psutil.Process, players: int, seconds: int) -> bool:
    static, is_sound = await idle_seconds(url), True
    print(f"A static file, idle: {static * 1000:.2f} ms")
    for rooms in (1, SEVERAL_ROOMS):
        tally = await race(url, players, rooms, seconds)
        slow = quantiles(tally.seconds, n=20)[-1]
        print(
            f"{players} players in {rooms} room(s): {len(tally.seconds)} moves, {tally.lost} lost, "
            f"{len(tally.errors)} errors; 95% within {slow * 1000:.1f} ms, {slow / static:.1f} x "
            f"the file; {server.memory_info().rss / 1e6:.0f} MB",
            *tally.errors[:3],
        )
        is_sound &= not (tally.lost or tally.errors)
    return is_sound


def main(players: int = 200, seconds: int = 30) -> int:
    from phrasehang.storage import cache_folder

    with tempfile.TemporaryDirectory() as home:
        if cache_folder().exists():  # the solver need not be compiled again
            os.symlink(cache_folder(), f"{home}/cache")  # noqa: PTH211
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
                run = measure(url, psutil.Process(server.pid), players, seconds)
                return 0 if asyncio.run(asyncio.wait_for(run, 2 * seconds + 180)) else 1
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
