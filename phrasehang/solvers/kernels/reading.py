"""Split a board into words, and note what their capitals and punctuation say."""

from phrasehang.language.lexicon import ANY_CASE, CAPITALISED, LOWER_CASE
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import LANES
from phrasehang.solvers.kernels.symbols import APOSTROPHE, CAPITAL, HIDDEN, PAUSE, QUOTE, SPACE
from phrasehang.solvers.kernels.workspace import Workspace

TITLE_CAPITALS = 3


@kernel
def in_word(symbol: int) -> bool:
    return symbol <= HIDDEN or symbol >= CAPITAL


@kernel
def follows_last_board(work: Workspace) -> bool:
    """Whether more guesses lead from the board last read to this one."""
    if work.size != work.read_size:
        return False
    guessed = work.missed
    for place in range(work.size):
        now, before = work.board[place], work.read_board[place]
        letter = now & (CAPITAL - 1)
        if now != before and (before != HIDDEN or letter >= LANES or work.guessed >> letter & 1):
            return False
        if letter < LANES:
            guessed |= 1 << letter
    return bool(work.guessed & ~guessed == 0)


@kernel
def split_words(work: Workspace) -> None:
    """Find each word, and the strongest separator before it. The last gap ends the phrase."""
    words, place, gap = 0, 0, SPACE
    while place < work.size:
        symbol = work.board[place]
        if not in_word(symbol):
            gap = max(gap, PAUSE if symbol == APOSTROPHE else symbol)
            place += 1
            continue
        start = place
        while place < work.size and (
            in_word(work.board[place])
            or (
                work.board[place] == APOSTROPHE
                and place + 1 < work.size
                and in_word(work.board[place + 1])
            )
        ):
            place += 1
        work.start[words], work.length[words], work.gap[words] = start, place - start, gap
        work.blanks[words] = -1  # not yet read
        words, gap = words + 1, SPACE
    work.words, work.gap[words] = words, gap


@kernel
def read_letters(work: Workspace) -> bool:
    """Fold each word into `symbols`. Returns whether capitals tell names from other words."""
    guessed = work.missed
    any_lower, capitalised, uncapitalised = False, 0, 0
    for word in range(work.words):
        shown, blanks = 0, 0
        start = work.start[word]
        for place in range(start, start + work.length[word]):
            symbol = work.board[place]
            letter = symbol & (CAPITAL - 1)
            work.read_board[place] = symbol
            work.symbols[place] = work.letter_count if symbol == APOSTROPHE else letter
            shown |= (letter < LANES) << (letter & (LANES - 1))
            blanks += symbol == HIDDEN
            any_lower |= symbol < LANES
        work.shown[word], work.blanks[word] = shown, blanks
        guessed |= shown
        if word > 0 and work.gap[word] < QUOTE:
            capitalised += work.board[start] >= CAPITAL
            uncapitalised += work.board[start] < LANES
    work.guessed = guessed
    return any_lower and (capitalised < TITLE_CAPITALS or uncapitalised > 0)


@kernel
def case_of(work: Workspace, word: int) -> int:
    first = work.board[work.start[word]]
    if first == HIDDEN or word == 0 or work.gap[word] >= QUOTE:
        return ANY_CASE
    return CAPITALISED if first >= CAPITAL else LOWER_CASE
