"""The sources that a phrase may have come from, and what each makes of the words one by one."""

from math import log
from typing import Annotated

from phrasehang.language.lexicon import FLAT, TRICKY, Lexicon
from phrasehang.language.tables import Int32s
from phrasehang.solvers.kernels.board import WORDS, Board
from phrasehang.solvers.kernels.candidates import COMMON_TRACK, Candidates, candidates_of
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import ALL_LETTERS, PerLetter, load, spread, store
from phrasehang.solvers.kernels.structs import Table
from phrasehang.solvers.kernels.tuning import Tuning
from phrasehang.solvers.kernels.unknown import Unknown

# The first three draw each word from the lexicon, and the last draws a whole phrase.
TEXT, UNRELATED, TRICK, PHRASES = range(4)
WORD_SOURCES, SOURCES = 3, 4
RULED_OUT = -1e9  # as a logarithm


class WordEstimate:
    set: int
    unlisted: float  # the chance, before the pattern is seen, of a word outside the set's reach


class Source:
    unknown_rate: float  # the chance of a word that is not in the lexicon
    rare_rate: float  # and of one that is, but is not common
    log_prior: float
    log_likelihood: float
    share: float  # the posterior
    hit: PerLetter  # the chance that the phrase holds each letter, if it came from here
    words: Annotated[Table[WordEstimate], WORDS]


@kernel
def find_candidates(
    source: Source, kind: int, board: Board, candidates: Candidates, unknown: Unknown,
    lexicon: Lexicon, members: Int32s, tuning: Tuning, tolerance: float,
) -> None:  # fmt: skip
    """Text leaves out a word's rare candidates while they weigh under `tolerance` of the rest."""
    for number in range(board.word_count):
        estimate, case = source.words[number], board.words[number].case
        weighting = case if kind == TEXT else FLAT if kind == UNRELATED else TRICKY
        estimate.unlisted = source.unknown_rate
        if kind == TEXT and tolerance > 0:
            estimate.set = candidates_of(
                candidates, board, lexicon, members, number, COMMON_TRACK, weighting
            )
            rare = max(source.rare_rate * unknown.words[number].fit, tuning.least_rare_weight)
            if rare <= tolerance * candidates.sets[estimate.set].total:
                estimate.unlisted += source.rare_rate
                continue
        estimate.set = candidates_of(candidates, board, lexicon, members, number, kind, weighting)


@kernel
def combine_independently(
    source: Source, board: Board, candidates: Candidates, unknown: Unknown
) -> None:
    """A letter's chance is 1 − ∏(1 − pᵢ), where word i holds it with chance pᵢ."""
    lacking, likelihood, log_likelihood = spread(ALL_LETTERS, 1.0), 1.0, 0.0
    for number in range(board.word_count):
        known, other = candidates.sets[source.words[number].set], unknown.words[number]
        unlisted = source.words[number].unlisted * other.fit
        total = known.total + unlisted
        likelihood *= total
        if likelihood < 1e-150:
            likelihood, log_likelihood = 1.0, log_likelihood + log(likelihood)
        if board.words[number].blanks:
            held = load(known.held) * (1 / max(total, 1e-30))
            lacking *= 1.0 - held - load(other.held) * (unlisted / total)
    source.log_likelihood = log_likelihood + log(likelihood)
    store(source.hit, 1.0 - lacking)
