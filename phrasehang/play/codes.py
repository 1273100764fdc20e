"""Codes that carry a puzzle, and its sender's game, to a friend.

A code is `ph`, the format's version, and then in base 32 a CRC-32 and the deflated fields, masked
by a stream that the CRC seeds. The mask keeps it from being read at a glance; it is not encryption.
Letters and digits alone, in either case, pass through any chat program.

The fields are lines: the phrase, category, clue, language, tries and sender. If the sender has
played, the next has a character for each move, and the text of each wrong answer follows it.
"""

import base64
import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, excerpt
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.game import check_secret
from phrasehang.hangman.rules import PERSON_TRIES, PHRASE, Rules, rules_named
from phrasehang.language.letters import PLAIN, LetterRules, letter_rules, tidy
from phrasehang.records.transcripts import Move, masked

PREFIX, FORMAT_VERSION = "ph", 1
START = re.compile(rf"(?<![a-z0-9]){PREFIX}([1-9])(?=[a-z2-7\W_])")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
SITE = re.compile(r"(https?|file)://[^\s?\x00-\x1f]+", re.IGNORECASE)
CHECKSUM_BYTES = 4
MOST_BYTES = 32 * 1024
# Any other character among the moves is a letter. A reader ignores one that is not.
RIGHT_ANSWER, WRONG_ANSWER, CLUE, HINT, REPLY = "=?*!<"
MOST_MOVES = 2 * (limits.TRIES + 2 * limits.ALPHABET_LETTERS)  # a hint before every guess
DAMAGED = "that code is damaged or incomplete; copy it again, whole"


class Dare(NamedTuple):
    puzzle: Puzzle
    letters: LetterRules = PLAIN
    tries: int = PERSON_TRIES
    sender: str = ""
    moves: tuple[Move, ...] | None = None  # the sender's; None if they set it and did not play
    is_reply: bool = False  # a result for the one who set it, to look at and not to play


def new_dare(phrase: str, category: str, clue: str, rules: Rules, sender: str) -> Dare:
    return Dare(_checked(phrase, category, clue), rules.letters, rules.tries, sender)


def encode(dare: Dare) -> str:
    puzzle, letters = dare.puzzle, dare.letters
    secret = check_secret(puzzle.secret)
    fields = [
        secret,
        puzzle.category,
        puzzle.hint,
        "" if letters is PLAIN else f"{letters.language.code} {letters.accents}",
        str(dare.tries),
        dare.sender[: limits.NAME_CHARACTERS],
    ]
    if dare.moves is not None:
        marks, *wrong = marks_of(dare.moves, secret)
        fields += [REPLY * dare.is_reply + marks, *wrong]
    data = "\n".join(map(tidy, fields)).encode()
    if len(data) > MOST_BYTES:
        raise LimitError(f"a code holds at most {MOST_BYTES // 1024} KiB of text")
    return f"{PREFIX}{FORMAT_VERSION}{base64.b32encode(sealed(data)).decode().rstrip('=').lower()}"


def site_named(address: str) -> str:
    """The address of a site that `export` made, as a link to a dare starts. Empty for none."""
    site = address.strip().partition("#")[0]
    if site and not SITE.fullmatch(site):
        raise InputError(
            f"a site's address is like https://example.org/hangman, not {excerpt(address)}"
        )
    return site if not site or site.endswith(("/", ".html")) else f"{site}/"


def link_to(code: str, site: str) -> str:
    return f"{site}#/dare/{code}"


def sealed(data: bytes) -> bytes:
    checksum = zlib.crc32(data).to_bytes(CHECKSUM_BYTES)
    return checksum + masked(zlib.compress(data, 9, wbits=-15), checksum)


def marks_of(moves: Sequence[Move], secret: str) -> list[str]:
    """A line with a character for each move, and then each wrong answer."""
    marks = [_mark_of(move, secret) for move in moves]
    wrong = (move.text for move, mark in zip(moves, marks, strict=True) if mark == WRONG_ANSWER)
    return ["".join(marks), *wrong]


def moves_marked(marks: str, wrong_answers: Sequence[str], secret: str) -> list[Move]:
    """Raises StopIteration if there are too few answers."""
    wrong = iter(wrong_answers)
    known = {RIGHT_ANSWER: Move("answer", secret), CLUE: Move("clue"), HINT: Move("hint")}
    return [
        Move("answer", next(wrong))
        if mark == WRONG_ANSWER
        else known.get(mark, Move("letter", mark))
        for mark in marks[:MOST_MOVES]
    ]


def decode(text: str) -> Dare:
    """`text` may be a link or a message that holds the code, broken over lines or not."""
    text = INVISIBLE.sub("", text[: 4 * MOST_BYTES]).lower()
    if not (start := START.search(text)):
        raise InputError(f"that is not a code: a code starts with {PREFIX}{FORMAT_VERSION}")
    if int(start[1]) > FORMAT_VERSION:
        raise InputError("that code comes from a newer version of phrasehang")
    try:
        return _dare_of(_unpacked(re.sub("[^a-z2-7]", "", text[start.end() :])))
    except LimitError:
        raise
    except (ValueError, StopIteration, zlib.error) as error:
        raise InputError(DAMAGED) from error


def _checked(phrase: str, category: str, clue: str) -> Puzzle:
    for name, text in (("category", category), ("clue", clue)):
        if len(text) > limits.PHRASE_CHARACTERS:
            limit = f"the limit is {limits.PHRASE_CHARACTERS:,}"
            raise LimitError(f"the {name} has {len(text):,} characters; {limit}")
    return Puzzle(check_secret(phrase), category, clue)


def _mark_of(move: Move, secret: str) -> str:
    if move.kind == "answer":
        return RIGHT_ANSWER if move.text == secret else WRONG_ANSWER
    return {"letter": move.text, "clue": CLUE, "hint": HINT}.get(move.kind, "")


def _unpacked(symbols: str) -> list[str]:
    """The deflated data marks its own end, so words after a code do no harm."""
    padded = symbols + "a" * (-len(symbols) % 8)
    packed = base64.b32decode(padded, casefold=True)[: len(symbols) * 5 // 8]
    checksum, inflater = packed[:CHECKSUM_BYTES], zlib.decompressobj(wbits=-15)
    data = inflater.decompress(masked(packed[CHECKSUM_BYTES:], checksum), MOST_BYTES + 1)
    if not inflater.eof or zlib.crc32(data).to_bytes(CHECKSUM_BYTES) != checksum:
        raise ValueError("the checksum differs")
    return [tidy(field) for field in data.decode().split("\n")]


def _dare_of(fields: list[str]) -> Dare:
    phrase, category, clue, language, tries, sender, *played = fields
    secret, letters = _checked(phrase, category, clue).secret, letter_rules(*language.split()[:2])
    puzzle = Puzzle(secret, *(without_answer(text, secret, letters) for text in (category, clue)))
    checked_tries = rules_named(PHRASE.name, int(tries)).tries
    dare = Dare(puzzle, letters, checked_tries, sender[: limits.NAME_CHARACTERS])
    if not played:
        return dare
    marks, *wrong = played
    moves = moves_marked(marks.removeprefix(REPLY), wrong, secret)
    return dare._replace(moves=tuple(moves), is_reply=marks.startswith(REPLY))
