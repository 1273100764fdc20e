"""Stage 2: the known words that fit a pattern, with the weight of those that hold each letter.

A set lists its members in id order and sums them in that order, so it is the same to the
last bit whether it was memoised, narrowed from the move before, or looked up in the index.
"""

from typing import Annotated

import numpy as np

from phrasehang.language.tables import Int32s
from phrasehang.solvers.kernels.board import WORDS, Board, Word
from phrasehang.solvers.kernels.index import Query, look_up, look_up_added
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import LEXICONS_A_BOARD, Knowledge
from phrasehang.solvers.kernels.lanes import (
    PerLetter,
    first_bits,
    lowest,
    mix,
    places,
    prefetch,
    spread,
    store,
)
from phrasehang.solvers.kernels.structs import Table
from phrasehang.solvers.kernels.tuning import INDEX_ADVANTAGE, SHORT_LIST

# Each word is followed in up to four sets: one for each source, and one of its common candidates.
TRACKS = 4
COMMON_TRACK = TRACKS - 1
SLOTS = TRACKS * WORDS
SETS = 1 << 16
MEMO_SIZE = 2 * SETS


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
    query: Query


@kernel
def make_room(candidates: Candidates, known: Knowledge) -> None:
    """Forget every set if the next board might not fit."""
    room = len(known.members) - candidates.member_count
    if SLOTS <= candidates.set_count <= SETS - SLOTS and (
        LEXICONS_A_BOARD * len(known.lexicon.letters) <= room
    ):
        return
    if candidates.set_count:
        for place in range(MEMO_SIZE):
            candidates.memo[place].set = 0
        for slot in range(SLOTS):
            candidates.slots[slot].game = 0
    candidates.set_count, candidates.member_count = SLOTS, SLOTS * SHORT_LIST


@kernel
def copy_marked(members: Int32s, block: int, marked: int, end: int) -> int:
    """Filters mark 64 members and then copy them, so that no read has to wait for a write."""
    while marked:
        members[end] = members[block + lowest(marked)]
        marked &= marked - 1
        end += 1
    return end


@kernel
def keep_holders(known: Knowledge, parent: CandidateSet, end: int, fresh: int, shown: int) -> int:
    """Write from `end` on the members that hold just the `shown` of the `fresh` letters."""
    stop, letters, members = parent.start + parent.size, known.lexicon.letters, known.members
    for block in range(parent.start, stop, 64):
        marked = 0
        for bit in range(min(stop - block, 64)):
            marked |= (letters[members[block + bit]] & fresh == shown) << bit
        end = copy_marked(members, block, marked, end)
    return end


@kernel
def keep_placed(
    known: Knowledge, board: Board, word: Word, symbol: int, first: int, stop: int
) -> int:
    """Keep those of `members[first:stop]` that have `symbol` just where the word shows it."""
    members, symbols, offset = known.members, known.lexicon.symbols, known.lexicon.offset
    end, expected, within = (
        first,
        places(board.symbols, word.start, symbol),
        first_bits(word.length),
    )
    for block in range(first, stop, 64):
        marked = 0
        for bit in range(min(stop - block, 64)):
            found = places(symbols, offset[members[block + bit]], symbol)
            marked |= ((found ^ expected) & within == 0) << bit
        end = copy_marked(members, block, marked, end)
    return end


@kernel
def keep_allowed(known: Knowledge, board: Board, word: Word, first: int, stop: int) -> int:
    """Keep those of `members[first:stop]` that may have the word's accents, and were not tried.

    A letter without an accent rules nothing out, since people often leave accents off.
    """
    end, members = first, known.members
    for index in range(first, stop):
        member = members[end] = members[index]
        allowed = word.accented == 0 or word.accented & ~known.lexicon.accent_places[member] == 0
        for wrong in range(board.wrong_count):
            allowed &= member != board.wrong_answers[wrong]
        end += allowed
    return end


@kernel
def add_up(found: CandidateSet, known: Knowledge) -> None:
    members, letters_of = known.members, known.lexicon.letters
    weights = known.lexicon.weight[found.weighting]
    held, letters, total, heaviest = spread(0, 0.0), 0, 0.0, np.float32(0)
    for index in range(found.start, found.start + found.size):
        weight, holds = weights[members[index]], letters_of[members[index]]
        held += spread(holds, weight)
        letters, total = letters | holds, total + weight
        heaviest = max(heaviest, weight)
    store(found.held, held)
    found.letters, found.total, found.heaviest = letters, total, float(heaviest)


