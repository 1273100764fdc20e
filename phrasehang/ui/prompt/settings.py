"""The prompt's settings: how each is read from a line, and how it is shown."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.files.reading import Reading, roles_named, separator_named
from phrasehang.files.textfile import encoding_named
from phrasehang.hangman.rules import rules_named
from phrasehang.language.languages import LANGUAGES
from phrasehang.language.letters import ACCENTS, tidy
from phrasehang.play.codes import site_named
from phrasehang.play.decks import Deck
from phrasehang.play.player import YOU, Player
from phrasehang.play.settings import CLUES, MOST_ROUNDS, OPPONENT_NAMES
from phrasehang.puzzles.levels import ALL_LEVELS
from phrasehang.puzzles.packs import pack_named, pack_names
from phrasehang.solvers.catalogue import (
    DEFAULT_LM,
    GENERATOR_NAMES,
    STRATEGIES,
    Solver,
    strategy_named,
)
from phrasehang.ui.play.pictures import PICTURES
from phrasehang.ui.session import Session

SLOWEST_PACE = 10
PACES = {"slow": 1.0, "normal": 0.3, "fast": 0.1, "instant": 0.0}
AUTO = "auto"  # leaves a question to the file itself
SEPARATORS, ROW_SEPARATORS = (AUTO, "tab", "newline", "none"), (AUTO, "space", "blank")
HEADERS = {"yes": True, "no": False, AUTO: None}


class Setting(NamedTuple):
    name: str
    summary: str
    change: Callable[[Session, str], None]
    choices: Sequence[str] = ()


def file_named(text: str) -> str:
    """A path as a shell would have passed it."""
    name = os.path.expanduser(text.strip("'\""))  # noqa: PTH111 - never raises
    if name == "-":
        raise InputError("the prompt is reading standard input; give a pack or a file")
    return name


def _whole_number(text: str, name: str, most: int) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= most):
        raise InputError(f"{name} must be a whole number from 1 to {most}, not {excerpt(text)}")
    return int(text)


def _choice(text: str, choices: Sequence[str]) -> str:
    if text.lower() not in choices:
        raise InputError(f"{excerpt(text)} is not one of {', '.join(choices)}")
    return text.lower()


def _change_solver(session: Session, solver: Solver) -> None:
    """A language model is fetched now, where its progress and any fault can be seen."""
    if solver.reads:
        session.wait_for_solver()
        solver.build()
    session.settings.solver = solver
    if solver.unused_note:
        session.console.say(("note", solver.unused_note))


def _set_lm(session: Session, text: str) -> None:
    name = DEFAULT_LM if text.lower() == "default" else file_named(text)
    _change_solver(session, replace(session.solver, lm=name))


def _set_clue(session: Session, text: str) -> None:
    _change_solver(
        session, replace(session.solver, clue="" if text.lower() == "none" else tidy(text))
    )


def _set_strategy(session: Session, text: str) -> None:
    _change_solver(session, replace(session.solver, strategy=strategy_named(text)))
    session.settings.names_strategy = True


def _set_tries(session: Session, text: str) -> None:
    session.settings.tries = _whole_number(text, "tries", limits.TRIES)
    rules = rules_named(session.solver.rules.name, session.settings.tries)
    session.settings.solver = replace(session.solver, rules=rules)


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
    session.settings.generator = _choice(text, GENERATOR_NAMES)


def _set_pack(session: Session, text: str) -> None:
    name = file_named(text)
    if name not in GENERATOR_NAMES:
        pack_named(name, session.settings.reading, session.solver.letters.language)
    session.settings.pack = name


def _set_level(session: Session, text: str) -> None:
    levels = {level.lower(): level for level in ALL_LEVELS}
    session.settings.level = levels.get(_choice(text, (*levels, "any")))


def _set_clues(session: Session, text: str) -> None:
    session.settings.clues = _choice(text, CLUES)


def _set_picture(session: Session, text: str) -> None:
    session.picture = _choice(text, PICTURES)


def _set_site(session: Session, text: str) -> None:
    session.site = "" if text.lower() == "none" else site_named(text)


def _set_player(session: Session, text: str) -> None:
    session.player = Player(tidy(text) or YOU, session.ledger)


def _set_opponent(session: Session, text: str) -> None:
    is_named = text.lower() in OPPONENT_NAMES
    session.settings.opponent = text.lower() if is_named else Solver(strategy_named(text))


def _set_rounds(session: Session, text: str) -> None:
    session.settings.rounds = (
        None if text.lower() == "off" else _whole_number(text, "rounds", MOST_ROUNDS)
    )


def _set_category(session: Session, text: str) -> None:
    """It is also the unit to study, so only the solver's modes say if it has no effect."""
    category = "" if text.lower() == "any" else tidy(text)
    session.settings.solver = replace(session.solver, category=category)


