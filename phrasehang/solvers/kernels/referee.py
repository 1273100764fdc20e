"""The way in from Python: one move, or many whole games.

A test checks that these games agree with `hangman.game`. The secret stays in this module:
`choose` sees only the board, exactly as it does for one move.
"""

import numpy as np

from phrasehang.language.lexicon import Lexicon
from phrasehang.language.tables import Int64s
from phrasehang.solvers.kernels.belief import Belief
from phrasehang.solvers.kernels.board import Board
from phrasehang.solvers.kernels.decision import ANSWER, Decision, choose
from phrasehang.solvers.kernels.jit import Loaded, kernel, packed
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.lanes import LANES
from phrasehang.solvers.kernels.symbols import CAPITAL, HIDDEN, NEW_LINE, Symbols
from phrasehang.solvers.kernels.tuning import Tuning

MILLIONTHS = 1_000_000
CALIBRATION_BINS = 10


class Workspace:
    """Every stage's record. Its size bounds every memo, and untouched pages cost no memory."""

    tuning: Tuning
    board: Board
    belief: Belief
    decision: Decision


NO_GAMES = (np.frombuffer(b"", np.uint16), np.zeros((0, 4), np.int64), np.zeros((0, 3), np.int64))
MOVE_ONLY, WHOLE_BELIEF = packed(False, NO_GAMES), packed(True, NO_GAMES)


# The `state` of these three is the first two arguments of `run`, packed.
def choose_move(kernels: Loaded, state: bytes) -> None:
    kernels.call(state + MOVE_ONLY)


def work_out_belief(kernels: Loaded, state: bytes) -> None:
    kernels.call(state + WHOLE_BELIEF)


def play_games(
    kernels: Loaded, state: bytes, secrets: Symbols, games: int
) -> tuple[Int64s, Int64s]:
    """Returns a row for each game: (won, hits, misses, letters revealed). And one for each tenth
    of the scale of chances: (guesses, hits, millionths of chance claimed).
    """
    outcomes, calibration = (
        np.zeros((games, 4), np.int64),
        np.zeros((CALIBRATION_BINS, 3), np.int64),
    )
    if games:
        kernels.call(state + packed(False, secrets, outcomes, calibration))
    return outcomes, calibration


@kernel
def is_secret(board: Board, lexicon: Lexicon, word: int, secrets: Symbols, start: int) -> bool:
    """Whether a word that fits the board has the secret's letters."""
    place = lexicon.offset[word]
    for index in range(start, start + board.size):
        letter = secrets[index] & (CAPITAL - 1)
        if letter < LANES:
            place += lexicon.symbols[place] == board.letter_count
            if lexicon.symbols[place] != letter:
                return False
            place += 1
    return True


def run(
    work: Workspace, known: Knowledge, explains: bool, secrets: Symbols, outcomes: Int64s,
    calibration: Int64s,
) -> int:  # fmt: skip
    """Play each line of `secrets`; with none, take the workspace's board through the stages.

    One entry point serves both, as each would hold its own copy of all the machine code.
    """
    board, decision, tuning = work.board, work.decision, work.tuning
    if len(outcomes) == 0:
        choose(decision, work.belief, board, known, tuning, explains)
    tries, start = board.tries, 0
    for game in range(len(outcomes)):
        size, hidden = 0, 0
        while secrets[start + size] != NEW_LINE:
            symbol = secrets[start + size]
            is_letter = symbol & (CAPITAL - 1) < LANES
            board.cells[size] = HIDDEN if is_letter else symbol
            size, hidden = size + 1, hidden + is_letter
        letters, hits = hidden, 0
        board.size, board.missed, board.wrong_count, board.tries = size, 0, 0, tries
        while hidden and board.tries:
            choose(decision, work.belief, board, known, tuning, False)
            move, before = decision.choice.move, hidden
            if move < ANSWER:
                for place in range(size):
                    if secrets[start + place] & (CAPITAL - 1) == move:
                        board.cells[place] = secrets[start + place]
                        hidden -= 1
                hits += hidden < before
                board.missed |= (hidden == before) << move
            elif is_secret(board, known.lexicon, move - ANSWER, secrets, start):
                hidden = 0
            else:
                board.wrong_answers[board.wrong_count] = move - ANSWER
                board.wrong_count += 1
            board.tries -= hidden == before
            claimed = int(decision.choice.chance * MILLIONTHS)
            row = min(claimed * CALIBRATION_BINS // MILLIONTHS, CALIBRATION_BINS - 1)
            calibration[row, 0] += 1
            calibration[row, 1] += hidden < before
            calibration[row, 2] += claimed
        outcomes[game, 0], outcomes[game, 1] = hidden == 0, hits
        outcomes[game, 2], outcomes[game, 3] = tries - board.tries, letters - hidden
        start += size + 1
    return len(outcomes)
