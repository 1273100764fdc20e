"""Weigh each word's candidates by their neighbours, under the trigram model.

The phrase becomes a lattice with a column for each word and each sentence boundary. A state
is a candidate alone, or a stored pair that ends in it. Only stored n-grams get an edge of
their own: everything else passes through one shared back-off state in each column.
"""

from numba import int64

from phrasehang.language.lexicon import ANY_CASE, Lexicon
from phrasehang.language.tables import END, FIRST_WORD, QUESTION, RARE, START, Array, Ngrams
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import load, spread, store
from phrasehang.solvers.kernels.symbols import NUMBER, QUERY, SPACE, STOP
from phrasehang.solvers.kernels.workspace import EDGES, ENTRIES, STATES, Workspace

NONE = -1
# Room for every remaining column to back off, however many n-grams came before.
SPARE_STATES = 3 * ENTRIES
SPARE_EDGES = 4 * ENTRIES
# Reading this many children costs about as much as one binary search.
SCAN_BEFORE_SEARCH = 16


@kernel
def add_candidates(
    work: Workspace, lexicon: Lexicon, members: Array, word: int, first: int, rare_weight: float
) -> int:
    """Enter the likeliest candidates after one RARE entry that stands for all the others."""
    candidates, unknown = work.word_set[word], work.unknown[word]
    total = work.set_total[candidates] + unknown
    rest_held = load(work.set_held, candidates) * (1 / max(total, 1e-30))
    rest, end = 1.0, first + 1
    stop = end + int(min(work.column_width, (ENTRIES - 3 * work.words - 2) / work.words))
    least = work.set_heaviest[candidates] * work.faintest_candidate
    start = work.set_start[candidates]
    for index in range(start, start + min(work.set_size[candidates], 4 * (stop - end))):
        member = members[index]
        weight = lexicon.weight[work.weighting[word], member]
        if weight >= least and end < stop:
            work.entry_word[end] = member
            work.entry_factor[end] = weight / lexicon.weight[ANY_CASE, member] / total
            store(work.entry_lacks, end, spread(~lexicon.letters[member], 1.0))
            rest -= weight / total
            rest_held = rest_held - spread(lexicon.letters[member], weight / total)
            end += 1
    known_rest = rest - unknown / total
    if known_rest < 1e-4:  # what is left is rounding error
        rest_held, rest = load(work.unknown_held, word), unknown / total
    else:
        rest_held = (rest_held + load(work.unknown_held, word) * (unknown / total)) * (1 / rest)
    work.entry_word[first], work.entry_factor[first] = RARE, rest / rare_weight
    store(work.entry_lacks, first, 1.0 - rest_held)
    return end


@kernel
def lay_out(work: Workspace, lexicon: Lexicon, members: Array, rare_weight: float) -> int:
    """List every column's entries. Returns the number of columns."""
    columns, entries = 0, 0
    for word in range(work.words + 1):
        ends_sentence = word == work.words or (word > 0 and work.gap[word] >= STOP)
        starts_sentence = word == 0 or (word < work.words and ends_sentence)
        opener = START
        if starts_sentence:
            closing = word + 1
            while closing < work.words and work.gap[closing] < STOP:
                closing += 1
            opener = QUESTION if work.gap[closing] == QUERY else START
        for needed, marker in ((ends_sentence, int64(END)), (starts_sentence, int64(opener))):
            if needed:
                work.column_entry[columns], work.column_word[columns] = entries, ~word
                work.entry_word[entries], work.entry_factor[entries] = marker, 1.0
                store(work.entry_lacks, entries, spread(-1, 1.0))
                columns, entries = columns + 1, entries + 1
        if word < work.words:
            work.column_entry[columns], work.column_word[columns] = entries, word
            entries = add_candidates(work, lexicon, members, word, entries, rare_weight)
            columns += 1
    work.column_entry[columns] = entries
    return columns


@kernel
def slack_before(work: Workspace, column: int) -> float:
    """The chance that a column ignores the words before it."""
    word = work.column_word[column]
    gap = work.gap[max(word, ~word)]
    if word <= 0 and work.gap[work.words] < STOP:  # perhaps a title, not a sentence
        return float(work.slack_of_fragment)
    if gap == NUMBER:
        return float(work.slack_of_number)
    return float(work.slack if gap == SPACE or gap >= STOP else work.slack_of_pause)


@kernel
def position(children: Array, low: int, high: int, word: int) -> int:
    """The last place in the sorted `children[low:high]` that holds `word` or less, else `low`."""
    size = high - low
    while size > 1:
        half = size >> 1
        low += half * (children[low + half] <= word)
        size -= half
    return low


