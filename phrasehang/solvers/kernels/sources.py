"""The sources that a phrase may have come from."""

from typing import Annotated

from phrasehang.solvers.kernels.board import WORDS
from phrasehang.solvers.kernels.lanes import PerLetter
from phrasehang.solvers.kernels.structs import Table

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
