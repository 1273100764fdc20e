"""The summary of a game, and what a player's games add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Final, Literal, NamedTuple

from msgspec import Struct

WON: Final = "won"
LOST: Final = "lost"
DRAWN: Final = "drawn"
UNFINISHED: Final = "unfinished"
PRACTICE, FICTION = "practice", "fiction"  # modes
FIRST_RATING = 1100


class Result(NamedTuple):
    """How one side did on a puzzle."""

    name: str
    won: bool
    misses: int
    moves: int = 0
    found: int = 0  # letters on show at the end

    @property
    def rank(self) -> tuple[int, int, int]:
        """Wins go by fewer misses and then fewer moves; losses, by more letters found."""
        return (1, -self.misses, -self.moves) if self.won else (0, self.found, 0)

    def against(self, other: "Result") -> Literal["won", "lost", "drawn"]:
        if self.rank == other.rank:
            return DRAWN
        return WON if self.rank > other.rank else LOST


class Record(Struct, frozen=True):
    """The summary of a finished game, which keeps `stats` and a teacher's table quick."""

    mode: str
    player: str
    won: bool
    misses: int
    hints: int = 0
    phrase: str = ""  # empty where the secret is private, or a bot's
    day: int | None = None  # the number of a daily puzzle
    counted: bool = True  # towards streaks and duels
    opponent: str = ""
    duel: str = ""  # WON, LOST or DRAWN
    rating: float | None = None  # the player's after the game, if it changed
    rating_change: int = 0
    source: str = ""  # the pack, list or lesson
    stopped: bool = False  # by someone else, or by the clock, so that it is neither won nor lost
    pupil: int | None = None
    entry: int | None = None
    is_reversed: bool = False
    mistakes: str = ""  # a pupil's wrong letters and answers, one on each line
    finished: str = ""  # UTC, as YYYY-MM-DD HH:MM:SS; the time of storing, unless given
    key: str = ""  # its deal's
    id: int | None = None  # the number by which a person names it, once it is stored

    @property
    def outcome(self) -> Literal["won", "lost", "unfinished"]:
        return UNFINISHED if self.stopped else WON if self.won else LOST

    @property
    def finished_at(self) -> datetime:
        return datetime.fromisoformat(self.finished).replace(tzinfo=UTC)


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")


@dataclass
class Score:
    """A running score, from the first side's point of view."""

    won: int = 0
    lost: int = 0
    drawn: int = 0

    def __str__(self) -> str:
        return f"{self.won} won, {self.lost} lost, {self.drawn} drawn"

    def add(self, outcome: str) -> None:
        setattr(self, outcome, getattr(self, outcome) + 1)


@dataclass
class Standing:
    """One player's games in one mode. The counters map a number of misses to a number of games."""

    mode: str
    player: str
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    hints: int = 0
    misses: Counter[int] = field(default_factory=Counter)
    wins_by_misses: Counter[int] = field(default_factory=Counter)
    duels: dict[str, Score] = field(default_factory=dict)
    last_day: int | None = None  # of the latest daily puzzle that counted

    @property
    def losses(self) -> int:
        return self.games - self.wins

    def add(self, record: Record) -> None:
        self.games += 1
        self.hints += record.hints
        self.misses[record.misses] += 1
        if record.won:
            self.wins += 1
            self.wins_by_misses[record.misses] += 1
        if record.counted and (record.day is None or record.day != self.last_day):
            self._count(record)

    def reach_day(self, day: int) -> None:
        """A day without its puzzle ends a streak of days."""
        if self.last_day is not None and day > self.last_day + 1:
            self.streak = 0

    def _count(self, record: Record) -> None:
        if record.day is not None:
            self.reach_day(record.day)
            self.last_day = record.day
        self.streak = self.streak + 1 if record.won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if record.duel:
            self.duels.setdefault(record.opponent, Score()).add(record.duel)


def standings_of(records: Iterable[Record], today: int | None = None) -> list[Standing]:
    """`today` is the number of today's daily puzzle."""
    by_player: dict[tuple[str, str], Standing] = {}
    for record in (each for each in records if not each.stopped):
        key = record.mode, record.player
        if key not in by_player:
            by_player[key] = Standing(*key)
        by_player[key].add(record)
    if today is not None:
        for standing in by_player.values():
            standing.reach_day(today)
    return [by_player[key] for key in sorted(by_player)]


class PuzzleTally(NamedTuple):
    phrase: str
    player: str
    games: int
    wins: int


def tallies_of(records: Iterable[Record]) -> list[PuzzleTally]:
    """Each player's games on each puzzle, with the most often missed first."""
    named = [record for record in records if record.phrase and not record.stopped]
    games = Counter((record.phrase, record.player) for record in named)
    wins = Counter((record.phrase, record.player) for record in named if record.won)
    tallies = [PuzzleTally(*key, count, wins[key]) for key, count in games.items()]
    return sorted(tallies, key=lambda tally: (tally.player, tally.wins - tally.games, tally.phrase))
