"""Expectimax: the expected cost of a move, over a list of likely phrases."""

from math import inf
from typing import Annotated

from phrasehang import limits
from phrasehang.solvers.kernels.hypotheses import HYPOTHESES, Hypothesis
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import (
    LANES,
    PerLetter,
    differing,
    load,
    lowest,
    mix,
    spread,
    store,
)
from phrasehang.solvers.kernels.structs import Int32, Table
from phrasehang.solvers.kernels.tuning import FEW_ANSWERS, WORTH_MEMOISING

ANY_MOVE = -1
ONLY_ANSWERS = 0
LEVELS = LANES + limits.TRIES + 3
MEMO_SIZE = 1 << 19


class MemoisedCost:
    key: int
    cost: float


class Node:
    """A position in the search. Its phrases are `stack[first:first + count]`."""

    first: int
    count: int
    free: int  # where the stack is unused
    tries: int
    spent: int  # the score so far, which a loss replaces
    depth: int  # for so many moves the few likeliest letters are tried, and then only one
    held: PerLetter


class Search:
    # The rules' `Costs`, and what this search may try.
    hit_cost: int
    miss_cost: float
    loss_cost: float
    width: int
    tries_answers: bool
    best_answer: int
    nodes: Annotated[Table[Node], LEVELS]  # from the root to the one in hand
    memo: Annotated[Table[MemoisedCost], MEMO_SIZE]
    group_slot: Annotated[Table[Int32], 4 * HYPOTHESES]
    group_of: Annotated[Table[Int32], HYPOTHESES]
    group_end: Annotated[Table[Int32], HYPOTHESES]
    stack: Annotated[Table[Int32], 2 * HYPOTHESES * LEVELS]  # phrases, by number


@kernel
def likeliest(chances: PerLetter, letters: int) -> int:
    """Ties go to the letter that is earlier in the alphabet."""
    best = lowest(letters)
    most = chances[best]
    while letters:
        letter = lowest(letters)
        best, most = (letter, chances[letter]) if chances[letter] > most else (best, most)
        letters &= letters - 1
    return best


@kernel
def partition(search: Search, phrases: Table[Hypothesis], node: Node, letter: int) -> int:
    """Copy a node's phrases to `free`, grouped by where they hold a letter, each group in order.

    The groups' sizes follow them on the stack. Returns the number of groups.
    """
    first, count, free = node.first, node.count, node.free
    stack, group_slot, group_of, slots = search.stack, search.group_slot, search.group_of, 4
    while slots < 2 * count:
        slots *= 2
    for slot in range(slots):
        group_slot[slot] = -1
    sizes, groups = free + count, 0
    for index in range(count):
        code = phrases[stack[first + index]].places[letter]
        slot = int(code) & (slots - 1)
        while (
            group_slot[slot] >= 0
            and phrases[stack[first + group_slot[slot]]].places[letter] != code
        ):
            slot = (slot + 1) & (slots - 1)
        if group_slot[slot] < 0:
            group_slot[slot], group_of[index], stack[sizes + groups] = index, groups, 0
            groups += 1
        group = group_of[index] = group_of[group_slot[slot]]
        stack[sizes + group] += 1
    place = free
    for group in range(groups):
        search.group_end[group] = place
        place += stack[sizes + group]
    for index in range(count):
        stack[search.group_end[group_of[index]]] = stack[first + index]
        search.group_end[group_of[index]] += 1
    return groups


@kernel
def cost_of_pair(search: Search, node: Node, one: Hypothesis, other: Hypothesis) -> float:
    """`least_cost` for two phrases and no answers, where one letter settles it."""
    telling = differing(load(one.places), load(other.places))
    if telling == 0:
        return 0.0
    total, missing = one.weight + other.weight, 0.0
    if telling & one.letters & other.letters == 0:
        missing = min(
            other.weight if telling & one.letters else total,
            one.weight if telling & other.letters else total,
        )
    loss = max(search.loss_cost - node.spent - search.hit_cost, 0.0) if node.tries == 1 else 0.0
    return (total - missing) * search.hit_cost + missing * (search.miss_cost + loss)


