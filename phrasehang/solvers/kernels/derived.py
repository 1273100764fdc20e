"""Unknown words that are made from known ones by an affix."""

from phrasehang.language.affixes import NEW, OLD, SHORTEST_STEM, Affixes
from phrasehang.language.lexicon import FLAT, Lexicon
from phrasehang.language.tables import Bytes
from phrasehang.solvers.kernels.board import Board, Word
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import LANES, spread, store
from phrasehang.solvers.kernels.symbols import HIDDEN
from phrasehang.solvers.kernels.unknown import UnknownWord

NO_FIT = -1


@kernel
def letters_filled(board: Board, start: int, symbols: Bytes, offset: int, length: int) -> int:
    """The letters that `symbols[offset:]` would put into the blanks from `start`, or NO_FIT."""
    letters = 0
    for place in range(length):
        symbol, shown = symbols[offset + place], board.symbols[start + place]
        if shown == HIDDEN and symbol < board.letter_count and not board.guessed >> symbol & 1:
            letters |= 1 << symbol
        elif shown != symbol:
            return NO_FIT
    return letters


@kernel
def add_affix(
    found: UnknownWord, board: Board, lexicon: Lexicon, affixes: Affixes, word: Word, rule: int,
    weighting: int,
) -> None:  # fmt: skip
    """Set `found` from the words that one rule makes."""
    found.fit = 0.0
    old_length, new_length = affixes.affix_length[rule, OLD], affixes.affix_length[rule, NEW]
    stem_length, is_prefix = word.length - new_length, affixes.affix_is_prefix[rule]
    if stem_length < SHORTEST_STEM or stem_length + old_length > LANES:
        return
    stem_start = word.start + new_length * is_prefix
    affix_start = word.start + stem_length * (1 - is_prefix)
    new = affixes.affix_symbols[rule, NEW]
    affix_letters = letters_filled(board, affix_start, new, 0, new_length)
    if affix_letters == NO_FIT:
        return

    wanted = 0
    for place in range(stem_length):
        symbol = board.symbols[stem_start + place]
        wanted |= (symbol < board.letter_count) << (symbol & (LANES - 1))
    for place in range(old_length):
        symbol = affixes.affix_symbols[rule, OLD, place]
        wanted |= (symbol < board.letter_count) << (symbol & (LANES - 1))
    checked, length = board.guessed | wanted, stem_length + old_length
    held, total, starts = spread(0, 0.0), 0.0, affixes.affix_first_source
    for index in range(starts[rule, length], starts[rule, length + 1]):
        source = affixes.affix_sources[index]
        if lexicon.letters[source] & checked == wanted:
            offset = lexicon.offset[source]
            letters = letters_filled(board, stem_start, lexicon.symbols, offset, stem_length)
            if letters != NO_FIT:
                weight = lexicon.weight[FLAT if is_prefix else weighting, source]
                held += spread(letters | affix_letters, weight)
                total += weight
    found.fit = total * affixes.affix_chance[rule]
    store(found.held, held * (1 / max(total, 1e-30)))