def _set_memory(session: Session, text: str) -> None:
    session.settings.uses_memory = _choice(text, ("on", "off")) == "on"


def _set_language(session: Session, text: str) -> None:
    session.use_language(language=text)


def _set_accents(session: Session, text: str) -> None:
    session.use_language(accents=_choice(text, ACCENTS))


def _unless_auto(text: str) -> str | None:
    """Quotes keep the spaces around a value, as in a separator of " - "."""
    if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1]
    return None if text.lower() == AUTO else text


def _set_columns(session: Session, text: str) -> None:
    columns = _unless_auto(text)
    if columns:
        roles_named(columns)
    session.settings.reading = replace(session.settings.reading, columns=columns)


def _set_header(session: Session, text: str) -> None:
    session.settings.reading = replace(
        session.settings.reading, header=HEADERS[_choice(text, tuple(HEADERS))]
    )


def _separator_in(text: str) -> str | None:
    separator = _unless_auto(text)
    return separator and separator_named(separator)


def _set_separator(session: Session, text: str) -> None:
    session.settings.reading = replace(session.settings.reading, separator=_separator_in(text))


def _set_row_separator(session: Session, text: str) -> None:
    session.settings.reading = replace(session.settings.reading, row_separator=_separator_in(text))


def _set_encoding(session: Session, text: str) -> None:
    name = _unless_auto(text)
    session.settings.reading = replace(
        session.settings.reading, encoding=name and encoding_named(name, "encoding")
    )


def _list_settings(reading: Reading) -> dict[str, str]:
    return {
        "columns": reading.columns or AUTO,
        "header": next(name for name, value in HEADERS.items() if value is reading.header),
        "separator": repr(reading.separator) if reading.separator else AUTO,
        "row-separator": repr(reading.row_separator) if reading.row_separator else AUTO,
        "encoding": reading.encoding or AUTO,
    }


def current_settings(session: Session) -> dict[str, str]:
    return {
        "opponent": session.settings.opponent_name or "none",
        "language": session.solver.letters.language.code,
        "accents": session.solver.letters.accents,
        "rounds": str(session.settings.rounds or "off"),
        "category": session.solver.category or "any",
        "clue": session.solver.clue or "none",
        "lm": session.solver.lm,
        "memory": "on" if session.settings.uses_memory else "off",
        **_list_settings(session.settings.reading),
        "strategy": session.solver.name,
        "tries": str(
            session.settings.tries
            or f"{session.solver.rules.tries} (you: {session.person_rules.tries})"
        ),
        "pace": f"{session.pace:g} s",
        "generator": session.settings.generator or "natural",
        "pack": Deck(session.settings, session.random).name,
        "level": session.settings.level or "any",
        "picture": session.picture,
        "player": session.player.name,
        "site": session.site or "none",
        "clues": session.settings.clues,
    }


_TABLE = (
    Setting("opponent", "who you duel with", _set_opponent, OPPONENT_NAMES),
    Setting("rounds", "the length of a match in 3 and 5", _set_rounds, ("3", "5", "off")),
    Setting("pack", "your puzzles: a pack or a file", _set_pack, pack_names() + GENERATOR_NAMES),
    Setting("language", "its letters and words", _set_language, tuple(LANGUAGES)),
    Setting("accents", "strict: é is not e", _set_accents, ACCENTS),
    Setting("level", "how hard they are", _set_level, (*ALL_LEVELS, "any")),
    Setting("clues", "in a language: its own, or in English", _set_clues, CLUES),
    Setting("tries", "the miss that loses", _set_tries),
    Setting("picture", "what a miss draws", _set_picture, PICTURES),
    Setting("player", "your name in the records", _set_player),
    Setting("site", "that your dares are links to", _set_site, ("none",)),
    Setting("strategy", "the solver", _set_strategy, tuple(STRATEGIES)),
    Setting("category", "what the solver favours, or the unit to study", _set_category, ("any",)),
    Setting("clue", "for neural: the puzzle's clue", _set_clue, ("none",)),
    Setting("lm", "for neural: its language model", _set_lm, ("default",)),
    Setting("memory", "whether it uses what you taught it", _set_memory, ("on", "off")),
    Setting("pace", "seconds between its moves", _set_pace, tuple(PACES)),
    Setting("generator", "where 1 gets its phrase", _set_generator, GENERATOR_NAMES),
    Setting("columns", "in a file: the role of each", _set_columns, (AUTO,)),
    Setting("header", "whether its first row names them", _set_header, tuple(HEADERS)),
    Setting("separator", "what stands between its cells", _set_separator, SEPARATORS),
    Setting("row-separator", "what stands between its entries", _set_row_separator, ROW_SEPARATORS),
    Setting("encoding", "its encoding", _set_encoding, (AUTO,)),
)
SETTINGS = {setting.name: setting for setting in _TABLE}
