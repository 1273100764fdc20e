"""Totals over many games. They are whole numbers, so the order of adding cannot change them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from phrasehang.errors import excerpt
from phrasehang.hangman.game import Game

Z_95 = 1.959964
LONGEST_BAND = 15
MILLIONTHS = 1_000_000
LONGEST_QUOTE = 80


class Share(NamedTuple):
    label: int
    games: int
    wins: int


class Stage(NamedTuple):
    games: int
    wins: int


class CalibrationBin(NamedTuple):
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
    """One strategy's games.

    The `_gaps` count its lead, game by game, over each strategy before it, by that one's place.
    """

    by_words: Counter[tuple[int, bool]] = field(default_factory=Counter)
    by_misses: Counter[tuple[int, bool]] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    win_gaps: dict[int, Counter[int]] = field(default_factory=dict)
    score_gaps: dict[int, Counter[int]] = field(default_factory=dict)
    guesses: Counter[int] = field(default_factory=Counter)
    hits: Counter[int] = field(default_factory=Counter)
    claimed_millionths: Counter[int] = field(default_factory=Counter)
    forfeits: int = 0
    first_bad_move: str | None = None  # of the first game that was forfeited
    stage_starts: list[Stage] = field(default_factory=list)  # the totals as each stage began

    def start_stage(self) -> None:
        self.stage_starts.append(Stage(self.games, self.wins))

    def by_stage(self) -> list[Stage]:
        """A run that does not learn is one stage."""
        totals = [*(self.stage_starts or [Stage(0, 0)]), Stage(self.games, self.wins)]
        stages = (Stage(b.games - a.games, b.wins - a.wins) for a, b in pairwise(totals))
        return [stage for stage in stages if stage.games]

    def merge(self, later: "Tally") -> None:
        self.by_words.update(later.by_words)
        self.by_misses.update(later.by_misses)
        self.scores.update(later.scores)
        for rival in later.win_gaps:
            self.win_gaps.setdefault(rival, Counter()).update(later.win_gaps[rival])
            self.score_gaps.setdefault(rival, Counter()).update(later.score_gaps[rival])
        self.guesses.update(later.guesses)
        self.hits.update(later.hits)
        self.claimed_millionths.update(later.claimed_millionths)
        self.forfeits += later.forfeits
        self.first_bad_move = self.first_bad_move or later.first_bad_move

    def add_moves(self, game: Game) -> None:
        for turn in game.turns:
            if turn.move.chance is not None:
                claimed = int(turn.move.chance * MILLIONTHS)
                tenth = min(claimed * 10 // MILLIONTHS, 9)
                self.guesses[tenth] += 1
                self.hits[tenth] += turn.hit
                self.claimed_millionths[tenth] += claimed
        if bad_move := forfeiting_move(game):
            self.forfeits += 1
            self.first_bad_move = self.first_bad_move or bad_move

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
        return wilson_interval(self.wins, self.games)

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

    def calibration(self) -> list[CalibrationBin]:
        return [
            CalibrationBin(
                tenth / 10, n, self.claimed_millionths[tenth] / MILLIONTHS / n, self.hits[tenth] / n
            )
            for tenth, n in sorted((+self.guesses).items())
        ]

    def as_json(self, tries: int, names: list[str]) -> dict[str, object]:
        """`names` are those of all the strategies that played."""

        def shares(name: str, rows: list[Share]) -> list[dict[str, int]]:
            return [{name: label, "games": games, "wins": wins} for label, games, wins in rows]

        def lead_over(rival: int) -> dict[str, object]:
            return {
                "win_rate_difference": paired_difference(self.win_gaps[rival])._asdict(),
                "score_difference": paired_difference(self.score_gaps[rival])._asdict(),
            }

        return {
            "games": self.games,
            "wins": self.wins,
            "win_rate": self.win_rate,
            "interval": self.interval,
            "mean_misses": self.mean_misses,
            "mean_score": self.mean_score,
            "forfeits": self.forfeits,
            "first_bad_move": self.first_bad_move,
            "by_length": shares("words", self.by_length()),
            "by_tries": shares("tries", self.by_tries(tries)),
            "by_stage": [stage._asdict() for stage in self.by_stage()],
            "calibration": [row._asdict() for row in self.calibration()],
            **(lead_over(0) if self.win_gaps else {}),
            "comparisons": [
                {"against": names[rival]} | lead_over(rival) for rival in self.win_gaps
            ],
        }


def forfeiting_move(game: Game) -> str | None:
    """If invalid or repeated moves lost the game, the first of them and where it was made."""
    paid_for_them = game.rules.slips_cost_a_try and not game.won
    if game.first_bad_move is None or not (game.forfeited or paid_for_them):
        return None
    return f"{game.first_bad_move[:LONGEST_QUOTE]}, in the game on {excerpt(game.secret)}"


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval for a win rate."""
    games = max(games, 1)
    rate, pull = wins / games, Z_95**2 / games
    reach = Z_95 * sqrt(rate * (1 - rate) / games + pull / (4 * games))
    low, high = ((rate + pull / 2 + side) / (1 + pull) for side in (-reach, reach))
    return max(low, 0), min(high, 1)


def _mean(counts: Counter[int]) -> float:
    return sum(value * n for value, n in counts.items()) / max(counts.total(), 1)


def paired_difference(gaps: Counter[int]) -> Difference:
    """The mean gap and its 95% interval."""
    games, mean = max(gaps.total(), 1), _mean(gaps)
    variance = sum((gap - mean) ** 2 * n for gap, n in sorted(gaps.items())) / max(games - 1, 1)
    reach = Z_95 * sqrt(variance / games)
    return Difference(mean, mean - reach, mean + reach)
