"""Stage 3: the chance that each letter is in the phrase, as a mixture of sources.

Each source gives the likelihood of the board and its own letter chances, and Bayes' rule weighs
them. `estimate` is quick, and `refine` adds spelling and context where a move is in doubt.
"""

from math import exp, log
from typing import Annotated

from phrasehang.solvers.kernels.board import Board
from phrasehang.solvers.kernels.candidates import Candidates
from phrasehang.solvers.kernels.columns import Columns, lay_out
from phrasehang.solvers.kernels.derived import add_affix
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.lanes import PerLetter, load, spread, store
from phrasehang.solvers.kernels.lattice import (
    Lattice,
    forward_backward,
    letters_by_path,
    letters_by_word,
)
from phrasehang.solvers.kernels.phrases import Matches, match_phrases
from phrasehang.solvers.kernels.sources import (
    PHRASES,
    RULED_OUT,
    SOURCES,
    TEXT,
    UNRELATED,
    WORD_SOURCES,
    Source,
    combine_independently,
    find_candidates,
)
from phrasehang.solvers.kernels.structs import Table
from phrasehang.solvers.kernels.tuning import Prior, Tuning
from phrasehang.solvers.kernels.unknown import PARTICLES, Unknown, guess_roughly, include, spell

# Deriving reads the whole lexicon, so only this many words of a board get it.
MOST_DERIVED = 4


class Belief:
    has_context: bool  # the model has n-grams
    priors: Annotated[Table[Prior], SOURCES]
    hit: PerLetter
    leader: int  # the likeliest of the sources that draw single words
    in_context: bool  # the lattice is up to date
    sources: Annotated[Table[Source], SOURCES]
    matches: Matches
    unknown: Unknown
    layout: Columns
    lattice: Lattice


@kernel
def log_prior(prior: Prior, board: Board) -> float:
    odds = prior.one_word if board.word_count == 1 else prior.more_words
    if board.word_count == 2:
        odds = prior.two_words
    if board.is_sentence:
        odds *= prior.full_stop
    return log(odds) if odds > 0 else RULED_OUT


@kernel
def weigh_sources(belief: Belief, faintest: float) -> None:
    """Bayes' rule. A source with under `faintest` of the best one's odds is dropped."""
    sources, best, total = belief.sources, RULED_OUT, 0.0
    for kind in range(SOURCES):
        sources[kind].share = sources[kind].log_prior + sources[kind].log_likelihood
        if kind < WORD_SOURCES and sources[kind].share > best:
            belief.leader = kind
        best = max(best, sources[kind].share)
    for kind in range(SOURCES):
        source = sources[kind]
        source.share = exp(source.share - best) if source.share > best - 50 else 0.0
        if kind == belief.leader:  # it stays, should the known phrases all prove wrong
            source.share = max(source.share, 1e-9)
        elif source.share < faintest:
            source.share = 0.0
        total += source.share
    hit = spread(0, 0.0)
    for kind in range(SOURCES):
        if sources[kind].share > 0:
            sources[kind].share /= total
            hit += load(sources[kind].hit) * sources[kind].share
    store(belief.hit, hit)


@kernel
def estimate(
    belief: Belief, board: Board, candidates: Candidates, known: Knowledge, tuning: Tuning
) -> None:
    """Take the words as independent, and unknown ones as strings of independent letters."""
    unknown, text = belief.unknown, belief.sources[TEXT]
    guess_roughly(unknown, board, known.lexicon)
    for kind in range(SOURCES):
        source = belief.sources[kind]
        source.log_prior, source.log_likelihood = log_prior(belief.priors[kind], board), RULED_OUT
        if source.log_prior == RULED_OUT:
            continue
        if kind == PHRASES:
            match_phrases(belief.matches, source.hit, board, known.lexicon, known.phrases)
            if belief.matches.count:
                source.log_likelihood = log(belief.matches.total)
            continue
        if kind == UNRELATED and text.log_prior != RULED_OUT:
            # A word drawn evenly from the lexicon fits about as often as an unknown one.
            odds = exp(source.log_prior - text.log_prior)
            for number in range(board.word_count):
                fit, word = unknown.words[number].fit, text.words[number]
                total = candidates.sets[word.set].total + word.unlisted * fit
                odds = min(odds * max(fit, 1e-5) / max(total, 1e-7), 1e100)
            if odds < tuning.faintest_source:
                continue
        find_candidates(
            source, kind, board, candidates, unknown, known.lexicon, known.members, tuning,
            tuning.rare_tolerance,
        )  # fmt: skip
        combine_independently(source, board, candidates, unknown)
    belief.in_context = False
    weigh_sources(belief, tuning.faintest_source)


@kernel
def spell_closely(
    unknown: Unknown, board: Board, known: Knowledge, tuning: Tuning, number: int,
    weighting: int, stake: float, derives: bool,
) -> None:  # fmt: skip
    """Replace a word's rough guess, with an effort that follows the share of belief at `stake`."""
    word, guess, found = board.words[number], unknown.words[number], unknown.found
    budget = tuning.particles * stake / board.word_count
    spell(
        unknown, board, known.spelling, word,
        min(int(budget) + tuning.fewest_particles, PARTICLES // 2),
    )  # fmt: skip
    guess.fit = found.fit
    store(guess.held, load(found.held))
    if not derives:
        return
    for rule in range(len(known.affixes.affix_chance)):
        add_affix(found, board, known.lexicon, known.affixes, word, rule, weighting)
        include(guess, found, tuning.affix_weight)


@kernel
def refine(
    belief: Belief, board: Board, candidates: Candidates, known: Knowledge, tuning: Tuning,
    thorough: bool,
) -> None:  # fmt: skip
    """Spell the words that may well be unknown, and read text in context.

    `thorough` is for a person, who is shown every candidate: it leaves no rare word out.
    """
    unknown, text, leader = belief.unknown, belief.sources[TEXT], belief.sources[belief.leader]
    if text.log_prior != RULED_OUT:
        find_candidates(
            text, TEXT, board, candidates, unknown, known.lexicon, known.members, tuning,
            0.0 if thorough else tuning.rare_tolerance_in_context,
        )  # fmt: skip
    derived = 0
    for number in range(board.word_count):
        listed, blanks = candidates.sets[leader.words[number].set], board.words[number].blanks
        unlisted = leader.words[number].unlisted * unknown.words[number].fit
        stake = unlisted / (unlisted + listed.total)
        if blanks and stake >= tuning.spelling_threshold:
            derives = (
                stake >= tuning.deriving_threshold
                and blanks * board.open_words <= tuning.most_blanks_to_derive
                and derived < MOST_DERIVED
            )
            derived += derives
            spell_closely(unknown, board, known, tuning, number, listed.weighting, stake, derives)
    for kind in range(WORD_SOURCES):
        if belief.sources[kind].log_likelihood != RULED_OUT:
            combine_independently(belief.sources[kind], board, candidates, unknown)
    belief.in_context = belief.has_context and text.log_prior != RULED_OUT
    if belief.in_context:
        lay_out(
            belief.layout, text, board, candidates, unknown, known.lexicon, known.ngrams,
            known.members, tuning,
        )  # fmt: skip
        forward_backward(belief.lattice, belief.layout, known.ngrams, tuning)
        if thorough or board.open_words <= tuning.most_words_by_path:
            letters_by_path(text.hit, belief.lattice, belief.layout, known.lexicon)
        else:
            letters_by_word(text.hit, belief.layout, board, known.lexicon)
        text.log_likelihood += belief.lattice.log_total
    weigh_sources(belief, tuning.faintest_source)