@kernel
def least_cost(search: Search, phrases: Table[Hypothesis], level: int, allowed: int) -> float:
    """The cost of good play from `nodes[level]`, summed over the phrases' weights.

    `allowed` limits the first move to some letters or to answers; the best answer is left
    in `best_answer`.
    """
    node, child = search.nodes[level], search.nodes[level + 1]
    first, count, free, tries, spent = node.first, node.count, node.free, node.tries, node.spent
    stack, key, total, heaviest = search.stack, 0, 0.0, first
    if count == 2 and tries > 0 and allowed == ANY_MOVE and not search.tries_answers:
        return cost_of_pair(search, node, phrases[stack[first]], phrases[stack[first + 1]])
    for index in range(first, first + count):
        phrase = phrases[stack[index]]
        key, total = key + phrase.key, total + phrase.weight
        if phrase.weight > phrases[stack[heaviest]].weight:
            heaviest = index
    if tries == 0:
        return total * max(search.loss_cost - spent, 0.0)
    if count == 1 and allowed == ANY_MOVE:
        return 0.0
    depth = min(node.depth, count)
    key = mix(mix(mix(key, tries), spent), 2 * depth + search.tries_answers)
    memo = search.memo[key & (MEMO_SIZE - 1)]
    is_memoised = count >= WORTH_MEMOISING and allowed == ANY_MOVE
    if is_memoised and memo.key == key:
        return memo.cost

    held, telling, sample = spread(0, 0.0), 0, load(phrases[stack[first]].places)
    for index in range(first, first + count):
        phrase = phrases[stack[index]]
        held += spread(phrase.letters, phrase.weight)
        telling |= differing(load(phrase.places), sample)
    holding = node.held
    store(holding, held)

    best, best_answer = inf, -1
    child.spent, child.depth = spent + search.hit_cost, max(depth - 1, 0)
    any_move = allowed | ANY_MOVE  # not the constant, which numba would take for another type
    if search.tries_answers and (
        allowed == ONLY_ANSWERS or (allowed == ANY_MOVE and count <= FEW_ANSWERS)
    ):
        for answer in range(first, first + count):
            if answer != heaviest and (depth == 0 or count > FEW_ANSWERS or count == 2):
                continue
            end = free
            for index in range(first, first + count):
                stack[end] = stack[index]
                end += index != answer
            cost = (total - phrases[stack[answer]].weight) * search.miss_cost
            if count > 1 and cost < best:
                child.first, child.count, child.free = free, count - 1, end + 1
                child.tries = tries - 1
                cost += least_cost(search, phrases, level + 1, any_move)
            if cost < best:
                best, best_answer = cost, phrases[stack[answer]].word

    telling &= allowed
    for _ in range(search.width if depth else 1):
        if telling == 0:
            break
        letter = likeliest(holding, telling)
        telling &= ~(1 << letter)
        hits = min(holding[letter], total)
        cost = hits * search.hit_cost + (total - hits) * search.miss_cost
        if cost >= best:
            break
        groups, start = partition(search, phrases, node, letter), free
        for group in range(groups):
            end = start + stack[free + count + group]
            left = tries - (phrases[stack[start]].places[letter] == 0)
            if cost < best and (end - start > 1 or left == 0):
                child.first, child.count, child.free = start, end - start, free + count + groups
                child.tries = left
                cost += least_cost(search, phrases, level + 1, any_move)
            start = end
        best = min(best, cost)
        if search.hit_cost == 0 and hits >= total * (1 - 1e-6):
            break  # nothing beats a free look

    if allowed == ANY_MOVE and best == inf:
        best = 0.0  # no letter tells these phrases apart
    if is_memoised:
        memo.key, memo.cost = key, best
    search.best_answer = best_answer
    return best


@kernel
def cost_of_move(search: Search, phrases: Table[Hypothesis], allowed: int) -> float:
    """The expected cost from the root, of one letter or of the best answer."""
    return least_cost(search, phrases, 0, allowed)
