"""Stage 4: choose a move."""

from math import inf
from typing import Annotated

from phrasehang.solvers.kernels.belief import (
    Belief,
    derive,
    effort_for,
    estimate,
    glance,
    refine,
    spell_closely,
)
from phrasehang.solvers.kernels.board import Board, parse_board
from phrasehang.solvers.kernels.candidates import make_room
from phrasehang.solvers.kernels.hypotheses import (
    Given,
    Hypotheses,
    list_given,
    list_hypotheses,
    list_options,
)
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.lanes import LANES, bit_count, load, lowest, mix, store
from phrasehang.solvers.kernels.search import ONLY_ANSWERS, Search, cost_of_move, likeliest
from phrasehang.solvers.kernels.sources import PHRASES, TEXT, UNRELATED
from phrasehang.solvers.kernels.structs import Float32, Int32, Table
from phrasehang.solvers.kernels.symbols import CAPITAL
from phrasehang.solvers.kernels.tuning import (
    HEDGE_STAKE,
    MAX_SPARE_TRIES,
    RECURRING_BOARD,
    UNBIASED_CHANCE,
    Tuning,
)
from phrasehang.solvers.kernels.unknown import estimate_fits

# A move below this is a letter; from here on it is the answer `move - ANSWER`, a word id.
ANSWER = LANES
MEMO_SIZE = 1 << 19


class Choice:
    key: int
    move: Int32
    chance: Float32  # of a hit


class Decision:
    looks_ahead: bool
    hedges: bool
    may_answer: bool
    choice: Choice
    given: Given
    hypotheses: Hypotheses
    search: Search
    memo: Annotated[Table[Choice], MEMO_SIZE]


def caution_of(belief: Belief, tuning: Tuning) -> float:
    return tuning.caution * (1 - belief.sources[UNRELATED].share) * belief.has_context


def calibrated(chance: float, caution: float) -> float:
    """Real text strays from any n-gram model, so a chance is drawn a little towards the middle."""
    chance = min(max(chance, 0.0), 1.0)
    return chance + caution * chance * (1 - chance) ** 2 * (UNBIASED_CHANCE - chance)


compiled_caution_of, compiled_calibrated = kernel(caution_of), kernel(calibrated)


@kernel
def accepted_risk(belief: Belief, board: Board, tuning: Tuning) -> float:
    """The chance of a miss that is not worth refining the belief for.

    It grows with the cost of the lattice, and with the tries to spare.
    """
    risk = 0.0
    if belief.has_context and belief.leader == TEXT:
        for number in range(board.word_count):
            size = belief.candidates.sets[belief.sources[TEXT].words[number].set].size
            risk += min(size, tuning.careful.column_width) * tuning.skip_risk_per_candidate
        for _ in range(min(board.tries - 1, MAX_SPARE_TRIES)):
            risk *= tuning.skip_risk_per_spare_try
    return max(min(risk, tuning.max_skip_risk), tuning.min_skip_risk)


@kernel
def likeliest_phrase(belief: Belief, board: Board) -> float:
    """Its chance under the leading source, without context."""
    chance = 1.0
    for number in range(board.word_count):
        if board.words[number].blanks:
            word = belief.sources[belief.leader].words[number]
            known = belief.candidates.sets[word.set]
            unlisted = word.unlisted * belief.unknown.words[number].fit
            chance *= known.heaviest / (known.total + unlisted)
    return chance


@kernel
def hedge(belief: Belief, letters: int, weight: float) -> int:
    """The letter that serves best, counting also what it would find in an unknown lone word."""
    move, best = lowest(letters), -1.0
    while letters:
        letter = lowest(letters)
        letters &= letters - 1
        worth = belief.hit[letter] + weight * belief.unknown.words[0].held[letter]
        if worth > best:
            move, best = letter, worth
    return move


@kernel
def look_ahead(decision: Decision, belief: Belief, board: Board, tuning: Tuning, move: int) -> int:
    """The move with the least expected cost over the listed phrases. `move` is the likeliest."""
    listed, search = decision.hypotheses, decision.search
    count, total, held_by_all = listed.count, 0.0, -1
    for index in range(count):
        phrase, search.stack[index] = listed.phrases[listed.first + index], listed.first + index
        total, held_by_all = total + phrase.weight, held_by_all & phrase.letters
    if not decision.looks_ahead:
        return ANSWER + listed.phrases[listed.first].word if count == 1 else move
    if not search.tries_answers and (held_by_all >> move & 1 or count == 1):
        return move

    depth = 1
    if belief.leader == UNRELATED and (board.open_words == 1 or not belief.in_context):
        depth += count <= tuning.max_phrases_at_depth_2
        depth += 2 * (count <= tuning.max_words_at_depth_4 and board.open_words == 1)
    root = search.nodes[0]
    root.first, root.count, root.free, root.tries, root.depth = 0, count, count, board.tries, depth
    root.spent = search.hit_cost * (board.wrong_count + bit_count(board.guessed))
    # The list is not the whole truth, so another move has to be clearly better.
    margin = total * (1e-9 + tuning.search_margin * (1 - listed.coverage))
    letters, best = board.open_letters, inf
    for turn in range(tuning.root_width + 1):
        allowed = ONLY_ANSWERS
        if turn < tuning.root_width:
            if letters == 0:
                continue
            allowed = 1 << likeliest(belief.hit, letters)
            letters &= ~allowed
        cost = cost_of_move(search, listed.phrases, allowed)
        if cost + margin < best:
            move = lowest(allowed) if allowed else ANSWER + search.best_answer
            best = cost if turn == 0 else cost + margin - total * 1e-9
    return move


