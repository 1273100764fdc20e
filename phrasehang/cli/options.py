"""Options that mean the same in every command."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click
from click.shell_completion import CompletionItem

from phrasehang import limits
from phrasehang.cli.reading import READING_OPTIONS, reading_from
from phrasehang.errors import InputError
from phrasehang.files.reading import Reading
from phrasehang.hangman.rules import PHRASE, RULES, rules_named
from phrasehang.language.letters import ACCENTS, letter_rules, tidy
from phrasehang.play.player import YOU
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import (
    DEFAULT_LM,
    GENERATOR_NAMES,
    PRIORS,
    STRATEGIES,
    STRONGEST,
    Solver,
    strategy_named,
)
from phrasehang.storage import FileKind
from phrasehang.ui.play.pictures import PICTURES

if TYPE_CHECKING:
    from phrasehang.language.model import Model

Command = Callable[..., None]


class WholeNumber(click.IntRange):
    name = "whole number"


class Between(click.FloatRange):
    name = "number"

    def convert(
        self, value: float, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number: float = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


class StrategyName(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    name = "strategy"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(STRATEGIES)}|FILE.py]"

    def convert(
        self, value: str | BotFile, param: click.Parameter | None, ctx: click.Context | None
    ) -> str | BotFile:
        return strategy_named(value) if isinstance(value, str) else value

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        names = [CompletionItem(name) for name in STRATEGIES if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


def _is_model(path: Path) -> bool:
    """By its header alone, so that a damaged or newer model may be replaced too."""
    import zipfile

    from phrasehang.language.modelfile import FORMAT

    try:
        with zipfile.ZipFile(path) as archive, archive.open("header.json") as header:
            return FORMAT.encode() in header.read(limits.LINE_BYTES)
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


A_MODEL = FileKind("a model", _is_model)
COUNT = WholeNumber(1, 10**12)
FILE = click.Path(path_type=Path, readable=False)
STRATEGY = StrategyName()

OPTIONS = {
    "strategy": click.option(
        "--strategy",
        type=STRATEGY,
        default=STRONGEST,
        help="The solver, or a bot of your own; expert unless given.",
    ),
    "rules": click.option(
        "--rules",
        type=click.Choice(list(RULES)),
        default=PHRASE.name,
        help="The rules; phrase unless given.",
    ),
    "tries": click.option(
        "--tries",
        type=WholeNumber(1, limits.TRIES),
        metavar="N",
        help="The game is lost on this miss.",
    ),
    "prior": click.option("--prior", type=click.Choice(PRIORS), help="How the secret was chosen."),
    "model": click.option(
        "--model", type=FILE, metavar="FILE", help="A model from `train`, in place of English."
    ),
    "dictionary": click.option(
        "--dictionary", metavar="FILE", help="A word list, in place of English."
    ),
    "language": click.option(
        "--language", metavar="CODE", help="Its letter rules and its words; see `languages`."
    ),
    "accents": click.option(
        "--accents", type=click.Choice(ACCENTS), help="strict: each accented letter is its own."
    ),
    "generate": click.option(
        "--generate", type=click.Choice(GENERATOR_NAMES), help="The generator of phrases."
    ),
    "seed": click.option(
        "--seed", type=int, metavar="N", help="Makes every random choice repeatable."
    ),
    "json": click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line."),
    "pace": click.option(
        "--pace",
        type=Between(0, 10),
        metavar="SECONDS",
        help="The pause between the computer's moves.",
    ),
    "picture": click.option(
        "--picture",
        type=click.Choice(PICTURES),
        default=PICTURES[0],
        envvar="PHRASEHANG_PICTURE",
        help="What a miss draws.",
    ),
    "site": click.option(
        "--site",
        default="",
        metavar="URL",
        envvar="PHRASEHANG_SITE",
        help="Print a dare as a link to this site, which `export` made.",
    ),
    "player": click.option(
        "--player", default=YOU, metavar="NAME", help="Your name in the records."
    ),
    "pack": click.option(
        "--pack", metavar="NAME_OR_FILE", help="Where the phrases come from; see `packs`."
    ),
    "category": click.option(
        "--category", default="", metavar="TEXT", help="The kind of phrase, such as film or food."
    ),
    "clue": click.option(
        "--clue", default="", metavar="TEXT", help="The puzzle's clue, for the strategy neural."
    ),
    "lm": click.option(
        "--lm",
        default=DEFAULT_LM,
        metavar="NAME|FOLDER",
        help="The language model of the strategy neural.",
    ),
    "no_memory": click.option(
        "--no-memory", is_flag=True, help="Leave out the phrases that you have taught it."
    ),
    **READING_OPTIONS,
}
READING = tuple(READING_OPTIONS)
LETTERS = ("language", "accents")
OWN_WORDS = ("model", "dictionary", *READING)
LANGUAGE = (*LETTERS, *OWN_WORDS)
SOLVER = ("strategy", "lm", "rules", "tries", "prior", *LANGUAGE, "seed")


@dataclass(frozen=True)
class Options:
    """The shared options. One that a command does not take, or was not given, is as here."""

    strategy: str | BotFile = STRONGEST
    rules: str = PHRASE.name
    tries: int | None = None
    prior: str | None = None
    model: Path | None = None
    dictionary: str | None = None
    language: str | None = None
    accents: str | None = None
    generate: str | None = None
    seed: int | None = None
    as_json: bool = False
    pace: float | None = None
    picture: str = PICTURES[0]
    site: str = ""
    player: str = YOU
    pack: str | None = None
    category: str = ""
    clue: str = ""
    lm: str = DEFAULT_LM
    no_memory: bool = False
    columns: str | None = None
    header: bool | None = None
    separator: str | None = None
    row_separator: str | None = None
    encoding: str | None = None

    @property
    def reading(self) -> Reading:
        reading = reading_from(
            self.columns, self.header, self.separator, self.row_separator, self.encoding
        )
        return replace(reading, letters=letter_rules(self.language, self.accents))

    @property
    def input_files(self) -> list[str | Path | None]:
        """For `check_outputs`."""
        return [self.model, self.dictionary, self.pack, *files_of(self.strategy)]


def files_of(*strategies: object) -> list[str]:
    bots = [strategy for strategy in strategies if isinstance(strategy, BotFile)]
    return [module.path for bot in bots for module in bot.modules]


def shared(*names: str) -> Callable[[Command], Command]:
    """Add these options to a command, which gets them as one parameter, `options`."""

    declared = ["as_json" if name == "json" else name for name in names]

    def add(command: Command) -> Command:
        @wraps(command)
        def with_options(*arguments: object, **values: object) -> None:
            given = {field: values.pop(field) for field in declared}
            command(*arguments, options=cast(Callable[..., Options], Options)(**given), **values)

        for name in reversed(names):
            OPTIONS[name](with_options)
        return with_options

    return add


def model_from(options: Options) -> "Model | None":
    at_most_one(model=options.model, dictionary=options.dictionary)
    if options.dictionary is not None:
        from phrasehang.files.wordlist import read_dictionary

        return read_dictionary(options.dictionary, options.reading)
    if options.model is not None:
        from phrasehang.language.model import read_model

        return read_model(options.model)
    return None


def solver_from(options: Options) -> Solver:
    return Solver(
        options.strategy,
        rules_named(options.rules, options.tries),
        model_from(options),
        options.prior,
        options.seed or 0,
        category=tidy(options.category),
        clue=tidy(options.clue),
        lm=options.lm or DEFAULT_LM,
    ).in_language(options.language, options.accents)


def at_most_one(**flags: object) -> None:
    chosen = [
        f"--{name.replace('_', '-')}" for name, value in flags.items() if value not in (None, False)
    ]
    if len(chosen) > 1:
        raise InputError(f"{' and '.join(chosen)} do not go together")


def refuse_early_options(context: click.Context) -> None:
    """A group's own options would be ignored by its command."""
    for option in context.command.params:
        if (
            context.get_parameter_source(option.name or "")
            is click.core.ParameterSource.COMMANDLINE
        ):
            raise InputError(
                f"{option.opts[0]} cannot come before {context.invoked_subcommand}; put options "
                "after the command"
            )
