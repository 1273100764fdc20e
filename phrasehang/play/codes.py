"""Codes that carry a puzzle, and its sender's game, to a friend.

A code is `ph`, the format's version, and then in base 32 a CRC-32 and the deflated fields, masked
by a stream that the CRC seeds. The mask keeps it from being read at a glance; it is not encryption.
Letters and digits alone, in either case, pass through any chat program.
"""

import base64
import hashlib
import re
import zlib
from dataclasses import replace
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, LimitError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import Move
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.game import Game, check_secret, replay
from phrasehang.hangman.rules import PERSON_TRIES, PHRASE, Rules, rules_named
from phrasehang.language.letters import PLAIN, LetterRules, letter_rules, tidy

PREFIX, FORMAT_VERSION = "ph", 1
START = re.compile(rf"(?<![a-z0-9]){PREFIX}([1-9])(?=[a-z2-7\W_])")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
CHECKSUM_BYTES = 4
MOST_BYTES = 32 * 1024
RIGHT_ANSWER, WRONG_ANSWER = "=", "?"
DAMAGED = "that code is damaged or incomplete; copy it again, whole"


class Dare(NamedTuple):
    puzzle: Puzzle
    letters: LetterRules = PLAIN
    tries: int = PERSON_TRIES
    sender: str = ""
    moves: tuple[Move, ...] | None = None  # the sender's; None if they set it and did not play

    @property
    def rules(self) -> Rules:
        return replace(rules_named(PHRASE.name, self.tries), letters=self.letters)

    @property
    def senders_game(self) -> Game | None:
        """The referee judges the moves again, so a code cannot claim an impossible result."""
        if self.moves is None:
            return None
        return replay(Game(self.puzzle.secret, self.rules), self.moves, to_the_end=True)


def new_dare(phrase: str, category: str, clue: str, rules: Rules, sender: str) -> Dare:
    return Dare(Puzzle(check_secret(phrase), category, clue), rules.letters, rules.tries, sender)


def dare_after(game: Game, puzzle: Puzzle, sender: str) -> Dare:
    moves = [turn.move for turn in game.turns]
    if game.won:  # an answer may have been spelt another way, or been one of several
        moves = [*moves[: -1 if moves[-1].is_answer else None], Move(game.secret, True)]
    category, clue = (text[: limits.PHRASE_CHARACTERS] for text in (puzzle.category, puzzle.hint))
    puzzle = Puzzle(game.secret, category, clue)
    return Dare(puzzle, game.letters, game.rules.tries, sender, tuple(moves))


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
        # One field has a character for each move; a wrong answer's text follows in its own.
        wrong = [move.text for move in dare.moves if move.is_answer and move.text != secret]
        marks = (
            (RIGHT_ANSWER if move.text == secret else WRONG_ANSWER) if move.is_answer else move.text
            for move in dare.moves
        )
        fields += ["".join(marks), *wrong]
    data = "\n".join(map(tidy, fields)).encode()
    if len(data) > MOST_BYTES:
        raise LimitError(f"a code holds at most {MOST_BYTES // 1024} KiB of text")
    checksum = zlib.crc32(data).to_bytes(CHECKSUM_BYTES)
    packed = checksum + _masked(zlib.compress(data, 9, wbits=-15), checksum)
    return f"{PREFIX}{FORMAT_VERSION}{base64.b32encode(packed).decode().rstrip('=').lower()}"


def decode(text: str) -> Dare:
    """`text` may be a link or a message that holds the code, broken over lines or not."""
    text = INVISIBLE.sub("", text[: 4 * MOST_BYTES]).lower()
    if not (start := START.search(text)):
        raise InputError(f"that is not a code: a code starts with {PREFIX}{FORMAT_VERSION}")
    if int(start[1]) > FORMAT_VERSION:
        raise InputError("that code comes from a newer version of phrasehang")
    try:
        return _dare_of(_unpacked(re.sub("[^a-z2-7]", "", text[start.end() :])))
    except (ValueError, StopIteration, zlib.error) as error:
        raise InputError(DAMAGED) from error


def _masked(data: bytes, seed: bytes) -> bytes:
    mask = hashlib.shake_128(seed).digest(len(data))
    return bytes(byte ^ other for byte, other in zip(data, mask, strict=True))


def _unpacked(symbols: str) -> list[str]:
    """The deflated data marks its own end, so words after a code do no harm."""
    padded = symbols + "a" * (-len(symbols) % 8)
    packed = base64.b32decode(padded, casefold=True)[: len(symbols) * 5 // 8]
    checksum, inflater = packed[:CHECKSUM_BYTES], zlib.decompressobj(wbits=-15)
    data = inflater.decompress(_masked(packed[CHECKSUM_BYTES:], checksum), MOST_BYTES + 1)
    if not inflater.eof or zlib.crc32(data).to_bytes(CHECKSUM_BYTES) != checksum:
        raise ValueError("the checksum differs")
    return [tidy(field) for field in data.decode().split("\n")]


def _dare_of(fields: list[str]) -> Dare:
    secret, category, clue, language, tries, sender, *played = fields
    secret, letters = check_secret(secret), letter_rules(*language.split()[:2])
    category, clue = (without_answer(text, secret, letters) for text in (category, clue))
    moves = None
    if played:
        wrong = iter(played[1:])
        answers = {RIGHT_ANSWER: lambda: secret, WRONG_ANSWER: lambda: next(wrong)}
        marks = played[0][: limits.TRIES + limits.ALPHABET_LETTERS * 2]
        moves = tuple([Move(answers[m](), True) if m in answers else Move(m) for m in marks])
    checked_tries = rules_named(PHRASE.name, int(tries)).tries
    name = sender[: limits.NAME_CHARACTERS]
    return Dare(Puzzle(secret, category, clue), letters, checked_tries, name, moves)
