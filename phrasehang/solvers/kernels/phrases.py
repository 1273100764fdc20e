"""The whole known phrases that fit a board."""

from typing import Annotated

from phrasehang.language.lexicon import Lexicon
from phrasehang.language.phrases import SHAPE_BASE, PhraseIndex
from phrasehang.solvers.kernels.board import Board
from phrasehang.solvers.kernels.derived import NO_FIT, letters_filled
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import PerLetter, spread, store
from phrasehang.solvers.kernels.structs import Table
from phrasehang.solvers.kernels.symbols import AMPERSAND

MAX_MATCHES = 1 << 13


class Match:
    first_word: int  # in `PhraseIndex.phrase_words`
    weight: float


class Matches:
    game: int  # in which they were found
    count: int
    total: float
    phrases: Annotated[Table[Match], MAX_MATCHES]


@kernel
def match_phrases(
    matches: Matches, hit: PerLetter, board: Board, lexicon: Lexicon, index: PhraseIndex
) -> None:
    """List the phrases that fit, and set `hit` to the share of them that holds each letter."""
    if matches.game == board.game and matches.count == 0:
        return
    shape = 0
    for number in range(board.word_count):
        word = board.words[number]
        shape = shape * SHAPE_BASE + 2 * word.length + (word.gap == AMPERSAND)
    low, high = 0, len(index.phrase_shape)
    while low < high:
        middle = (low + high) >> 1
        if index.phrase_shape[middle] < shape:
            low = middle + 1
        else:
            high = middle

    count, total, held, shown = 0, 0.0, spread(0, 0.0), board.guessed & ~board.missed
    for phrase in range(low, len(index.phrase_shape)):
        if index.phrase_shape[phrase] != shape or count == MAX_MATCHES:
            break
        first = index.phrase_start[phrase]
        fits = index.phrase_letters[phrase] & board.guessed == shown
        for number in range(board.word_count if fits else 0):
            word, offset = board.words[number], lexicon.offset[index.phrase_words[first + number]]
            if letters_filled(board, word.start, lexicon.symbols, offset, word.length) == NO_FIT:
                fits = False
                break
        if fits:
            match = matches.phrases[count]
            match.first_word, match.weight = first, index.phrase_weight[phrase]
            held += spread(index.phrase_letters[phrase], match.weight)
            count, total = count + 1, total + match.weight
    matches.game, matches.count, matches.total = board.game, count, total
    store(hit, held * (1 / max(total, 1e-30)))
