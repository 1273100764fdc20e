"""Choose a move. Ties go to the likelier letter, then to the one earlier in the alphabet."""

import numpy as np
from numba import int64

from phrasehang.language.lexicon import Lexicon
from phrasehang.solvers.kernels.belief import believe_carefully, believe_quickly, list_options
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import bit_count, first_bits, lowest, mix
from phrasehang.solvers.kernels.search import ONLY_ANSWERS, least_cost, list_readings
from phrasehang.solvers.kernels.unknown import guess_closely
from phrasehang.solvers.kernels.workspace import ANSWER, MOVE_SLOTS, Knowledge, Workspace

NO_MOVE = -1
# Boards this short come up again and again, so their moves are memoised.
RECURRING_BOARD = 20
CHANCE_STEPS = 1 << 30


def cautious(chance: float, caution: float) -> float:
    """Real text strays from any n-gram model, most where the model has a slight favourite."""
    return chance * (1 - caution * chance * (1 - chance) ** 4)


compiled_cautious = kernel(cautious)


@kernel
def likeliest(work: Workspace, letters: int) -> int:
    best = lowest(letters)
    while letters:
        if work.hit[0, lowest(letters)] > work.hit[0, best]:
            best = lowest(letters)
        letters &= letters - 1
    return int(best)


@kernel
def open_words(work: Workspace) -> int:
    count = 0
    for word in range(work.words):
        count += work.blanks[word] > 0
    return count


@kernel
def likeliest_reading(work: Workspace) -> float:
    """Its chance, without context."""
    chance = 1.0
    for word in range(work.words):
        if work.blanks[word]:
            candidates = work.word_set[word]
            chance *= work.set_heaviest[candidates] / (
                work.set_total[candidates] + work.unknown[word]
            )
    return chance


@kernel
def doubt_allowed(work: Workspace) -> float:
    """The chance of a miss that is not worth a pass over the lattice.

    It grows with the size of the lattice, and with the tries to spare.
    """
    if work.unrelated or not work.has_context:
        return 0.0
    entries = 0.0
    for word in range(work.words):
        entries += min(work.set_size[work.word_set[word]], work.column_width)
    spare = min(work.tries - 1, 3)
    return float(
        min(entries * work.doubt_an_entry * work.doubt_a_spare_try**spare, work.most_doubt)
    )


@kernel
def can_hedge(work: Workspace) -> bool:
    """Whether a lone word from a list is as good as won, if it is in the list at all."""
    spare = work.tries - work.tries_unhedged
    few = 0 < work.set_size[work.word_set[0]] <= spare * spare * work.few_to_hedge
    return bool(work.hedges and work.words == 1 and work.blanks[0] and spare > 0 and few)


@kernel
def hedge(work: Workspace, known: Knowledge, letters: int) -> int:
    """Of the candidates' letters, the one that serves best should the word not be listed."""
    unknown = work.unknown[0]
    work.derived = 0
    guess_closely(work, known, int64(0), work.hedge_effort)
    work.unknown[0] = unknown
    letters &= work.set_letters[work.word_set[0]]
    move, best = NO_MOVE, -1.0
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        worth = work.hit[0, letter] + work.hedge_weight * work.unknown_held[0, letter]
        if worth > best:
            move, best = letter, worth
    return move