@kernel
def match(work: Workspace, children: Array, low: int, high: int, first: int, end: int) -> int:
    """Find which of a column's entries are among the sorted `children[low:high]`."""
    found = 0
    if (
        children[low] < FIRST_WORD
    ):  # markers sort first, and one of them is the column's first entry
        place = position(children, low, min(low + FIRST_WORD, high), work.entry_word[first])
        work.match_entry[0], work.match_index[0] = first, place
        found += children[place] == work.entry_word[first]
    if end - first == 1:
        return found
    if high - low > SCAN_BEFORE_SEARCH:
        low = position(children, low, high, work.entry_word[first + 1])
        high = (
            position(children, low, high, work.entry_word[end - 1]) + 1
            if end - first > 2
            else low + 1
        )
    if high - low <= SCAN_BEFORE_SEARCH * (end - first):
        for index in range(low, high):
            entry = work.entry_of_word[children[index]]
            work.match_entry[found], work.match_index[found] = entry, index
            found += entry > 0
        return found
    for entry in range(first + 1, end):
        index = position(children, low, high, work.entry_word[entry])
        work.match_entry[found], work.match_index[found] = entry, index
        found += children[index] == work.entry_word[entry]
    return found


@kernel
def add_state(work: Workspace, entry: int, pair: int) -> int:
    state = work.state_count
    work.state_count += 1
    work.state_entry[state], work.state_pair[state] = entry, pair
    work.forward[state], work.backward[state] = 0.0, 0.0
    return int(state)


@kernel
def add_edge(work: Workspace, source: int, target: int, weight: float) -> None:
    edge = work.edge_count
    work.edge_count += 1
    work.edge_from[edge], work.edge_to[edge], work.edge_weight[edge] = source, target, weight
    work.forward[target] += work.forward[source] * weight


@kernel
def follow(
    work: Workspace, ngrams: Ngrams, previous: int, merged: int, first: int, end: int, alone: int,
    tight: float,
) -> None:  # fmt: skip
    """Add the stored n-grams that lead from the entry `previous` into a column.

    An edge for a stored n-gram carries only the difference from backing off.
    """
    word = work.entry_word[previous]
    low, high = ngrams.pair_start[word], ngrams.pair_start[word + 1]
    backoff, fits = ngrams.backoff[word], ngrams.class_fit[ngrams.word_class[word]]
    classed = len(fits) > 1 and work.forward[merged] >= work.faintest_classed
    for entry in range(first, end):
        blind = work.entry_chance[entry] = backoff * work.entry_base[entry]
        work.pair_state[entry] = alone + entry
        if classed:
            work.entry_chance[entry] *= fits[work.entry_class[entry]]
            add_edge(
                work,
                merged,
                alone + entry,
                (work.entry_chance[entry] - blind) * work.entry_factor[entry],
            )
    for found in range(match(work, ngrams.pair_word, low, high, first, end) if high > low else 0):
        entry, pair = work.match_entry[found], work.match_index[found]
        factor, chance = work.entry_factor[entry], ngrams.pair_chance[pair]
        backed_off, target = work.entry_chance[entry], alone + entry
        if ngrams.triple_start[pair + 1] > ngrams.triple_start[pair]:
            add_edge(work, merged, target, -backed_off * factor)
            backed_off, target = 0.0, add_state(work, entry, pair)
        add_edge(work, merged, target, (chance - backed_off) * factor)
        work.pair_state[entry] = target
        work.entry_chance[entry] = chance
    state = work.first_pair_state[previous]
    while state != NONE and has_room(work, end - first):
        pair = work.state_pair[state]
        low, high = ngrams.triple_start[pair], ngrams.triple_start[pair + 1]
        for found in range(match(work, ngrams.triple_word, low, high, first, end)):
            entry = work.match_entry[found]
            backed_off = work.entry_chance[entry]
            extra = (
                ngrams.triple_chance[work.match_index[found]]
                - ngrams.pair_backoff[pair] * backed_off
            )
            target = work.pair_state[entry]
            add_edge(work, state, target, tight * extra * work.entry_factor[entry])
        state = work.next_pair_state[state]


@kernel
def has_room(work: Workspace, entries: int) -> bool:
    """Past this, the rest of a very long phrase is weighed without its neighbours."""
    return bool(
        work.state_count + entries < STATES - SPARE_STATES
        and work.edge_count + 3 * entries + 2 * work.state_count < EDGES - SPARE_EDGES
    )


