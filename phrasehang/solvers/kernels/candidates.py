"""Stage 2: the known words that fit a pattern, with the weight of those that hold each letter.

A set lists its members in id order and sums them in that order, so it is the same to the
last bit whether it was memoised, narrowed from the move before, or looked up in the index.
"""

from typing import Annotated

from phrasehang import limits
from phrasehang.language.lexicon import Lexicon
from phrasehang.language.tables import Int32s
from phrasehang.solvers.kernels.board import WORDS, Board, accented_places
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import (
    LANES,
    PerLetter,
    first_bits,
    lowest,
    mix,
    places,
    spread,
    store,
)
from phrasehang.solvers.kernels.structs import Table
from phrasehang.solvers.kernels.symbols import HIDDEN

# Each word is followed in up to four sets: one for each source, and one of its common candidates.
TRACKS = 4
COMMON_TRACK = TRACKS - 1
SLOTS = TRACKS * WORDS
NO_SET = -1
# A short list is narrowed in place, in its slot's own set. Longer ones are shared and memoised.
SHORT_LIST = 48
# The index goes through this many words in the time that a filter takes for one.
INDEX_ADVANTAGE = 16
SETS = 1 << 16
MEMO_SIZE = 2 * SETS
# The most that one board can add. Sets for different patterns never overlap, so a board adds each
# word at most once for each weighting, and again for its common words.
SETS_A_BOARD = SLOTS
LEXICONS_A_BOARD = 10


class CandidateSet:
    start: int  # in `members`
    size: int
    letters: int  # those that any member holds
    weighting: int
    total: float
    heaviest: float
    held: PerLetter  # the weight of the members that hold each letter


class Slot:
    """The set that a word had when it was last asked for."""

    game: int
    guessed: int
    set: int


class MemoisedSet:
    key: int
    set: int


class Candidates:
    set_count: int
    member_count: int
    slots: Annotated[Table[Slot], SLOTS]
    sets: Annotated[Table[CandidateSet], SETS]  # the first are the slots' own
    memo: Annotated[Table[MemoisedSet], MEMO_SIZE]
    index_rows: Annotated[Table[int], limits.WORD_LETTERS + LANES + 1]


def member_capacity(words: int) -> int:
    """The size of `members`, which holds the word ids of every set."""
    return SLOTS * SHORT_LIST + LEXICONS_A_BOARD * words + max(words, 1 << 22)


@kernel
def make_room(candidates: Candidates, words: int, capacity: int) -> None:
    """Forget every set if the next board might not fit."""
    if (
        SLOTS <= candidates.set_count <= SETS - SETS_A_BOARD
        and candidates.member_count + LEXICONS_A_BOARD * words <= capacity
    ):
        return
    if candidates.set_count:
        for place in range(MEMO_SIZE):
            candidates.memo[place].set = 0
        for slot in range(SLOTS):
            candidates.slots[slot].game = 0
    candidates.set_count, candidates.member_count = SLOTS, SLOTS * SHORT_LIST


@kernel
def look_up(
    candidates: Candidates, board: Board, lexicon: Lexicon, members: Int32s, start: int,
    length: int, count: int, end: int,
) -> int:  # fmt: skip
    """Of the first `count` words of a length, write from `members[end]` on those that have the
    shown symbols in place and no other guessed letter. Returns the new end.
    """
    first_word, rows = lexicon.first_of_length[length], candidates.index_rows
    blocks = (lexicon.first_of_length[length + 1] - first_word + 63) >> 6
    width, origin = board.letter_count + 1, lexicon.index_start[length]
    required, absent, has_apostrophe = 0, board.guessed, False
    for place in range(length):
        symbol = board.symbols[start + place]
        if symbol != HIDDEN:
            rows[required] = origin + (place * width + symbol) * blocks
            required += 1
            has_apostrophe |= symbol == board.letter_count
            absent &= ~((symbol < board.letter_count) << (symbol & (LANES - 1)))
    row_count = required
    while absent or not has_apostrophe:
        symbol = lowest(absent) if absent else board.letter_count
        rows[row_count] = origin + (length * width + symbol) * blocks
        row_count += 1
        has_apostrophe |= absent == 0
        absent &= absent - 1
    for block in range((count + 63) >> 6):
        bits = first_bits(min(count - 64 * block, 64))
        for row in range(required):
            bits &= lexicon.index_bits[rows[row] + block]
        for row in range(required, row_count if bits else 0):
            bits &= ~lexicon.index_bits[rows[row] + block]
        while bits:
            members[end] = first_word + 64 * block + lowest(bits)
            bits &= bits - 1
            end += 1
    return end


@kernel
def look_up_added(
    board: Board, lexicon: Lexicon, members: Int32s, start: int, length: int, end: int
) -> int:
    """As `look_up`, for the words that were added after the index was made."""
    first_word = len(lexicon.letters) - len(lexicon.added_length)
    for word in range(first_word, len(lexicon.letters)):
        fits = lexicon.added_length[word - first_word] == length
        for place in range(length if fits else 0):
            symbol = lexicon.symbols[lexicon.offset[word] + place]
            is_open = symbol < board.letter_count and not board.guessed >> symbol & 1
            fits &= board.symbols[start + place] == (HIDDEN if is_open else symbol)
        if fits:
            members[end] = word
            end += 1
    return end


@kernel
def copy_marked(members: Int32s, block: int, marked: int, end: int) -> int:
    """Filters mark 64 members and then copy them, so that no read has to wait for a write."""
    while marked:
        members[end] = members[block + lowest(marked)]
        marked &= marked - 1
        end += 1
    return end


