"""Weigh each word's candidates by their neighbours: forward-backward under the trigram model.

A state is an entry alone, or a likely pair that ends in it. Only stored n-grams get an edge of
their own, which carries the difference from backing off. Everything else passes through one
shared back-off state in each column. Some edges are negative, so they serve sums only.
"""

from math import log
from typing import Annotated

from phrasehang.language.lexicon import Lexicon
from phrasehang.language.tables import FIRST_WORD, Ngrams
from phrasehang.solvers.kernels.board import Board
from phrasehang.solvers.kernels.columns import ENTRIES, MARKER, Column, Columns, Entry
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.lanes import ALL_LETTERS, PerLetter, load, prefetch, spread, store
from phrasehang.solvers.kernels.ngrams import Level, Wanted, find_stored, prefetch_stored
from phrasehang.solvers.kernels.structs import Float32, Int32, Table
from phrasehang.solvers.kernels.tuning import Tuning

NONE = -1
STATES = 1 << 17
EDGES = 1 << 20
# Room for every remaining column to back off, however many n-grams came before.
SPARE_STATES = 3 * ENTRIES
SPARE_EDGES = 4 * ENTRIES


class State:
    forward: float
    backward: float
    entry: Int32
    pair: Int32
    next_pair_state: Int32  # of the same entry
    backoff: Float32  # of its pair, if that is followed


class Edge:
    source: Int32
    target: Int32
    weight: float


class Paths:
    lacking: PerLetter  # the weight of the paths to a state that lack each letter


class Lattice:
    beam: float  # the least share of the paths that is followed
    class_beam: float  # and that is given word classes
    layout: Columns
    log_total: float  # how much likelier the board is in context than as independent words
    state_count: int
    edge_count: int
    states: Annotated[Table[State], STATES]
    edges: Annotated[Table[Edge], EDGES]
    # While a column is joined on.
    wanted: Wanted
    pairs: Level
    triples: Level
    scale: float  # for paths that keep their context
    alone: int  # plus an entry: its state with no stored pair
    so_far: float  # a lower bound on the weight of the column's paths
    paths: Annotated[Table[Paths], STATES]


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
def add_triples(lattice: Lattice, ngrams: Ngrams, state: int) -> None:
    """Add the edges from a list of pair states. Until `follow` ends, their targets are entries."""
    entries, states, triples = lattice.layout.entries, lattice.states, lattice.triples
    wanted, count = lattice.wanted, lattice.edge_count
    while state != NONE and has_room(lattice, wanted.end - wanted.first):
        pair, forward = states[state].pair, states[state].forward
        low, high = ngrams.triple_start[pair], ngrams.triple_start[pair + 1]
        backoff = states[state].backoff
        for number in range(find_stored(triples, wanted, ngrams.triple_word, low, high)):
            gram, edge = triples.found[number], lattice.edges[count]
            entry = entries[gram.entry]
            extra = ngrams.triple_chance[gram.index] - backoff * entry.chance
            edge.source, edge.target = state, gram.entry
            edge.weight = lattice.scale * extra * entry.emission
            entry.from_triples += forward * edge.weight
            count += 1
        state, lattice.edge_count = states[state].next_pair_state, count


@kernel
def set_bigram_chances(lattice: Lattice, ngrams: Ngrams, tuning: Tuning, previous: Entry) -> int:
    """Set each entry's chance after `previous`, and return the number of stored pairs."""
    entries, wanted, pairs = lattice.layout.entries, lattice.wanted, lattice.pairs
    word, alone = previous.word, lattice.alone
    low, high, backoff = ngrams.pair_start[word], ngrams.pair_start[word + 1], ngrams.backoff[word]
    count = find_stored(pairs, wanted, ngrams.pair_word, low, high)
    for number in range(count):
        prefetch(ngrams.pair_chance, pairs.found[number].index)
    by_class = lattice.states[previous.merged].forward >= lattice.class_beam
    for index in range(wanted.first, wanted.end):
        entry = entries[index]
        entry.chance, entry.from_triples, entry.state = backoff * entry.base, 0.0, alone + index
        if by_class:
            entry.chance *= ngrams.class_fit[previous.word_class, entry.word_class]
    repeated = wanted.first if word == wanted.words[wanted.first] else wanted.entry_of_word[word]
    if repeated and word >= FIRST_WORD:
        entries[repeated].chance *= tuning.repeated_word
    for number in range(count):
        entries[pairs.found[number].entry].chance = ngrams.pair_chance[pairs.found[number].index]
    return count


