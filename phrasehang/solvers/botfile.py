"""A strategy from a user's own Python file.

The file is read once and travels as text, so a worker on another machine needs no copy of it.
"""

from __future__ import annotations

import ast
import os
import re
import site
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module, machinery, util
from pathlib import Path
from types import FrameType, ModuleType
from typing import TYPE_CHECKING

from phrasehang.errors import BotError, InputError
from phrasehang.hangman.board import Board, Move, Strategy

if TYPE_CHECKING:
    from phrasehang.language.model import Model

FILE_AND_FUNCTION = re.compile(r"(?P<file>.+\.py)(:(?P<function>\w+))?", re.IGNORECASE)
USUAL_FUNCTION = "guess"

# While a bot is tested on held-out words, the Python API gives it these in place of English.
only_known_words: ContextVar[Model | None] = ContextVar("only_known_words", default=None)


@dataclass(frozen=True)
class ModuleText:
    """One file's code. It is also the import loader of the module that the code makes."""

    name: str
    path: str
    code: bytes

    def create_module(self, spec: machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self.code, self.path, "exec", dont_inherit=True), vars(module))


@dataclass(frozen=True)
class BotFile:
    name: str
    function: str
    modules: tuple[ModuleText, ...]  # the file, then those that it imports from its folder

    @property
    def path(self) -> Path:
        return Path(self.modules[0].path)


def read_bot_file(text: str) -> BotFile | None:
    """The bot that `FILE.py[:NAME]` names; None if `text` has another form. No code is run."""
    named = FILE_AND_FUNCTION.fullmatch(text)
    if not named:
        return None
    path = Path(os.path.expanduser(named["file"])).absolute()  # noqa: PTH111 - never raises
    name = path.stem if _is_free(path.stem) else "bot_" + re.sub(r"\W", "_", path.stem)
    modules = [_read_module(name, path)]
    for module in modules:  # which grows, as imports are found
        for name in _imported_names(module):
            beside = path.with_name(f"{name}.py")
            if _is_free(name) and beside.is_file() and all(m.name != name for m in modules):
                modules.append(_read_module(name, beside))
    title = f"{path.stem}:{named['function']}" if named["function"] else path.stem
    return BotFile(title, named["function"] or USUAL_FUNCTION, tuple(modules))


def _is_free(name: str) -> bool:
    """A bot called random.py or click.py must not take the place of that library."""
    if not name.isidentifier() or name in sys.stdlib_module_names:
        return False
    if name in sys.modules:
        return isinstance(getattr(sys.modules[name], "__loader__", None), ModuleText)
    return machinery.PathFinder.find_spec(name, site.getsitepackages()) is None


def _read_module(name: str, path: Path) -> ModuleText:
    try:
        return ModuleText(name, str(path), path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def _imported_names(module: ModuleText) -> list[str]:
    names = []
    with suppress(SyntaxError, ValueError):  # reported when the bot is loaded
        for node in ast.walk(ast.parse(module.code)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return names


class _Finder:
    """Lets `import` find the modules of the bots that have been loaded."""

    def __init__(self) -> None:
        self.modules: dict[str, ModuleText] = {}

    def offer(self, bot: BotFile) -> None:
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        if str(bot.path.parent) not in sys.path:
            sys.path.append(str(bot.path.parent))  # for whole packages, which do not travel
        for module in bot.modules:
            self.modules[module.name] = module
            sys.modules.pop(module.name, None)  # another bot's, or an older version

    def find_spec(
        self, name: str, path: object = None, target: object = None
    ) -> machinery.ModuleSpec | None:
        module = self.modules.get(name)
        if module is None:
            return None
        return util.spec_from_file_location(name, module.path, loader=module)  # type: ignore[arg-type]


_finder = _Finder()


def is_bot_code(frame: FrameType) -> bool:
    return isinstance(frame.f_globals.get("__loader__"), ModuleText)


def words_for_bots(model: Model) -> list[str]:
    """The word list in alphabetical order, spelled with the letters that are guessed."""
    from phrasehang.language.tables import FIRST_WORD

    return sorted(model.folded_words[FIRST_WORD:])


@contextmanager
def _running_bot(only_words: Model | None) -> Iterator[None]:
    """What a bot prints goes to standard error, clear of the results."""
    token = only_known_words.set(only_words)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        only_known_words.reset(token)


@lru_cache(maxsize=16)
def load_bot(bot: BotFile, model: Model, held_out: bool = False) -> Strategy:
    """Run the file and its `setup`."""
    _finder.offer(bot)
    only_words = model if held_out else None
    try:
        with _running_bot(only_words):
            module = import_module(bot.modules[0].name)
            if hasattr(module, "setup"):
                module.setup(words_for_bots(model))
    except (Exception, SystemExit) as error:
        raise BotError(_describe(error, bot)) from error
    if not callable(getattr(module, bot.function, None)):
        raise BotError(f"{bot.path} does not define {bot.function}(board)")
    guess: Strategy = getattr(module, bot.function)

    def ask_bot(board: Board) -> Move | str:
        try:
            with _running_bot(only_words):
                return guess(board)
        except (Exception, SystemExit) as error:
            raise BotError(f"{_describe(error, bot)}; the board was {board!r}") from error

    return ask_bot


def _describe(error: BaseException, bot: BotFile) -> str:
    """The error, at the last line of the bot's own code that it passed through."""
    place, cause = str(bot.path), str(error)
    for frame, line in traceback.walk_tb(error.__traceback__):
        if is_bot_code(frame):
            place = f"{frame.f_code.co_filename}, line {line}"
    if isinstance(error, SyntaxError) and error.filename:
        place, cause = f"{error.filename}, line {error.lineno}", error.msg
    return ": ".join(filter(None, [place, type(error).__name__, " ".join(cause.split())]))
