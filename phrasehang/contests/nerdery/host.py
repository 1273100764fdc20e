"""The process in which one built-in or Python bot plays the tournament."""

import json
import os
import sys
from pathlib import Path

from phrasehang.contests.protocol import replies
from phrasehang.errors import InputError
from phrasehang.hangman.board import Board, Strategy
from phrasehang.hangman.rules import NERDERY
from phrasehang.language.model import read_model
from phrasehang.solvers.catalogue import Solver


def _refusing(fault: InputError) -> Strategy:
    """A bot that cannot load gives the reason as its reply to every request."""

    def refuse(_: Board) -> str:
        raise fault

    return refuse


def main(model_file: str, seed: str, bot: str) -> None:
    # Whatever a bot prints goes to standard error, clear of the protocol.
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    model = read_model(Path(model_file))
    try:
        strategy = Solver(bot, NERDERY, model, "uniform", int(seed), dealt=True).build()
    except InputError as fault:
        strategy = _refusing(fault)
    for reply in replies(sys.stdin.buffer, strategy, NERDERY.tries, model.letters):
        print(json.dumps(reply), file=channel, flush=True)
