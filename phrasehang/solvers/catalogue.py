"""The table of strategies, and the `Solver` that builds one. Nothing heavy loads until then."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.board import Board, Move, Strategy
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import PHRASE, Progress, Rules
from phrasehang.language.letters import PLAIN, LetterRules
from phrasehang.solvers.botfile import BotFile, load_bot, read_bot_file
from phrasehang.solvers.codecache import has_compiled_code, loaded_kernels

if TYPE_CHECKING:
    from phrasehang.language.model import Model
    from phrasehang.solvers.engine import Engine


class Listing(NamedTuple):
    """A built-in strategy: a class in this folder, made from a `Solver` and called with boards."""

    maker: str
    summary: str
    believes: bool = False  # it is an `Engine`
    reads: bool = False  # with a language model, which is an extra and a download
    seeded: bool = False


STRATEGIES = {
    "expert": Listing("expert.Expert", "full beliefs, with look-ahead", believes=True),
    "greedy": Listing("greedy.Greedy", "the same beliefs, without look-ahead", believes=True),
    "neural": Listing(
        "neural.strategy.Neural", "expert, and a language model", believes=True, reads=True
    ),
    "classic": Listing("classic.Classic", "candidate lists and a priority queue"),
    "smarter": Listing("smarter.Smarter", "a letter of the likeliest word"),
    "smart": Listing("smart.Smart", "letter pairs"),
    "random": Listing("randomly.Randomly", "any letter", seeded=True),
    "alphabet": Listing("alphabetical.Alphabetical", "a, b, c, ..."),
}
PLAIN_STRATEGIES = tuple(name for name, listing in STRATEGIES.items() if not listing.reads)
STRONGEST = "expert"  # of those
DEFAULT_LM = "HuggingFaceTB/SmolLM2-135M"
STAND_IN = "classic"  # needs no compiling
PRIORS = ("natural", "uniform")
GENERATOR_NAMES = ("natural", "random")

# A background thread may be building what the foreground now asks for.
_loading, _building = threading.Lock(), threading.Lock()


def strategy_named(text: str) -> str | BotFile:
    """The strategy that a user means by `text`: a built-in one, or `FILE.py[:NAME]`."""
    if text.lower() in STRATEGIES:
        return text.lower()
    bot = read_bot_file(text)
    if bot is None:
        raise InputError(
            f"no strategy is called {excerpt(text)}; choose from {', '.join(STRATEGIES)}, "
            "or give a bot as FILE.py or FILE.py:FUNCTION"
        )
    # So that its games are not recorded as a built-in strategy's.
    return replace(bot, name=bot.path.name) if bot.name in STRATEGIES else bot


@dataclass(frozen=True)
class Solver:
    """All that decides a solver's moves. Without a `model`, it has its language's words."""

    strategy: str | BotFile | Strategy = STRONGEST
    rules: Rules = PHRASE
    model: Model | None = None
    prior: str | None = None
    seed: int = 0
    dealt: bool = False  # the program chose the secret, so nobody picked it for being hard
    memory: tuple[str, ...] = ()  # phrases that the user has taught it
    category: str = ""  # the kind of phrase to favour
    letters: LetterRules = PLAIN  # a model's own take their place
    clue: str = ""
    lm: str = DEFAULT_LM  # a folder, or a name on Hugging Face's hub
    held_out: bool = False  # the secrets are words that were kept out of `model`

    def __post_init__(self) -> None:
        if self.model:
            object.__setattr__(self, "letters", self.model.letters)
        if self.rules.letters is not self.letters:
            object.__setattr__(self, "rules", replace(self.rules, letters=self.letters))
        if not callable(self.strategy) and not isinstance(self.strategy, BotFile):
            object.__setattr__(self, "strategy", strategy_named(str(self.strategy)))
        if self.prior not in (None, *PRIORS):
            raise InputError(f"the prior is natural or uniform, not {excerpt(str(self.prior))}")

    @property
    def name(self) -> str:
        if isinstance(self.strategy, BotFile):
            return self.strategy.name
        return str(getattr(self.strategy, "__name__", self.strategy))

    @property
    def language(self) -> Model:
        from phrasehang.language.frequencies import language_model

        with _loading:
            return self.model or language_model(self.letters)

    @property
    def has_language_words(self) -> bool:
        """Whether its words are neither the user's own nor the bundled English."""
        return self.model is None and not self.letters.is_english

    def in_language(self, language: str | None = None, accents: str | None = None) -> Solver:
        """What is not given stays as it is. So do the words of a user's own model."""
        letters = self.letters.changed(language, accents)
        return replace(self, letters=letters, model=self.model and self.model.under(letters))

    @property
    def is_uniform(self) -> bool:
        """Whether every word of the lexicon is taken to be equally likely."""
        return (self.prior or self.language.default_prior) == "uniform"

    @property
    def has_beliefs(self) -> bool:
        return isinstance(self.strategy, str) and STRATEGIES[self.strategy].believes

    @property
    def reads(self) -> bool:
        """Whether it asks a language model, and so can use a clue or any category."""
        return isinstance(self.strategy, str) and STRATEGIES[self.strategy].reads

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.strategy, str)

    @property
    def is_compiled(self) -> bool:
        """Whether it plays whole games in machine code."""
        return self.has_beliefs and not self.reads

    @property
    def coach(self) -> Solver:
        """The solver that gives hints and reviews: this one if it reads, or else the strongest."""
        return self if self.reads else replace(self, strategy=STRONGEST)

    @property
    def unused_note(self) -> str:
        """A line for the user if the clue, the category or the language model has no effect."""
        if self.reads:
            return ""
        unused = ["the clue"] if self.clue and self.is_built_in else []
        if self.category and self.is_built_in and not self._knows_category:
            unused.append(f"the category {excerpt(self.category)}")
        if self.lm != DEFAULT_LM:
            unused.append("the language model")
        if not unused:
            return ""
        them = "it" if len(unused) == 1 else "them"
        note = f"{' and '.join(unused)} had no effect; the strategy neural can use {them}."
        return note[0].upper() + note[1:]

    @property
    def must_compile(self) -> bool:
        """Whether `build` would first spend many seconds on compiling. This is quick to ask."""
        return self.has_beliefs and not has_compiled_code()

    def for_generator(self, generator: str) -> Solver:
        prior = self.prior or ("uniform" if generator == "random" else None)
        return replace(self, prior=prior, dealt=True)

    def told(self, category: str, clue: str = "") -> Solver:
        """This solver, for a puzzle that comes with that category and clue."""
        if (category, clue) == (self.category, self.clue):
            return self
        return replace(self, category=category, clue=clue)

    def move_on(self, board: Board) -> Move | str:
        """As a strategy that takes the category and the clue from each board."""
        return self.told(board.category, board.clue).build()(board)

    def build(self) -> Strategy:
        if isinstance(self.strategy, BotFile):
            return self._telling(load_bot(self.strategy, self.language, self.held_out))
        if callable(self.strategy):
            return self._telling(self.strategy)
        if not self.has_beliefs:
            return self._built(self.strategy)
        engine = self.engine()
        engine.prepare()
        return engine

    def engine(self) -> Engine:
        """The source of beliefs: this strategy if it has them, and otherwise the strongest."""
        loaded_kernels()  # before the import, which a broken llvmlite would fail
        from phrasehang.solvers.engine import Engine

        with _building:
            engine = self._built(self.name if self.has_beliefs else STRONGEST)
        assert isinstance(engine, Engine)
        return engine

    def play_all(self, secrets: Sequence[str]) -> list[Progress]:
        """Play checked secrets, in compiled code where the strategy allows."""
        if self.is_compiled:
            return self.engine().play_all(secrets)[0]
        return [self.play(secret).progress for secret in secrets]

    def new_game(self, secret: str) -> Game:
        game = Game(secret, self.rules)
        self.letters.check_alphabet(game.secret, self.language.alphabet)
        return game

    def play(self, secret: str) -> Game:
        return play_out(self.new_game(secret), self.build())

    def _telling(self, bot: Strategy) -> Strategy:
        """A user's strategy finds the category and the clue on its boards."""
        if not (self.category or self.clue):
            return bot
        return lambda board: bot(replace(board, category=self.category, clue=self.clue))

    def _built(self, name: str) -> Strategy:
        """What a strategy cannot use is left out, so that one copy serves more solvers."""
        listing = STRATEGIES[name]
        solver = replace(self, strategy=name, seed=self.seed if listing.seeded else 0)
        if listing.reads:
            return _build(solver)
        category = self.category if listing.believes and self._knows_category else ""
        return _build(replace(solver, category=category, clue="", lm=DEFAULT_LM))

    @property
    def _knows_category(self) -> bool:
        """Whether the category names some of the phrases that `expert` knows."""
        if not self.category or self.is_uniform:
            return False
        from phrasehang.language.memory import categories_named

        return bool(categories_named(self.language, self.category))


def forget_built() -> None:
    """Free the strategies that have been built, and with them any model that is done with."""
    _build.cache_clear()


@lru_cache(maxsize=16)
def _build(solver: Solver) -> Strategy:
    module, _, name = STRATEGIES[solver.name].maker.rpartition(".")
    strategy: Strategy = getattr(import_module(f"{__package__}.{module}"), name)(solver)
    return strategy
