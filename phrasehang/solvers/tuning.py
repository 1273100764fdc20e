"""The numbers that tune `greedy` and `expert`. docs/solver.md says how they were set."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    # A letter this likely on the quick estimate is played without a closer look.
    sure: float = 0.998
    # So is a less likely one, where a closer look is dear and there are tries to spare.
    doubt_an_entry: float = 1e-4
    doubt_a_spare_try: float = 3
    most_doubt: float = 0.1
    # How far a chance in context is marked down before it is reported.
    caution: float = 3
    # The odds, before any guess, that a person typed words picked evenly from the lexicon.
    unrelated_odds: float = 1e-4

    # The chance that a word is not in a list whose words are equally likely.
    unknown_in_a_list: float = 0.002
    # The share of unknown words that are capitalised.
    unknown_names: float = 0.6
    # Real spellings beat independent letters by this factor for each letter shown.
    letters_cohere: float = 1.3
    # The weights of other ways to be unknown, beside the letter n-grams' weight of 1.
    affixed: float = 2.0
    compounded: float = 0.3
    misspelled: float = 0.02
    # How likely a word must be to be unknown before each closer look is taken.
    worth_spelling: float = 0.05
    worth_deriving: float = 0.1
    blanks_to_derive: int = 6
    fewest_spellings: int = 40
    spellings_a_word: int = 600
    spellings_a_board: int = 3000

    # The chance that a word ignores those before it: anywhere, after a comma or the like, after
    # a number, and at the ends of a phrase that has no full stop.
    slack: float = 0.007
    slack_of_pause: float = 0.18
    slack_of_number: float = 0.9
    slack_of_fragment: float = 0.7
    # The candidates that a word brings to the lattice, and the paths that are followed there.
    column_width: int = 64
    faintest_candidate: float = 1e-5
    faintest_state: float = 1e-3
    # Word classes cost an edge for each candidate, so only likelier paths use them.
    faintest_classed: float = 0.01

    # The most readings that are searched; they must hold `least_coverage` of the belief.
    readings_in_context: int = 1500
    readings_of_phrase: int = 1000
    readings_of_word: int = 32_000
    least_coverage: float = 0.55
    # The letters that are compared for the move itself, and for the moves after it.
    root_width: int = 5
    search_width: int = 3
    # Words from a list are searched two moves deep with this few readings, and a lone word four.
    deep_readings: int = 3000
    deeper_readings: int = 300
    search_margin: float = 0.1

    # With s tries to spare beyond `tries_unhedged`, a lone word with s² × `few_to_hedge`
    # candidates or fewer is played with an eye on its not being in the list.
    tries_unhedged: int = 3
    few_to_hedge: int = 8
    hedge_weight: float = 3
    hedge_effort: float = 0.1


TUNED = Tuning()
