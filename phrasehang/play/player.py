"""Someone who plays, and the ledger that takes their games."""

from dataclasses import dataclass, field

from phrasehang.play.ledger import Ledger

YOU = "you"


@dataclass
class Player:
    name: str
    ledger: Ledger
    # What this run has dealt from each deck. The records learn of a puzzle only with its game.
    dealt: dict[str, list[str]] = field(default_factory=dict)

    @property
    def rating(self) -> float:
        return self.ledger.records.rating(self.name)[0]
