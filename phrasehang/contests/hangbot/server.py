"""Hangbot's HTTP game."""

import re
import secrets
import time
from collections.abc import Callable, Iterator

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from phrasehang import limits, serving
from phrasehang.contests.protocol import json_object
from phrasehang.errors import InputError, LimitError
from phrasehang.hangman.game import Game, Verdict
from phrasehang.hangman.rules import HANGBOT

MOST_GAMES = 10_000
OLDEST_SECONDS = 3600
REQUEST_SECONDS = 10


def suits_original_bots(phrase: str) -> bool:
    """Hangbot's own bots know a to z and spaces, and crash on anything else."""
    return re.fullmatch("[a-zA-Z ]+", phrase) is not None


class OpenGames:
    """Only the event loop's one thread touches this, so it needs no lock."""

    def __init__(
        self,
        phrases: Iterator[str],
        most: int = MOST_GAMES,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.phrases, self.most, self.clock = phrases, most, clock
        self._games: dict[str, tuple[float, Game]] = {}  # oldest first
        self._finished: dict[str, None] = {}

    def start(self) -> tuple[str, Game]:
        self._drop_old()
        if len(self._games) >= self.most:
            raise HTTPException(429, f"{self.most:,} games are open already; try again later")
        key, game = secrets.token_hex(16), Game(next(self.phrases).lower(), HANGBOT)
        self._games[key] = self.clock(), game
        return key, game

    def guess(self, key: str, letter: object) -> Game:
        self._drop_old()
        if key in self._finished:
            raise HTTPException(409, "this game is over")
        if key not in self._games:
            raise HTTPException(404, "no game has this key; an unfinished one ends after an hour")
        _, game = self._games[key]
        if not isinstance(letter, str) or game.play(letter) is Verdict.INVALID:
            raise HTTPException(400, '"guess" must be one letter')
        if game.over:
            del self._games[key]
            self._finished[key] = None
            if len(self._finished) > self.most:
                del self._finished[next(iter(self._finished))]
        return game

    def _drop_old(self) -> None:
        while self._games:
            key, (started, _) = next(iter(self._games.items()))
            if self.clock() - started < OLDEST_SECONDS:
                return
            del self._games[key]


async def _body(request: Request) -> dict[str, object]:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.LINE_BYTES:
                break
        return json_object(body, "body")
    except (InputError, ClientDisconnect) as error:
        raise HTTPException(413 if isinstance(error, LimitError) else 400, str(error)) from error


def _state(key: str, game: Game) -> JSONResponse:
    return JSONResponse(
        {
            "game_key": key,
            "phrase": game.board.pattern,
            "state": "won" if game.won else "lost" if game.over else "alive",
            "num_tries_left": str(game.board.tries_left - 1),
        }
    )


def application(games: OpenGames) -> Starlette:
    async def start(request: Request) -> JSONResponse:
        if not isinstance((await _body(request)).get("email", ""), str):
            raise HTTPException(400, '"email" must be a string')
        return _state(*games.start())

    async def guess(request: Request) -> JSONResponse:
        key, letter = request.path_params["key"], (await _body(request)).get("guess")
        return _state(key, games.guess(key, letter))

    async def refuse(_: Request, error: Exception) -> JSONResponse:
        assert isinstance(error, HTTPException)
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)

    routes = [
        Route("/hangman/game", start, methods=["POST"]),
        Route("/hangman/game/{key}", guess, methods=["POST"]),
    ]
    return Starlette(routes=routes, exception_handlers={HTTPException: refuse})


def server_for(games: OpenGames) -> uvicorn.Server:
    return serving.server_for(application(games), REQUEST_SECONDS)
