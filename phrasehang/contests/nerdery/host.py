"""The process in which one built-in or Python bot plays the tournament."""

import importlib.util
import json
import os
import sys
from pathlib import Path

from phrasehang.contests.protocol import replies
from phrasehang.errors import InputError
from phrasehang.hangman.board import Board, Strategy
from phrasehang.hangman.rules import NERDERY
from phrasehang.language.model import Model, read_model
from phrasehang.language.tables import FIRST_WORD
from phrasehang.solvers.catalogue import Solver


def load_bot(path: Path, model: Model) -> Strategy:
    """A bot that cannot load gives the reason as its reply to every request."""
    try:
        sys.path.append(str(path.parent))
        spec = importlib.util.spec_from_file_location("phrasehang_bot", path)
        assert spec and spec.loader
        bot = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(bot)
        if hasattr(bot, "setup"):
            bot.setup(sorted(model.folded_words[FIRST_WORD:]))
        guess, fault = bot.guess, None
    except Exception as error:
        fault = error

    def strategy(board: Board) -> str:
        try:
            if fault:
                raise fault
            return str(guess(board))
        except Exception as error:
            raise InputError(f"{type(error).__name__}: {error}") from error

    return strategy


def main(model_file: str, bot: str, seed: str | None = None) -> None:
    # Whatever a bot prints goes to standard error, clear of the protocol.
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    model = read_model(Path(model_file))
    if seed is None:
        strategy = load_bot(Path(bot), model)
    else:
        strategy = Solver(bot, NERDERY, model, "uniform", int(seed)).build()
    for reply in replies(sys.stdin.buffer, strategy, NERDERY.tries):
        print(json.dumps(reply), file=channel, flush=True)
