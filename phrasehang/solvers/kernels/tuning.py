"""The numbers that tune `greedy` and `expert`. `scripts/knobs.py` measures what each is worth."""

from dataclasses import dataclass, fields, replace
from typing import Any


@dataclass(frozen=True)
class Prior:
    """A source's odds before any guess, by the board's shape. Those of text are 1."""

    one_word: float = 1
    two_words: float = 1
    more_words: float = 1
    full_stop: float = 1  # a factor, where the phrase ends like a sentence


NEVER = Prior(0, 0, 0)


@dataclass(frozen=True)
class Effort:
    """How closely text is read in context."""

    rare_tolerance: float  # as in `Tuning`
    column_width: int  # the most candidates that a word brings to the lattice
    min_share: float  # the least chance of one of them
    beam: float  # the least share of a followed path
    class_beam: float  # word classes cost an edge for each candidate, so only likely paths use them
    search_risk: float  # as in `Tuning`; in text a search seldom changes the move


@dataclass(frozen=True)
class Tuning:
    # The mixture of sources.
    unrelated_prior: Prior = Prior(0.05, 0.01, 1e-4, 0.01)
    trick_prior: Prior = Prior(3, 0, 0, 0.1)
    phrase_prior: Prior = Prior(4, 3, 3, 0.01)
    min_source_odds: float = 0.01
    # How far a chance is drawn towards the middle before it is reported.
    caution: float = 0.8

    # The miss chance that is accepted to play a letter of the half-filled words at a glance.
    glance_risk: float = 0.001
    # The miss chance that is accepted to skip refining the belief: so much for each candidate
    # that the lattice would hold, times a factor for each spare try, within two bounds.
    skip_risk_per_candidate: float = 6e-5
    skip_risk_per_spare_try: float = 3
    min_skip_risk: float = 0.005
    max_skip_risk: float = 0.1
    # A word's rare candidates are left out while they weigh under this share of its common ones.
    rare_tolerance: float = 1
    min_rare_weight: float = 2e-6

    # The chance that a word is not in a list whose words are equally likely.
    unknown_in_a_list: float = 0.002
    # The weight of unknown words made with an affix, beside the letter n-grams' weight of 1.
    affix_weight: float = 2.0
    # How likely a word must be to be unknown before it is spelt out, and derived from others.
    spelling_threshold: float = 0.15
    deriving_threshold: float = 0.5
    max_blanks_to_derive: int = 6
    min_particles: int = 20
    particles: int = 600  # more, shared among the words, in proportion to what is at stake

    # The chance that a word ignores those before it: anywhere, after a comma or the like, after
    # a number, and at the ends of a phrase that has no full stop.
    interpolation: float = 0.007
    interpolation_after_pause: float = 0.18
    interpolation_after_number: float = 0.9
    interpolation_of_fragment: float = 0.8
    reads_question_marks: bool = True
    # The factor for a word that follows itself, unless the model has seen it do so.
    repeated_word: float = 0.05
    # The least weight of a candidate in the lattice, beside its word's heaviest.
    min_candidate_weight: float = 1e-3
    # With `quick_tries` or more left a miss costs little, so less effort is made.
    careful: Effort = Effort(
        rare_tolerance=0.04, column_width=32, min_share=0, beam=3e-4, class_beam=0.02,
        search_risk=0.1,
    )  # fmt: skip
    quick: Effort = Effort(
        rare_tolerance=0.1, column_width=32, min_share=0.005, beam=0.015, class_beam=0.3,
        search_risk=0.3,
    )  # fmt: skip
    quick_tries: int = 3
    # With more open words than this, letters' chances come from the words' posteriors alone.
    max_words_by_path: int = 2

    # The least miss chance that is worth a search, outside text.
    search_risk: float = 0.02
    # The most phrases, or lone words from a list, that are searched, and the chance they must hold.
    max_phrases_in_context: int = 300
    max_phrases: int = 1000
    max_words: int = 32_000
    min_coverage: float = 0.55
    # The letters that are compared for the move itself, and for the moves after it.
    root_width: int = 5
    search_width: int = 3
    # Words from a list are searched deeper than one move where they are this few.
    max_phrases_at_depth_2: int = 3000
    max_words_at_depth_4: int = 300
    search_margin: float = 0.1

    # With s tries beyond `unhedged_tries`, a lone word with s² × `hedged_candidates` candidates
    # or fewer is hedged against being out of the vocabulary.
    unhedged_tries: int = 3
    hedged_candidates: int = 8
    hedge_weight: float = 3

    def names(self) -> set[str]:
        """Of all its numbers. Those of an `Effort` are as in `quick.beam`."""
        efforts = {"careful", "quick"}
        nested = {f"{effort}.{field.name}" for effort in efforts for field in fields(Effort)}
        return {field.name for field in fields(self)} - efforts | nested

    def changed(self, name: str, value: Any) -> "Tuning":
        outer, _, inner = name.partition(".")
        if inner:
            value = replace(getattr(self, outer), **{inner: value})
        return replace(self, **{outer: value})


TUNED = Tuning()

# The rest are compiled in.

# Even a title leaves words as short as `the` in lower case.
LONGEST_LITTLE_WORD = 3
MIN_CAPITALS_IN_A_TITLE = 3  # where it ends like a sentence
LONGEST_LIKELY_TITLE = 4  # words; the known phrases are never passed over on so short a board
CONTEXT_WORDS = 2  # on each side, as the model has trigrams
# Floors under a word's fit, in the guess at whether unrelated words are worth weighing.
MIN_UNRELATED_FIT, MIN_TEXT_FIT = 1e-5, 1e-7
MAX_DERIVED_WORDS = 4  # on one board
MAX_SPARE_TRIES = 3  # more do not raise the accepted risk
CANDIDATES_READ_PER_ENTRY = 4  # to fill a column
MAX_OPTIONS_IN_CONTEXT = 128  # for a word, in the search
FEW_ANSWERS = 6  # with this few phrases left, any of them may be the right answer to try
HEDGE_STAKE = 0.1  # the effort that goes into spelling a word that is probably listed
UNBIASED_CHANCE = 0.3  # what `caution` draws a chance towards

# These change only the speed.
SHORT_LIST = 48  # a set this small is not memoised
INDEX_ADVANTAGE = 16  # the index sifts so many words in the time that a filter takes for one
FEW_LEFT_AFTER_ROWS = 3  # once so many symbols are placed, words are checked one by one
SCAN_BEFORE_SEARCH = 16  # reading so many n-grams costs about as much as one binary search
RECURRING_BOARD = 20  # characters; the moves on shorter boards are memoised
WORTH_MEMOISING = 5  # phrases, in the search
