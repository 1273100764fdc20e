"""Play Hangbot's HTTP game. A failure of the network or the server is an error, never a loss."""

import ipaddress
import logging
from typing import NamedTuple

import httpx

from phrasehang import limits
from phrasehang.contests.protocol import json_object
from phrasehang.errors import BotError, InputError, PhrasehangError, excerpt
from phrasehang.hangman.board import Board, Strategy, as_move, parse_board
from phrasehang.hangman.game import FREE_MOVES_BEFORE_FORFEIT, Outcome
from phrasehang.language.letters import letters_of

TIMEOUT_SECONDS = 10
PATH = "/hangman/game"
EMAIL = "phrasehang@example.invalid"

log = logging.getLogger(__name__)


class _State(NamedTuple):
    game_key: str
    phrase: str
    state: str
    num_tries_left: str


def _is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _new_letter(strategy: Strategy, board: Board) -> str | None:
    """None if the strategy forfeits. The server would take its repeats for ever."""
    for _ in range(FREE_MOVES_BEFORE_FORFEIT):
        reply = strategy(board)
        text = as_move(reply).text
        if len(text) == 1 and (letter := letters_of(text)) and letter not in board.guessed:
            return letter
    log.warning("Forfeited by invalid or repeated moves, such as %.80r.", reply)
    return None


class RemoteHost:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/").removesuffix(PATH) + PATH
        try:
            address = httpx.URL(self.url)
        except (httpx.InvalidURL, ValueError):
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError(f"{excerpt(url)} is not a URL such as http://127.0.0.1:8000")
        try:
            self.http = httpx.Client(
                timeout=TIMEOUT_SECONDS, trust_env=not _is_this_machine(address.host)
            )
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            cause = (
                'SOCKS needs pip install "httpx[socks]"'
                if isinstance(error, ImportError)
                else error
            )
            raise PhrasehangError(
                f"cannot use the proxy in ALL_PROXY, HTTP_PROXY or HTTPS_PROXY: {cause}; "
                "unset it to connect directly"
            ) from error

    def close(self) -> None:
        self.http.close()

    def play(self, strategy: Strategy) -> Outcome:
        guesses: list[str] = []
        try:
            now = self._post(self.url, email=EMAIL)
            while True:
                missed = "".join(guess for guess in guesses if guess not in letters_of(now.phrase))
                tries_left = int(now.num_tries_left) + 1
                letter = None
                if now.state == "alive":
                    letter = _new_letter(strategy, parse_board(now.phrase, missed, (), tries_left))
                if letter is None:
                    won, misses = now.state == "won", len(missed)
                    return Outcome(now.phrase, won, misses, guesses, tries_left, score=misses)
                guesses.append(letter)
                now = self._post(f"{self.url}/{now.game_key}", guess=letter)
        except BotError:
            raise
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise PhrasehangError(
                f"the game at {self.url} failed: {str(error) or type(error).__name__}"
            ) from error

    def _post(self, url: str, **fields: str) -> _State:
        body = b""
        with self.http.stream("POST", url, json=fields) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > limits.LINE_BYTES:
                    break
        if not reply.is_success:
            raise ValueError(
                f"status {reply.status_code}, {excerpt(body.decode(errors='replace'), 120)}"
            )
        found = json_object(body, "reply")
        if not found.keys() >= set(_State._fields) or found["state"] not in (
            "alive",
            "won",
            "lost",
        ):
            raise ValueError("the reply is not a game's state")
        return _State(*(str(found[field]) for field in _State._fields))
