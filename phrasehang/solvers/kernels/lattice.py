"""Weigh each word's candidates by their neighbours: forward-backward under the trigram model.

A state is an entry alone, or a stored pair that ends in it. Only stored n-grams get an edge of
their own, which carries the difference from backing off. Everything else passes through one
shared back-off state in each column. Some edges are negative, so they serve sums only.
"""

from math import log
from typing import Annotated

from phrasehang import limits
from phrasehang.language.lexicon import Lexicon
from phrasehang.language.tables import FIRST_WORD, Int32s, Ngrams
from phrasehang.solvers.kernels.board import Board
from phrasehang.solvers.kernels.columns import ENTRIES, MARKER, Columns, Entry
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import ALL_LETTERS, PerLetter, load, prefetch, spread, store
from phrasehang.solvers.kernels.structs import Int16, Int32, Table
from phrasehang.solvers.kernels.tuning import Tuning

NONE = -1
STATES = 1 << 17
EDGES = 1 << 20
# Room for every remaining column to back off, however many n-grams came before.
SPARE_STATES = 3 * ENTRIES
SPARE_EDGES = 4 * ENTRIES
# Reading this many children costs about as much as one binary search.
SCAN_BEFORE_SEARCH = 16


class State:
    forward: float
    backward: float
    entry: Int32
    pair: Int32
    next_pair_state: Int32  # of the same entry


class Edge:
    source: Int32
    target: Int32
    weight: float


class StoredGram:
    entry: Int32
    index: Int32  # among the pairs, or the triples


class Paths:
    lacking: PerLetter  # the weight of the paths to a state that lack each letter


class Lattice:
    log_total: float  # how much likelier the board is in context than as independent words
    state_count: int
    edge_count: int
    states: Annotated[Table[State], STATES]
    edges: Annotated[Table[Edge], EDGES]
    stored: Annotated[Table[StoredGram], ENTRIES]
    entry_of_word: Annotated[Table[Int16], FIRST_WORD + limits.LIST_ENTRIES]  # in one column
    paths: Annotated[Table[Paths], STATES]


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
def find_stored(
    lattice: Lattice, entries: Table[Entry], first: int, end: int, children: Int32s, low: int,
    high: int,
) -> int:  # fmt: skip
    """List which of a column's entries are among the sorted `children[low:high]`."""
    stored, found, word = lattice.stored, 0, entries[first].word
    if high == low:
        return 0
    if word >= FIRST_WORD or children[low] < FIRST_WORD:  # markers sort first
        limit = high if word >= FIRST_WORD else min(low + FIRST_WORD, high)
        index = position(children, low, limit, word)
        stored[0].entry, stored[0].index = first, index
        found += children[index] == word
    if end - first > 2 and high - low > SCAN_BEFORE_SEARCH:
        low = position(children, low, high, entries[first + 1].word)
        high = position(children, low, high, entries[end - 1].word) + 1
    if high - low <= SCAN_BEFORE_SEARCH * (end - first - 1):
        for index in range(low, high):
            listed = lattice.entry_of_word[children[index]]
            if listed > 0:
                stored[found].entry, stored[found].index = listed, index
                found += 1
        return found
    for entry in range(first + 1, end):
        index = position(children, low, high, entries[entry].word)
        if children[index] == entries[entry].word:
            stored[found].entry, stored[found].index = entry, index
            found += 1
    return found


@kernel
def add_state(lattice: Lattice, entry: int, pair: int) -> int:
    state = lattice.states[lattice.state_count]
    state.entry, state.pair, state.forward, state.backward = entry, pair, 0.0, 0.0
    lattice.state_count += 1
    return lattice.state_count - 1


@kernel
def add_edge(lattice: Lattice, source: int, target: int, weight: float) -> None:
    edge = lattice.edges[lattice.edge_count]
    edge.source, edge.target, edge.weight = source, target, weight
    lattice.edge_count += 1
    lattice.states[target].forward += lattice.states[source].forward * weight


@kernel
def has_room(lattice: Lattice, entries: int) -> bool:
    """Past this, the rest of a very long phrase is weighed without its neighbours."""
    return (
        lattice.state_count + entries < STATES - SPARE_STATES
        and lattice.edge_count + 3 * entries + 2 * lattice.state_count < EDGES - SPARE_EDGES
    )