@kernel
def list_members(
    candidates: Candidates, board: Board, known: Knowledge, slot: int, first: int
) -> int:
    """Write a slot's members from `first` on, and return their end."""
    word, last, lexicon = board.words[slot // TRACKS], candidates.slots[slot], known.lexicon
    count = lexicon.first_of_length[word.length + 1] - lexicon.first_of_length[word.length]
    if slot % TRACKS == COMMON_TRACK:
        count = lexicon.common_count[word.length]
    parent, shown = candidates.sets[last.set], word.shown
    if last.game == board.game and parent.size <= max(count // INDEX_ADVANTAGE, SHORT_LIST):
        fresh = board.guessed & ~last.guessed  # the parent's members agree on the rest
        shown &= fresh
        end = keep_holders(known, parent, first, fresh, shown)
    else:
        query = candidates.query
        query.length, query.count, query.letter_count = word.length, count, board.letter_count
        query.absent = board.guessed & ~shown
        for place in range(word.length):
            query.symbols[place] = board.symbols[word.start + place]
        end = look_up(query, lexicon, known.members, first)
        end = look_up_added(board, word, lexicon, known.members, end)
        if places(board.symbols, word.start, board.letter_count) & first_bits(word.length):
            end = keep_placed(known, board, word, board.letter_count, first, end)
    while shown:
        end = keep_placed(known, board, word, lowest(shown), first, end)
        shown &= shown - 1
    if word.accented or board.wrong_count:
        end = keep_allowed(known, board, word, first, end)
    return end


@kernel
def memo_key(board: Board, slot: int, weighting: int) -> int:
    key = mix(board.words[slot // TRACKS].key + 2 * weighting, board.guessed)
    for wrong in range(board.wrong_count):
        key = mix(key, board.wrong_answers[wrong])
    return key + (slot % TRACKS == COMMON_TRACK)


@kernel
def narrow(
    candidates: Candidates, board: Board, known: Knowledge, slot: int, weighting: int
) -> int:
    """A slot's new set. A short one is narrowed in place; longer ones are shared and memoised."""
    last = candidates.slots[slot]
    if last.game == board.game and candidates.sets[last.set].size <= SHORT_LIST:
        result, first = slot, slot * SHORT_LIST
    else:
        key = memo_key(board, slot, weighting)
        place = key & (MEMO_SIZE - 1)
        while candidates.memo[place].set:
            if candidates.memo[place].key == key:
                prefetch(candidates.sets, candidates.memo[place].set)
                return candidates.memo[place].set
            place = (place + 1) & (MEMO_SIZE - 1)
        result, first = candidates.set_count, candidates.member_count
        candidates.memo[place].key, candidates.memo[place].set = key, result
        candidates.set_count += 1

    found, size = (
        candidates.sets[result],
        list_members(candidates, board, known, slot, first) - first,
    )
    if result != slot:
        candidates.member_count += size
    elif last.set == slot and found.size == size and found.weighting == weighting:
        return result
    found.start, found.size, found.weighting = first, size, weighting
    add_up(found, known)
    return result


@kernel
def prefetch_set(candidates: Candidates, board: Board, slot: int, weighting: int) -> None:
    """Start to fetch what `candidates_of` may need from the memo."""
    last = candidates.slots[slot]
    if last.game != board.game or candidates.sets[last.set].size > SHORT_LIST:
        prefetch(candidates.memo, memo_key(board, slot, weighting) & (MEMO_SIZE - 1))


@kernel
def candidates_of(
    candidates: Candidates, board: Board, known: Knowledge, slot: int, weighting: int
) -> int:
    """The set for word `slot // TRACKS`, narrowed from the one that it last had in this slot."""
    last, is_current = candidates.slots[slot], False
    if last.game == board.game:
        before, fresh = candidates.sets[last.set], board.guessed & ~last.guessed
        changes = (before.letters | board.words[slot // TRACKS].shown) & fresh != 0
        is_current = not (changes and before.size > 0) and before.weighting == weighting
    if not is_current:
        last.set = narrow(candidates, board, known, slot, weighting)
    last.game, last.guessed = board.game, board.guessed
    return last.set
