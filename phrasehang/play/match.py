"""Points over several rounds, among any number of sides."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from phrasehang.play.round import Round
from phrasehang.records.games import Result


def points_for(results: Sequence[Result]) -> list[int]:
    """Each side takes a point for every side that it beats."""
    ranks = sorted(result.rank for result in results)
    return [bisect_left(ranks, result.rank) for result in results]


def setter(name: str) -> Result:
    """Whoever set the puzzle, as a side: it beats every loss, and loses to every win."""
    return Result(name, won=False, misses=0, found=10**9)


def totals(rounds: Iterable[Sequence[Result]]) -> Counter[str]:
    total = Counter[str]()
    for results in rounds:
        for result, points in zip(results, points_for(results), strict=True):
            total[result.name] += points
    return total


@dataclass
class Match:
    """Two sides: a player and an opponent, or two people who take turns to set the secret."""

    names: tuple[str, str]
    length: int
    is_between_people: bool = False
    rounds: list[Round] = field(default_factory=list)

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
        finished = [
            round_
            for round_ in self.rounds
            if round_.game.over and not (round_.opponent and round_.opponent.is_pending)
        ]
        return len(finished) == self.length

    @property
    def points(self) -> list[int]:
        total = totals(self._results(round_) for round_ in self.rounds if round_.game.over)
        return [total[side] for side in "01"]

    @property
    def winner(self) -> str | None:
        """Between people, fewer misses settle a tie."""
        first, second = self.points
        if first == second and self.is_between_people:
            first, second = (-self._misses_of(name) for name in self.names)
        if first == second or not self.is_decided:
            return None
        return self.names[0] if first > second else self.names[1]

    def _misses_of(self, name: str) -> int:
        return sum(each.stored.misses for each in self.rounds if each.stored and each.name == name)

    def _results(self, round_: Round) -> list[Result]:
        """Named by their places in `names`, since a player may share the opponent's name."""
        guesser = self.names.index(round_.name)
        results = [*round_.results, setter("")] if self.is_between_people else round_.results
        places = guesser, 1 - guesser
        return [each._replace(name=str(n)) for each, n in zip(results, places, strict=False)]
