"""The codes in which a pupil's games come back from a lesson in a file.

A code is `phr`, the format's version, and base 32: seven symbols for the CRC-32 of the rest, four
for the length of the rest, and then these bits:

    text      the pupil's name, and on a second line the lesson's rules
    24 bits   a random number, which tells one device's games from another's
    number    the size of the list's sample, and then 16 bits for each phrase in it
    text      each game's moves, marked as in a dare's code, with a space after each game
    text      the wrong answers, one on each line
    ...       for each game, its entry's tag in 23 bits, and the minutes since the game before

A number is Elias's gamma code of one more than it. A text is the size of its alphabet, the gap
before each of its code points, its length, and each character's place in the alphabet.
"""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, count
from typing import Literal, NamedTuple

from msgspec import convert

from phrasehang import limits
from phrasehang.language.letters import tidy, visible_name
from phrasehang.play.codes import INVISIBLE
from phrasehang.play.views import Message
from phrasehang.teaching.lessons import Entry, Terms

FORMAT_VERSION = 1
START = re.compile(r"phr([1-9])(?=[a-z2-7\W_])", re.IGNORECASE)
BASE32 = "abcdefghijklmnopqrstuvwxyz234567"
TO_BITS = str.maketrans({symbol: f"{n:05b}" for n, symbol in enumerate(BASE32)})
CHECKSUM_SYMBOLS, HEADER_SYMBOLS = 7, 11
RUN_BITS, SAMPLE_BITS, TAG_BITS = 24, 16, 23
SAMPLE_SIZE = 8
LONGEST_NUMBER_BITS = 32
NAME_SYMBOLS = 400  # hold the longest name, and the rules
SYMBOLS_QUOTED = 12
RULES = ("language", "accents", "tries", "direction", "clueLanguage")


class MarkedGame(NamedTuple):
    tag: int
    time: float  # by the pupil's clock
    marks: str
    wrong_answers: list[str]


class Result(NamedTuple):
    name: str
    terms: Terms
    run: int
    sample: list[int]
    games: list[MarkedGame]


class Skipped(Message, frozen=True):
    """A code that does not count. Only a damaged one can lack a name."""

    cause: Literal["damaged", "newer", "other list", "class is full"]
    line: int
    start: str
    name: str


class Found(NamedTuple):
    line: int
    version: int
    symbols: str  # with those of any words after it

    def result(self) -> Result | None:
        """None if it is damaged."""
        with suppress(ValueError, OverflowError, IndexError):
            header = _Bits(self.symbols[:HEADER_SYMBOLS])
            checksum = header.take(5 * CHECKSUM_SYMBOLS)
            length = header.take(5 * (HEADER_SYMBOLS - CHECKSUM_SYMBOLS))
            body = self.symbols[HEADER_SYMBOLS : HEADER_SYMBOLS + length]
            if zlib.crc32(body.encode()) == checksum:
                return _result_in(_Bits(body))
        return None

    def skipped(self, cause: Literal["damaged", "newer", "other list", "class is full"]) -> Skipped:
        name = ""
        with suppress(ValueError, OverflowError, IndexError):  # its start may be whole
            name = _name_and_terms(_Bits(self.symbols[HEADER_SYMBOLS:][:NAME_SYMBOLS]))[0]
        return Skipped(cause, self.line, f"phr{self.version}{self.symbols[:SYMBOLS_QUOTED]}", name)


def codes_in(text: str) -> Iterator[Found]:
    """A code may be broken over lines, quoted, or in capitals."""
    before, *parts = START.split(INVISIBLE.sub("", text))
    line = 1 + before.count("\n")
    for version, after in zip(parts[::2], parts[1::2], strict=True):
        yield Found(line, int(version), re.sub("[^a-z2-7]", "", after.lower()))
        line += after.count("\n")


def rules_of(terms: Terms) -> str:
    rules = terms.language, terms.accents, str(terms.tries), terms.direction, terms.clue_language
    return " ".join(rules[:3] if terms.direction == "forward" else rules)


def tags_of(entries: Sequence[Entry]) -> dict[tuple[Entry, bool], int]:
    """For each entry, forward and reversed. A tag depends only on the text to be guessed.

    Where two would be equal, as for a word with two meanings, the later entry takes another.
    """
    tags, taken = {}, set[int]()
    for entry in entries:
        for is_reversed, secret in ((False, entry.phrase), (True, entry.clue)):
            if secret and (entry, is_reversed) not in tags:
                choices = (2 * _hash(f"{n} {secret}", TAG_BITS - 1) + is_reversed for n in count())
                tags[entry, is_reversed] = next(tag for tag in choices if tag not in taken)
                taken.add(tags[entry, is_reversed])
    return tags


def hashes_of(entries: Sequence[Entry]) -> list[int]:
    """Of every phrase, in no order of the list's. Two languages' lists may share their clues."""
    wholes = sorted({_hash(entry.phrase, 64) for entry in entries})
    return [whole % 2**SAMPLE_BITS for whole in wholes]


def sample_of(entries: Sequence[Entry]) -> list[int]:
    """A list that still has half of these is the same list, corrected."""
    return hashes_of(entries)[:SAMPLE_SIZE]


def _hash(text: str, bits: int) -> int:
    """To correct a phrase's case or punctuation does not make it another."""
    words = " ".join(re.findall(r"\w+", text.casefold()))
    return int.from_bytes(hashlib.sha256(words.encode()).digest()) >> (256 - bits)


class _Bits:
    """Each method raises ValueError if the bits run out."""

    def __init__(self, symbols: str) -> None:
        self.bits, self.place = symbols.translate(TO_BITS), 0

    def take(self, width: int) -> int:
        self.place += width
        if self.place > len(self.bits):
            raise ValueError("the code is cut short")
        return int(self.bits[self.place - width : self.place], 2)

    def number(self) -> int:
        zeros = self.bits.index("1", self.place, self.place + LONGEST_NUMBER_BITS) - self.place
        return self.take(2 * zeros + 1) - 1

    def text(self) -> str:
        steps = [self.number() + 1 for _ in range(self.number())]
        alphabet = [chr(point - 1) for point in accumulate(steps)]
        width = max(len(alphabet) - 1, 1).bit_length()
        return "".join(alphabet[self.take(width)] for _ in range(self.number()))


def _name_and_terms(bits: _Bits) -> tuple[str, Terms]:
    typed, rules = bits.text().split("\n")
    if not (name := visible_name(typed)[: limits.NAME_CHARACTERS].strip()):
        raise ValueError("the code has no name")
    return name, convert(dict(zip(RULES, rules.split(), strict=False)), Terms, strict=False)


def _result_in(bits: _Bits) -> Result:
    (name, terms), run = _name_and_terms(bits), bits.take(RUN_BITS)
    sample = [bits.take(SAMPLE_BITS) for _ in range(bits.number())]
    every_games_marks, answers = bits.text().split(" ")[:-1], bits.text().split("\n")[::-1]
    games, minute = [], 0
    for marks in every_games_marks:
        tag, minute = bits.take(TAG_BITS), minute + bits.number()
        wrong = [tidy(answers.pop()[: limits.PHRASE_CHARACTERS]) for _ in range(marks.count("?"))]
        games.append(MarkedGame(tag, 60.0 * minute, marks, wrong))
    return Result(name, terms, run, sample, games)
