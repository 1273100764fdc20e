"""Look ahead: the expected cost of a move, over the likely readings of the whole board.

Each reading has a row of lanes that says where it holds each letter, as a sum of codes for
the places. Two readings answer a guess alike when that letter's lanes are equal.
"""

import numpy as np
from numba import int64

from phrasehang.language.lexicon import Lexicon
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import differing, load, lowest, mix, spread, store
from phrasehang.solvers.kernels.workspace import COST_SLOTS, READINGS, Workspace

ANY_MOVE = -1
ONLY_ANSWERS = 0
PLACE_CODES = (1 << 18) - 1
WORTH_MEMOISING = 5
# With this few readings left, any of them may be the right answer to try.
FEW = 6


@kernel
def list_readings(work: Workspace, lexicon: Lexicon, least: float) -> tuple[int, float]:
    """Put every reading with a chance of `least` or more on the stack.

    Returns their number and total chance. The likeliest has weight 1, so that a set of
    readings has the same memo key on whichever board it arises.
    """
    scale = 1.0
    first, count, ordinal = 0, 1, 0
    store(work.reading_places, 0, spread(0, 0.0))
    work.reading_key[0], work.reading_letters[0], work.reading_weight[0] = 0, 0, 1.0
    for word in range(work.words):
        if work.blanks[word] == 0:
            continue
        best = 0.0
        for option in range(work.option_start[word], work.option_start[word + 1]):
            best = max(best, work.option_chance[option])
        scale *= best
        if scale < least:
            return 0, 0.0
        end = READINGS - first
        for reading in range(first, first + count):
            for option in range(work.option_start[word], work.option_start[word + 1]):
                weight = work.reading_weight[reading] * (work.option_chance[option] / best)
                if weight * scale < least:
                    continue
                member = work.option_word[option]
                store(work.reading_places, end, load(work.reading_places, reading))
                for place in range(work.length[word]):
                    symbol = lexicon.symbols[lexicon.offset[member] + place]
                    if symbol < work.letter_count:
                        work.reading_places[end, symbol] += (
                            mix(ordinal, place + 1) & PLACE_CODES
                        ) + 1
                key = mix(work.reading_key[reading], member)
                work.reading_key[end] = mix(key, np.float64(weight).view(np.int64))
                work.reading_letters[end] = work.reading_letters[reading] | lexicon.letters[member]
                work.reading_word[end], work.reading_weight[end] = member, weight
                end += 1
        first = READINGS - first
        count, ordinal = end - first, ordinal + 1
    total = 0.0
    for index in range(count):
        work.stack[index] = first + index
        total += work.reading_weight[first + index]
    return count, total * scale


@kernel
def partition(work: Workspace, first: int, count: int, letter: int, free: int) -> int:
    """Copy readings to `free`, grouped by where they hold a letter, each group in order.

    The groups' sizes follow them on the stack. Returns the number of groups.
    """
    slots = 4
    while slots < 2 * count:
        slots *= 2
    for slot in range(slots):
        work.group_slot[slot] = -1
    sizes, groups = free + count, 0
    for index in range(count):
        code = work.reading_places[work.stack[first + index], letter]
        slot = int64(code) & (slots - 1)
        while (
            work.group_slot[slot] >= 0
            and work.reading_places[work.stack[first + work.group_slot[slot]], letter] != code
        ):
            slot = (slot + 1) & (slots - 1)
        if work.group_slot[slot] < 0:
            work.group_slot[slot], work.group_of[index] = index, groups
            work.stack[sizes + groups] = 0
            groups += 1
        group = work.group_of[index] = work.group_of[work.group_slot[slot]]
        work.stack[sizes + group] += 1
    place = free
    for group in range(groups):
        work.group_fill[group] = place
        place += work.stack[sizes + group]
    for index in range(count):
        group = work.group_of[index]
        work.stack[work.group_fill[group]] = work.stack[first + index]
        work.group_fill[group] += 1
    return groups


