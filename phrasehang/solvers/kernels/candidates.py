"""The known words that fit a pattern, with the weight of those that hold each letter.

A set lists its members in id order and sums them in that order, so it is the same to the
last bit whether it was memoised, narrowed from the move before, or found from scratch.
"""

from phrasehang import limits
from phrasehang.language.lexicon import FLAT, Lexicon
from phrasehang.language.tables import Array
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import LANES, first_bits, lowest, mix, places, spread, store
from phrasehang.solvers.kernels.workspace import OWN_SETS, SET_SLOTS, SETS, SHORT_LIST, Workspace

EVERY_WORD = -1  # as a parent: all words of the pattern's length
# The most that one board can add. Sets for different patterns never overlap, so it adds each
# word once for each weighting at most, and once more while wrong answers are taken out.
SETS_A_BOARD = 2 * limits.PHRASE_CHARACTERS
LEXICONS_A_BOARD = 6


def member_capacity(words: int) -> int:
    return OWN_SETS * SHORT_LIST + LEXICONS_A_BOARD * words + max(words, 1 << 23)


@kernel
def make_room(work: Workspace, words: int, capacity: int) -> bool:
    """Forget every set if the next board might not fit. Returns whether it did."""
    if (
        OWN_SETS <= work.set_count <= SETS - SETS_A_BOARD
        and work.member_count + LEXICONS_A_BOARD * words <= capacity
    ):
        return False
    if work.set_count:
        for slot in range(SET_SLOTS):
            work.set_memo[slot, 1] = 0
    work.set_count, work.member_count = OWN_SETS, OWN_SETS * SHORT_LIST
    return True


@kernel
def narrow(
    work: Workspace,
    lexicon: Lexicon,
    members: Array,
    parent: int,
    fresh: int,
    start: int,
    length: int,
    weighting: int,
    own: int,
) -> int:
    """The members of `parent` that fit `symbols[start:start + length]` on the `fresh` letters.

    The result of a short parent goes into the set `own`, and any other into the memo.
    """
    shown, key = 0, mix(work.guessed, weighting)
    for place in range(start, start + length):
        symbol = work.symbols[place]
        shown |= (symbol < work.letter_count) << (symbol & (LANES - 1))
        key = key * 0x100000001B3 + symbol
    for wrong in range(work.wrong_count):
        key = mix(key, work.wrong[wrong])

    if parent != EVERY_WORD and work.set_size[parent] <= SHORT_LIST:
        result, first = own, own * SHORT_LIST
    else:
        key = mix(key, length)
        slot = key & (SET_SLOTS - 1)
        while work.set_memo[slot, 1]:
            if work.set_memo[slot, 0] == key:
                return int(work.set_memo[slot, 1])
            slot = (slot + 1) & (SET_SLOTS - 1)
        result, first = work.set_count, work.member_count
        work.set_memo[slot, 0], work.set_memo[slot, 1] = key, result
        work.set_count += 1

    # Each pass writes every member and advances past those that stay, so it has no branch.
    end, wanted = first, shown & fresh
    if parent == EVERY_WORD:
        for word in range(lexicon.first_of_length[length], lexicon.first_of_length[length + 1]):
            members[end] = word
            end += lexicon.letters[word] & fresh == wanted
    else:
        for index in range(work.set_start[parent], work.set_start[parent] + work.set_size[parent]):
            word = members[index]
            members[end] = word
            end += lexicon.letters[word] & fresh == wanted
    within, check_apostrophes = first_bits(length), parent == EVERY_WORD
    while wanted or check_apostrophes:
        symbol = lowest(wanted) if wanted else work.letter_count
        check_apostrophes &= wanted != 0
        wanted &= wanted - 1
        expected = places(work.symbols, start, symbol) & within
        stop, end = end, first
        for index in range(first, stop):
            word = members[index]
            members[end] = word
            end += places(lexicon.symbols, lexicon.offset[word], symbol) & within == expected
    for wrong in range(work.wrong_count):
        stop, end = end, first
        for index in range(first, stop):
            members[end] = members[index]
            end += members[index] != work.wrong[wrong]
    if result != own:
        work.member_count = end

    held, letters, total, flat_total, heaviest = spread(0, 0.0), 0, 0.0, 0.0, 0.0
    for index in range(first, end):
        word = members[index]
        weight = lexicon.weight[weighting, word]
        held += spread(lexicon.letters[word], weight)
        letters |= lexicon.letters[word]
        total += weight
        flat_total += lexicon.weight[FLAT, word]
        heaviest = max(heaviest, weight)
    store(work.set_held, result, held)
    work.set_start[result], work.set_size[result] = first, end - first
    work.set_letters[result], work.set_weighting[result] = letters, weighting
    work.set_total[result], work.set_flat_total[result] = total, flat_total
    work.set_heaviest[result] = heaviest
    return result
