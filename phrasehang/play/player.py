"""One player's records, as a game needs them: no fault in them ever stops play."""

from collections.abc import Iterator
from contextlib import contextmanager

from phrasehang.errors import BusyError, PhrasehangError
from phrasehang.play.opponents import FIRST_RATING, SETTLING_DUELS, rating_after
from phrasehang.records.games import PausedDaily, Record, Score
from phrasehang.records.store import Records

YOU = "you"
LOCK_SECONDS = 0.05  # no longer than a key may take


class Player:
    """While the records cannot be used, the streak, the rating and the deck run on in memory."""

    def __init__(
        self, name: str = YOU, records: Records | None = None, keeps_rounds: bool = False
    ) -> None:
        """`keeps_rounds`: the caller saves unfinished rounds, so none is ever abandoned."""
        self.name, self.keeps_rounds = name, keeps_rounds
        self.records = records or Records(lock_seconds=LOCK_SECONDS)
        self.fault = ""  # why the last game is not in the records
        self._streaks: dict[str, int] = {}
        self._ratings: list[float] = []  # newest first
        self._served: dict[str, list[str]] = {}

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        try:
            yield
        except BusyError as error:
            self.fault = f"The game will be stored later: {error}"
        except PhrasehangError as error:
            self.fault = f"Games are not being recorded: {error}"

    def catch_up(self) -> None:
        """Store the games that were abandoned, or had to wait."""
        with self._tolerating_faults():
            if self.records.collect():
                self.fault = ""

    def begin(self, loss: Record, deck: str) -> None:
        if not self.keeps_rounds:
            self.records.begin(loss, deck)

    def store(self, record: Record, deck: str = "", streak: int | None = None) -> None:
        if streak is not None:
            self._streaks[record.mode] = streak
        if record.rating is not None:
            self._ratings.insert(0, record.rating)
        with self._tolerating_faults():
            self.records.add(record, deck)
            self.fault = ""

    def streak(self, mode: str, today: int | None = None) -> int:
        with self._tolerating_faults():
            if not self.fault:
                self._streaks[mode] = self.records.streak(self.name, mode, today)
        return self._streaks.get(mode, 0)

    @property
    def rating(self) -> float:
        with self._tolerating_faults():
            if not self.fault:
                self._ratings = self.records.ratings(self.name, SETTLING_DUELS)
        return self._ratings[0] if self._ratings else FIRST_RATING

    def rating_after(self, opponent: float, outcome: str) -> float:
        return rating_after(self.rating, len(self._ratings), opponent, outcome)

    def score(self, mode: str, opponent: str) -> Score | None:
        with self._tolerating_faults():
            if not self.fault:
                return self.records.score(self.name, mode, opponent)
        return None

    def games(self, source: str | None = None) -> list[Record]:
        with self._tolerating_faults():
            return self.records.games(self.name, source)
        return []

    def has_played(self, mode: str, phrase: str, source: str | None = None) -> bool:
        with self._tolerating_faults():
            return self.records.has_played(self.name, mode, phrase, source)
        return False

    def has_played_daily(self, mode: str, day: int, phrase: str) -> bool:
        with self._tolerating_faults():
            return self.records.has_played_daily(self.name, mode, day, phrase)
        return False

    def paused_daily(self, mode: str, day: int) -> PausedDaily | None:
        with self._tolerating_faults():
            return self.records.paused_daily(self.name, mode, day)
        return None

    def pause_daily(self, mode: str, day: int, game: PausedDaily) -> bool:
        """Returns whether it was stored."""
        with self._tolerating_faults():
            self.records.pause_daily(self.name, mode, day, game)
            return True
        return False

    def served(self, deck: str, in_earlier_runs: bool) -> list[str]:
        """Oldest first."""
        earlier: list[str] = []
        with self._tolerating_faults():
            earlier = self.records.served(deck, self.name) if in_earlier_runs else []
        return earlier + self._served.get(deck, [])

    def note_served(self, deck: str, secret: str) -> None:
        """The records learn of it only with its game."""
        served = self._served.setdefault(deck, [])
        served[:] = [*(old for old in served if old != secret), secret]

    def remembered(self) -> tuple[str, ...] | None:
        """None if the records cannot be read."""
        with self._tolerating_faults():
            return tuple(self.records.remembered())
        return None