@kernel
def add_pair_states(lattice: Lattice, ngrams: Ngrams, source: int, count: int) -> None:
    """A stored pair gets a state of its own only if its paths may pass the beam."""
    entries, pairs = lattice.layout.entries, lattice.pairs
    forward, so_far = lattice.states[source].forward, lattice.so_far
    for number in range(count):
        entry = entries[pairs.found[number].entry]
        so_far += forward * entry.chance * entry.emission + entry.from_triples
    lattice.so_far = so_far
    for number in range(count):
        gram = pairs.found[number]
        entry = entries[gram.entry]
        weight = entry.chance * entry.emission
        if forward * weight + entry.from_triples >= so_far * lattice.beam:
            prefetch(ngrams.triple_start, gram.index)
            prefetch(ngrams.pair_backoff, gram.index)
            entry.state, entry.chance = add_state(lattice, gram.entry, gram.index), 0.0
            add_edge(lattice, source, entry.state, weight)


@kernel
def follow(lattice: Lattice, ngrams: Ngrams, tuning: Tuning, previous: Entry) -> None:
    """Add the n-grams that lead from `previous` into a column."""
    entries, wanted, source = lattice.layout.entries, lattice.wanted, previous.merged
    count, first_triple = set_bigram_chances(lattice, ngrams, tuning, previous), lattice.edge_count
    add_triples(lattice, ngrams, previous.first_pair_state)
    end_triple = lattice.edge_count
    add_pair_states(lattice, ngrams, source, count)
    for index in range(first_triple, end_triple):
        edge = lattice.edges[index]
        edge.target = entries[edge.target].state
        lattice.states[edge.target].forward += lattice.states[edge.source].forward * edge.weight
    # What differs from backing off. An edge of no weight is overwritten, which saves a branch.
    end, alone, backoff = lattice.edge_count, lattice.alone, ngrams.backoff[previous.word]
    forward = lattice.states[source].forward
    for index in range(wanted.first, wanted.end):
        entry, edge = entries[index], lattice.edges[end]
        weight = (entry.chance - backoff * entry.base) * entry.emission
        edge.source, edge.target, edge.weight = source, alone + index, weight
        lattice.states[alone + index].forward += forward * weight
        end += weight != 0
    lattice.edge_count = end


@kernel
def choose_followed(lattice: Lattice, ngrams: Ngrams, last: Column, total: float) -> None:
    """Give a merged state to each entry of the last column whose paths pass the beam."""
    entries, states, wanted = lattice.layout.entries, lattice.states, lattice.wanted
    for index in range(last.first, wanted.first):
        entries[index].first_pair_state, entries[index].forward = NONE, 0.0
    for index in range(last.first_state, last.end_state):
        state = states[index]
        entry, state.backoff = entries[state.entry], 1.0
        entry.forward += state.forward
        if state.pair != NONE and state.forward >= total * lattice.beam and lattice.scale > 0:
            low, high = ngrams.triple_start[state.pair], ngrams.triple_start[state.pair + 1]
            if high > low:
                prefetch_stored(lattice.triples, wanted, ngrams.triple_word, low, high)
                prefetch(ngrams.triple_chance, low)
                state.backoff = ngrams.pair_backoff[state.pair]
                state.next_pair_state, entry.first_pair_state = entry.first_pair_state, index
    for index in range(last.first, wanted.first):
        entry = entries[index]
        entry.merged = NONE
        if entry.first_pair_state != NONE or entry.forward * lattice.scale > lattice.beam:
            entry.merged = add_state(lattice, NONE, NONE)
            prefetch(ngrams.backoff, entry.word)
            low, high = ngrams.pair_start[entry.word], ngrams.pair_start[entry.word + 1]
            prefetch_stored(lattice.pairs, wanted, ngrams.pair_word, low, high)


