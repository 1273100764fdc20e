"""A server's rooms, from the first match to the last. No timer runs: whoever asks sees to it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.files.packs import Puzzle
from phrasehang.language.letters import LetterRules
from phrasehang.play.ledger import Ledger
from phrasehang.play.opponents import OPPONENTS, played
from phrasehang.play.replay import game_of
from phrasehang.play.rooms.rounds import begin_round, blank_deal, end_round
from phrasehang.play.rooms.scoreboard import Scoreboard
from phrasehang.play.rooms.tables import (
    SOLVER,
    Room,
    RoomRound,
    Terms,
    add_round,
    rooms_where,
    update,
)
from phrasehang.records.codes import ROOM_LENGTH, new_code
from phrasehang.records.database import ServerDatabase
from phrasehang.records.transcripts import Opponent, Transcript, packed
from phrasehang.solvers.catalogue import Solver

# Runs a job later, on another thread, once the words of a language are ready.
Executor = Callable[[LetterRules, Callable[[], object]], None]

ROOM_SECONDS = 24 * 3600  # after its latest match was dealt
SCOREBOARD_SECONDS = 0.5  # hundreds of pages ask each second, and share one answer


class NewMatch(NamedTuple):
    terms: Terms
    # Each with its entry, if it is a lesson's. At a party there is only the solver's, if it plays.
    puzzles: Sequence[tuple[Puzzle, int | None]]


class Rooms:
    def __init__(self, ledger: Ledger, database: ServerDatabase, execute: Executor) -> None:
        self.ledger, self.database, self.execute = ledger, database, execute
        self._scoreboards: dict[str, Scoreboard] = {}
        self._being_solved: set[int] = set()  # rounds

    def room(self, code: str) -> Room | None:
        return next(iter(rooms_where(self.database, "code = ?", code)), None)

    @contextmanager
    def changing(self, code: str) -> Iterator[Room]:
        """The room as it now stands, in one transaction. Every change to a room is made so."""
        with self.database.writing():
            if (room := self.room(code)) is None:
                raise Refusal("The host has closed it.", 404)
            self._scoreboards.pop(code, None)
            yield room

    def scoreboard(self, code: str) -> Scoreboard | None:
        with self.database.unchanging():
            board = self._scoreboards.get(code)
            if board and 0 <= self.ledger.clock() - board.made < SCOREBOARD_SECONDS:
                return board
            if (room := self.room(code)) is None:
                return None
            board = Scoreboard(self.ledger, room)
            if board.is_due_to_end:
                with self.changing(code):
                    end_round(self.ledger, room, room.number)
                return self.scoreboard(code)
            if board.round and board.awaits_solver:
                self._start_solver(room, board.round)
            self._scoreboards[code] = board
            return board

    def open(self, match: NewMatch) -> str:
        """Returns its code."""
        code, terms = new_code(ROOM_LENGTH), match.terms._asdict()
        with self.database.writing():
            if len(rooms_where(self.database)) >= limits.ROOMS:
                raise Refusal("There are too many rooms. Close one first.", 409)
            self._deal(
                self.database.insert("rooms", code=code, opened=self.ledger.clock(), **terms), match
            )
        return code

    def rematch(self, room: Room, match: NewMatch) -> None:
        """The same seats, with no points. It starts at once, unless it is a party."""
        self._erase_rounds(room)
        query = "UPDATE seats SET points = 0, gained = 0, is_late = 0 WHERE room = ?"
        self.database.run(query, room.id)
        if match.terms.solver != room.terms.solver:
            self.database.run("DELETE FROM seats WHERE room = ? AND player = ?", room.id, SOLVER)
        anew = {"phase": "lobby", "number": 0, "opened": self.ledger.clock()}
        update(self.database, "rooms", room.id, **anew, **match.terms._asdict())
        self._deal(room.id, match)
        if not match.terms.is_party:
            begin_round(self.ledger, room._replace(phase="lobby", number=0, terms=match.terms), 1)

    def close(self, code: str) -> None:
        with self.changing(code) as room:
            end_round(self.ledger, room, room.number)
            self._erase_rounds(room)
            self.database.run("DELETE FROM rooms WHERE id = ?", room.id)

    def close_old(self) -> None:
        for room in rooms_where(self.database, "opened < ?", self.ledger.clock() - ROOM_SECONDS):
            self.close(room.code)
        self._scoreboards.clear()  # a lesson that was erased has taken its rooms with it

    def restart_clocks(self) -> None:
        """So that the time for which the server was away costs nobody their game."""
        self.database.run("UPDATE rooms SET began = ? WHERE phase = 'playing'", self.ledger.clock())

    def _deal(self, room: int, match: NewMatch) -> None:
        database, setter = self.database, None
        if match.terms.solver:
            query = "INSERT OR IGNORE INTO seats (room, player, name) VALUES (?, ?, ?)"
            database.run(query, room, SOLVER, match.terms.solver)
        if match.terms.is_party:
            query = "SELECT id FROM seats WHERE room = ? AND player = ? AND NOT is_removed"
            setter = database.value(query, room, SOLVER)
        for puzzle, entry in match.puzzles:
            add_round(database, room, puzzle, entry, setter)

    def _erase_rounds(self, room: Room) -> None:
        """Phrases that were typed leave the disk, and so do the moves that spell them."""
        if not room.terms.source:
            rounds = "SELECT id FROM room_rounds WHERE room = ?"
            self.database.erase(f"DELETE FROM deals WHERE room_round IN ({rounds})", room.id)
        self.database.run("DELETE FROM room_rounds WHERE room = ?", room.id)

    def _start_solver(self, room: Room, round_: RoomRound) -> None:
        """It plays its whole game at once. The scoreboard shows a move of it every few seconds."""
        name, game = room.terms.solver, game_of(Transcript(blank_deal(room, round_)))

        def play() -> None:
            try:
                solver = Solver(
                    rules=game.rules, letters=game.letters, dealt=bool(room.terms.source)
                )
                opponent = Opponent(name, OPPONENTS[name][0], seed=int(room.opened) + round_.id)
                done = packed(played(opponent, game.secret, solver), is_sealed=True)
                query = "UPDATE room_rounds SET solver = ? WHERE id = ? AND NOT has_ended"
                self.database.run(query, done, round_.id)
            finally:
                self._being_solved.discard(round_.id)

        if round_.id not in self._being_solved:
            self._being_solved.add(round_.id)
            self.execute(game.letters, play)
