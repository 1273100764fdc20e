"""A room: everyone races on the same puzzle, each in a game of their own."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.files.packs import Puzzle
from phrasehang.language.letters import LetterRules, letter_rules
from phrasehang.play.dealer import deal_to
from phrasehang.play.hangman import HangmanRound, pieces_of
from phrasehang.play.ledger import Ledger
from phrasehang.play.match import points_for, setter
from phrasehang.play.names import checked_name
from phrasehang.play.opponents import OPPONENTS, played
from phrasehang.play.player import Player
from phrasehang.play.replay import game_of, others_side, rules_for, side_of
from phrasehang.play.views import Message, Side, View
from phrasehang.records.codes import ROOM_LENGTH, new_code
from phrasehang.records.transcripts import Deal, Move, Opponent, Transcript, packed, unpacked
from phrasehang.solvers.catalogue import Solver

Phase = Literal["lobby", "playing", "results", "finished"]
# Runs a job later, on another thread, once the words of a language are ready.
Executor = Callable[[LetterRules, Callable[[], object]], None]

SOLVER = "solver"  # as a seat's player
SOLVER_SECONDS = 4  # between the moves that are shown
ROOM_SECONDS = 24 * 3600
TRIES = 6
SCOREBOARD_SECONDS = 0.5  # hundreds of pages ask each second, and share one answer
LEADERS_SHOWN = 5  # on a member's own screen


class Room(NamedTuple):
    id: int
    code: str
    language: str
    opened: float
    seconds: int | None  # for a round
    solver: str  # a named opponent, if one plays
    source: str  # as the records name it; empty if the phrases were typed
    lesson: int | None
    phase: Phase
    number: int  # of the round
    began: float


class Seat(NamedTuple):
    id: int
    room: int
    player: str
    pupil: int | None
    name: str
    is_removed: bool
    points: int
    gained: int  # in the round that has just ended


class RoomRound(NamedTuple):
    id: int
    puzzle: Puzzle
    entry: int | None


class Place(Message, frozen=True):
    """A line of the scoreboard. It holds nobody's letters."""

    seat: int
    name: str
    rank: int
    points: int
    gained: int
    side: Side | None
    is_solver: bool


class RoomPuzzle(Message, frozen=True):
    pieces: tuple[str, ...]
    category: str
    clue: str
    secret: str | None  # once the round has ended
    translation: str


class RoomView(Message, frozen=True):
    code: str
    language: str
    phase: Phase
    number: int
    rounds: int
    seconds_left: float | None
    players: int
    finished: int
    is_lesson: bool
    puzzle: RoomPuzzle | None
    places: list[Place]
    is_removed: bool = False
    you: Place | None = None
    game: View | None = None


class Scoreboard(NamedTuple):
    made: float
    room: Room
    view: RoomView  # the host's
    places: dict[str, Place]  # by player
    games: dict[str, str]  # each player's key


