"""Play Hangbot's HTTP game. A failure of the network or the server is an error, never a loss."""

from typing import NamedTuple

import httpx

from phrasehang import limits
from phrasehang.contests.protocol import json_object
from phrasehang.errors import InputError, PhrasehangError, excerpt
from phrasehang.hangman.board import Strategy, as_move, parse_board
from phrasehang.hangman.game import Outcome
from phrasehang.language.letters import letters_of

TIMEOUT_SECONDS = 10
PATH = "/hangman/game"
EMAIL = "phrasehang@example.invalid"


class _State(NamedTuple):
    game_key: str
    phrase: str
    state: str
    num_tries_left: str


class RemoteHost:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/").removesuffix(PATH) + PATH
        try:
            address = httpx.URL(self.url)
        except (httpx.InvalidURL, ValueError):
            address = httpx.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError(f"{excerpt(url)} is not a URL such as http://127.0.0.1:8000")
        on_this_machine = address.host in ("127.0.0.1", "localhost", "::1")
        self.http = httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=not on_this_machine)

    def close(self) -> None:
        self.http.close()

    def play(self, strategy: Strategy) -> Outcome:
        guesses: list[str] = []
        try:
            now = self._post(self.url, email=EMAIL)
            while True:
                missed = "".join(guess for guess in guesses if guess not in letters_of(now.phrase))
                tries_left = int(now.num_tries_left) + 1
                if now.state != "alive":
                    return Outcome(
                        now.phrase,
                        now.state == "won",
                        len(missed),
                        guesses,
                        tries_left,
                        len(missed),
                    )
                guesses.append(
                    as_move(strategy(parse_board(now.phrase, missed, (), tries_left))).text
                )
                now = self._post(f"{self.url}/{now.game_key}", guess=guesses[-1])
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise PhrasehangError(
                f"the game at {self.url} failed: {error or type(error).__name__}"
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