@kernel
def keep_holders(
    lexicon: Lexicon, members: Int32s, parent: CandidateSet, end: int, fresh: int, shown: int
) -> int:
    """Write from `end` on the members that hold just the `shown` of the `fresh` letters."""
    stop, letters = parent.start + parent.size, lexicon.letters
    for block in range(parent.start, stop, 64):
        marked = 0
        for bit in range(min(stop - block, 64)):
            marked |= (letters[members[block + bit]] & fresh == shown) << bit
        end = copy_marked(members, block, marked, end)
    return end


@kernel
def keep_placed(
    lexicon: Lexicon,
    members: Int32s,
    first: int,
    stop: int,
    length: int,
    symbol: int,
    expected: int,
) -> int:
    """Keep those of `members[first:stop]` that have `symbol` in the `expected` places only."""
    end, within, symbols, offset = first, first_bits(length), lexicon.symbols, lexicon.offset
    for block in range(first, stop, 64):
        marked = 0
        for bit in range(min(stop - block, 64)):
            found = places(symbols, offset[members[block + bit]], symbol)
            marked |= ((found ^ expected) & within == 0) << bit
        end = copy_marked(members, block, marked, end)
    return end


@kernel
def keep_accented(lexicon: Lexicon, members: Int32s, first: int, stop: int, accented: int) -> int:
    """Keep those of `members[first:stop]` that may have accents in the `accented` places.

    A letter without an accent rules nothing out, since people often leave accents off.
    """
    end = first
    for index in range(first, stop):
        members[end] = members[index]
        end += accented & ~lexicon.accent_places[members[index]] == 0
    return end


@kernel
def narrow(
    candidates: Candidates, board: Board, lexicon: Lexicon, members: Int32s, slot: int, parent: int,
    fresh: int, start: int, length: int, weighting: int, common_only: bool,
) -> int:  # fmt: skip
    """The members of `parent` that fit `symbols[start:start + length]` on the `fresh` letters.

    With NO_SET for a parent, it starts from all words of that length, or all common ones.
    """
    shown, has_apostrophe, key = 0, False, mix(board.guessed, 2 * weighting + common_only)
    for place in range(start, start + length):
        symbol = board.symbols[place]
        shown |= (symbol < board.letter_count) << (symbol & (LANES - 1))
        has_apostrophe |= symbol == board.letter_count
        key = key * 0x100000001B3 + symbol
    accented = accented_places(board, start, length)
    key = mix(key, accented)

    if parent != NO_SET and candidates.sets[parent].size <= SHORT_LIST:
        result, first = slot, slot * SHORT_LIST
    else:
        for wrong in range(board.wrong_count):
            key = mix(key, board.wrong_answers[wrong])
        key = mix(key, length)
        place = key & (MEMO_SIZE - 1)
        while candidates.memo[place].set:
            if candidates.memo[place].key == key:
                return candidates.memo[place].set
            place = (place + 1) & (MEMO_SIZE - 1)
        result, first = candidates.set_count, candidates.member_count
        candidates.memo[place].key, candidates.memo[place].set = key, result
        candidates.set_count += 1

    count = lexicon.first_of_length[length + 1] - lexicon.first_of_length[length]
    count = lexicon.common_count[length] if common_only else count
    if parent == NO_SET or candidates.sets[parent].size > max(count // INDEX_ADVANTAGE, SHORT_LIST):
        end = look_up(candidates, board, lexicon, members, start, length, count, first)
        end = look_up_added(board, lexicon, members, start, length, end)
    else:
        shown, has_apostrophe = shown & fresh, False  # the parent's members agree on the rest
        end = keep_holders(lexicon, members, candidates.sets[parent], first, fresh, shown)
    while shown or has_apostrophe:
        symbol = lowest(shown) if shown else board.letter_count
        has_apostrophe &= shown != 0
        shown &= shown - 1
        expected = places(board.symbols, start, symbol)
        end = keep_placed(lexicon, members, first, end, length, symbol, expected)
    if accented:
        end = keep_accented(lexicon, members, first, end, accented)
    for wrong in range(board.wrong_count):
        stop, end = end, first
        for index in range(first, stop):
            members[end] = members[index]
            end += members[index] != board.wrong_answers[wrong]
    if result != slot:
        candidates.member_count = end

    held, letters, total, heaviest = spread(0, 0.0), 0, 0.0, 0.0
    for index in range(first, end):
        word = members[index]
        weight = lexicon.weight[weighting, word]
        held += spread(lexicon.letters[word], weight)
        letters |= lexicon.letters[word]
        total += weight
        heaviest = max(heaviest, weight)
    found = candidates.sets[result]
    store(found.held, held)
    found.start, found.size, found.letters = first, end - first, letters
    found.weighting, found.total, found.heaviest = weighting, total, heaviest
    return result


@kernel
def candidates_of(
    candidates: Candidates, board: Board, lexicon: Lexicon, members: Int32s, number: int,
    track: int, weighting: int,
) -> int:  # fmt: skip
    """The set for a word of the board, narrowed from the one that it last had on this track."""
    word, slot = board.words[number], number * TRACKS + track
    last = candidates.slots[slot]
    parent, fresh, is_current = NO_SET, board.guessed, False
    if last.game == board.game:
        parent, fresh = last.set, board.guessed & ~last.guessed
        before = candidates.sets[parent]
        changes = (before.letters | word.shown) & fresh != 0 and before.size > 0
        is_current = not changes and before.weighting == weighting
    if not is_current:
        last.set = narrow(
            candidates, board, lexicon, members, slot, parent, fresh, word.start, word.length,
            weighting, track == COMMON_TRACK,
        )  # fmt: skip
    last.game, last.guessed = board.game, board.guessed
    return last.set