class Rooms:
    """In each round a side takes a point for solving it, and one for every side that it beats."""

    def __init__(self, ledger: Ledger, execute: Executor) -> None:
        self.ledger, self.database, self.execute = ledger, ledger.database, execute
        self._scoreboards: dict[int, Scoreboard] = {}
        self._solvers: dict[int, tuple[int, Opponent]] = {}  # by room, with the number of its round

    def room(self, code: str) -> Room | None:
        return next(iter(self.rooms("code = ?", code)), None)

    def rooms(self, where: str = "1", *values: object) -> list[Room]:
        query = f"SELECT {', '.join(Room._fields)} FROM rooms WHERE {where}"
        return self.database.select(Room, query, *values)

    def seats(self, room: Room, player: str | None = None) -> list[Seat]:
        query = f"SELECT {', '.join(Seat._fields)} FROM seats WHERE room = ?"
        if player is None:
            return self.database.select(Seat, f"{query} ORDER BY id", room.id)
        return self.database.select(Seat, f"{query} AND player = ?", room.id, player)

    def open(
        self,
        puzzles: Sequence[tuple[Puzzle, int | None]],
        language: str,
        seconds: int | None = None,
        solver: str = "",
        source: str = "",
        lesson: int | None = None,
    ) -> str:
        """Returns its code. Each puzzle comes with its entry, if it is a lesson's."""
        database, code = self.database, new_code(ROOM_LENGTH)
        terms = {"seconds": seconds, "solver": solver, "source": source, "lesson": lesson}
        with database.writing():
            if len(self.rooms()) >= limits.ROOMS:
                raise Refusal("There are too many rooms. Close one first.", 409)
            opened = self.ledger.clock()
            room = database.insert("rooms", code=code, language=language, opened=opened, **terms)
            for number, (puzzle, entry) in enumerate(puzzles, 1):
                sealed = packed(puzzle, is_sealed=True)
                database.insert("room_rounds", room=room, number=number, puzzle=sealed, entry=entry)
            if solver:
                database.insert("seats", room=room, player=SOLVER, name=solver)
        return code

    def join(self, room: Room, player: str, name: str, pupil: int | None = None) -> None:
        """A latecomer is dealt the puzzle that is being played."""
        with self.database.writing():
            room, seats = self._now(room), self.seats(room)
            if seat := next((each for each in seats if each.player == player), None):
                if seat.is_removed:
                    raise Refusal("The host has removed you from this room.", 403)
                return
            if sum(each.player != SOLVER for each in seats) >= limits.PLAYERS_A_ROOM:
                raise Refusal("This room is full.", 409)
            taken = [each.name for each in seats]
            name = checked_name(name, taken, letter_rules(room.language), is_trusted=bool(pupil))
            self.database.insert("seats", room=room.id, player=player, pupil=pupil, name=name)
            if room.phase == "playing":
                self._deal(room, self.seats(room, player))
            self._scoreboards.pop(room.id, None)

    def rename(self, room: Room, seat: int, name: str) -> None:
        with self.database.writing():
            taken = [each.name for each in self.seats(room) if each.id != seat]
            name = checked_name(name, taken, is_trusted=True)
            query = "UPDATE seats SET name = ? WHERE id = ? AND room = ?"
            self.database.run(query, name, seat, room.id)
            self._scoreboards.pop(room.id, None)

    def remove(self, room: Room, seat: int) -> None:
        with self.database.writing():
            query = "UPDATE seats SET is_removed = 1 WHERE id = ? AND room = ?"
            self.database.run(query, seat, room.id)
            removed = {each.player for each in self.seats(room) if each.is_removed}
            for game in self._games(room):
                if game.deal.player in removed:
                    self.ledger.end(game, Move("stopped"))
            self._scoreboards.pop(room.id, None)

    def begin_round(self, room: Room, number: int) -> None:
        """Nothing happens unless `number` is the next round's, so a double tap starts only one."""
        with self.database.writing():
            room = self._now(room)
            if room.phase in ("lobby", "results") and number == room.number + 1:
                query = "UPDATE rooms SET phase = 'playing', number = ?, began = ? WHERE id = ?"
                self.database.run(query, number, self.ledger.clock(), room.id)
                self.database.run("UPDATE seats SET gained = 0 WHERE room = ?", room.id)
                self._deal(self._now(room), self.seats(room))

    def end_round(self, room: Room, number: int) -> None:
        """A game that is under way is stopped. A member who made no move has not played."""
        database = self.database
        with database.writing():
            room = self._now(room)
            if room.phase != "playing" or number != room.number:
                return
            for game in self._games(room):
                self.ledger.end(game, Move("stopped"))
            phase = "results" if number < self._rounds(room) else "finished"
            database.run("UPDATE rooms SET phase = ? WHERE id = ?", phase, room.id)
            database.run("UPDATE room_rounds SET has_ended = 1 WHERE id = ?", self._round(room).id)
            sides = self._sides(self._now(room), self._games(room))
            seats = [
                each for each in self.seats(room) if each.player in sides and not each.is_removed
            ]
            points = points_for([*(sides[each.player].result() for each in seats), setter("")])
            for seat, gained in zip(seats, points, strict=False):
                query = "UPDATE seats SET points = points + ?1, gained = ?1 WHERE id = ?2"
                database.run(query, gained, seat.id)

    def close(self, room: Room) -> None:
        """Phrases that were typed go with it, and so do the moves that spell them."""
        with self.database.writing():
            self.end_round(room, self._now(room).number)
            if not room.source:
                rounds = "SELECT id FROM room_rounds WHERE room = ?"
                self.database.run(f"DELETE FROM deals WHERE room_round IN ({rounds})", room.id)
            self.database.run("DELETE FROM rooms WHERE id = ?", room.id)
        self._scoreboards.pop(room.id, None)
        self._solvers.pop(room.id, None)

    def close_old(self) -> None:
        for room in self.rooms("opened < ?", self.ledger.clock() - ROOM_SECONDS):
            self.close(room)

    def restart_clocks(self) -> None:
        """So that the time for which the server was away costs nobody their game."""
        self.database.run("UPDATE rooms SET began = ? WHERE phase = 'playing'", self.ledger.clock())

    def hosts_view(self, room: Room) -> RoomView:
        return self._scoreboard(room).view

    def members_view(self, room: Room, player: str) -> RoomView:
        board = self._scoreboard(room)
        if player not in board.places:
            is_removed = any(seat.is_removed for seat in self.seats(room, player))
            return replace(board.view, places=[], puzzle=None, is_removed=is_removed)
        game = (
            self.ledger.records.transcript(board.games[player]) if player in board.games else None
        )
        return replace(
            board.view,
            places=board.view.places[:LEADERS_SHOWN],
            you=board.places[player],
            game=game and HangmanRound(game, self.ledger).view(),
        )

    def _scoreboard(self, room: Room) -> Scoreboard:
        """Nothing runs by itself: whoever asks sees to the clock and to the solver's turn."""
        board, now = self._scoreboards.get(room.id), self.ledger.clock()
        if not (board and board.room == room and 0 <= now - board.made < SCOREBOARD_SECONDS):
            board = self._new_scoreboard(room, now)
            if self._is_due_to_end(board):
                self.end_round(room, room.number)
                board = self._new_scoreboard(self._now(room), now)
            self._scoreboards[room.id] = board
        return board

    def _new_scoreboard(self, room: Room, now: float) -> Scoreboard:
        games = self._games(room)
        sides, seats = self._sides(room, games), self.seats(room)
        seats = sorted((each for each in seats if not each.is_removed), key=lambda s: -s.points)
        ranks = {seat.points: rank for rank, seat in reversed(list(enumerate(seats, 1)))}
        places = {
            player: Place(
                seat, name, ranks[points], points, gained, sides.get(player), player == SOLVER
            )
            for seat, _, player, _, name, _, points, gained in seats
        }
        has_clock = room.seconds is not None and room.phase == "playing"
        view = RoomView(
            room.code,
            room.language,
            room.phase,
            room.number,
            self._rounds(room),
            max(room.began + (room.seconds or 0) - now, 0) if has_clock else None,
            len(places),
            sum(bool(place.side and place.side.over) for place in places.values()),
            room.lesson is not None,
            self._puzzle(room) if room.number else None,
            list(places.values()),
        )
        return Scoreboard(now, room, view, places, {g.deal.player: g.deal.key for g in games})

    def _is_due_to_end(self, board: Scoreboard) -> bool:
        """Once the clock has run out, or every person has finished."""
        solver = self._solvers.get(board.room.id)
        if board.room.phase != "playing" or (solver and solver[1].is_pending):
            return False
        sides = [place.side for place in board.view.places if not place.is_solver]
        return board.view.seconds_left == 0 or (bool(sides) and all(s and s.over for s in sides))

    def _now(self, room: Room) -> Room:
        if found := self.room(room.code):
            return found
        raise Refusal("The host has closed it.", 404)

    def _rounds(self, room: Room) -> int:
        return int(self.database.value("SELECT count(*) FROM room_rounds WHERE room = ?", room.id))

    def _round(self, room: Room) -> RoomRound:
        query = "SELECT id, puzzle, entry FROM room_rounds WHERE room = ? AND number = ?"
        ((id_, puzzle, entry),) = self.database.rows(query, room.id, room.number)
        return RoomRound(id_, unpacked(puzzle, Puzzle), entry)

    def _games(self, room: Room) -> list[Transcript]:
        current = "room_round = (SELECT id FROM room_rounds WHERE room = ? AND number = ?)"
        return self.ledger.records.transcripts(current, room.id, room.number)

    def _blank_deal(self, room: Room) -> Deal:
        puzzle, has_notes = self._round(room).puzzle, room.lesson is not None
        return Deal("", SOLVER, "room", puzzle, room.language, tries=TRIES, has_notes=has_notes)

    def _puzzle(self, room: Room) -> RoomPuzzle:
        """No letter shows until the round ends."""
        deal, has_ended = self._blank_deal(room), room.phase != "playing"
        secret, category, clue, translation, _ = deal.puzzle
        shown = (secret, translation) if has_ended else (None, "")
        return RoomPuzzle(pieces_of(Transcript(deal)), category, clue, *shown)

    def _deal(self, room: Room, seats: list[Seat]) -> None:
        round_, rules = self._round(room), rules_for(letter_rules(room.language), TRIES)
        rows = self.database.rows("SELECT puzzle FROM room_rounds WHERE room = ?", room.id)
        others = [unpacked(puzzle, Puzzle).secret for (puzzle,) in rows]
        for seat in seats:
            if seat.player != SOLVER and not seat.is_removed:
                deal_to(
                    Player(seat.player, self.ledger),
                    "room",
                    round_.puzzle,
                    rules,
                    others,
                    slot=f"round {round_.id}",
                    source=room.source,
                    is_private=not room.source,
                    has_notes=room.lesson is not None,
                    allows_hints=False,
                    pupil=seat.pupil,
                    entry=round_.entry,
                    room_round=round_.id,
                )

    def _sides(self, room: Room, games: list[Transcript]) -> dict[str, Side]:
        sides = {game.deal.player: side_of(game) for game in games}
        if room.solver and room.number and (moves := self._solvers_moves(room)) is not None:
            shown = int((self.ledger.clock() - room.began) / SOLVER_SECONDS)
            guesses = max(shown, 0) if room.phase == "playing" else None
            sides[SOLVER] = others_side(self._blank_deal(room), moves, guesses)
        return sides

    def _solvers_moves(self, room: Room) -> tuple[Move, ...] | None:
        """None until it has played. Its seed makes it play the same again after a restart."""
        if self._solvers.get(room.id, (0,))[0] != room.number:
            opponent = Opponent(room.solver, OPPONENTS[room.solver][0], seed=int(room.opened))
            self._solvers[room.id] = room.number, opponent
            game = game_of(Transcript(self._blank_deal(room)))

            def play() -> None:
                done = played(
                    opponent,
                    game.secret,
                    Solver(rules=game.rules, letters=game.letters, dealt=True),
                )
                if self._solvers.get(room.id) == (room.number, opponent):
                    self._solvers[room.id] = room.number, done

            self.execute(game.letters, play)
        return self._solvers[room.id][1].moves
