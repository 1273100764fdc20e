"""The Factual challenge: the lowest mean score on words from a known dictionary."""

import logging
from collections.abc import Iterable, Iterator

from phrasehang.benchmarking.batches import batches_of
from phrasehang.contests.forfeits import warning_of_forfeits
from phrasehang.errors import excerpt
from phrasehang.hangman.game import Game, turns_of
from phrasehang.language.letters import BLANK, fold
from phrasehang.solvers.catalogue import Solver

WARNINGS = 5

log = logging.getLogger(__name__)


def state_of(game: Game) -> str:
    status = "GAME_WON" if game.won else "GAME_LOST" if game.over else "KEEP_GUESSING"
    return f"{game.board.pattern.replace(BLANK, '-').upper()}; score={game.score}; status={status}"


def warn_of_outsiders(words: Iterable[str], solver: Solver) -> None:
    outsiders = [word for word in words if fold(word) not in solver.language.word_ids]
    for word in outsiders[:WARNINGS]:
        log.warning("%s is not in the dictionary; playing it all the same.", excerpt(word))
    if len(outsiders) > WARNINGS:
        log.warning("In all, %d test words are not in the dictionary.", len(outsiders))


def scores_of(words: Iterable[str], solver: Solver) -> Iterator[int]:
    if solver.is_compiled:
        for batch in batches_of(words):
            yield from map(solver.rules.score, solver.play_all(batch))
    else:
        yield from (game.score for game in warning_of_forfeits(map(solver.play, words)))


def states_of(word: str, solver: Solver) -> Iterator[Game]:
    """The game before its first move, and after each."""
    game = Game(word, solver.rules)
    yield game
    for _ in turns_of(game, solver.build()):
        yield game