@kernel
def follow(
    lattice: Lattice, entries: Table[Entry], ngrams: Ngrams, tuning: Tuning, previous: Entry,
    source: int, first: int, end: int, alone: int, scale: float,
) -> None:  # fmt: skip
    """Add the n-grams that lead from `previous`, whose paths meet in `source`, into a column."""
    word = previous.word
    backoff = ngrams.backoff[word]
    by_class = lattice.states[source].forward >= tuning.class_backoff_threshold
    for index in range(first, end):
        entry = entries[index]
        entry.chance = backed_off = backoff * entry.base
        entry.pair_state = alone + index
        if by_class:
            entry.chance *= ngrams.class_fit[previous.word_class, entry.word_class]
        if entry.word == word and word >= FIRST_WORD:
            entry.chance *= tuning.repeated_word
        if entry.chance != backed_off:
            add_edge(lattice, source, alone + index, (entry.chance - backed_off) * entry.emission)

    low, high = ngrams.pair_start[word], ngrams.pair_start[word + 1]
    count = find_stored(lattice, entries, first, end, ngrams.pair_word, low, high)
    for found in range(count):
        prefetch(ngrams.pair_chance, lattice.stored[found].index)
        prefetch(ngrams.triple_start, lattice.stored[found].index)
        prefetch(ngrams.pair_backoff, lattice.stored[found].index)
    for found in range(count):
        index, pair = lattice.stored[found].entry, lattice.stored[found].index
        entry = entries[index]
        backed_off, entry.chance = entry.chance, ngrams.pair_chance[pair]
        if ngrams.triple_start[pair + 1] > ngrams.triple_start[pair]:
            add_edge(lattice, source, alone + index, -backed_off * entry.emission)
            backed_off, entry.pair_state = 0.0, add_state(lattice, index, pair)
        add_edge(lattice, source, entry.pair_state, (entry.chance - backed_off) * entry.emission)

    state = previous.first_pair_state
    while state != NONE and has_room(lattice, end - first):
        pair = lattice.states[state].pair
        low, high = ngrams.triple_start[pair], ngrams.triple_start[pair + 1]
        count = find_stored(lattice, entries, first, end, ngrams.triple_word, low, high)
        for found in range(count):
            entry = entries[lattice.stored[found].entry]
            chance = ngrams.triple_chance[lattice.stored[found].index]
            extra = chance - ngrams.pair_backoff[pair] * entry.chance
            add_edge(lattice, state, entry.pair_state, scale * extra * entry.emission)
        state = lattice.states[state].next_pair_state


@kernel
def extend(
    lattice: Lattice, layout: Columns, ngrams: Ngrams, tuning: Tuning, column: int,
    first_state: int, total: float,
) -> int:  # fmt: skip
    """Join a column to the states from `first_state`, which weigh `total`. Returns its first."""
    entries, states, end_state = layout.entries, lattice.states, lattice.state_count
    before, first = layout.columns[column - 1].first, layout.columns[column].first
    end, interpolation = layout.columns[column + 1].first, layout.columns[column].interpolation
    scale = (1 - interpolation) / total

    shared = add_state(lattice, NONE, NONE)
    merged = lattice.state_count - before  # merged + entry: all paths that end in that entry
    for index in range(before, first):
        add_state(lattice, NONE, NONE)
        entries[index].first_pair_state = NONE
    for index in range(first_state, end_state):
        state, backoff = states[index], 1.0
        if state.pair != NONE and state.forward >= total * tuning.beam:
            backoff = ngrams.pair_backoff[state.pair]
            prefetch(ngrams.triple_word, ngrams.triple_start[state.pair])
            prefetch(ngrams.triple_chance, ngrams.triple_start[state.pair])
            state.next_pair_state = entries[state.entry].first_pair_state
            entries[state.entry].first_pair_state = index
        add_edge(lattice, index, merged + state.entry, scale * backoff)
        add_edge(lattice, index, shared, interpolation / total)
    for index in range(before, first):
        entry = entries[index]
        entry.followed = interpolation < 1 and (
            entry.first_pair_state != NONE or states[merged + index].forward >= tuning.beam
        )
        backoff = 1.0
        if entry.followed:
            backoff = ngrams.backoff[entry.word]
            prefetch(ngrams.pair_word, ngrams.pair_start[entry.word])
        add_edge(lattice, merged + index, shared, backoff)

    own_first = lattice.state_count
    alone = own_first - first  # alone + entry: the state of that entry with no stored pair
    for index in range(first, end):
        entry = entries[index]
        entry.base, entry.word_class = ngrams.base[entry.word], ngrams.word_class[entry.word]
        add_edge(lattice, shared, add_state(lattice, index, NONE), entry.base * entry.emission)
        lattice.entry_of_word[entry.word] = index if index > first else 0
    for index in range(before, first):
        if entries[index].followed and has_room(lattice, end - first):
            follow(
                lattice, entries, ngrams, tuning, entries[index], merged + index, first, end, alone,
                scale,
            )  # fmt: skip
    for index in range(first, end):
        lattice.entry_of_word[entries[index].word] = 0
    return own_first


