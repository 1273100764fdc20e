"""The prompt's games and tools. These tables drive dispatch, completion and help."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from phrasehang.ui.memory import learn_at_prompt
from phrasehang.ui.prompt import modes
from phrasehang.ui.reports.stats import GROUPINGS
from phrasehang.ui.session import Session

LEARN_FLAGS = ("--file", "--list", "--forget", "--forget-all")


class Command(NamedTuple):
    name: str
    summary: str
    run: Callable[[Session, str], object]
    number: str = ""
    choices: Sequence[str] = ()


GAMES = (
    Command("generate", "the solver plays a generated phrase", modes.solve_generated, "1"),
    Command("solve", "the solver plays your phrase", modes.solve_typed, "2"),
    Command("play", "you guess, against the solver", modes.play_pack, "3"),
    Command("daily", "today's puzzle", modes.play_today, "4"),
    Command("two", "two players", modes.play_together, "5"),
    Command("think", "the solver guesses your secret", modes.think, "6"),
    Command("assist", "help with any puzzle", modes.assist, "7"),
    Command("evil", "a host who cheats", modes.play_against_evil, "8"),
    Command("fiction", "Wordle with lies", modes.fiction, "9", tuple(modes.FICTION_SIDES)),
)
TOOLS = (
    Command("study", "go through a vocabulary list", modes.study),
    Command("learn", "teach the solver a phrase", learn_at_prompt, choices=LEARN_FLAGS),
    Command("review", "go over your last game", modes.review),
    Command("stats", "your records", modes.stats, choices=GROUPINGS),
    Command("packs", "list the puzzle packs", modes.list_packs),
    Command("languages", "list the languages", modes.list_languages),
    Command("explain", "why a phrase is easy or hard", modes.explain),
    Command("tournament", "watch the bots compete", modes.tournament),
)
