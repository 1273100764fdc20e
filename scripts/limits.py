"""The worst CPU time and memory that each kind of a visitor's text costs.

    python scripts/limits.py [RANDOM_SHAPES [KIND...]]

A shape is a short run of characters that is repeated to fill the size. Some are chosen to make a
search backtrack, and the others are drawn with a seed. Memory is the peak of Python's allocations.
"""

import base64
import sys
import time
import tracemalloc
import zlib
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError
from phrasehang.files.packs import read_list, safe_clue
from phrasehang.files.reading import Reading
from phrasehang.hangman.clues import answers_to, split_notes
from phrasehang.hangman.game import Game, check_secret
from phrasehang.hangman.rules import PHRASE
from phrasehang.hangman.typed import typed_pattern
from phrasehang.language.letters import PLAIN, tidy
from phrasehang.language.offensive import censored
from phrasehang.play import codes
from phrasehang.play.names import checked_name
from phrasehang.records.transcripts import masked

Work = Callable[[], object]

TEXT_SHAPES = ["a ", "a/b ", "a", " ", "(", "(a,", "[a", "ß ", "\u0316\u0301", "aя ", "1,", "_ "]
FILE_SHAPES = [
    "a\n",
    "a,b\n",
    "\n",
    ",",
    "a:b;",
    '"a\n',
    "(a,",
    "[],",
    "<a>",
    "aя ",
    "\u0316\u0301",
]
SIGNS = "aaabé1   \n\n,;:\t/()[]{}\"'-=#<>_?."
UPLOAD_STARTS = {
    "list.txt": "",
    "list.csv": "word,clue\n",
    "list.json": "[",
    "anki.txt": "#html:true\n",
}
UPLOAD_STARTS |= {"list.kvtml": "<kvtml>", "film.srt": "1\n00:00:01,000 --> 00:00:02,000\n"}
UPLOAD_READINGS = [Reading(row_separator=";"), Reading(separator="newline", row_separator="blank")]


def random_shapes(count: int) -> list[str]:
    draw = Random(1)
    return ["".join(draw.choices(SIGNS, k=draw.randint(2, 9))) for _ in range(count)]


def filled(shape: str, size: int) -> str:
    return (shape * (size // len(shape) + 1))[:size]


def phrase(shape: str, size: int) -> list[Work]:
    """As a secret, an answer and a pattern."""
    text = f"a{filled(shape, size - 2)}z"

    def play() -> None:
        game = Game(secret := check_secret(text))
        split_notes(secret), answers_to(secret), censored(secret), typed_pattern(secret)
        game.play(secret[:-1] + "y")

    return [play]


def clue(shape: str, size: int) -> list[Work]:
    """Beside phrases that it nearly spells at every place."""
    text, length = filled(shape, size), min(size, limits.PHRASE_CHARACTERS) // 2
    secrets = ["a", tidy(f"{filled(shape, length)}{' a/b' * 5} z")]

    def blank(secret: str) -> Work:
        return lambda: safe_clue(
            codes.new_dare(secret, "", text, PHRASE, "").puzzle.hint, secret, PLAIN
        )

    return list(map(blank, secrets))


def name(shape: str, size: int) -> list[Work]:
    text = filled(shape, size)
    return [lambda: checked_name(text, ["Ada"] * limits.PLAYERS_A_ROOM)]


def code(shape: str, size: int) -> list[Work]:
    """A dare, a finished game that is sent as a challenge, and pasted text with no good code.

    `size` is what it unpacks to. The first has all of that in its clue.
    """
    shape = shape.replace("\n", " ")
    length = min(size // 4, limits.PHRASE_CHARACTERS - 30)
    secret, answer = f"{filled(shape, length)}{' a/b' * 5} z", filled(shape, length)
    answers = [f"{answer}{n}"[:length] for n in range(size // len(answer.encode()) - 3)]
    moves = (codes.WRONG_ANSWER * len(answers))[: codes.MOST_MOVES]
    dare = forged([secret, "", filled(shape, size - len(secret.encode()) - 99), "", "6", ""])
    challenge = forged([secret, "", answer, "", str(limits.TRIES), "Ada", moves, *answers])
    pasted = f"ph1{filled(shape, size)}"

    def opened(text: str) -> Work:
        def replay() -> None:
            dare = codes.decode(text)
            game = Game(dare.puzzle.secret)
            for move in dare.moves or ():
                if not game.over:
                    game.play(move.text)

        return replay

    return list(map(opened, (dare, challenge, pasted)))


def forged(fields: list[str]) -> str:
    """A code with these fields, whatever their sizes."""
    data = "\n".join(fields).encode()
    checksum = zlib.crc32(data).to_bytes(codes.CHECKSUM_BYTES)
    return (
        "ph1"
        + base64.b32encode(checksum + masked(zlib.compress(data, wbits=-15), checksum)).decode()
    )


def upload(shape: str, size: int) -> list[Work]:
    """As one run in each format of text, and as the number of rows that a lesson may have."""

    def read(name: str, data: bytes, reading: Reading) -> Work:
        return lambda: read_list(data[:size], name, reading)

    length = max(size // limits.LESSON_ENTRIES, 8)
    row = filled(shape.replace("\n", " "), length).encode()[: length - 6].decode(errors="ignore")
    rows = "".join(f"{chr(97 + n % 26)}{n},{row}\n" for n in range(size // length)).encode()
    run = shape.encode() * (size // len(shape.encode()))
    starts = {name: start.encode() for name, start in UPLOAD_STARTS.items()}
    return [
        *(read(name, start + run, Reading()) for name, start in starts.items()),
        *(read(name, starts[name] + rows, Reading()) for name in ("list.txt", "anki.txt")),
        *(read("list.txt", run, reading) for reading in UPLOAD_READINGS),
    ]


class Kind(NamedTuple):
    work: Callable[[str, int], list[Work]]
    usual: int
    limit: int
    shapes: list[str] = TEXT_SHAPES


KINDS = {
    "phrase": Kind(phrase, 30, limits.PHRASE_CHARACTERS),
    "clue": Kind(clue, 60, limits.PHRASE_CHARACTERS),
    "name": Kind(name, 10, limits.NAME_CHARACTERS),
    "code": Kind(code, 100, codes.MOST_BYTES),
    "upload": Kind(upload, 2000, limits.UPLOAD_BYTES, FILE_SHAPES),
}


def seconds_of(work: Work) -> float:
    started = time.process_time()
    with suppress(InputError):
        work()
    return time.process_time() - started


def bytes_of(work: Work) -> int:
    tracemalloc.start()
    try:
        seconds_of(work)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def main(drawn: str = "3", *names: str) -> None:
    print(
        "| Text | Size | Worst time | Its shape | Worst memory | Its shape |\n" + "|---" * 6 + "|"
    )
    for label in names or KINDS:
        kind = KINDS[label]
        tried = kind.shapes + random_shapes(int(drawn))
        for shape in tried:  # what is loaded once is no cost of the text
            list(map(seconds_of, kind.work(shape, kind.usual)))
        for size in (10 * kind.usual, kind.limit, max(2 * kind.limit, 16 * limits.LINE_BYTES)):
            costs = [
                (seconds_of(work), bytes_of(work), f"{shape!a} {way}")
                for shape in tried
                for way, work in enumerate(kind.work(shape, size), 1)
            ]
            seconds, _, slowest = max(costs)
            _, peak, largest = max(costs, key=lambda cost: cost[1])
            cells = label, f"{size:,}", f"{1000 * seconds:,.1f} ms", slowest, f"{peak / 1e6:.2f} MB"
            print("|", " | ".join((*cells, largest)), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
