"""Stage 3: the chance that each letter is in the phrase, as a mixture of sources.

Each source gives the likelihood of the board and its own letter chances, and Bayes' rule weighs
them. `glance` looks for a sure letter, `estimate` weighs the whole board quickly, and `refine` adds
spelling and context where a move is in doubt.
"""

from math import exp, log
from typing import Annotated

from phrasehang.language.lexicon import FLAT, TRICKY
from phrasehang.solvers.kernels.board import Board
from phrasehang.solvers.kernels.candidates import (
    COMMON_TRACK,
    TRACKS,
    Candidates,
    candidates_of,
    prefetch_set,
)
from phrasehang.solvers.kernels.columns import lay_out
from phrasehang.solvers.kernels.derived import add_affix
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.lanes import ALL_LETTERS, PerLetter, below, load, spread, store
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
)
from phrasehang.solvers.kernels.structs import Table
from phrasehang.solvers.kernels.tuning import (
    CONTEXT_WORDS,
    LONGEST_LIKELY_TITLE,
    MAX_DERIVED_WORDS,
    MIN_TEXT_FIT,
    MIN_UNRELATED_FIT,
    Effort,
    Prior,
    Tuning,
)
from phrasehang.solvers.kernels.unknown import PARTICLES, Unknown, estimate_letters, include, spell


class Belief:
    has_context: bool  # the model has n-grams
    priors: Annotated[Table[Prior], SOURCES]
    hit: PerLetter
    leader: int  # the likeliest of the sources that draw single words
    in_context: bool  # the lattice is up to date
    sources: Annotated[Table[Source], SOURCES]
    candidates: Candidates
    matches: Matches
    unknown: Unknown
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
def weigh_sources(belief: Belief, min_odds: float) -> None:
    """Bayes' rule. A source with under `min_odds` of the best one's odds is dropped."""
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
        elif source.share < min_odds:
            source.share = 0.0
        total += source.share
    hit = spread(0, 0.0)
    for kind in range(SOURCES):
        if sources[kind].share > 0:
            sources[kind].share /= total
            hit += load(sources[kind].hit) * sources[kind].share
    store(belief.hit, hit)


@kernel
def pick_candidates(
    belief: Belief, board: Board, known: Knowledge, tuning: Tuning, kind: int, number: int,
    tolerance: float,
) -> None:  # fmt: skip
    """Text leaves out a word's rare candidates while they weigh under `tolerance` of the rest."""
    source, candidates = belief.sources[kind], belief.candidates
    word, case = source.words[number], board.words[number].case
    if kind == TEXT and tolerance > 0:
        word.set = candidates_of(candidates, board, known, number * TRACKS + COMMON_TRACK, case)
        rare = max(source.rare_rate * belief.unknown.words[number].fit, tuning.min_rare_weight)
        common = candidates.sets[word.set]
        if common.size and board.words[number].blanks == 0:  # no other word can fit
            word.unlisted = 0.0
            return
        if rare <= tolerance * common.total:
            word.unlisted = source.unknown_rate + source.rare_rate
            return
    weighting = case if kind == TEXT else FLAT if kind == UNRELATED else TRICKY
    word.set = candidates_of(candidates, board, known, number * TRACKS + kind, weighting)
    word.unlisted = source.unknown_rate


@kernel
def find_candidates(
    belief: Belief, board: Board, known: Knowledge, tuning: Tuning, kind: int, tolerance: float
) -> None:
    # The memo is asked for every word first, so that they wait for memory together.
    for number in range(board.word_count if kind == TEXT and tolerance > 0 else 0):
        slot = number * TRACKS + COMMON_TRACK
        prefetch_set(belief.candidates, board, slot, board.words[number].case)
    for number in range(board.word_count):
        pick_candidates(belief, board, known, tuning, kind, number, tolerance)


@kernel
def combine_independently(belief: Belief, board: Board, source: Source) -> None:
    """A letter's chance is 1 − ∏(1 − pᵢ), where word i holds it with chance pᵢ."""
    candidates, unknown = belief.candidates, belief.unknown
    lacking, likelihood, log_likelihood = spread(ALL_LETTERS, 1.0), 1.0, 0.0
    for number in range(board.word_count):
        listed, other = candidates.sets[source.words[number].set], unknown.words[number]
        unlisted = source.words[number].unlisted * other.fit
        total = listed.total + unlisted
        likelihood *= total
        if likelihood < 1e-150:
            likelihood, log_likelihood = 1.0, log_likelihood + log(likelihood)
        if board.words[number].blanks:
            held = load(listed.held) * (1 / max(total, 1e-30))
            lacking *= 1.0 - held - load(other.held) * (unlisted / total)
    source.log_likelihood = log_likelihood + log(likelihood)
    store(source.hit, 1.0 - lacking)


