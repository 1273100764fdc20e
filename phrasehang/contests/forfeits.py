"""A bot that loses by bad moves is told so."""

import logging
from collections.abc import Iterable, Iterator

from phrasehang.benchmarking.results import forfeiting_move
from phrasehang.hangman.game import Game

log = logging.getLogger(__name__)


def warning_of_forfeits(games: Iterable[Game]) -> Iterator[Game]:
    """The same games. Only the first forfeit is reported."""
    warned = False
    for game in games:
        if not warned and (move := forfeiting_move(game)):
            log.warning("Forfeited by invalid or repeated moves. The first was %s.", move)
            warned = True
        yield game
