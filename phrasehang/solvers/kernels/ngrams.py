"""Find which of a column's words the trigram model has stored after a context."""

from typing import Annotated

from phrasehang import limits
from phrasehang.language.tables import FIRST_WORD, Int32s
from phrasehang.solvers.kernels.columns import ENTRIES
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import mix, prefetch
from phrasehang.solvers.kernels.structs import Int16, Int32, Table
from phrasehang.solvers.kernels.tuning import SCAN_BEFORE_SEARCH

MEMO_SIZE = 1 << 16


class Gram:
    entry: Int32
    index: Int32  # among the pairs, or the triples


class Run:
    """Where a context's children of one length are."""

    key: int
    low: Int32
    high: Int32


class Level:
    """Of the trie: the pairs, or the triples."""

    found: Annotated[Table[Gram], ENTRIES]
    memo: Annotated[Table[Run], MEMO_SIZE]


class Wanted:
    """The words of a column."""

    first: int  # its entries
    end: int
    length: int
    low_word: int  # the ids of all words of its length
    high_word: int
    words: Annotated[Table[Int32], ENTRIES]  # by entry
    entry_of_word: Annotated[Table[Int16], FIRST_WORD + limits.LIST_ENTRIES]


@kernel
def position(children: Int32s, low: int, high: int, word: int) -> int:
    """The last place in the sorted `children[low:high]` that holds `word` or less, else `low`."""
    size = high - low
    while size > 1:
        half = size >> 1
        low += half * (children[low + half] <= word)
        size -= half
    return low


@kernel
def place_in_memo(wanted: Wanted, low: int) -> int:
    return mix(low, wanted.length) & (MEMO_SIZE - 1)


@kernel
def prefetch_stored(level: Level, wanted: Wanted, children: Int32s, low: int, high: int) -> None:
    """Start to fetch what `find_stored` will read first."""
    prefetch(children, low)
    if high - low > SCAN_BEFORE_SEARCH:
        prefetch(level.memo, place_in_memo(wanted, low))


@kernel
def find_stored(level: Level, wanted: Wanted, children: Int32s, low: int, high: int) -> int:
    """List the wanted words that are in the sorted `children[low:high]`, and count them."""
    found, count, words, first, end = level.found, 0, wanted.words, wanted.first, wanted.end
    if high == low:
        return 0
    if words[first] >= FIRST_WORD or children[low] < FIRST_WORD:  # markers sort first
        limit = high if words[first] >= FIRST_WORD else min(low + FIRST_WORD, high)
        index = position(children, low, limit, words[first])
        found[0].entry, found[0].index = first, index
        count += children[index] == words[first]
    if end - first == 1:
        return count
    if high - low > SCAN_BEFORE_SEARCH:
        run, key = level.memo[place_in_memo(wanted, low)], low << 8 | wanted.length
        if run.key != key:
            run.key, run.low = key, position(children, low, high, wanted.low_word)
            run.high = position(children, run.low, high, wanted.high_word) + 1
        # Ids are distinct, so a word is no further into the run than into its length.
        low, high = run.low, min(run.high, run.low + words[end - 1] - wanted.low_word + 2)
    if high - low <= SCAN_BEFORE_SEARCH * (end - first - 1):
        last = words[end - 1]
        while low < high and children[low] <= last:
            # Shorter words all read one place, which holds 0 and stays in the cache.
            entry = wanted.entry_of_word[max(children[low], wanted.low_word - 1)]
            found[count].entry, found[count].index = entry, low
            count, low = count + (entry > 0), low + 1
        return count
    for entry in range(first + 1, end):
        index = position(children, low, high, words[entry])
        found[count].entry, found[count].index = entry, index
        count += children[index] == words[entry]
    return count
