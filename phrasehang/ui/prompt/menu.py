"""The REPL's one table of commands, which drives dispatch, completion and help."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.rules import rules_named
from phrasehang.language.letters import tidy
from phrasehang.puzzles.levels import LEVELS
from phrasehang.puzzles.packs import bundled_packs, pack_named
from phrasehang.solvers.catalogue import GENERATOR_NAMES, STRATEGIES
from phrasehang.ui.play.dealer import Dealer
from phrasehang.ui.play.pictures import PICTURES
from phrasehang.ui.prompt import modes
from phrasehang.ui.session import Session

SLOWEST_PACE = 10
PACES = {"slow": 1.0, "normal": 0.3, "fast": 0.1, "instant": 0.0}


class Command(NamedTuple):
    name: str
    summary: str
    run: Callable[[Session, str], object]
    number: str = ""
    choices: Sequence[str] = ()


def _choice(text: str, choices: Sequence[str]) -> str:
    if text.lower() not in choices:
        raise InputError(f"{excerpt(text)} is not one of {', '.join(choices)}")
    return text.lower()


def _set_strategy(session: Session, text: str) -> None:
    session.solver = replace(session.solver, strategy=text)


def _set_tries(session: Session, text: str) -> None:
    if not (text.isdecimal() and len(text) < 9):
        raise InputError(
            f"tries must be a whole number from 1 to {limits.TRIES}, not {excerpt(text)}"
        )
    session.solver = replace(
        session.solver, rules=rules_named(session.solver.rules.name, int(text))
    )
    session.tries = int(text)


def _set_pace(session: Session, text: str) -> None:
    try:
        seconds = PACES[text.lower()] if text.lower() in PACES else float(text)
    except ValueError:
        seconds = -1
    if not 0 <= seconds <= SLOWEST_PACE:
        raise InputError(
            f"the pace is {', '.join(PACES)}, or 0 to {SLOWEST_PACE} seconds a move; not "
            f"{excerpt(text)}"
        )
    session.pace = seconds


def _set_generator(session: Session, text: str) -> None:
    session.generator = _choice(text, GENERATOR_NAMES)


def _set_pack(session: Session, text: str) -> None:
    name = os.path.expanduser(text.strip("'\""))  # noqa: PTH111 - never raises
    if name == "-":
        raise InputError("the prompt is reading standard input; give a pack or a file")
    if name not in GENERATOR_NAMES:
        pack_named(name, session.reading)
    session.pack = name


def _set_level(session: Session, text: str) -> None:
    session.level = None if text.lower() == "any" else _choice(text, (*LEVELS, "any"))


def _set_picture(session: Session, text: str) -> None:
    session.picture = _choice(text, PICTURES)


def _set_player(session: Session, text: str) -> None:
    session.player = tidy(text)


def current_settings(session: Session) -> dict[str, str]:
    return {
        "strategy": session.solver.name,
        "tries": str(
            session.tries or f"{session.solver.rules.tries} (you: {session.person_rules.tries})"
        ),
        "pace": f"{session.pace:g} s",
        "generator": session.generator or "natural",
        "pack": Dealer(session).name,
        "level": session.level or "any",
        "picture": session.picture,
        "player": session.player,
    }


GAMES = (
    Command("generate", "the solver plays a generated phrase", modes.solve_generated, "1"),
    Command("solve", "the solver plays your phrase", modes.solve_typed, "2"),
    Command("play", "you guess", modes.play_pack, "3"),
    Command("daily", "today's puzzle", modes.play_today, "4"),
    Command("two", "two players", modes.play_together, "5"),
    Command("think", "the solver guesses your secret", modes.think, "6"),
    Command("assist", "help with any puzzle", modes.assist, "7"),
    Command("evil", "a host who cheats", modes.play_evil, "8"),
    Command("fiction", "Wordle with lies", modes.fiction, "9", tuple(modes.FICTION_SIDES)),
)
TOOLS = (
    Command("review", "go over your last game", modes.review),
    Command("stats", "your records", modes.stats),
    Command("packs", "list the puzzle packs", modes.list_packs),
    Command("explain", "why a phrase is easy or hard", modes.explain),
    Command("tournament", "watch the bots compete", modes.tournament),
)
SETTINGS = (
    Command("strategy", "the solver", _set_strategy, choices=tuple(STRATEGIES)),
    Command("tries", "the miss that loses", _set_tries),
    Command("pace", "seconds between the solver's moves", _set_pace, choices=tuple(PACES)),
    Command("generator", "where 1 gets its phrase", _set_generator, choices=GENERATOR_NAMES),
    Command(
        "pack",
        "your puzzles: a pack or a file",
        _set_pack,
        choices=(*bundled_packs(), *GENERATOR_NAMES),
    ),
    Command("level", "how hard they are", _set_level, choices=(*LEVELS, "any")),
    Command("picture", "what a miss draws", _set_picture, choices=PICTURES),
    Command("player", "your name in the records", _set_player),
)
