"""Options that mean the same in every command."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import click

from phrasehang import limits
from phrasehang.errors import InputError
from phrasehang.hangman.rules import RULES, rules_named
from phrasehang.language.letters import tidy
from phrasehang.solvers.catalogue import GENERATOR_NAMES, PRIORS, STRATEGIES, Solver
from phrasehang.ui.play.pictures import PICTURES
from phrasehang.ui.session import YOU, Session
from phrasehang.ui.terminal.console import Console

if TYPE_CHECKING:
    from phrasehang.language.model import Model

Command = TypeVar("Command", bound=Callable[..., Any])


class WholeNumber(click.IntRange):
    name = "whole number"


class Between(click.FloatRange):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


COUNT = WholeNumber(1, 10**12)
FILE = click.Path(path_type=Path, readable=False)
STRATEGY = click.Choice(list(STRATEGIES))

OPTIONS = {
    "strategy": click.option(
        "--strategy", type=STRATEGY, default="expert", help="The solver; expert unless given."
    ),
    "rules": click.option(
        "--rules",
        type=click.Choice(list(RULES)),
        default="phrase",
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
    "player": click.option(
        "--player", default=YOU, metavar="NAME", help="Your name in the records."
    ),
}
LANGUAGE = ("model", "dictionary")
SOLVER = ("strategy", "rules", "tries", "prior", *LANGUAGE, "seed")


def shared(*names: str) -> Callable[[Command], Command]:
    """The command takes these as `**given`, for `solver_from` or `session_from`."""

    def add(command: Command) -> Command:
        for name in reversed(names):
            command = OPTIONS[name](command)
        return command

    return add


def model_from(given: dict[str, Any]) -> "Model | None":
    model, dictionary = given.get("model"), given.get("dictionary")
    if model is None and dictionary is None:
        return None
    at_most_one(model=model, dictionary=dictionary)
    from phrasehang.files.wordlist import read_dictionary
    from phrasehang.language.model import read_model

    return read_dictionary(dictionary) if dictionary is not None else read_model(Path(model or ""))


def solver_from(given: dict[str, Any]) -> Solver:
    rules = rules_named(given.get("rules", "phrase"), given.get("tries"))
    return Solver(
        given.get("strategy", "expert"),
        rules,
        model_from(given),
        given.get("prior"),
        given.get("seed") or 0,
    )


@contextmanager
def session_from(given: dict[str, Any]) -> Iterator[Session]:
    seed = given.get("seed")
    session = Session(
        Console(given.get("as_json", False)),
        solver_from(given),
        Random(seed),
        tries=given.get("tries"),
        pace=given.get("pace") or 0.0,
        generator=given.get("generate"),
        pack=given.get("pack"),
        level=given.get("level"),
        picture=given.get("picture", PICTURES[0]),
        player=tidy(given.get("player", YOU)) or YOU,
        remembers=seed is None,
    )
    if seed is None:
        session.solver = replace(session.solver, seed=session.random.getrandbits(32))
    try:
        yield session
    finally:
        session.report_records()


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