@kernel
def decide(
    decision: Decision, belief: Belief, board: Board, known: Knowledge, tuning: Tuning
) -> tuple[int, float]:
    """A move and its chance, after `estimate`."""
    move = likeliest(belief.hit, board.open_letters)
    is_lone_word = board.word_count == 1
    answers = decision.search.tries_answers = decision.may_answer and is_lone_word
    if decision.hedges and is_lone_word:
        # With few candidates and tries to spare, the game is won unless the list lacks the word.
        few = belief.candidates.sets[belief.sources[belief.leader].words[0].set]
        spare = max(board.tries - tuning.unhedged_tries, 0)
        if 0 < few.size <= spare * spare * tuning.hedged_candidates:
            spell_closely(belief, board, known, tuning, 0, HEDGE_STAKE)
            if board.words[0].blanks <= tuning.max_blanks_to_derive:
                derive(belief, board, known, tuning, 0)
            move = hedge(belief, board.open_letters & few.letters, tuning.hedge_weight)
            return move, belief.hit[move]
    if not answers and 1 - belief.hit[move] <= accepted_risk(belief, board, tuning):
        return move, belief.hit[move]

    refine(belief, board, known, tuning, False)
    move = likeliest(belief.hit, board.open_letters)
    is_text = belief.in_context and belief.leader == TEXT
    risk = effort_for(board, tuning).search_risk if is_text else tuning.search_risk
    if not answers and not (decision.looks_ahead and 1 - belief.hit[move] > risk):
        return move, belief.hit[move]
    min_chance = 1 / (tuning.max_phrases_in_context if belief.in_context else tuning.max_phrases)
    if belief.leader == UNRELATED and board.open_words == 1:
        min_chance = 1 / tuning.max_words
    listed = decision.hypotheses
    if (
        belief.in_context
        or belief.sources[PHRASES].share > 0
        or likeliest_phrase(belief, board) >= min_chance
    ):
        list_options(listed, belief, board, known, min_chance)
        list_hypotheses(listed, belief, board, known, min_chance)
        if listed.coverage >= tuning.min_coverage:
            move = look_ahead(decision, belief, board, tuning, move)
    for option in range(listed.option_start[1] if move >= ANSWER else 0):
        if listed.options[option].word == move - ANSWER:
            return move, listed.options[option].chance
    return move, belief.hit[min(move, LANES - 1)]


@kernel
def decide_as_given(
    decision: Decision, belief: Belief, board: Board, known: Knowledge, tuning: Tuning
) -> int:
    """The move under `decision.given`, after `refine`."""
    store(belief.hit, load(decision.given.hit))
    move = likeliest(belief.hit, board.open_letters)
    answers = decision.search.tries_answers = decision.may_answer and board.word_count == 1
    list_given(decision.hypotheses, decision.given, board, known.lexicon)
    in_doubt = answers or 1 - belief.hit[move] > tuning.search_risk
    if in_doubt and decision.hypotheses.coverage >= tuning.min_coverage:
        return look_ahead(decision, belief, board, tuning, move)
    return move


@kernel
def is_opening(board: Board) -> bool:
    """With no letter shown, even a long board may well have come up before."""
    place = 0
    while place < board.size and board.cells[place] & (CAPITAL - 1) >= LANES:
        place += 1
    return place == board.size


@kernel
def choose(
    decision: Decision, belief: Belief, board: Board, known: Knowledge, tuning: Tuning,
    explains: bool,
) -> None:  # fmt: skip
    """Take the board through every stage, and set `decision.choice`.

    With `explains` it leaves the whole belief and every option, and chooses a move only under a
    belief that it was given.
    """
    choice, key = decision.choice, 0
    if not explains and (board.size <= RECURRING_BOARD or is_opening(board)):
        key = mix(board.missed, board.tries)
        for place in range(board.size):
            key = key * 0x100000001B3 + board.cells[place]
        for wrong in range(board.wrong_count):
            key = mix(key, board.wrong_answers[wrong])
        key = mix(key, board.size)
    memo = decision.memo[key & (MEMO_SIZE - 1)]
    if key and memo.key == key:
        choice.move, choice.chance = memo.move, memo.chance
        return

    parse_board(board)
    make_room(belief.candidates, known)
    estimate_fits(belief.unknown, board, known.lexicon)
    if not explains and glance(belief, board, known, tuning):
        choice.move = likeliest(belief.hit, board.open_letters)
        choice.chance = min(belief.hit[choice.move], 1.0)
        return
    estimate(belief, board, known, tuning)
    if explains:
        refine(belief, board, known, tuning, True)
        list_options(decision.hypotheses, belief, board, known, 0.0)
        if decision.given.count:
            choice.move = decide_as_given(decision, belief, board, known, tuning)
        return
    choice.move, chance = decide(decision, belief, board, known, tuning)
    choice.chance = compiled_calibrated(chance, compiled_caution_of(belief, tuning))
    memo.key, memo.move, memo.chance = key, choice.move, choice.chance
