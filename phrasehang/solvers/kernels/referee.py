"""The way in from Python: one move, or many whole games.

Games follow the rules of `hangman.game`, which a test holds them to. The secret stays in this
module: `choose` sees only the board in the workspace, exactly as it does for one move.
"""

import numpy as np

from phrasehang.language.lexicon import Lexicon
from phrasehang.language.tables import Array
from phrasehang.solvers.kernels.jit import entry_point, kernel
from phrasehang.solvers.kernels.lanes import LANES
from phrasehang.solvers.kernels.policy import choose
from phrasehang.solvers.kernels.symbols import CAPITAL, HIDDEN, NEW_LINE
from phrasehang.solvers.kernels.workspace import ANSWER, Knowledge, Workspace

MILLIONTHS = 1_000_000
NO_GAMES = (np.frombuffer(b"", np.uint8), np.zeros((0, 4), np.int64), np.zeros((10, 3), np.int64))


@kernel
def is_secret(lexicon: Lexicon, word: int, secret: Array, letter_count: int) -> bool:
    """Whether a word that fits the board has the secret's letters."""
    place = lexicon.offset[word]
    for symbol in secret:
        letter = symbol & (CAPITAL - 1)
        if letter < LANES:
            place += lexicon.symbols[place] == letter_count
            if lexicon.symbols[place] != letter:
                return False
            place += 1
    return True


def choose_move(work: Workspace, known: Knowledge, careful: bool) -> int:
    """This and `play_games` are Python, so that a call graph has names for the compiled code."""
    return _run(work, known, careful, *NO_GAMES)


def play_games(
    work: Workspace, known: Knowledge, secrets: Array, games: int
) -> tuple[Array, Array]:
    outcomes, tenths = np.zeros((games, 4), np.int64), np.zeros((10, 3), np.int64)
    if games:
        _run(work, known, False, secrets, outcomes, tenths)
    return outcomes, tenths


@entry_point
def _run(
    work: Workspace, known: Knowledge, careful: bool, secrets: Array, outcomes: Array, tenths: Array
) -> int:
    """Play each line of `secrets`; with none, choose one move on the workspace's board.

    One entry point serves both, as each would hold its own copy of all the machine code.
    A row of `outcomes` is (won, hits, misses, letters revealed). A row of `tenths` is (guesses,
    hits, millionths of chance claimed) for the guesses whose chance fell in that tenth.
    """
    if len(outcomes) == 0:
        return choose(work, known, careful)
    tries, start = work.tries, 0
    for game in range(len(outcomes)):
        size, hidden = 0, 0
        while secrets[start + size] != NEW_LINE:
            symbol = secrets[start + size]
            is_letter = symbol & (CAPITAL - 1) < LANES
            work.board[size] = HIDDEN if is_letter else symbol
            size, hidden = size + 1, hidden + is_letter
        secret, letters, hits = secrets[start : start + size], hidden, 0
        work.size, work.missed, work.wrong_count, work.tries = size, 0, 0, tries
        while hidden and work.tries:
            move, before = choose(work, known, careful), hidden
            if move < ANSWER:
                for place in range(size):
                    if secret[place] & (CAPITAL - 1) == move:
                        work.board[place] = secret[place]
                        hidden -= 1
                hits += hidden < before
                work.missed |= (hidden == before) << move
            elif is_secret(known.lexicon, move - ANSWER, secret, work.letter_count):
                hidden = 0
            else:
                work.wrong[work.wrong_count] = move - ANSWER
                work.wrong_count += 1
            work.tries -= hidden == before
            claimed = int(work.chance * MILLIONTHS)
            tenth = min(claimed * 10 // MILLIONTHS, 9)
            tenths[tenth, 0] += 1
            tenths[tenth, 1] += hidden < before
            tenths[tenth, 2] += claimed
        outcomes[game, 0], outcomes[game, 1] = hidden == 0, hits
        outcomes[game, 2], outcomes[game, 3] = tries - work.tries, letters - hidden
        start += size + 1
    return 0