@kernel
def glance(belief: Belief, board: Board, known: Knowledge, tuning: Tuning) -> bool:
    """Whether the words that are half filled in make a letter sure. If so, `hit` shows it.

    The other words, which have far more candidates, can then wait until more letters are known.
    """
    kind = TEXT if belief.priors[TEXT].more_words > 0 else UNRELATED
    may_be_title = not board.is_sentence and board.word_count <= LONGEST_LIKELY_TITLE
    if board.open_words < 2 or (kind == TEXT and may_be_title):
        return False
    source, lacking = belief.sources[kind], spread(ALL_LETTERS, 1.0)
    for number in range(board.word_count):
        word = board.words[number]
        if 0 < 2 * word.blanks <= word.length:
            pick_candidates(belief, board, known, tuning, kind, number, tuning.rare_tolerance)
            listed = belief.candidates.sets[source.words[number].set]
            unlisted = source.words[number].unlisted * belief.unknown.words[number].fit
            lacking *= 1.0 - load(listed.held) * (1 / max(listed.total + unlisted, 1e-30))
            if below(lacking, tuning.glance_risk) & board.open_letters:
                store(belief.hit, 1.0 - lacking)
                return True
    return False


@kernel
def estimate(belief: Belief, board: Board, known: Knowledge, tuning: Tuning) -> None:
    """Take the words as independent, and unknown ones as strings of independent letters."""
    unknown, text = belief.unknown, belief.sources[TEXT]
    estimate_letters(unknown, board)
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
                total = belief.candidates.sets[word.set].total + word.unlisted * fit
                odds = min(odds * max(fit, MIN_UNRELATED_FIT) / max(total, MIN_TEXT_FIT), 1e100)
            if odds < tuning.min_source_odds:
                continue
        find_candidates(belief, board, known, tuning, kind, tuning.rare_tolerance)
        combine_independently(belief, board, source)
    belief.in_context = False
    weigh_sources(belief, tuning.min_source_odds)


@kernel
def spell_closely(
    belief: Belief, board: Board, known: Knowledge, tuning: Tuning, number: int, stake: float
) -> None:
    """Replace a word's rough guess, with an effort that follows the share of belief at `stake`."""
    unknown = belief.unknown
    budget = int(tuning.particles * stake / board.word_count) + tuning.min_particles
    spell(unknown, board, known.spelling, board.words[number], min(budget, PARTICLES // 2))
    unknown.words[number].fit = unknown.found.fit
    store(unknown.words[number].held, load(unknown.found.held))


@kernel
def derive(belief: Belief, board: Board, known: Knowledge, tuning: Tuning, number: int) -> None:
    """Add to a word's spellings those that an affix makes from a known word."""
    candidates, word, found = belief.candidates, board.words[number], belief.unknown.found
    weighting = candidates.sets[belief.sources[belief.leader].words[number].set].weighting
    for rule in range(len(known.affixes.affix_chance)):
        add_affix(found, candidates, board, known, word, rule, weighting)
        include(belief.unknown.words[number], found, tuning.affix_weight)


@kernel
def effort_for(board: Board, tuning: Tuning) -> Effort:
    return tuning.quick if board.tries >= tuning.quick_tries else tuning.careful


@kernel
def refine(belief: Belief, board: Board, known: Knowledge, tuning: Tuning, thorough: bool) -> None:
    """Spell the words that may well be unknown, and read text in context.

    `thorough` is for a person, who is shown every candidate: it leaves no rare word out.
    """
    unknown, text, leader = belief.unknown, belief.sources[TEXT], belief.sources[belief.leader]
    candidates, lattice = belief.candidates, belief.lattice
    effort = tuning.careful if thorough else effort_for(board, tuning)
    if text.log_prior != RULED_OUT:
        tolerance = 0.0 if thorough else effort.rare_tolerance
        find_candidates(belief, board, known, tuning, TEXT, tolerance)
    derived = 0
    for number in range(board.word_count):
        listed, blanks = candidates.sets[leader.words[number].set], board.words[number].blanks
        unlisted = leader.words[number].unlisted * unknown.words[number].fit
        stake = unlisted / (unlisted + listed.total)
        if blanks and stake >= tuning.spelling_threshold:
            spell_closely(belief, board, known, tuning, number, stake)
            if (
                stake >= tuning.deriving_threshold
                and blanks * board.open_words <= tuning.max_blanks_to_derive
                and derived < MAX_DERIVED_WORDS
            ):
                derive(belief, board, known, tuning, number)
                derived += 1
    for kind in range(WORD_SOURCES):
        if belief.sources[kind].log_likelihood != RULED_OUT:
            combine_independently(belief, board, belief.sources[kind])
    belief.in_context = belief.has_context and text.log_prior != RULED_OUT
    if belief.in_context:
        # Solved words far from any open one bear only on how text compares with other sources.
        reach = board.word_count if thorough else CONTEXT_WORDS
        for kind in range(TEXT + 1, SOURCES):
            if belief.sources[kind].log_likelihood != RULED_OUT:
                reach = board.word_count
        lattice.beam, lattice.class_beam = effort.beam, effort.class_beam
        lattice.layout.reach = reach
        lay_out(lattice.layout, text, board, candidates, unknown, known, tuning, effort)
        forward_backward(lattice, known, tuning)
        if thorough or board.open_words <= tuning.max_words_by_path:
            letters_by_path(text.hit, lattice, known.lexicon)
        else:
            letters_by_word(text.hit, lattice.layout, board, known.lexicon)
        text.log_likelihood += lattice.log_total
    weigh_sources(belief, tuning.min_source_odds)
