"""A bot in a process of its own, which cannot hold up or harm the tournament."""

import io
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import cast

from phrasehang import limits
from phrasehang.contests.protocol import read_reply, write_request
from phrasehang.errors import InputError, PhrasehangError
from phrasehang.hangman.board import Board, Move

PRACTICE = Board("______", tries_left=8)
PRACTICE_SECONDS = 60
# A bot that lets this many practice requests in a row run out is not started again.
MOST_STALLS = 2


class BotFailure(PhrasehangError):
    pass


class _Program:
    """A running program. Threads serve its pipes: a time-out on a pipe is not portable."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **environment},
            start_new_session=True,
        )
        # In both queues, empty bytes mark the end.
        self._requests, self._replies = SimpleQueue[bytes](), SimpleQueue[bytes]()
        for work in (self._write, self._read):
            threading.Thread(target=work, daemon=True).start()

    def _write(self) -> None:
        with suppress(OSError), cast(io.FileIO, self._process.stdin) as pipe:
            while request := self._requests.get():
                pipe.write(request)

    def _read(self) -> None:
        with suppress(OSError), io.BufferedReader(cast(io.FileIO, self._process.stdout)) as pipe:
            # Two unread lines prove that it wrote out of turn, so a flood need not be kept.
            while self._replies.qsize() < 2 and (line := pipe.readline(limits.LINE_BYTES + 1)):
                self._replies.put(line)
        self._replies.put(b"")

    def exchange(self, request: bytes, seconds: float) -> bytes:
        if not self._replies.empty():
            raise BotFailure("wrote out of turn" if self._replies.get() else "crashed")
        self._requests.put(request)
        try:
            reply = self._replies.get(timeout=seconds)
        except Empty:
            raise BotFailure(f"took over {seconds:g} s") from None
        if not reply:
            raise BotFailure("crashed")
        return reply

    def kill(self) -> None:
        """End it, and whatever it started."""
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, signal.SIGKILL)
            elif sys.platform == "win32":
                tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True)
        self._process.kill()
        self._process.wait()
        self._requests.put(b"")
        self._replies.put(b"")


class Entrant:
    def __init__(
        self, name: str, command: Sequence[str], environment: Mapping[str, str] | None = None
    ) -> None:
        self.name = name
        self.command = command
        self.environment = environment or {}
        self._program: _Program | None = None
        self._stalls = 0
        self._retired = False
        self._lock = threading.RLock()  # one thread may retire it while another starts it

    def start(self) -> None:
        """Unless it is running: launch it, and let it load during one practice request."""
        if self._program:
            return
        if self._stalls >= MOST_STALLS:
            raise BotFailure("is out: it never answers")
        launched = time.monotonic()
        try:
            with self._lock:
                if not self._retired:
                    self._program = _Program(self.command, self.environment)
            self._exchange(PRACTICE, PRACTICE_SECONDS)
            self._stalls = 0
        except (OSError, BotFailure) as error:
            self._stalls += time.monotonic() - launched >= PRACTICE_SECONDS
            raise BotFailure(f"did not start: {error}") from error

    def ask(self, board: Board, seconds: float) -> Move:
        try:
            return read_reply(self._exchange(board, seconds))
        except InputError as error:
            self._stop()
            raise BotFailure(str(error)) from error

    def retire(self) -> None:
        """End the bot for good."""
        with self._lock:
            self._retired = True
            self._stop()

    def _exchange(self, board: Board, seconds: float) -> bytes:
        program = self._program
        if program is None:
            raise BotFailure("stopped")
        try:
            return program.exchange(write_request(board), seconds)
        except BotFailure:
            self._stop()
            raise

    def _stop(self) -> None:
        with self._lock:
            if self._program:
                self._program.kill()
            self._program = None
