"""How well a word that is not in the lexicon would fit a pattern, and which letters it holds."""

from typing import Annotated

from phrasehang import limits
from phrasehang.language.lexicon import Lexicon
from phrasehang.language.spelling import Spelling
from phrasehang.solvers.kernels.board import WORDS, Board, Word
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import ALL_LETTERS, PerLetter, load, lowest, spread, store
from phrasehang.solvers.kernels.structs import Table
from phrasehang.solvers.kernels.symbols import HIDDEN

WORD_START = 1
PARTICLES = 4096
MIN_FIT = 1e-100


class UnknownWord:
    fit: float  # the chance that an unknown word fits the pattern
    held: PerLetter  # the chance that it then holds each letter


class Particle:
    """A partial spelling."""

    state: int
    letters: int
    weight: float


class Unknown:
    words: Annotated[Table[UnknownWord], WORDS]
    shown_chance: Annotated[Table[float], WORDS]  # of each word's length and shown symbols
    by_blanks: Annotated[Table[UnknownWord], limits.WORD_LETTERS + 1]  # a run of so many blanks
    symbol_chance: PerLetter
    open_chance: float  # that a symbol is a letter which has not been guessed
    found: UnknownWord  # by the last way of spelling that was tried
    particles: Annotated[Table[Particle], 2 * PARTICLES]  # two halves, which take turns


@kernel
def estimate_fits(unknown: Unknown, board: Board, lexicon: Lexicon) -> None:
    """Treat letters as independent: enough to tell whether a closer look is needed."""
    open_chance, letters = 1e-30, board.open_letters
    while letters:
        open_chance += lexicon.symbol_chance[lowest(letters)]
        letters &= letters - 1
    unknown.open_chance = open_chance
    for number in range(board.word_count):
        word = board.words[number]
        if word.is_changed:
            chance = lexicon.length_chance[word.length]
            for place in range(word.start, word.start + word.length):
                symbol = board.symbols[place]
                chance *= 1.0 if symbol == HIDDEN else lexicon.symbol_chance[symbol]
            unknown.shown_chance[number] = chance
    fit = 1.0
    for blanks in range(board.most_blanks + 1):
        unknown.by_blanks[blanks].fit, fit = fit, fit * open_chance
    for number in range(board.word_count):
        run = unknown.by_blanks[board.words[number].blanks]
        unknown.words[number].fit = max(unknown.shown_chance[number] * run.fit, MIN_FIT)


@kernel
def estimate_letters(unknown: Unknown, board: Board) -> None:
    """The other half of `estimate_fits`, which a sure move does without."""
    is_open = spread(board.open_letters, 1 / unknown.open_chance)
    one_lacks, lacks = 1.0 - load(unknown.symbol_chance) * is_open, spread(ALL_LETTERS, 1.0)
    for blanks in range(board.most_blanks + 1):
        store(unknown.by_blanks[blanks].held, 1.0 - lacks)
        lacks *= one_lacks
    for number in range(board.word_count):
        store(unknown.words[number].held, load(unknown.by_blanks[board.words[number].blanks].held))


@kernel
def spell(unknown: Unknown, board: Board, spelling: Spelling, word: Word, budget: int) -> None:
    """Set `found` from the letter n-grams, by a particle filter of about `budget` particles.

    Heavy particles are kept, and light ones go through systematic resampling, which leaves the
    totals unbiased and needs no random numbers.
    """
    particles, first, count = unknown.particles, 0, 1
    particles[0].state, particles[0].letters, particles[0].weight = WORD_START, 0, 1.0
    for place in range(word.start, word.start + word.length):
        symbol = board.symbols[place]
        if symbol != HIDDEN:
            for index in range(first, first + count):
                particle = particles[index]
                particle.weight *= spelling.chance[particle.state, symbol]
                particle.state = spelling.successor[particle.state, symbol]
            continue
        total = 1e-300
        for index in range(first, first + count):
            state, letters, chance = particles[index].state, board.open_letters, 0.0
            while letters:
                chance += spelling.chance[state, lowest(letters)]
                letters &= letters - 1
            total += particles[index].weight * chance
        step = total / budget
        carried, end = step / 2, PARTICLES - first
        for index in range(first, first + count):
            particle, letters = particles[index], board.open_letters
            while letters:
                letter = lowest(letters)
                letters &= letters - 1
                weight = particle.weight * spelling.chance[particle.state, letter]
                if weight < step:
                    carried += weight
                    if carried < step:
                        continue
                    carried -= step
                child = particles[end]
                child.state = spelling.successor[particle.state, letter]
                child.letters, child.weight = particle.letters | 1 << letter, max(weight, step)
                end += 1
        first = PARTICLES - first
        count = end - first

    fit, held = MIN_FIT, spread(0, 0.0)
    for index in range(first, first + count):
        particles[index].weight *= spelling.chance[particles[index].state, board.letter_count + 1]
        fit += particles[index].weight
    for index in range(first, first + count):
        held += spread(particles[index].letters, particles[index].weight / fit)
    unknown.found.fit = fit
    store(unknown.found.held, held)


@kernel
def include(word: UnknownWord, found: UnknownWord, weight: float) -> None:
    """Add one more way to be unknown."""
    if found.fit > 0:
        word.fit += found.fit * weight
        so_far = load(word.held)
        store(word.held, so_far + (load(found.held) - so_far) * (found.fit * weight / word.fit))
