"""Lay a board out as the columns of a lattice: a word's likeliest candidates, or a marker."""

from typing import Annotated

from phrasehang.language.lexicon import ANY_CASE
from phrasehang.language.tables import END, QUESTION, RARE, START
from phrasehang.solvers.kernels.board import WORDS, Board
from phrasehang.solvers.kernels.candidates import Candidates, CandidateSet
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.lanes import PerLetter, load, prefetch, spread, store
from phrasehang.solvers.kernels.sources import Source
from phrasehang.solvers.kernels.structs import Int32, Table
from phrasehang.solvers.kernels.symbols import AMPERSAND, NUMBER, PAUSE, QUERY, QUOTE, STOP
from phrasehang.solvers.kernels.tuning import CANDIDATES_READ_PER_ENTRY, Effort, Tuning
from phrasehang.solvers.kernels.unknown import Unknown, UnknownWord

ENTRIES = 1 << 14
MARKER = -1
NO_WORD = NO_COLUMN = -1


class Entry:
    word: Int32
    word_class: Int32
    emission: float  # what turns the word's n-gram chance into its weight on this board
    base: float  # its chance with no context
    posterior: float
    # While the lattice is built.
    chance: float  # after the word in hand
    from_triples: float
    forward: float  # of all its states
    state: Int32  # where that word's paths to it lead
    first_pair_state: Int32
    merged: Int32  # the state in which its paths meet, if it is followed


class Column:
    first: int  # its entries run up to the next column's first
    word: int  # of the board, or MARKER
    length: int  # of that word
    interpolation: float  # the chance that it ignores the words before it
    # Its part of the lattice.
    first_state: int
    end_state: int
    end_edge: int


class Rest:
    """A word's first entry, RARE, stands for all that has no entry of its own."""

    column: int  # NO_COLUMN for a word that is out of reach
    share: float
    held: PerLetter


class Columns:
    and_word: int  # what `&` reads as, or NO_WORD
    width: int  # the most candidates in a column
    min_weight: float  # of a candidate, as a share of the heaviest
    min_share: float  # and of them all
    reach: int  # solved words that are further than this from any open one are left out
    count: int
    columns: Annotated[Table[Column], 3 * WORDS + 3]
    entries: Annotated[Table[Entry], ENTRIES]
    rests: Annotated[Table[Rest], WORDS]


@kernel
def enter_candidates(
    layout: Columns, column: Column, listed: CandidateSet, other: UnknownWord, unlisted: float,
    known: Knowledge,
) -> int:  # fmt: skip
    """Write a word's entries, and return their end."""
    entries, first, rest = layout.entries, column.first, layout.rests[column.word]
    lexicon, total = known.lexicon, listed.total + unlisted
    left, left_held, end = listed.total, load(listed.held), first + 1
    lightest = max(listed.heaviest * layout.min_weight, listed.total * layout.min_share)
    for index in range(min(listed.size, CANDIDATES_READ_PER_ENTRY * layout.width)):
        member = known.members[listed.start + index]
        weight = lexicon.weight[listed.weighting, member]
        if weight >= lightest:
            prefetch(known.ngrams.base, member)
            prefetch(known.ngrams.word_class, member)
            entries[end].word = member
            entries[end].emission = weight / (lexicon.weight[ANY_CASE, member] * total)
            left -= weight
            left_held = left_held - spread(lexicon.letters[member], weight)
            end += 1
            if end - first > layout.width:
                break
    held = load(other.held)
    if left < 1e-4 * total:  # what is left is rounding error
        left = 0.0
    else:
        held = left_held * (1 / (left + unlisted)) + held * (unlisted / (left + unlisted))
    rest.share = (left + unlisted) / total
    store(rest.held, held)
    entries[first].word = RARE
    entries[first].emission = rest.share / lexicon.weight[ANY_CASE, RARE]
    return end


@kernel
def interpolation_after(gap: int, at_open_end: bool, tuning: Tuning) -> float:
    if at_open_end:
        return tuning.interpolation_of_fragment
    if gap == NUMBER:
        return tuning.interpolation_after_number
    if gap in (PAUSE, QUOTE):
        return tuning.interpolation_after_pause
    return tuning.interpolation


@kernel
def is_in_reach(board: Board, number: int, reach: int) -> bool:
    for other in range(max(number - reach, 0), min(number + reach + 1, board.word_count)):
        if board.words[other].blanks:
            return True
    return False


@kernel
def opens_question(board: Board, number: int) -> bool:
    last = number + 1
    while last < board.word_count and board.words[last].gap < STOP:
        last += 1
    return board.words[last].gap == QUERY


@kernel
def lay_out(
    layout: Columns, text: Source, board: Board, candidates: Candidates, unknown: Unknown,
    known: Knowledge, tuning: Tuning, effort: Effort,
) -> None:  # fmt: skip
    words, count, end = board.word_count, 0, 0
    layout.width = min(effort.column_width, (ENTRIES - 3 * words - 2) // words)
    layout.min_weight, layout.min_share = tuning.min_candidate_weight, effort.min_share
    follows_on = True  # no word has been left out since the last column
    for number in range(words + 1):
        if number < words:
            layout.rests[number].column = NO_COLUMN
        is_kept = layout.reach >= words or is_in_reach(board, number, layout.reach)
        if not is_kept and number > 0:
            follows_on = False
            continue
        gap = board.words[number].gap
        at_open_end = not board.is_sentence and number in (0, words)  # perhaps a title
        interpolation = interpolation_after(gap, at_open_end, tuning) if follows_on else 1.0
        follows_on = is_kept
        closer = END if number == words or (number > 0 and gap >= STOP) else NO_WORD
        opener = layout.and_word if gap == AMPERSAND and number < words else NO_WORD
        if number == 0 or (closer == END and number < words):
            asks = opens_question(board, number) and tuning.reads_question_marks
            opener = QUESTION if asks else START
        for marker in (closer, opener):
            if marker != NO_WORD:
                column, entry = layout.columns[count], layout.entries[end]
                column.first, column.word = end, MARKER
                column.interpolation = 1.0 if marker <= QUESTION else interpolation
                # The board shows the marker, so only how well it suits its context counts.
                entry.word, entry.emission = marker, 1 / known.ngrams.base[marker]
                count, end = count + 1, end + 1
        if number < words and is_kept:
            column, estimate = layout.columns[count], text.words[number]
            column.first, column.word, column.interpolation = end, number, interpolation
            column.length, layout.rests[number].column = board.words[number].length, count
            listed, other = candidates.sets[estimate.set], unknown.words[number]
            unlisted = estimate.unlisted * other.fit
            end = enter_candidates(layout, column, listed, other, unlisted, known)
            count += 1
    layout.count, layout.columns[count].first = count, end