@kernel
def least_cost(
    work: Workspace, first: int, count: int, free: int, level: int, tries: int, spent: int,
    depth: int, allowed: int,
) -> float:  # fmt: skip
    """The cost of good play from `stack[first:first + count]`, summed over their weights.

    For `depth` moves it tries the few likeliest letters, and after that only the likeliest.
    `allowed` limits the first move to some letters or to answers; the best answer is left
    in `work.answer`. `spent` is the score so far, which a loss replaces.
    """
    key, total, heaviest = 0, 0.0, first
    for index in range(first, first + count):
        reading = work.stack[index]
        key += work.reading_key[reading]
        total += work.reading_weight[reading]
        if work.reading_weight[reading] > work.reading_weight[work.stack[heaviest]]:
            heaviest = index
    if tries == 0:
        return float(total * max(work.loss_cost - spent, 0.0))
    if count == 1 and allowed == ANY_MOVE:
        return 0.0
    answers = work.plays_answers and work.words == 1
    depth = min(depth, count)
    key = mix(mix(mix(key, tries), spent), 2 * depth + answers)
    slot = key & (COST_SLOTS - 1)
    memoised = count >= WORTH_MEMOISING and allowed == ANY_MOVE
    if memoised and work.cost_memo[slot, 0] == key:
        return float(np.int64(work.cost_memo[slot, 1]).view(np.float64))

    held, telling = spread(0, 0.0), 0
    sample = load(work.reading_places, work.stack[first])
    for index in range(first, first + count):
        reading = work.stack[index]
        held += spread(work.reading_letters[reading], work.reading_weight[reading])
        telling |= differing(load(work.reading_places, reading), sample)
    store(work.search_held, level, held)

    best, best_answer = np.inf, -1
    next_spent, next_depth = spent + int64(work.hit_cost), max(depth - 1, 0)
    anything = int64(ANY_MOVE)
    if answers and (allowed == ONLY_ANSWERS or (allowed == ANY_MOVE and count <= FEW)):
        for answer in range(first, first + count):
            if answer != heaviest and (depth == 0 or count > FEW or count == 2):
                continue
            end = free
            for index in range(first, first + count):
                work.stack[end] = work.stack[index]
                end += index != answer
            cost = (total - work.reading_weight[work.stack[answer]]) * work.miss_cost
            if count > 1 and cost < best:
                cost += least_cost(
                    work, free, count - 1, end + 1, level + 1, tries - 1, next_spent, next_depth,
                    anything,
                )  # fmt: skip
            if cost < best:
                best, best_answer = cost, work.reading_word[work.stack[answer]]

    telling &= allowed
    for _ in range(int(work.search_width) if depth else 1):
        if telling == 0:
            break
        letter, others = lowest(telling), telling
        while others:
            if work.search_held[level, lowest(others)] > work.search_held[level, letter]:
                letter = lowest(others)
            others &= others - 1
        telling &= ~(1 << letter)
        hits = min(work.search_held[level, letter], total)
        cost = hits * work.hit_cost + (total - hits) * work.miss_cost
        if cost >= best:
            break
        groups = partition(work, first, count, letter, free)
        start = free
        for group in range(groups):
            size = int64(work.stack[free + count + group])
            left = tries - (work.reading_places[work.stack[start], letter] == 0)
            if cost < best and (size > 1 or left == 0):
                cost += least_cost(
                    work, start, size, free + count + groups, level + 1, left, next_spent,
                    next_depth, anything,
                )  # fmt: skip
            start += size
        best = min(best, cost)
        if work.hit_cost == 0 and hits >= total * (1 - 1e-6):
            break  # nothing beats a free look

    if allowed == ANY_MOVE and best == np.inf:
        best = 0.0  # the readings differ only in accents
    if memoised:
        work.cost_memo[slot, 0], work.cost_memo[slot, 1] = key, np.float64(best).view(np.int64)
    work.answer = best_answer
    return float(best)
