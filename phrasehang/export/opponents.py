"""The games of a site's opponents, played at export on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from itertools import repeat

from phrasehang.benchmarking.workers import usable_cores
from phrasehang.coach.judging import check_can_judge
from phrasehang.errors import PhrasehangError
from phrasehang.hangman.game import play_out
from phrasehang.hangman.rules import PERSON_TRIES
from phrasehang.language.letters import LetterRules
from phrasehang.language.offensive import censored
from phrasehang.play.codes import marks_of
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.personlike import LOWEST_RATING, PersonLike
from phrasehang.play.replay import moves_of, rules_for
from phrasehang.records.transcripts import Move
from phrasehang.solvers.catalogue import Solver

Games = dict[int, list[str]]  # by the opponent's rating, marked as in a dare's code

RATINGS = (LOWEST_RATING, *(rating for rating, _ in OPPONENTS.values()))
PUZZLES_A_TASK = 5  # an interrupt waits for the tasks that have begun


def opponents_games(secrets: Sequence[str], letters: LetterRules) -> Iterator[Games | str]:
    """For each secret, the games on it, or why there are none.

    A puzzle's seed is its number, as a daily puzzle's is, so the same games are played anywhere.
    """
    try:
        check_can_judge(_solver(letters), "", secrets)  # once, as it takes longer than a game
    except PhrasehangError as error:
        yield from repeat(str(error), len(secrets))
        return
    play = partial(_games_on, letters)
    yield play(1, secrets[0])  # here, so that the solver is compiled and prepared only once
    workers = min(usable_cores(), len(secrets) // PUZZLES_A_TASK + 1)
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        yield from pool.map(play, range(2, len(secrets) + 1), secrets[1:], chunksize=PUZZLES_A_TASK)
    except BrokenExecutor as error:
        raise PhrasehangError("a worker was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that does."""

    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _solver(letters: LetterRules, seed: int = 0) -> Solver:
    return Solver(letters=letters, rules=rules_for(letters, PERSON_TRIES), seed=seed, dealt=True)


def _games_on(letters: LetterRules, seed: int, secret: str) -> Games | str:
    solver, games = _solver(letters, seed), {}
    for rating in RATINGS:
        try:
            moves = moves_of(play_out(solver.new_game(secret), PersonLike(solver, rating)))
        except PhrasehangError as error:
            return str(error)
        # A page has no list of offensive words, so a game with one among its answers stays out.
        if all(censored(move.text, secret, letters) == move.text for move in moves):
            games[rating] = marks_of([_as_written(move, secret, letters) for move in moves], secret)
    return games


def _as_written(move: Move, secret: str, letters: LetterRules) -> Move:
    is_right = move.kind == "answer" and letters.of(move.text) == letters.of(secret)
    return Move("answer", secret) if is_right else move
