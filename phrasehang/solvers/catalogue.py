"""The strategies by name. Nothing heavy loads until one is built."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.board import Strategy
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import PHRASE, Progress, Rules
from phrasehang.language.letters import check_alphabet

if TYPE_CHECKING:
    from phrasehang.language.model import Model
    from phrasehang.solvers.engine import Engine

STRATEGIES = {
    "expert": "full beliefs, with look-ahead",
    "greedy": "the same beliefs, without look-ahead",
    "classic": "candidate lists and a priority queue",
    "smarter": "a letter of the likeliest word",
    "smart": "letter pairs",
    "random": "any letter",
    "alphabet": "a, b, c, ...",
}
COMPILED = ("expert", "greedy")
PRIORS = ("natural", "uniform")
GENERATOR_NAMES = ("natural", "random")

# A background thread may be building what the foreground now asks for.
_loading, _building = threading.Lock(), threading.Lock()


@dataclass(frozen=True)
class Solver:
    """All that decides a solver's moves. `model` None is the bundled English."""

    strategy: str | Strategy = "expert"
    rules: Rules = PHRASE
    model: Model | None = None
    prior: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not callable(self.strategy) and self.strategy not in STRATEGIES:
            raise InputError(
                f"no strategy is called {excerpt(str(self.strategy))}; choose from "
                f"{', '.join(STRATEGIES)}"
            )
        if self.prior not in (None, *PRIORS):
            raise InputError(f"the prior is natural or uniform, not {excerpt(str(self.prior))}")

    @property
    def name(self) -> str:
        return str(getattr(self.strategy, "__name__", self.strategy))

    @property
    def language(self) -> Model:
        from phrasehang.language.model import english

        with _loading:
            return self.model or english()

    def for_generator(self, generator: str | None) -> Solver:
        return replace(self, prior="uniform") if generator == "random" and not self.prior else self

    def build(self) -> Strategy:
        if callable(self.strategy):
            return self.strategy
        return self.engine() if self.strategy in COMPILED else self._built(self.strategy)

    def engine(self) -> Engine:
        """The source of beliefs: this strategy if it has them, and otherwise `expert`."""
        from phrasehang.solvers.engine import Engine

        with _building:
            engine = self._built("greedy" if self.strategy == "greedy" else "expert")
        assert isinstance(engine, Engine)
        return engine

    def play_all(self, secrets: Sequence[str]) -> list[Progress]:
        """Play checked secrets, in compiled code where the strategy allows."""
        if self.strategy in COMPILED:
            return self.engine().play_all(secrets)[0]
        return [self.play(secret).progress for secret in secrets]

    def new_game(self, secret: str) -> Game:
        game = Game(secret, self.rules)
        check_alphabet(game.secret, self.language.alphabet)
        return game

    def play(self, secret: str) -> Game:
        return play_out(self.new_game(secret), self.build())

    def _built(self, name: str) -> Strategy:
        model = self.language
        return _build(
            name,
            self.rules,
            model,
            self.prior or model.default_prior,
            self.seed * (name == "random"),
        )


@lru_cache(maxsize=16)
def _build(name: str, rules: Rules, model: Model, prior: str, seed: int) -> Strategy:
    from phrasehang.solvers import classic, hangbot

    if name in COMPILED:
        from phrasehang.solvers.engine import Engine

        return Engine(model, rules, prior, looks_ahead=name == "expert")
    if name == "classic":
        return classic.Classic(model, rules, prior)
    if name == "random":
        return hangbot.Randomly(model, seed)
    if name == "alphabet":
        return hangbot.Alphabetical(model)
    return hangbot.Smarter(model) if name == "smarter" else hangbot.Smart(model)
