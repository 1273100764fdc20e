"""Unknown words that are made from known ones by an affix."""

from phrasehang.language.affixes import NEW, OLD, SHORTEST_STEM
from phrasehang.language.lexicon import FLAT
from phrasehang.language.tables import Bytes
from phrasehang.solvers.kernels.board import Board, Word
from phrasehang.solvers.kernels.candidates import Candidates
from phrasehang.solvers.kernels.index import look_up
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import Knowledge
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
    found: UnknownWord, candidates: Candidates, board: Board, known: Knowledge, word: Word,
    rule: int, weighting: int,
) -> None:  # fmt: skip
    """Set `found` from the words that one rule makes."""
    affixes, lexicon, query = known.affixes, known.lexicon, candidates.query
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

    length, wanted = stem_length + old_length, 0
    for place in range(length):
        symbol = query.symbols[place] = (
            board.symbols[stem_start + place]
            if place < stem_length
            else affixes.affix_symbols[rule, OLD, place - stem_length]
        )
        wanted |= (symbol < board.letter_count) << (symbol & (LANES - 1))
    query.length, query.letter_count = length, board.letter_count
    query.absent = board.guessed & ~wanted
    query.count = lexicon.first_of_length[length + 1] - lexicon.first_of_length[length]
    held, total, free = spread(0, 0.0), 0.0, candidates.member_count
    for index in range(free, look_up(query, lexicon, known.members, free)):
        source = known.members[index]
        offset = lexicon.offset[source]
        letters = letters_filled(board, stem_start, lexicon.symbols, offset, stem_length)
        if letters != NO_FIT:
            weight = lexicon.weight[FLAT if is_prefix else weighting, source]
            held += spread(letters | affix_letters, weight)
            total += weight
    found.fit = total * affixes.affix_chance[rule]
    store(found.held, held * (1 / max(total, 1e-30)))
