"""A match of several rounds, against the solver or between two people."""

from dataclasses import dataclass, field

from phrasehang.play.round import Round


@dataclass
class Match:
    names: tuple[str, str]
    length: int
    is_between_people: bool = False
    rounds: list[Round] = field(default_factory=list)

    @property
    def title(self) -> str:
        """Of the round that comes next."""
        return f"Round {len(self.rounds) + 1} of {self.length}"

    @property
    def is_decided(self) -> bool:
        finished = [
            round_
            for round_ in self.rounds
            if round_.game.over and not (round_.duel and round_.duel.is_pending)
        ]
        return len(finished) == self.length

    @property
    def points(self) -> list[int]:
        points = [0, 0]
        for round_ in self.rounds:
            if round_.game.over and (side := self._winner_of(round_)) is not None:
                points[side] += 1
        return points

    @property
    def winner(self) -> str | None:
        """Between people, fewer misses settle a tie."""
        misses = [
            sum(round_.result.misses for round_ in self.rounds if round_.player == name)
            for name in self.names
        ]
        first, second = self.points
        if first == second and self.is_between_people:
            first, second = -misses[0], -misses[1]
        if first == second or not self.is_decided:
            return None
        return self.names[0] if first > second else self.names[1]

    def as_json(self) -> dict[str, object]:
        return {
            "round": len(self.rounds),
            "rounds": self.length,
            "players": self.names,
            "points": self.points,
            "winner": self.winner,
        }

    def _winner_of(self, round_: Round) -> int | None:
        if self.is_between_people:
            guesser = self.names.index(round_.player)
            return guesser if round_.game.won else 1 - guesser
        theirs = round_.duel and round_.duel.result
        if theirs and round_.result.beats(theirs):
            return 0
        return 1 if theirs and theirs.beats(round_.result) else None
