"""One player's records, as a game needs them: no fault in them ever stops play."""

from collections.abc import Iterator
from contextlib import contextmanager

from phrasehang.errors import BusyError, PhrasehangError
from phrasehang.play.opponents import FIRST_RATING, SETTLING_DUELS, rating_after
from phrasehang.records.games import PausedDaily, Record, Score
from phrasehang.records.store import Records, new_key

YOU = "you"
KEY_SECONDS = 0.05  # a game waits for a lock no longer than a key may take


class Player:
    """Games that could not be stored yet count towards the streak and the rating all the same."""

    def __init__(
        self, name: str = YOU, records: Records | None = None, keeps_rounds: bool = False
    ) -> None:
        """`keeps_rounds`: the caller saves unfinished rounds, so none is ever abandoned."""
        self.name, self.keeps_rounds = name, keeps_rounds
        self.records = records or Records(lock_seconds=KEY_SECONDS)
        self.fault = ""  # why the last game is not in the records
        self._unstored: dict[str, Record] = {}
        # As they were last read.
        self._streaks: dict[str, int] = {}
        self._ratings: list[float] | None = None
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
                self.fault, self._unstored = "", {}

    def begin(self, loss: Record, deck: str) -> None:
        if not self.keeps_rounds:
            self.records.begin(loss, deck)

    def store(self, record: Record, deck: str = "") -> None:
        record = record._replace(key=record.key or new_key())
        self._unstored[record.key] = record
        with self._tolerating_faults():
            self.records.add(record, deck)
            self.fault, self._unstored = "", {}

    def streak(self, mode: str, today: int | None = None) -> int:
        with self._tolerating_faults():
            self._streaks[mode] = self.records.streak(self.name, mode, today)
        streak = self._streaks.get(mode, 0)
        for game in self._waiting():
            if game.mode == mode and game.counted:
                streak = streak + 1 if game.won else 0
        return streak

    @property
    def rating(self) -> float:
        return next(iter(self._latest_ratings()), FIRST_RATING)

    def rating_after(self, opponent: float, outcome: str) -> float | None:
        """None if the rating so far could never be read."""
        ratings = self._latest_ratings()
        if self._ratings is None:
            return None
        return rating_after(next(iter(ratings), FIRST_RATING), len(ratings), opponent, outcome)

    def _latest_ratings(self) -> list[float]:
        """Newest first."""
        with self._tolerating_faults():
            self._ratings = self.records.ratings(self.name, SETTLING_DUELS)
        waiting = [game.rating for game in reversed(self._waiting()) if game.rating is not None]
        return waiting + (self._ratings or [])

    def _waiting(self) -> list[Record]:
        on_disk = {game.key: game for game, _ in self.records.pending.released()}
        return [game for game in (on_disk | self._unstored).values() if game.player == self.name]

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
