"""What the projector and each member may see of a room."""

from msgspec.structs import replace

from phrasehang.language.letters import letter_rules
from phrasehang.language.offensive import is_offensive
from phrasehang.play.hangman import HangmanRound, pieces_of
from phrasehang.play.ledger import Ledger
from phrasehang.play.replay import side_of
from phrasehang.play.rooms.rounds import blank_deal, sides_in
from phrasehang.play.rooms.tables import (
    SOLVER,
    Phase,
    Room,
    RoomRound,
    Seat,
    games_in,
    rounds_in,
    seats_in,
)
from phrasehang.play.views import Message, Side, View
from phrasehang.records.transcripts import Transcript

PLACES_SHOWN = 12  # on a member's own screen


class Place(Message, frozen=True):
    """A line of the scoreboard. Only a round's setter gets the letters that others have tried."""

    seat: int
    name: str
    rank: int  # shared by equal points; 0 for someone who is not in the match
    points: int
    gained: int  # in the last round that ended
    side: Side | None
    is_solver: bool
    is_removed: bool
    has_set: bool  # a phrase, in this match


class Turn(Message, frozen=True):
    """A round whose phrase a player has set."""

    round: int  # its id
    seat: int
    name: str
    is_solver: bool
    may_offend: bool  # all that the host knows of it without asking to read it
    is_read: bool


class RoomPuzzle(Message, frozen=True):
    pieces: tuple[str, ...]
    category: str
    clue: str
    secret: str | None  # once the round has ended
    translation: str


class OwnPhrase(Message, frozen=True):
    phrase: str
    clue: str
    number: int  # of its round
    is_read: bool  # by the host


class RoomView(Message, frozen=True, kw_only=True):
    code: str
    language: str
    phase: Phase
    is_lesson: bool
    is_party: bool
    is_locked: bool
    is_repeatable: bool  # a rematch needs nothing more from the host
    number: int = 0
    rounds: int = 0
    seconds_left: float | None = None
    players: int = 0
    leaders: int = 0  # who share the first place
    guessers: int = 0
    finished: int = 0
    solved: int = 0
    puzzle: RoomPuzzle | None = None
    turn: Turn | None = None
    next_turn: Turn | None = None
    places: tuple[Place, ...] = ()
    bench: tuple[Place, ...] = ()  # for the host: those who are removed, or wait for a rematch
    is_removed: bool = False
    you: Place | None = None
    game: View | None = None
    own_phrase: OwnPhrase | None = None