@kernel
def forward_backward(lattice: Lattice, layout: Columns, ngrams: Ngrams, tuning: Tuning) -> None:
    """Build the lattice, and set each entry's posterior."""
    states, entries = lattice.states, layout.entries
    lattice.state_count, lattice.edge_count, lattice.log_total = 0, 0, 0.0
    first_state, total = add_state(lattice, 0, NONE), 1.0
    states[0].forward, entries[0].word_class = 1.0, ngrams.word_class[entries[0].word]
    for number in range(1, layout.count):
        first_state = extend(lattice, layout, ngrams, tuning, number, first_state, total)
        total = 1e-300
        for index in range(first_state, lattice.state_count):
            total += states[index].forward
        lattice.log_total += log(total)
        column = layout.columns[number]
        column.first_state, column.end_state = first_state, lattice.state_count
        column.end_edge = lattice.edge_count

    for index in range(first_state, lattice.state_count):
        states[index].backward = 1 / total
    for index in range(lattice.edge_count - 1, -1, -1):
        edge = lattice.edges[index]
        states[edge.source].backward += states[edge.target].backward * edge.weight
    for index in range(layout.columns[layout.count].first):
        entries[index].posterior = 0.0
    for index in range(lattice.state_count):
        state = states[index]
        if state.entry != NONE:
            entries[state.entry].posterior += state.forward * state.backward


@kernel
def letters_by_word(hit: PerLetter, layout: Columns, board: Board, lexicon: Lexicon) -> None:
    """Each letter's chance, as if the words were independent with the lattice's posteriors."""
    lacking, entries = spread(ALL_LETTERS, 1.0), layout.entries
    for number in range(board.word_count):
        if board.words[number].blanks:
            rest = layout.rests[number]
            first = layout.columns[rest.column].first
            held = load(rest.held) * entries[first].posterior
            for index in range(first + 1, layout.columns[rest.column + 1].first):
                held += spread(lexicon.letters[entries[index].word], entries[index].posterior)
            lacking *= 1.0 - held
    store(hit, 1.0 - lacking)


@kernel
def letters_by_path(hit: PerLetter, lattice: Lattice, layout: Columns, lexicon: Lexicon) -> None:
    """Each letter's exact chance: a second forward pass, over the paths that lack it."""
    paths, first_state, end_state, end_edge = lattice.paths, 0, 1, 0
    store(paths[0].lacking, spread(ALL_LETTERS, 1.0))
    for number in range(1, layout.count):
        column = layout.columns[number]
        for index in range(end_state, column.end_state):
            store(paths[index].lacking, spread(0, 0.0))
        for index in range(end_edge, column.end_edge):
            edge = lattice.edges[index]
            target = paths[edge.target].lacking
            store(target, load(target) + load(paths[edge.source].lacking) * edge.weight)
        first_state, end_state, end_edge = column.first_state, column.end_state, column.end_edge
        for index in range(first_state, end_state if column.word != MARKER else 0):
            entry = lattice.states[index].entry
            lacks = spread(~lexicon.letters[layout.entries[entry].word], 1.0)
            if entry == column.first:
                lacks = 1.0 - load(layout.rests[column.word].held)
            store(paths[index].lacking, load(paths[index].lacking) * lacks)
    lacking = spread(0, 0.0)
    for index in range(first_state, end_state):
        lacking += load(paths[index].lacking) * lattice.states[index].backward
    store(hit, 1.0 - lacking)
