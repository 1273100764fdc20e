"""Totals over many games. They are whole numbers, so the order of adding cannot change them."""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Any, NamedTuple

Z_95 = 1.959964
LONGEST_BAND = 15
MILLIONTHS = 1_000_000


class Share(NamedTuple):
    label: int
    games: int
    wins: int


class Tenth(NamedTuple):
    """The guesses whose chance fell in one tenth of the scale."""

    low: float
    guesses: int
    claimed: float
    observed: float


class Difference(NamedTuple):
    mean: float
    low: float
    high: float


@dataclass
class Tally:
    """One strategy's games. The `_gaps` count its lead over the first strategy, game by game."""

    by_words: Counter[tuple[int, bool]] = field(default_factory=Counter)
    by_misses: Counter[tuple[int, bool]] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    win_gaps: Counter[int] = field(default_factory=Counter)
    score_gaps: Counter[int] = field(default_factory=Counter)
    guesses: Counter[int] = field(default_factory=Counter)
    hits: Counter[int] = field(default_factory=Counter)
    claimed_millionths: Counter[int] = field(default_factory=Counter)

    def merge(self, other: "Tally") -> None:
        for part in fields(self):
            getattr(self, part.name).update(getattr(other, part.name))

    def add_guess(self, chance: float, hit: bool) -> None:
        claimed = int(chance * MILLIONTHS)
        tenth = min(claimed * 10 // MILLIONTHS, 9)
        self.guesses[tenth] += 1
        self.hits[tenth] += hit
        self.claimed_millionths[tenth] += claimed

    @property
    def games(self) -> int:
        return self.scores.total()

    @property
    def wins(self) -> int:
        return sum(games for (_, won), games in self.by_misses.items() if won)

    @property
    def win_rate(self) -> float:
        return self.wins / max(self.games, 1)

    @property
    def mean_misses(self) -> float:
        return sum(misses * n for (misses, _), n in self.by_misses.items()) / max(self.games, 1)

    @property
    def mean_score(self) -> float:
        return _mean(self.scores)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the win rate."""
        games, rate = max(self.games, 1), self.win_rate
        pull = Z_95**2 / games
        reach = Z_95 * sqrt(rate * (1 - rate) / games + pull / (4 * games))
        return max((rate + pull / 2 - reach) / (1 + pull), 0), min(
            (rate + pull / 2 + reach) / (1 + pull), 1
        )

    def by_length(self) -> list[Share]:
        lengths = sorted({words for words, _ in self.by_words})
        return [
            Share(n, self.by_words[n, True] + self.by_words[n, False], self.by_words[n, True])
            for n in lengths
        ]

    def by_tries(self, most: int) -> list[Share]:
        """The games that these same guesses would have won with fewer tries."""
        return [
            Share(tries, self.games, sum(self.by_misses[misses, True] for misses in range(tries)))
            for tries in range(1, most + 1)
        ]

    def calibration(self) -> list[Tenth]:
        return [
            Tenth(
                tenth / 10, n, self.claimed_millionths[tenth] / MILLIONTHS / n, self.hits[tenth] / n
            )
            for tenth, n in sorted((+self.guesses).items())
        ]

    def as_json(self, tries: int) -> dict[str, Any]:
        def shares(name: str, rows: list[Share]) -> list[dict[str, int]]:
            return [{name: label, "games": games, "wins": wins} for label, games, wins in rows]

        found = {
            **{
                name: getattr(self, name)
                for name in ("games", "wins", "win_rate", "interval", "mean_misses", "mean_score")
            },
            "by_length": shares("words", self.by_length()),
            "by_tries": shares("tries", self.by_tries(tries)),
            "calibration": [tenth._asdict() for tenth in self.calibration()],
        }
        if self.win_gaps:
            found["win_rate_difference"] = paired_difference(self.win_gaps)._asdict()
            found["score_difference"] = paired_difference(self.score_gaps)._asdict()
        return found


def _mean(counts: Counter[int]) -> float:
    return sum(value * n for value, n in counts.items()) / max(counts.total(), 1)


def paired_difference(gaps: Counter[int]) -> Difference:
    """The mean gap and its 95% interval."""
    games, mean = max(gaps.total(), 1), _mean(gaps)
    variance = sum((gap - mean) ** 2 * n for gap, n in sorted(gaps.items())) / max(games - 1, 1)
    reach = Z_95 * sqrt(variance / games)
    return Difference(mean, mean - reach, mean + reach)
