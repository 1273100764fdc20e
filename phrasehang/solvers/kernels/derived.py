"""Unknown words that are made from known ones: by an affix, or as a compound of two."""

from numba import int64

from phrasehang.language.affixes import NEW, OLD, SHORTEST_STEM, Affixes
from phrasehang.language.lexicon import ANY_CASE, FLAT, Lexicon
from phrasehang.language.tables import Array
from phrasehang.solvers.kernels.candidates import EVERY_WORD, narrow
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import LANES, load, spread, store
from phrasehang.solvers.kernels.symbols import HIDDEN
from phrasehang.solvers.kernels.workspace import WORDS, Workspace

NO_FIT = -1


@kernel
def letters_filled(work: Workspace, start: int, symbols: Array, offset: int, length: int) -> int:
    """The letters that `symbols[offset:]` would put into the blanks from `start`, or NO_FIT."""
    letters = 0
    for place in range(length):
        symbol, shown = symbols[offset + place], work.symbols[start + place]
        if shown == HIDDEN and symbol < work.letter_count and not work.guessed >> symbol & 1:
            letters |= 1 << symbol
        elif shown != symbol:
            return NO_FIT
    return letters


@kernel
def affixed(work: Workspace, lexicon: Lexicon, affixes: Affixes, word: int, rule: int) -> float:
    """The weight of the words that a rule makes and that fit; `held_now` gets their letters."""
    old_length, new_length = affixes.affix_length[rule, OLD], affixes.affix_length[rule, NEW]
    old, new = affixes.affix_symbols[rule, OLD], affixes.affix_symbols[rule, NEW]
    stem_length, is_prefix = work.length[word] - new_length, affixes.affix_is_prefix[rule]
    if stem_length < SHORTEST_STEM or stem_length + old_length > LANES:
        return 0.0
    stem_start, zero = work.start[word] + new_length * is_prefix, int64(0)
    affix_start = work.start[word] + stem_length * (1 - is_prefix)
    affix_letters = letters_filled(work, affix_start, new, zero, new_length)
    if affix_letters == NO_FIT:
        return 0.0

    wanted = 0
    for symbol in work.symbols[stem_start : stem_start + stem_length]:
        wanted |= (symbol < work.letter_count) << (symbol & (LANES - 1))
    for symbol in old[:old_length]:
        wanted |= (symbol < work.letter_count) << (symbol & (LANES - 1))
    checked = work.guessed | wanted
    weights = lexicon.weight[FLAT if is_prefix else work.weighting[word]]
    held, total, length = spread(0, 0.0), 0.0, stem_length + old_length
    first, end = affixes.affix_first_source[rule, length : length + 2]
    for source in affixes.affix_sources[first:end]:
        if lexicon.letters[source] & checked == wanted:
            offset = int64(lexicon.offset[source])
            letters = letters_filled(work, stem_start, lexicon.symbols, offset, stem_length)
            if letters != NO_FIT:
                held += spread(letters | affix_letters, weights[source])
                total += weights[source]
    store(work.held_now, 0, held * (1 / max(total, 1e-30)))
    return float(total * affixes.affix_chance[rule])


@kernel
def compounded(work: Workspace, lexicon: Lexicon, members: Array, word: int, split: int) -> float:
    """The same, for two known words that meet `split` letters in."""
    start, length = work.start[word], work.length[word]
    weighting = int64(FLAT if work.weighting[word] == FLAT else ANY_CASE)
    lacks, total = spread(-1, 1.0), 1.0
    for part_start, part_length in ((start, split), (start + split, length - split)):
        if total > 0:
            parts = narrow(
                work, lexicon, members, int64(EVERY_WORD), work.guessed, part_start,
                part_length, weighting, int64(WORDS),
            )  # fmt: skip
            total *= work.set_total[parts]
            lacks *= 1.0 - load(work.set_held, parts) * (1 / max(work.set_total[parts], 1e-30))
    store(work.held_now, 0, 1.0 - lacks)
    return float(total)
