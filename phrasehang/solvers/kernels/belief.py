"""The chance that each letter is somewhere in the phrase, quickly or carefully."""

from numba import int64

from phrasehang.language.lexicon import ANY_CASE, FLAT, Lexicon
from phrasehang.language.tables import Array
from phrasehang.solvers.kernels.candidates import EVERY_WORD, make_room, narrow
from phrasehang.solvers.kernels.context import weigh_in_context
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.lanes import load, spread, store
from phrasehang.solvers.kernels.reading import (
    case_of,
    follows_last_board,
    read_letters,
    split_words,
)
from phrasehang.solvers.kernels.unknown import guess_closely, guess_roughly
from phrasehang.solvers.kernels.workspace import OPTIONS, Knowledge, Workspace


@kernel
def update_sets(work: Workspace, lexicon: Lexicon, members: Array, fresh: int) -> None:
    """Narrow each word's set by the `fresh` letters, and give it the word's weighting."""
    for word in range(work.words):
        parent = work.word_set[word]
        if (
            parent == EVERY_WORD
            or work.set_letters[parent] & fresh
            or (work.shown[word] & fresh and work.set_size[parent])
            or work.set_weighting[parent] != work.weighting[word]
        ):
            work.word_set[word] = narrow(
                work, lexicon, members, parent, fresh, work.start[word], work.length[word],
                work.weighting[word], word,
            )  # fmt: skip


@kernel
def combine_independently(work: Workspace) -> None:
    """1 − ∏(1 − pᵢ), where word i holds the letter with chance pᵢ."""
    lacking = spread(-1, 1.0)
    for word in range(work.words):
        if work.blanks[word]:
            candidates = work.word_set[word]
            total = work.set_total[candidates] + work.unknown[word]
            held = load(work.set_held, candidates) * (1 / max(total, 1e-30))
            lacking *= 1.0 - held - load(work.unknown_held, word) * (work.unknown[word] / total)
    store(work.hit, 0, 1.0 - lacking)


@kernel
def seem_unrelated(work: Workspace, length_odds: Array) -> bool:
    """Whether words drawn evenly from the lexicon explain the board better than language does."""
    odds = work.unrelated_odds
    for word in range(work.words):
        candidates, unknown = work.word_set[word], work.unknown[word]
        odds *= (work.set_flat_total[candidates] + unknown) / (work.set_total[candidates] + unknown)
        odds = min(max(odds * length_odds[work.length[word]], 1e-100), 1e100)
    return bool(odds > 1)


@kernel
def believe_quickly(work: Workspace, known: Knowledge) -> None:
    """Read the board, and set `hit` as if its words were independent."""
    lexicon, members = known.lexicon, known.members
    forgot = make_room(work, len(lexicon.letters), len(members))
    already_guessed = work.guessed
    if forgot or work.wrong_count or not follows_last_board(work):
        already_guessed = 0
        split_words(work)
        for place in range(work.size):
            work.read_board[place] = work.board[place]
        for word in range(work.words):
            work.word_set[word] = EVERY_WORD
    work.read_size = -1 if work.wrong_count else work.size
    case_tells = read_letters(work)
    for word in range(work.words):
        case = case_of(work, word) if case_tells else ANY_CASE
        work.weighting[word] = FLAT if work.uniform else case
    update_sets(work, lexicon, members, work.guessed & ~already_guessed)
    guess_roughly(work, known.spelling)
    work.unrelated = work.uniform or seem_unrelated(work, lexicon.length_odds)
    if work.unrelated and not work.uniform:
        for word in range(work.words):
            work.weighting[word] = FLAT
        update_sets(work, lexicon, members, int64(0))
        guess_roughly(work, known.spelling)
    combine_independently(work)


@kernel
def believe_carefully(work: Workspace, known: Knowledge) -> bool:
    """Refine `hit` with spelling and context. Returns whether context listed the options."""
    work.derived = 0
    for word in range(work.words):
        share = work.unknown[word] / (work.unknown[word] + work.set_total[work.word_set[word]])
        if work.blanks[word] and share >= work.worth_spelling:
            guess_closely(work, known, word, share)
    if work.has_context and not work.unrelated:
        weigh_in_context(work, known.lexicon, known.ngrams, known.members)
        return True
    combine_independently(work)
    return False


@kernel
def list_options(work: Workspace, lexicon: Lexicon, members: Array, least: float) -> None:
    """Without context, a word's options are its candidates with a chance of `least` or more."""
    options = 0
    for word in range(work.words):
        work.option_start[word] = options
        candidates = work.word_set[word]
        total = work.set_total[candidates] + work.unknown[word]
        start = work.set_start[candidates]
        for index in range(start, start + min(work.set_size[candidates], OPTIONS - options)):
            work.option_word[options] = members[index]
            work.option_chance[options] = (
                lexicon.weight[work.weighting[word], members[index]] / total
            )
            options += work.option_chance[options] >= least
    work.option_start[work.words] = options
