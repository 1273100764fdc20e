"""A room: everyone races on the same puzzle, each on a board of their own."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, LimitError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.game import Game
from phrasehang.language.letters import LetterRules, letter_rules, tidy
from phrasehang.language.offensive import is_offensive
from phrasehang.play.match import points_for, setter
from phrasehang.play.opponents import OPPONENTS, Opponent
from phrasehang.play.player import Player
from phrasehang.play.round import Deal, Round
from phrasehang.play.settings import Settings
from phrasehang.play.views import Side, side_of
from phrasehang.play.vocabulary import VocabularyGame
from phrasehang.solvers.catalogue import Solver

LOBBY, PLAYING, RESULTS, FINISHED = "lobby", "playing", "results", "finished"
SOLVER = "solver"  # in place of a member's key
SOLVER_SECONDS = 4  # between the moves that are shown


def checked_name(text: str, taken: Iterable[str], letters: LetterRules) -> str:
    """A name that can stand on a projector beside the others."""
    name = tidy("".join(each for each in tidy(text) if each.isprintable()))
    if not name:
        raise InputError("Type a name first.")
    if len(name) > limits.NAME_CHARACTERS:
        raise LimitError("That name is too long.")
    if is_offensive(name) or is_offensive(name, letters):
        raise InputError("Please choose another name.")
    if name.casefold() in (other.casefold() for other in taken):
        raise InputError("Someone here has that name already.")
    return name


class Place(NamedTuple):
    """A line of the scoreboard."""

    key: str
    name: str
    rank: int
    points: int
    gained: int  # in the round that has just ended
    side: Side | None


@dataclass(eq=False)
class Room:
    """In each round a side takes a point for solving it, and one for every side that it beats."""

    code: str
    puzzles: list[Puzzle]  # one for each round
    language: str
    opened: float
    seconds: int | None = None  # for a round
    solver_name: str = ""  # a named opponent, if one plays
    source: str = ""  # as the records name it; empty if the host typed the phrases
    lesson: str = ""  # the code of the lesson that it races
    phase: str = LOBBY
    number: int = 0  # of the round
    began: float = 0.0
    names: dict[str, str] = field(default_factory=dict)  # by each member's key
    removed: list[str] = field(default_factory=list)
    points: dict[str, int] = field(default_factory=dict)
    gained: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.puzzles = [Puzzle(*puzzle) for puzzle in self.puzzles]
        self.solver = Solver(letters=letter_rules(self.language), dealt=True, seed=int(self.opened))
        self.rules = Settings(self.solver).person_rules
        self.rounds: dict[str, Round] = {}  # of this puzzle, by each member's key
        self.opponent = self._new_opponent()

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[self.number - 1]

    @property
    def blank_game(self) -> Game:
        return (VocabularyGame if self.lesson else Game)(self.puzzle.secret, self.rules)

    def check_open_to(self, key: str) -> None:
        if key in self.removed:
            raise InputError("The host has removed you from this room.")
        if len(self.names) >= limits.PLAYERS_A_ROOM:
            raise LimitError("This room is full.")

    def join(self, key: str, name: str) -> None:
        if key not in self.names:
            self.check_open_to(key)
            taken = [*self.names.values(), self.solver_name]
            self.names[key] = checked_name(name, taken, self.rules.letters)

    def remove(self, key: str) -> None:
        if self.names.pop(key, None):
            self.rounds.pop(key, None)
            self.removed.append(key)

    def begin_round(self, now: float) -> None:
        if self.phase not in (LOBBY, RESULTS):
            raise InputError("There is no round to start.")
        self.phase, self.number, self.began = PLAYING, self.number + 1, now
        self.rounds, self.gained, self.opponent = {}, {}, self._new_opponent()

    def deal_to(self, key: str, player: Player) -> None:
        deal = Deal("room", "", self.puzzle, self.source, is_private=not self.source)
        others = [puzzle.secret for puzzle in self.puzzles]
        self.rounds[key] = Round(deal, self.blank_game, player, self.solver, source_secrets=others)
        self.rounds[key].name = self.names[key]

    def seconds_left(self, now: float) -> float | None:
        has_clock = self.seconds is not None and self.phase == PLAYING
        return max(self.began + (self.seconds or 0) - now, 0) if has_clock else None

    def is_due_to_end(self, now: float) -> bool:
        """Once the clock has run out, or everyone has finished."""
        is_thinking = self.opponent and self.opponent.has_begun and self.opponent.is_pending
        if self.phase != PLAYING or is_thinking:
            return False
        finished = (key in self.rounds and self.rounds[key].game.over for key in self.names)
        return self.seconds_left(now) == 0 or (bool(self.names) and all(finished))

    def end_round(self) -> None:
        """An unfinished game is lost. A member who made no move has not played."""
        if self.phase != PLAYING:
            return
        self.phase = RESULTS if self.number < len(self.puzzles) else FINISHED
        for round_ in self.rounds.values():
            if round_.is_started:
                round_.give_up()
        sides = {key: side for key, side in self._sides(now=0).items() if side.over}
        points = points_for([*(side.result for side in sides.values()), setter("")])
        self.gained = dict(zip(sides, points, strict=False))
        for key, gained in self.gained.items():
            self.points[key] = self.points.get(key, 0) + gained

    def scoreboard(self, now: float) -> list[Place]:
        """Best first. It holds nobody's letters."""
        names = self.names | ({SOLVER: self.solver_name} if self.solver_name else {})
        sides, totals = self._sides(now), {key: self.points.get(key, 0) for key in names}
        ordered = sorted(totals.values(), reverse=True)
        return [
            Place(
                key,
                names[key],
                ordered.index(total) + 1,
                total,
                self.gained.get(key, 0),
                sides.get(key),
            )
            for key, total in sorted(totals.items(), key=lambda pair: -pair[1])
        ]

    def _sides(self, now: float) -> dict[str, Side]:
        sides = {key: side_of(each.name, each.game) for key, each in self.rounds.items()}
        if self.opponent and self.opponent.game:
            moves = int((now - self.began) / SOLVER_SECONDS) if self.phase == PLAYING else None
            sides[SOLVER] = side_of(self.solver_name, self.opponent.game, moves)
        return sides

    def _new_opponent(self) -> Opponent | None:
        if not (self.solver_name and self.number):
            return None
        rating = OPPONENTS[self.solver_name][0]
        return Opponent(self.solver_name, self.solver, rating, allows_stand_in=True)
