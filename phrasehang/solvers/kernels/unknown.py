"""How well an unknown word would fit a pattern, and which letters it would hold."""

from phrasehang.language.affixes import SHORTEST_STEM
from phrasehang.language.lexicon import CAPITALISED, LOWER_CASE
from phrasehang.language.spelling import Spelling
from phrasehang.solvers.kernels.derived import affixed, compounded
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import first_bits, load, lowest, spread, store
from phrasehang.solvers.kernels.symbols import HIDDEN
from phrasehang.solvers.kernels.workspace import PARTICLES, Knowledge, Workspace

WORD_START = 1
# Deriving reads the whole lexicon, so only this many words of a board get it.
MOST_DERIVED = 4


@kernel
def unknown_rate(work: Workspace, word: int) -> float:
    """The chance of an unknown word with this word's capital, or lack of one."""
    share = 1.0
    if work.weighting[word] == CAPITALISED:
        share = work.unknown_names
    elif work.weighting[word] == LOWER_CASE:
        share = 1 - work.unknown_names
    return float(work.unknown_chance * share)


@kernel
def guess_roughly(work: Workspace, spelling: Spelling) -> None:
    """Treat letters as independent: enough to tell whether a closer look is needed."""
    open_chance = 0.0
    for letter in range(work.letter_count):
        chance = spelling.symbol_chance[letter] * (~work.guessed >> letter & 1)
        work.held_now[0, letter] = chance
        open_chance += chance
    in_one_blank = load(work.held_now, 0) * (1 / max(open_chance, 1e-30))
    for word in range(work.words):
        fit = spelling.length_chance[work.length[word]]
        lacks = spread(-1, 1.0)
        for place in range(work.start[word], work.start[word] + work.length[word]):
            if work.symbols[place] == HIDDEN:
                fit *= open_chance
                lacks *= 1.0 - in_one_blank
            else:
                fit *= spelling.symbol_chance[work.symbols[place]] * work.letters_cohere
        work.rough_fit[word] = max(fit, 1e-300)
        work.unknown[word] = work.rough_fit[word] * unknown_rate(work, word)
        store(work.unknown_held, word, 1.0 - lacks)


@kernel
def spell(work: Workspace, spelling: Spelling, word: int, budget: int) -> float:
    """The chance that the automaton spells something that fits; `held_now` gets its letters.

    It follows about `budget` partial spellings. Heavy ones are kept, and light ones are
    sampled at even steps, which leaves the totals unbiased and needs no random numbers.
    """
    open_letters = first_bits(work.letter_count) & ~work.guessed
    first, count = 0, 1
    work.particle_state[0], work.particle_letters[0], work.particle_weight[0] = WORD_START, 0, 1.0
    for place in range(work.start[word], work.start[word] + work.length[word]):
        symbol = work.symbols[place]
        if symbol != HIDDEN:
            for particle in range(first, first + count):
                state = work.particle_state[particle]
                work.particle_weight[particle] *= spelling.chance[state, symbol]
                work.particle_state[particle] = spelling.successor[state, symbol]
            continue
        total = 1e-300
        for particle in range(first, first + count):
            state, letters, chance = work.particle_state[particle], open_letters, 0.0
            while letters:
                chance += spelling.chance[state, lowest(letters)]
                letters &= letters - 1
            total += work.particle_weight[particle] * chance
        step = total / budget
        owed, end = step / 2, PARTICLES - first
        for particle in range(first, first + count):
            state, letters = work.particle_state[particle], open_letters
            while letters:
                letter = lowest(letters)
                letters &= letters - 1
                weight = work.particle_weight[particle] * spelling.chance[state, letter]
                if weight < step:
                    owed += weight
                    if owed < step:
                        continue
                    owed -= step
                work.particle_state[end] = spelling.successor[state, letter]
                work.particle_letters[end] = work.particle_letters[particle] | 1 << letter
                work.particle_weight[end] = max(weight, step)
                end += 1
        first = PARTICLES - first
        count = end - first

    fit = 1e-300
    for particle in range(first, first + count):
        ends = spelling.chance[work.particle_state[particle], work.letter_count + 1]
        work.particle_weight[particle] *= ends
        fit += work.particle_weight[particle]
    held = spread(0, 0.0)
    for particle in range(first, first + count):
        held += spread(work.particle_letters[particle], work.particle_weight[particle] / fit)
    store(work.held_now, 0, held)
    return fit


@kernel
def blend(work: Workspace, word: int, weight: float) -> None:
    """Add one more way to be unknown, whose letters are in `held_now`."""
    work.unknown[word] += weight
    so_far = load(work.unknown_held, word)
    share = weight / max(work.unknown[word], 1e-305)
    store(work.unknown_held, word, so_far + (load(work.held_now, 0) - so_far) * share)


@kernel
def guess_closely(work: Workspace, known: Knowledge, word: int, share: float) -> None:
    """Replace the rough guess, with an effort that follows the `share` of belief at stake."""
    rate = unknown_rate(work, word)
    budget = min(work.spellings_a_word, work.spellings_a_board / work.words) * share
    fit = spell(
        work, known.spelling, word, int(min(budget + work.fewest_spellings, PARTICLES // 2))
    )
    # A little of the rough guess stays, so that no letter is ever impossible.
    work.unknown[word] = min(work.unknown[word], fit * rate) * work.misspelled
    blend(work, word, fit * rate)
    if (
        share < work.worth_deriving
        or work.blanks[word] > work.blanks_to_derive
        or work.derived >= MOST_DERIVED
    ):
        return
    work.derived += 1
    for rule in range(len(known.affixes.affix_chance)):
        blend(
            work,
            word,
            rate * work.affixed * affixed(work, known.lexicon, known.affixes, word, rule),
        )
    for split in range(SHORTEST_STEM, work.length[word] - SHORTEST_STEM + 1):
        blend(
            work,
            word,
            rate * work.compounded * compounded(work, known.lexicon, known.members, word, split),
        )