@kernel
def back_off(lattice: Lattice, ngrams: Ngrams, number: int, total: float) -> int:
    """Lead the last column's paths, which weigh `total`, to one shared state, and return it."""
    entries, last = lattice.layout.entries, lattice.layout.columns[number - 1]
    interpolation, share = lattice.layout.columns[number].interpolation, 1 / total
    lattice.scale, shared = (1 - interpolation) * share, add_state(lattice, NONE, NONE)
    choose_followed(lattice, ngrams, last, total)
    for index in range(last.first_state, last.end_state):
        state = lattice.states[index]
        merged = entries[state.entry].merged
        add_edge(lattice, index, shared, share if merged == NONE else interpolation * share)
        if merged != NONE:
            add_edge(lattice, index, merged, lattice.scale * state.backoff)
    for index in range(last.first, lattice.wanted.first):
        entry = entries[index]
        if entry.merged != NONE:
            add_edge(lattice, entry.merged, shared, ngrams.backoff[entry.word])
    return shared


@kernel
def extend(lattice: Lattice, known: Knowledge, tuning: Tuning, number: int, total: float) -> None:
    """Join a column to the one before, whose paths weigh `total`."""
    layout, wanted, ngrams = lattice.layout, lattice.wanted, known.ngrams
    entries, column, before = (
        layout.entries,
        layout.columns[number],
        layout.columns[number - 1].first,
    )
    first, end = wanted.first, wanted.end = column.first, layout.columns[number + 1].first
    wanted.length = column.length
    wanted.low_word = known.lexicon.first_of_length[column.length]
    wanted.high_word = known.lexicon.first_of_length[column.length + 1]
    shared = back_off(lattice, ngrams, number, total)

    column.first_state = lattice.state_count
    lattice.alone, lattice.so_far = column.first_state - first, 0.0
    for index in range(first, end):
        entry = entries[index]
        prefetch(ngrams.pair_start, entry.word)
        entry.base, entry.word_class = ngrams.base[entry.word], ngrams.word_class[entry.word]
        add_edge(lattice, shared, add_state(lattice, index, NONE), entry.base * entry.emission)
        wanted.words[index] = entry.word
        wanted.entry_of_word[entry.word] = index if index > first else 0
    for index in range(before, first):
        if entries[index].merged != NONE and has_room(lattice, end - first):
            follow(lattice, ngrams, tuning, entries[index])
    for index in range(first, end):
        wanted.entry_of_word[entries[index].word] = 0
    column.end_state, column.end_edge = lattice.state_count, lattice.edge_count


@kernel
def forward_backward(lattice: Lattice, known: Knowledge, tuning: Tuning) -> None:
    """Build the lattice over its layout, and set each entry's posterior."""
    layout, states, entries = lattice.layout, lattice.states, lattice.layout.entries
    lattice.state_count, lattice.edge_count, lattice.log_total = 0, 0, 0.0
    first_state, total = add_state(lattice, 0, NONE), 1.0
    layout.columns[0].first_state, layout.columns[0].end_state = 0, 1
    states[0].forward, entries[0].word_class = 1.0, known.ngrams.word_class[entries[0].word]
    for number in range(1, layout.count):
        extend(lattice, known, tuning, number, total)
        first_state, total = layout.columns[number].first_state, 1e-300
        for index in range(first_state, lattice.state_count):
            total += states[index].forward
        lattice.log_total += log(total)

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
def letters_by_path(hit: PerLetter, lattice: Lattice, lexicon: Lexicon) -> None:
    """Each letter's exact chance: a second forward pass, over the paths that lack it."""
    layout, paths, first_state, end_state, end_edge = lattice.layout, lattice.paths, 0, 1, 0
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
