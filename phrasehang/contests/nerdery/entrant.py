"""A bot in a process of its own, which cannot hold up or harm the tournament."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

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


class Entrant:
    def __init__(self, name: str, command: Sequence[str]) -> None:
        self.name = name
        self.command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._stalls = 0

    def start(self) -> None:
        """Unless it is running: launch it, and let it load during one practice request."""
        if self._process:
            return
        if self._stalls >= MOST_STALLS:
            raise BotFailure("is out: it never answers")
        launched = time.monotonic()
        try:
            self._process = subprocess.Popen(
                self.command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            self._exchange(PRACTICE, PRACTICE_SECONDS)
            self._stalls = 0
        except (OSError, BotFailure) as error:
            self._stalls += time.monotonic() - launched >= PRACTICE_SECONDS
            raise BotFailure(f"did not start: {error}") from error

    def ask(self, board: Board, seconds: float) -> Move:
        try:
            return read_reply(self._exchange(board, seconds))
        except InputError as error:
            self.stop()
            raise BotFailure(str(error)) from error

    def _exchange(self, board: Board, seconds: float) -> bytes:
        process, deadline, reply = self._process, time.monotonic() + seconds, b""
        try:
            if not (process and process.stdin and process.stdout):
                raise BotFailure("stopped")
            if select.select([process.stdout], [], [], 0)[0] and process.poll() is None:
                raise BotFailure("wrote out of turn")
            if not select.select([], [process.stdin], [], seconds)[1]:
                raise BotFailure("stopped reading")
            process.stdin.write(write_request(board))
            while b"\n" not in reply and len(reply) <= limits.LINE_BYTES:
                if not select.select([process.stdout], [], [], max(deadline - time.monotonic(), 0))[
                    0
                ]:
                    raise BotFailure(f"took over {seconds:g} s")
                if not (more := process.stdout.read(limits.LINE_BYTES)):
                    raise BotFailure("crashed")
                reply += more
        except (OSError, ValueError, BotFailure) as error:
            self.stop()
            raise error if isinstance(error, BotFailure) else BotFailure("crashed") from None
        return reply

    def stop(self) -> None:
        """End the bot, and whatever it started."""
        process, self._process = self._process, None
        if process:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            with process:
                pass
