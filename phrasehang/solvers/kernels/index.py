"""Look words up by their symbols, in the lexicon's index of bits."""

from typing import Annotated

from phrasehang import limits
from phrasehang.language.lexicon import Lexicon
from phrasehang.language.tables import Int32s
from phrasehang.solvers.kernels.board import Board, Word
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import LANES, first_bits, lowest
from phrasehang.solvers.kernels.structs import Byte, Table
from phrasehang.solvers.kernels.symbols import HIDDEN
from phrasehang.solvers.kernels.tuning import FEW_LEFT_AFTER_ROWS

BLOCKS = 256  # of 64 words, which are sifted at one time


class Query:
    length: int
    symbols: Annotated[Table[Byte], LANES]  # HIDDEN allows any
    absent: int  # letters that a word must lack
    letter_count: int
    count: int  # only so many words of that length, the first, are looked at
    # While it is answered.
    rows: Annotated[Table[int], limits.WORD_LETTERS + LANES + 1]
    bits: Annotated[Table[int], BLOCKS]


@kernel
def list_rows(query: Query, lexicon: Lexicon) -> tuple[int, int]:
    """The rows of the index that a word must be in, then those that it must not. Returns the end
    of each. It has no apostrophe unless the query has one.
    """
    length, rows, width = query.length, query.rows, query.letter_count + 1
    blocks = (lexicon.first_of_length[length + 1] - lexicon.first_of_length[length] + 63) >> 6
    origin, required, has_apostrophe = lexicon.index_start[length], 0, False
    for place in range(length):
        symbol = query.symbols[place]
        rows[required] = origin + (place * width + symbol) * blocks
        required += symbol != HIDDEN
        has_apostrophe |= symbol == query.letter_count
    end, anywhere = required, origin + length * width * blocks
    absent = query.absent if required < FEW_LEFT_AFTER_ROWS else 0
    while absent:
        rows[end] = anywhere + lowest(absent) * blocks
        end, absent = end + 1, absent & (absent - 1)
    rows[end] = anywhere + query.letter_count * blocks
    return required, end + (not has_apostrophe)


@kernel
def look_up(query: Query, lexicon: Lexicon, words: Int32s, end: int) -> int:
    """Write the ids that answer the query from `words[end]` on, and return the new end."""
    required, row_count = list_rows(query, lexicon)
    index, bits, first_word = lexicon.index_bits, query.bits, lexicon.first_of_length[query.length]
    for first in range(0, query.count, 64 * BLOCKS):
        count = min(query.count - first, 64 * BLOCKS)
        blocks = (count + 63) >> 6
        for block in range(blocks):
            bits[block] = -1
        bits[blocks - 1] = first_bits(count - 64 * (blocks - 1))
        for row in range(row_count):
            start, flip, left = query.rows[row] + (first >> 6), -1 if row >= required else 0, 0
            for block in range(blocks):
                bits[block] &= index[start + block] ^ flip
                left |= bits[block]
            if left == 0:
                blocks = 0
                break
        for block in range(blocks):
            found = bits[block]
            while found:
                word = words[end] = first_word + first + 64 * block + lowest(found)
                end += required < FEW_LEFT_AFTER_ROWS or lexicon.letters[word] & query.absent == 0
                found &= found - 1
    return end


@kernel
def look_up_added(board: Board, word: Word, lexicon: Lexicon, words: Int32s, end: int) -> int:
    """As `look_up`, for the words that fit a pattern and were added after the index was made."""
    first_word = len(lexicon.letters) - len(lexicon.added_length)
    for added in range(first_word, len(lexicon.letters)):
        fits = lexicon.added_length[added - first_word] == word.length
        for place in range(word.length if fits else 0):
            symbol = lexicon.symbols[lexicon.offset[added] + place]
            is_open = symbol < board.letter_count and not board.guessed >> symbol & 1
            fits &= board.symbols[word.start + place] == (HIDDEN if is_open else symbol)
        if fits:
            words[end] = added
            end += 1
    return end