@kernel
def look_ahead(work: Workspace, lexicon: Lexicon, least: float, letters: int) -> int:
    """The move with the least expected cost, if the likely readings can be listed."""
    greedy = likeliest(work, letters)
    count, covered = list_readings(work, lexicon, least)
    if covered < work.least_coverage:
        return greedy
    answers = work.plays_answers and work.words == 1
    if not work.looks_ahead:
        return ANSWER + work.reading_word[work.stack[0]] if answers and count == 1 else greedy

    total, held_by_all = 0.0, -1
    for index in range(count):
        total += work.reading_weight[work.stack[index]]
        held_by_all &= work.reading_letters[work.stack[index]]
    if not answers and (held_by_all >> greedy & 1 or count == 1):
        return greedy
    depth = 1
    if work.unrelated:
        depth += count <= work.deep_readings
        depth += 2 * (count <= work.deeper_readings and open_words(work) == 1)
    zero = int64(0)
    spent = int64(work.hit_cost) * (work.wrong_count + bit_count(work.guessed))
    # The readings are not the whole truth, so another letter has to be clearly better.
    margin = total * (1e-9 + work.search_margin * (1 - covered))
    move, best = greedy, np.inf
    for turn in range(int(work.root_width) + 1):
        if turn == work.root_width:
            allowed = int64(ONLY_ANSWERS)
        elif letters:
            allowed = 1 << likeliest(work, letters)
            letters &= ~allowed
        else:
            continue
        cost = least_cost(work, zero, count, count, zero, work.tries, spent, depth, allowed)
        if cost + margin < best:
            move = lowest(allowed) if allowed else ANSWER + work.answer
            best = cost if turn == 0 else cost + margin - total * 1e-9
    return int(move)


@kernel
def decide(work: Workspace, known: Knowledge, careful: bool) -> int:
    """The move on `work.board`; `work.chance` gets its chance of a hit.

    With `careful`, `hit` and the options hold the full belief afterwards.
    """
    believe_quickly(work, known)
    letters = first_bits(work.letter_count) & ~work.guessed
    if letters == 0:
        return NO_MOVE
    move = likeliest(work, letters)
    work.chance = work.hit[0, move]
    answers = work.plays_answers and work.words == 1
    settled = 1 - work.chance <= max(1 - work.sure, doubt_allowed(work)) and not answers
    if can_hedge(work):
        move, settled = hedge(work, known, letters), True
        work.chance = work.hit[0, move]
    if settled and not careful:
        return move

    listed = believe_carefully(work, known)
    if not settled:
        move = likeliest(work, letters)
        most = work.readings_in_context if listed else work.readings_of_phrase
        if work.unrelated and open_words(work) == 1:
            most = work.readings_of_word
        wanted = answers or (work.looks_ahead and work.hit[0, move] < work.sure)
        if wanted and (listed or likeliest_reading(work) * most >= 1):
            if not listed:
                list_options(work, known.lexicon, known.members, 1 / most)
            move = look_ahead(work, known.lexicon, 1 / most, letters)
        if move < ANSWER:
            work.chance = work.hit[0, move]
        for option in range(work.option_start[1] if move >= ANSWER else 0):
            if work.option_word[option] == move - ANSWER:
                work.chance = work.option_chance[option]
    if careful and not listed:
        list_options(work, known.lexicon, known.members, 0.0)
    return move


@kernel
def choose(work: Workspace, known: Knowledge, careful: bool) -> int:
    """`decide`, with a memo for short boards."""
    recurring = work.size <= RECURRING_BOARD and not careful
    key = mix(work.missed, work.tries)
    if recurring:
        for place in range(work.size):
            key = key * 0x100000001B3 + work.board[place]
        for wrong in range(work.wrong_count):
            key = mix(key, work.wrong[wrong])
        key = mix(key, work.size)
    slot = key & (MOVE_SLOTS - 1)
    if recurring and work.move_memo[slot, 0] == key:
        packed = work.move_memo[slot, 1]
    else:
        move = decide(work, known, careful)
        caution = work.caution if work.has_context and not work.unrelated else 0.0
        steps = int(compiled_cautious(min(max(work.chance, 0.0), 1.0), caution) * CHANCE_STEPS)
        packed = move * 2 * CHANCE_STEPS + steps
        if recurring:
            work.move_memo[slot, 0], work.move_memo[slot, 1] = key, packed
    work.chance = packed % (2 * CHANCE_STEPS) / CHANCE_STEPS
    return int(packed // (2 * CHANCE_STEPS))
