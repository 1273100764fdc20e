"""Points over several rounds, among any number of sides."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from phrasehang.play.hangman import HangmanRound
from phrasehang.play.views import View
from phrasehang.records.games import Result


def points_for(results: Sequence[Result]) -> list[int]:
    """Each side takes a point for every side that it beats."""
    ranks = sorted(result.rank for result in results)
    return [bisect_left(ranks, result.rank) for result in results]


def setter(name: str) -> Result:
    """Whoever set the puzzle, as a side: it beats every loss, and loses to every win."""
    return Result(name, won=False, misses=0, found=10**9)


@dataclass
class Match:
    """Two sides: a player and an opponent, or two people who take turns to set the secret."""

    names: tuple[str, str]
    length: int
    is_between_people: bool = False
    rounds: list[HangmanRound] = field(default_factory=list)

    @property
    def title(self) -> str:
        """Of the round that comes next."""
        return f"Round {len(self.rounds) + 1} of {self.length}"

    @property
    def setter_and_guesser(self) -> tuple[str, str]:
        """Of the round that comes next."""
        return self.names if len(self.rounds) % 2 == 0 else self.names[::-1]

    @property
    def is_decided(self) -> bool:
        is_waiting = any(round_.awaits_opponent for round_ in self.rounds)
        return len(self._finished()) == self.length and not is_waiting

    @property
    def points(self) -> list[int]:
        points = [0, 0]
        for guesser, view in self._finished():
            other = view.duel and view.duel.side and view.duel.side.result()
            if other := setter("") if self.is_between_people else other:
                gained = points_for([view.you.result(), other])
                points[guesser] += gained[0]
                points[1 - guesser] += gained[1]
        return points

    @property
    def winner(self) -> str | None:
        """Between people, fewer misses settle a tie."""
        first, second = self.points
        if first == second and self.is_between_people:
            first, second = -self._misses_of(0), -self._misses_of(1)
        if first == second or not self.is_decided:
            return None
        return self.names[0] if first > second else self.names[1]

    def _misses_of(self, side: int) -> int:
        views = [view for guesser, view in self._finished() if guesser == side]
        return sum(view.you.result().misses if view.you.won else view.tries for view in views)

    def _finished(self) -> list[tuple[int, View]]:
        """Each with its guesser's place in `names`."""
        views = enumerate(round_.view() for round_ in self.rounds)
        return [((n + 1) % 2 * self.is_between_people, view) for n, view in views if view.outcome]
