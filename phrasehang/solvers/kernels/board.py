"""Stage 1: split a board into words, and note what their capitals, accents and punctuation say."""

from typing import Annotated

from phrasehang import limits
from phrasehang.language.lexicon import ANY_CASE, CAPITALISED, IN_TITLE, LOWER_CASE
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import LANES, first_bits, mix
from phrasehang.solvers.kernels.structs import Byte, Int16, Table
from phrasehang.solvers.kernels.symbols import (
    ACCENT,
    APOSTROPHE,
    CAPITAL,
    HIDDEN,
    PAUSE,
    QUOTE,
    SPACE,
    STOP,
)
from phrasehang.solvers.kernels.tuning import LONGEST_LITTLE_WORD, MIN_CAPITALS_IN_A_TITLE

# The kernels read 64 symbols at a time, wherever a word starts.
CHARACTERS = limits.PHRASE_CHARACTERS + 2 * 64
WORDS = limits.PHRASE_CHARACTERS // 2 + 1


class Word:
    start: int
    length: int
    gap: int  # the strongest separator before it
    blanks: int
    shown: int  # the letters that it shows
    accented: int  # the places that show an accent
    key: int  # a hash of its pattern
    case: int  # the weighting that its first letter calls for
    is_changed: bool  # since the board before


class Board:
    # Given by the caller.
    letter_count: int  # of the alphabet
    size: int
    cells: Annotated[Table[Int16], CHARACTERS]
    missed: int
    tries: int
    wrong_count: int
    wrong_answers: Annotated[Table[int], limits.TRIES]  # word ids
    # Found by `parse_board`.
    game: int  # goes up whenever a board does not follow from the one before
    guessed: int
    open_letters: int
    word_count: int
    open_words: int
    most_blanks: int  # in one word
    any_lower: bool
    is_sentence: bool  # it ends in a full stop or the like, which is not that of initials
    words: Annotated[Table[Word], WORDS + 1]  # one more holds the gap that ends the phrase
    symbols: Annotated[Table[Byte], CHARACTERS]  # the words, as the lexicon spells them
    word_at: Annotated[Table[Int16], CHARACTERS]
    last_size: int
    last_cells: Annotated[Table[Int16], CHARACTERS]


@kernel
def in_word(symbol: int) -> bool:
    return symbol <= HIDDEN or symbol >= CAPITAL


@kernel
def follow_last_board(board: Board) -> bool:
    """Mark the words that have changed, if more letter guesses lead from the last board to this."""
    if board.size != board.last_size or board.wrong_count:
        return False
    guessed = board.missed
    for number in range(board.word_count):
        board.words[number].is_changed = False
        guessed |= board.words[number].shown
    for place in range(board.size):
        now, before = board.cells[place], board.last_cells[place]
        if now != before:
            letter = now & (CAPITAL - 1)
            if before != HIDDEN or letter >= LANES or board.guessed >> letter & 1:
                return False
            board.last_cells[place] = now
            board.words[board.word_at[place]].is_changed = True
            guessed |= 1 << letter
    return board.guessed & ~guessed == 0


@kernel
def split_words(board: Board) -> None:
    cells, size = board.cells, board.size
    count, place, gap = 0, 0, SPACE
    while place < size:
        if not in_word(cells[place]):
            gap = max(gap, PAUSE if cells[place] == APOSTROPHE else cells[place])
            place += 1
            continue
        word = board.words[count]
        word.start, word.gap = place, gap
        while place < size and (
            in_word(cells[place])
            or (cells[place] == APOSTROPHE and place + 1 < size and in_word(cells[place + 1]))
        ):
            board.word_at[place] = count
            place += 1
        word.length, word.is_changed = place - word.start, True
        count, gap = count + 1, SPACE
    board.word_count, board.words[count].gap = count, gap
    ends_in_initials = (
        count > 1
        and board.words[count - 1].length == board.words[count - 2].length == 1
        and board.words[count - 1].gap == STOP
    )
    board.is_sentence = gap >= STOP and not ends_in_initials


@kernel
def read_letters(board: Board, word: Word) -> None:
    shown, blanks, accented, key, any_lower = 0, 0, 0, 0, board.any_lower
    for place in range(word.length):
        cell = board.cells[word.start + place]
        letter = cell & (CAPITAL - 1)
        board.symbols[word.start + place] = board.letter_count if letter == APOSTROPHE else letter
        shown |= (letter < LANES) << (letter & (LANES - 1))
        blanks += letter == HIDDEN
        accented |= (cell >= ACCENT) << place
        any_lower |= cell & ~ACCENT < LANES
        key = key * 0x100000001B3 + (cell & ~CAPITAL)
    word.shown, word.blanks, word.accented = shown, blanks, accented
    word.key, board.any_lower = mix(key, word.length), any_lower


@kernel
def read_cases(board: Board) -> None:
    """A capital marks a name, unless the phrase is a title or is all in capitals."""
    capitalised, uncapitalised = 0, 0
    for number in range(board.word_count):
        word = board.words[number]
        first, word.case = board.cells[word.start] & ~ACCENT, ANY_CASE
        if board.any_lower and first != HIDDEN and number > 0 and word.gap < QUOTE:
            word.case = CAPITALISED if first >= CAPITAL else LOWER_CASE
            capitalised += first >= CAPITAL
            uncapitalised += first < CAPITAL and (
                board.is_sentence or word.length > LONGEST_LITTLE_WORD
            )
    if uncapitalised == 0 and capitalised >= (MIN_CAPITALS_IN_A_TITLE if board.is_sentence else 1):
        for number in range(board.word_count):
            if board.words[number].case == CAPITALISED:
                board.words[number].case = IN_TITLE


@kernel
def parse_board(board: Board) -> None:
    if not follow_last_board(board):
        board.game, board.any_lower = board.game + 1, False
        split_words(board)
        for place in range(board.size):
            board.last_cells[place] = board.cells[place]
    board.last_size = -1 if board.wrong_count else board.size
    guessed, open_words, most_blanks = board.missed, 0, 0
    for number in range(board.word_count):
        word = board.words[number]
        if word.is_changed:
            read_letters(board, word)
        guessed |= word.shown
        open_words, most_blanks = open_words + (word.blanks > 0), max(most_blanks, word.blanks)
    board.guessed, board.open_words, board.most_blanks = guessed, open_words, most_blanks
    board.open_letters = first_bits(board.letter_count) & ~guessed
    read_cases(board)
