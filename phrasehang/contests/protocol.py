"""The bot protocol: one JSON object a line, each request complete in itself."""

import json
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import IO

from phrasehang import limits
from phrasehang.errors import InputError, LimitError
from phrasehang.hangman.board import Board, Move, Strategy, as_move, parse_board
from phrasehang.language.letters import PLAIN, LetterRules, tidy


def json_object(data: bytes, what: str) -> dict[str, object]:
    if len(data) > limits.LINE_BYTES:
        raise LimitError(f"the {what} is longer than the limit of {limits.LINE_BYTES // 1024} KiB")
    try:
        found = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the {what} is not JSON") from error
    if not isinstance(found, dict):
        raise InputError(f"the {what} is not a JSON object")
    return found


def write_request(board: Board) -> bytes:
    request = {field.name: getattr(board, field.name) for field in fields(Board)}
    return json.dumps(request | board.letters.settings).encode() + b"\n"


def read_request(line: bytes, tries: int, letters: LetterRules = PLAIN) -> Board:
    """Only the pattern is required."""
    request = json_object(line, "request")
    pattern, missed = request.get("pattern"), request.get("missed", "")
    wrong_answers, tries_left = request.get("wrong_answers", []), request.get("tries_left")
    if not isinstance(pattern, str) or not isinstance(missed, str):
        raise InputError('"pattern" and "missed" must be strings')
    if not isinstance(wrong_answers, list) or not all(isinstance(a, str) for a in wrong_answers):
        raise InputError('"wrong_answers" must be a list of strings')
    if tries_left is not None and type(tries_left) is not int:
        raise InputError('"tries_left" must be a whole number')
    category, clue = request.get("category", ""), request.get("clue", "")
    if not isinstance(category, str) or not isinstance(clue, str):
        raise InputError('"category" and "clue" must be strings')
    board = parse_board(pattern, missed, wrong_answers, tries_left, tries, letters)
    return replace(board, category=tidy(category), clue=tidy(clue))


def read_reply(line: bytes) -> Move:
    reply = json_object(line, "reply")
    for field in ("guess", "answer"):
        if isinstance(text := reply.get(field), str):
            return Move(text, is_answer=field == "answer")
    raise InputError(str(reply.get("error", 'the reply has no "guess"')))


def replies(
    requests: IO[bytes], strategy: Strategy, tries: int, letters: LetterRules = PLAIN
) -> Iterator[dict[str, str]]:
    while line := requests.readline(limits.LINE_BYTES + 2):
        if not line.strip():
            continue
        try:
            move = as_move(strategy(read_request(line.rstrip(b"\r\n"), tries, letters)))
            yield {"answer" if move.is_answer else "guess": move.text}
        except InputError as error:
            yield {"error": str(error)}
        while line and not line.endswith(b"\n"):  # the rest of an overlong line
            line = requests.readline(limits.LINE_BYTES)