@kernel
def extend(work: Workspace, ngrams: Ngrams, column: int, first_state: int) -> int:
    """Add a column's states after those from `first_state`, and return where its own begin."""
    before, first, end = work.column_entry[column - 1 : column + 2]
    end_state = work.state_count
    total = 1e-300
    for state in range(first_state, end_state):
        total += work.forward[state]
    least = total * work.faintest_state
    slack = 1.0 if work.entry_word[first] <= QUESTION else slack_before(work, column)
    tight = (1 - slack) / total
    none = int64(NONE)

    shared = add_state(work, none, none)
    merged = work.state_count - before  # merged + entry: all paths that end in that entry
    for entry in range(before, first):
        add_state(work, none, none)
        work.first_pair_state[entry] = NONE
    for state in range(first_state, end_state):
        entry, pair, backoff = work.state_entry[state], work.state_pair[state], 1.0
        if pair != NONE and work.forward[state] >= least:
            backoff = ngrams.pair_backoff[pair]
            work.next_pair_state[state] = work.first_pair_state[entry]
            work.first_pair_state[entry] = state
        add_edge(work, state, merged + entry, tight * backoff)
        add_edge(work, state, shared, slack / total)
    for entry in range(before, first):
        followed = (
            work.first_pair_state[entry] != NONE
            or work.forward[merged + entry] >= work.faintest_state
        )
        work.followed[entry] = followed and slack < 1
        add_edge(
            work,
            merged + entry,
            shared,
            ngrams.backoff[work.entry_word[entry]] if followed else 1.0,
        )

    own_first = work.state_count
    alone = own_first - first
    for entry in range(first, end):
        add_state(work, entry, none)
        work.entry_base[entry] = ngrams.base[work.entry_word[entry]]
        work.entry_class[entry] = ngrams.word_class[work.entry_word[entry]]
        add_edge(work, shared, alone + entry, work.entry_base[entry] * work.entry_factor[entry])
    for entry in range(first + 1, end):
        work.entry_of_word[work.entry_word[entry]] = entry
    for previous in range(before, first):
        if work.followed[previous] and has_room(work, end - first):
            follow(work, ngrams, previous, merged + previous, first, end, alone, tight)
    for entry in range(first + 1, end):
        work.entry_of_word[work.entry_word[entry]] = 0
    return int(own_first)


@kernel
def weigh_in_context(work: Workspace, lexicon: Lexicon, ngrams: Ngrams, members: Array) -> None:
    """Set `hit` from the lattice, and list each word's options with their chances."""
    columns = lay_out(work, lexicon, members, lexicon.weight[ANY_CASE, RARE])
    work.state_count, work.edge_count = 0, 0
    first_state = add_state(work, int64(0), int64(NONE))
    work.forward[0] = 1.0
    store(work.state_lacks, 0, spread(-1, 1.0))
    for column in range(1, columns):
        old_states, old_edges = work.state_count, work.edge_count
        first_state = extend(work, ngrams, column, first_state)
        # A lane carries the weight of the paths that lack its letter.
        for state in range(old_states, work.state_count):
            store(work.state_lacks, state, spread(0, 0.0))
        for edge in range(old_edges, work.edge_count):
            carried = load(work.state_lacks, work.edge_from[edge]) * work.edge_weight[edge]
            target = work.edge_to[edge]
            store(work.state_lacks, target, load(work.state_lacks, target) + carried)
        for state in range(first_state, work.state_count):
            lacks = load(work.entry_lacks, work.state_entry[state])
            store(work.state_lacks, state, load(work.state_lacks, state) * lacks)

    total, lacking = 1e-300, spread(0, 0.0)
    for state in range(first_state, work.state_count):
        total += work.forward[state]
        lacking += load(work.state_lacks, state)
        work.backward[state] = 1.0
    store(work.hit, 0, 1.0 - lacking * (1 / total))

    for edge in range(work.edge_count - 1, -1, -1):
        carried_back = work.backward[work.edge_to[edge]] * work.edge_weight[edge]
        work.backward[work.edge_from[edge]] += carried_back
    for entry in range(work.column_entry[columns]):
        work.entry_chance[entry] = 0.0
    for state in range(work.state_count):
        if work.state_entry[state] != NONE:
            through = work.forward[state] * work.backward[state]
            work.entry_chance[work.state_entry[state]] += through / total
    options = 0
    for column in range(columns):
        if work.column_word[column] >= 0:
            work.option_start[work.column_word[column]] = options
            for entry in range(work.column_entry[column] + 1, work.column_entry[column + 1]):
                work.option_word[options] = work.entry_word[entry]
                work.option_chance[options] = work.entry_chance[entry]
                options += 1
    work.option_start[work.words] = options