class Scoreboard:
    """A room as it was read at one moment. All who ask soon afterwards share it."""

    def __init__(self, ledger: Ledger, room: Room) -> None:
        self.ledger, self.room, self.made = ledger, room, ledger.clock()
        self.rounds, games = rounds_in(ledger.database, room), games_in(ledger, room)
        self.round = self.rounds[room.number - 1] if room.number else None
        self.games = {game.deal.player: game for game in games}
        self.set_by = {each.setter: each for each in self.rounds}
        seconds = self.made - room.began if room.phase == "playing" else None
        sides = sides_in(room, self.round, games, seconds) if self.round else {}
        self.places = self._places(seats_in(ledger.database, room), sides)
        terms = room.terms
        self.strangers_view = RoomView(
            code=room.code,
            language=terms.language,
            phase=room.phase,
            is_lesson=terms.lesson is not None,
            is_party=terms.is_party,
            is_locked=room.is_locked,
            is_repeatable=bool(terms.choices),
        )
        self.hosts_view = self._hosts_view()

    def members_view(self, player: str) -> RoomView:
        """Their own game is read afresh."""
        you, game = self.places.get(player), self.games.get(player)
        if you is None or you.is_removed:
            return replace(self.strangers_view, is_removed=you is not None)
        game, own = (
            game and self.ledger.records.transcript(game.deal.key),
            self.set_by.get(you.seat),
        )
        places = self.hosts_view.places[:PLACES_SHOWN]
        return replace(
            self.hosts_view,
            places=self._with_guesses(places) if own and own is self.round else places,
            bench=(),
            you=you,
            game=game and HangmanRound(game, self.ledger).view(),
            own_phrase=own
            and OwnPhrase(own.puzzle.secret, own.puzzle.hint, own.number, own.is_read),
        )

    @property
    def awaits_solver(self) -> bool:
        solver, round_ = self.places.get(SOLVER), self.round
        if not (solver and solver.rank and round_) or round_.has_ended:
            return False
        return round_.solver is None and round_.setter != solver.seat

    @property
    def is_due_to_end(self) -> bool:
        """Once the clock has run out, or every person has finished, or a lone solver has."""
        if self.room.phase != "playing" or self.awaits_solver:
            return False
        guessers = self._guessers()
        awaited = [each for each in guessers if not each.is_solver] or guessers
        have_finished = all(each.side and each.side.over for each in awaited)
        return self.hosts_view.seconds_left == 0 or (bool(awaited) and have_finished)

    def _places(self, seats: list[Seat], sides: dict[str, Side]) -> dict[str, Place]:
        """By player, with the most points first."""
        seats = sorted(seats, key=lambda seat: (not seat.is_in_match, -seat.points))
        ranks = {seat.points: rank for rank, seat in reversed(list(enumerate(seats, 1)))}
        return {
            seat.player: Place(
                seat.id,
                seat.name,
                ranks[seat.points] if seat.is_in_match else 0,
                seat.points,
                seat.gained,
                sides.get(seat.player),
                seat.player == SOLVER,
                seat.is_removed,
                seat.id in self.set_by,
            )
            for seat in seats
        }

    def _hosts_view(self) -> RoomView:
        room, guessers = self.room, self._guessers()
        places = tuple(place for place in self.places.values() if place.rank)
        sides = [place.side for place in guessers if place.side]
        upcoming = self.rounds[room.number] if room.number < len(self.rounds) else None
        return replace(
            self.strangers_view,
            number=room.number,
            rounds=len(self.rounds),
            seconds_left=self._seconds_left(),
            players=len(places),
            leaders=sum(place.rank == 1 for place in places),
            guessers=len(guessers),
            finished=sum(side.over for side in sides),
            solved=sum(side.won for side in sides),
            puzzle=self.round and self._puzzle(self.round),
            turn=self._turn(self.round),
            next_turn=self._turn(upcoming),
            places=places,
            bench=tuple(place for place in self.places.values() if not place.rank),
        )

    def _guessers(self) -> list[Place]:
        """Once the round has ended, only those who played in it."""
        if self.round is None:
            return []
        setter, has_ended = self.round.setter, self.round.has_ended
        others = (place for place in self.places.values() if place.rank and place.seat != setter)
        return [place for place in others if place.side or not has_ended]

    def _seconds_left(self) -> float | None:
        seconds = self.room.terms.seconds
        if seconds is None or self.room.phase != "playing":
            return None
        return max(self.room.began + seconds - self.made, 0)

    def _puzzle(self, round_: RoomRound) -> RoomPuzzle:
        """No letter shows until the round ends."""
        secret, category, clue, translation, _ = round_.puzzle
        shown = (secret, translation) if round_.has_ended else (None, "")
        pieces = pieces_of(Transcript(blank_deal(self.room, round_)))
        return RoomPuzzle(pieces, category, clue, *shown)

    def _turn(self, round_: RoomRound | None) -> Turn | None:
        if round_ is None or round_.setter is None:
            return None
        (setter,) = (place for place in self.places.values() if place.seat == round_.setter)
        words, letters = round_.puzzle.secret, letter_rules(self.room.terms.language)
        may_offend = is_offensive(f"{words} {round_.puzzle.hint}", letters)
        return Turn(
            round_.id, setter.seat, setter.name, setter.is_solver, may_offend, round_.is_read
        )

    def _with_guesses(self, places: tuple[Place, ...]) -> tuple[Place, ...]:
        games = {self.places[player].seat: game for player, game in self.games.items()}
        return tuple(
            replace(place, side=side_of(games[place.seat], True)) if place.seat in games else place
            for place in places
        )
