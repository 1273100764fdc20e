"""A game is its deal and its moves. All else about it is worked out from these."""

import hashlib
import os
import secrets
from enum import StrEnum
from typing import Literal, TypeVar

from msgspec import Struct, json
from msgspec.structs import replace

from phrasehang.files.packs import Puzzle
from phrasehang.hangman.rules import PERSON_TRIES
from phrasehang.language.letters import USUAL, LetterRules, letter_rules

Value = TypeVar("Value")
SEALED, SEED_BYTES = b"\0", 8  # no JSON starts with that


class Unranked(StrEnum):
    """Why a game is no part of a streak, a rating or the score of duels."""

    PLAYED_BEFORE = "played before"
    OWN_SECRET = "own secret"
    OTHER_PACK = "other pack"
    OTHER_DAY = "other day"
    SEEDED = "seeded"


class Stage(StrEnum):
    DEALT = "dealt"
    BEGUN = "begun"
    OVER = "over"  # for the player, but the opponent has yet to finish
    SETTLED = "settled"


class Move(Struct, frozen=True, array_like=True):
    """A hint's text is its advice, and an answer's in Fiction is the word and its clue."""

    kind: Literal["letter", "answer", "clue", "hint", "token", "give up", "stopped"]
    text: str = ""
    time: float = 0.0

    @property
    def is_guess(self) -> bool:
        return self.kind in ("letter", "answer")


class Opponent(Struct, frozen=True, omit_defaults=True):
    """It plays its whole game by itself, so nothing that the player does can sway it."""

    name: str
    rating: float | None = None  # None for a friend, or a strategy that plays as it always does
    seed: int = 0
    moves: tuple[Move, ...] | None = None
    error: str = ""  # why it will have no moves

    @property
    def is_pending(self) -> bool:
        return self.moves is None and not self.error


class Deal(Struct, frozen=True, omit_defaults=True):
    """All that is settled before the first move."""

    key: str
    player: str
    mode: str
    puzzle: Puzzle
    language: str = "en"
    accents: str = USUAL
    tries: int = PERSON_TRIES
    keyboard: tuple[str, ...] = ()
    dealt: float = 0.0
    slot: str = ""  # under which the player finds it again. Without one, to leave it is to lose
    source: str = ""  # the pack or list, as the records name it
    deck: str = ""  # where it is marked as served
    unranked: str = ""
    is_bundled: bool = False
    is_private: bool = False  # a person typed it, so it is sealed, and erased once it is over
    hides_clue: bool = False  # until the player asks for help
    allows_hints: bool = True
    has_notes: bool = False  # it is an entry of a vocabulary list
    opponent: Opponent | None = None
    day: int | None = None
    sender: str = ""  # of a dare
    family: tuple[str, ...] = ()  # what an evil host may turn the secret into
    letter: str | None = None  # that Fiction discloses
    librarian: str = ""
    pupil: int | None = None
    entry: int | None = None
    is_reversed: bool = False  # the entry's clue is the secret
    room_round: int | None = None

    @property
    def letters(self) -> LetterRules:
        return letter_rules(self.language, self.accents)


class Transcript(Struct, frozen=True):
    deal: Deal
    moves: tuple[Move, ...] = ()

    def then(self, move: Move) -> "Transcript":
        return Transcript(self.deal, (*self.moves, move))

    def against(self, opponent: Opponent | None) -> "Transcript":
        return Transcript(replace(self.deal, opponent=opponent), self.moves)

    def merged(self, other: "Transcript") -> "Transcript":
        """This, and whatever `other` adds to it. Where the two disagree, this one stands."""
        goes_on = other.moves[: len(self.moves)] == self.moves
        merged = Transcript(self.deal, other.moves) if goes_on else self
        ours, theirs = self.deal.opponent, other.deal.opponent
        if ours and ours.is_pending and theirs and theirs.name == ours.name:
            return merged.against(theirs)
        return merged


def new_key() -> str:
    return secrets.token_hex(8)


def key_of_slot(player: str, slot: str) -> str:
    """For a game that two windows must share before either has stored it."""
    return hashlib.sha256(json.encode([player, slot])).hexdigest()[:16]


def pupil_player(pupil: int) -> str:
    """A pupil's name in the records."""
    return f"pupil {pupil}"


def masked(data: bytes, seed: bytes) -> bytes:
    """Its own reverse. It keeps text from being read at a glance, and is not encryption."""
    mask = hashlib.shake_128(seed).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


def packed(value: object, is_sealed: bool = False) -> bytes:
    if not is_sealed:
        return json.encode(value)
    seed = os.urandom(SEED_BYTES)
    return SEALED + seed + masked(json.encode(value), seed)


def sealed_move(deal: Deal, move: Move) -> Move:
    """As it is stored. An answer to a typed phrase may spell it, so that is sealed too."""
    is_telling = deal.is_private and move.kind == "answer"
    return replace(move, text=packed(move.text, is_sealed=True).hex()) if is_telling else move


def unsealed_move(deal: Deal, move: Move) -> Move:
    is_telling = deal.is_private and move.kind == "answer"
    return replace(move, text=unpacked(bytes.fromhex(move.text), str)) if is_telling else move


def unpacked(data: bytes, kind: type[Value]) -> Value:
    if data.startswith(SEALED):
        data = masked(data[1 + SEED_BYTES :], data[1 : 1 + SEED_BYTES])
    return json.decode(data, type=kind)
