"""A room's rows: the room itself, its seats and its rounds."""

from typing import Literal, NamedTuple

from msgspec import convert

from phrasehang.files.packs import Puzzle
from phrasehang.hangman.rules import PERSON_TRIES
from phrasehang.language.letters import USUAL
from phrasehang.play.ledger import Ledger
from phrasehang.records.database import Database
from phrasehang.records.transcripts import Opponent, Transcript, packed, unpacked

Phase = Literal["lobby", "playing", "results", "finished"]

SOLVER = "solver"  # as a seat's player


class Terms(NamedTuple):
    """What the host has chosen for a match."""

    language: str
    seconds: int | None = None  # for a round
    solver: str = ""  # a named opponent, if one plays
    choices: str = ""  # the request that deals such a match again, unless the host typed phrases
    source: str = ""  # as the records name it; empty if the phrases were typed
    is_party: bool = False  # the players set the phrases
    lesson: int | None = None
    is_reversed: bool = False  # the clues of its entries are guessed
    accents: str = USUAL
    tries: int = PERSON_TRIES


class Room(NamedTuple):
    id: int
    code: str
    opened: float  # or when its latest match began
    is_locked: bool
    phase: Phase
    number: int  # of the round
    began: float
    terms: Terms


class Seat(NamedTuple):
    id: int
    player: str
    pupil: int | None
    name: str
    is_removed: bool
    is_late: bool  # it was taken after the match had finished, and waits for the next
    points: int
    gained: int  # in the last round that ended

    @property
    def is_in_match(self) -> bool:
        return not (self.is_removed or self.is_late)


class RoomRound(NamedTuple):
    id: int
    number: int
    entry: int | None
    setter: int | None  # the seat of the player who set it
    has_ended: bool
    is_read: bool  # by the host, so that its setter can no longer change it
    puzzle: Puzzle
    solver: Opponent | None  # once it has played


def rooms_where(database: Database, where: str = "1", *values: object) -> list[Room]:
    query = f"SELECT {', '.join(Room._fields[:-1] + Terms._fields)} FROM rooms WHERE {where}"
    own = len(Room._fields) - 1
    rows = ((*row[:own], row[own:]) for row in database.rows(query, *values))
    return [convert(row, Room, strict=False) for row in rows]


def seats_in(database: Database, room: Room) -> list[Seat]:
    query = f"SELECT {', '.join(Seat._fields)} FROM seats WHERE room = ? ORDER BY id"
    return database.select(Seat, query, room.id)


def rounds_in(database: Database, room: Room) -> list[RoomRound]:
    """In order, so that round 1 is the first."""
    query = f"SELECT {', '.join(RoomRound._fields)} FROM room_rounds WHERE room = ? ORDER BY number"
    rows = database.rows(query, room.id)
    return [
        RoomRound(
            *(id_, number, entry, setter, bool(has_ended), bool(is_read)),
            puzzle=unpacked(puzzle, Puzzle),
            solver=solver and unpacked(solver, Opponent),
        )
        for id_, number, entry, setter, has_ended, is_read, puzzle, solver in rows
    ]


def games_in(ledger: Ledger, room: Room) -> list[Transcript]:
    """Those of the round that is being played, or that has just ended."""
    current = "room_round = (SELECT id FROM room_rounds WHERE room = ? AND number = ?)"
    return ledger.records.transcripts(current, room.id, room.number)


def add_round(
    database: Database,
    room: int,
    puzzle: Puzzle,
    entry: int | None = None,
    setter: int | None = None,
) -> None:
    """After the others, and sealed."""
    number = database.value("SELECT count(*) + 1 FROM room_rounds WHERE room = ?", room)
    sealed = packed(puzzle, is_sealed=True)
    database.insert(
        "room_rounds", room=room, number=number, puzzle=sealed, entry=entry, setter=setter
    )


def update(database: Database, table: str, id_: int, **columns: object) -> None:
    changes = ", ".join(f"{name} = ?" for name in columns)
    database.run(f"UPDATE {table} SET {changes} WHERE id = ?", *columns.values(), id_)
