"""Turn a belief into a list: each word's options, and from those the likely whole phrases."""

from typing import Annotated

import numpy as np

from phrasehang.language.lexicon import Lexicon
from phrasehang.solvers.kernels.belief import Belief
from phrasehang.solvers.kernels.board import WORDS, Board
from phrasehang.solvers.kernels.columns import NO_COLUMN
from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.lanes import PerLetter, load, mix, spread, store
from phrasehang.solvers.kernels.sources import PHRASES, TEXT, TRICK, UNRELATED, WORD_SOURCES
from phrasehang.solvers.kernels.structs import Int32, Table
from phrasehang.solvers.kernels.tuning import MAX_OPTIONS_IN_CONTEXT

HYPOTHESES = 1 << 15
OPTIONS = 2 * HYPOTHESES
PLACE_CODES = (1 << 18) - 1
GIVEN_WORDS = 1 << 14


class Option:
    word: int
    chance: float  # given that the phrase is not a known one


class Hypothesis:
    """One whole phrase. Two answer a guess alike when their `places` for that letter are equal."""

    key: int
    letters: int
    weight: float
    word: Int32  # its last open word, which is the answer where there is only one
    places: PerLetter  # a sum of codes for the places that hold each letter


class Hypotheses:
    first: int
    count: int
    coverage: float  # their total chance
    option_start: Annotated[Table[int], WORDS + 1]
    options: Annotated[Table[Option], OPTIONS]
    phrases: Annotated[Table[Hypothesis], 2 * HYPOTHESES]  # two halves, which take turns


class Given:
    """A belief that Python has revised. While `count` is set, it stands in for the kernels' own."""

    count: int  # of phrases
    hit: PerLetter
    chances: Annotated[Table[float], GIVEN_WORDS]
    words: Annotated[Table[Int32], GIVEN_WORDS]  # each phrase's open words in turn


@kernel
def list_options(
    listed: Hypotheses, belief: Belief, board: Board, known: Knowledge, min_chance: float
) -> None:
    """Each word's candidates that have a chance of `min_chance` or more, over all word sources."""
    sources, layout, count = belief.sources, belief.lattice.layout, 0
    candidates, lexicon, members = belief.candidates, known.lexicon, known.members
    by_words = sources[TEXT].share + sources[UNRELATED].share + sources[TRICK].share
    for number in range(board.word_count):
        listed.option_start[number] = count
        # The sources' sets have the same members, save that text's may stop at the common ones.
        start, size = 0, 0
        for kind in range(WORD_SOURCES):
            found = candidates.sets[sources[kind].words[number].set]
            if sources[kind].share > 0 and found.size > size:
                start, size = found.start, found.size
        size = min(size, (OPTIONS - count) // (board.word_count - number))
        if min_chance > 0 and belief.in_context and by_words == sources[TEXT].share:
            size = min(size, MAX_OPTIONS_IN_CONTEXT)  # the others are too rare to matter
        for index in range(size):
            option = listed.options[count + index]
            option.word, option.chance = members[start + index], 0.0

        for kind in range(WORD_SOURCES):
            if sources[kind].share == 0:
                continue
            estimate, share = sources[kind].words[number], sources[kind].share / by_words
            found = candidates.sets[estimate.set]
            scale = share / (found.total + estimate.unlisted * belief.unknown.words[number].fit)
            entry, end, reach = 0, 0, min(size, found.size)
            if kind == TEXT and belief.in_context and layout.rests[number].column != NO_COLUMN:
                rest = layout.rests[number]
                entry, end = (
                    layout.columns[rest.column].first,
                    layout.columns[rest.column + 1].first,
                )
                scale *= layout.entries[entry].posterior / max(rest.share, 1e-200)
                entry += 1
            for index in range(reach):
                option = listed.options[count + index]
                if entry < end and layout.entries[entry].word == option.word:
                    option.chance += share * layout.entries[entry].posterior
                    entry += 1
                else:
                    option.chance += scale * lexicon.weight[found.weighting, option.word]

        for index in range(count, count + size):
            option, kept = listed.options[index], listed.options[count]
            if option.chance >= min_chance:
                kept.word, kept.chance = option.word, option.chance
                count += 1
    listed.option_start[board.word_count] = count


@kernel
def add_word(
    phrase: Hypothesis, board: Board, lexicon: Lexicon, word: int, length: int, ordinal: int
) -> None:
    """`ordinal` counts the open words before this one."""
    for place in range(length):
        symbol = lexicon.symbols[lexicon.offset[word] + place]
        if symbol < board.letter_count:
            phrase.places[symbol] += (mix(ordinal, place + 1) & PLACE_CODES) + 1
    phrase.key = mix(mix(phrase.key, word), int(np.float64(phrase.weight).view(np.int64)))
    phrase.letters, phrase.word = phrase.letters | lexicon.letters[word], word


@kernel
def list_given(listed: Hypotheses, given: Given, board: Board, lexicon: Lexicon) -> None:
    listed.first, listed.count, listed.coverage = 0, given.count, 0.0
    for found in range(given.count):
        phrase, ordinal = listed.phrases[found], 0
        phrase.key, phrase.letters, phrase.weight = 2, 0, given.chances[found]
        store(phrase.places, spread(0, 0.0))
        for number in range(board.word_count):
            if board.words[number].blanks:
                word = given.words[found * board.open_words + ordinal]
                add_word(phrase, board, lexicon, word, board.words[number].length, ordinal)
                ordinal += 1
        listed.coverage += phrase.weight


@kernel
def list_hypotheses(
    listed: Hypotheses, belief: Belief, board: Board, known: Knowledge, min_chance: float
) -> None:
    """Every phrase with a chance of `min_chance` or more: products of options, then known phrases.

    The likeliest product has weight 1, so that a group of phrases has the same memo key on
    whichever board it arises.
    """
    phrases, known_share = listed.phrases, belief.sources[PHRASES].share
    lexicon, index = known.lexicon, known.phrases
    first, end, ordinal, scale = 0, 1, 0, 1 - known_share
    store(phrases[0].places, spread(0, 0.0))
    phrases[0].key, phrases[0].letters, phrases[0].weight = 0, 0, 1.0
    for number in range(board.word_count):
        if board.words[number].blanks == 0:
            continue
        low, high, best = listed.option_start[number], listed.option_start[number + 1], 0.0
        for option in range(low, high):
            best = max(best, listed.options[option].chance)
        scale *= best
        if scale < min_chance:
            end, scale = first, 1.0
            break
        shorter, last = first, end
        first = end = HYPOTHESES - first
        for parent in range(shorter, last):
            for option in range(low, high):
                weight = phrases[parent].weight * (listed.options[option].chance / best)
                if weight * scale >= min_chance and end - first < HYPOTHESES:
                    phrase, word = phrases[end], listed.options[option].word
                    phrase.key, phrase.letters = phrases[parent].key, phrases[parent].letters
                    phrase.weight = weight
                    store(phrase.places, load(phrases[parent].places))
                    add_word(phrase, board, lexicon, word, board.words[number].length, ordinal)
                    end += 1
        ordinal += 1

    for found in range(belief.matches.count if known_share > 0 else 0):
        match = belief.matches.phrases[found]
        chance = known_share * match.weight / belief.matches.total
        if chance >= min_chance and end - first < HYPOTHESES:
            phrase, ordinal = phrases[end], 0
            phrase.key, phrase.letters, phrase.weight = 1, 0, chance / scale
            store(phrase.places, spread(0, 0.0))
            for number in range(board.word_count):
                if board.words[number].blanks:
                    word = index.phrase_words[match.first_word + number]
                    add_word(phrase, board, lexicon, word, board.words[number].length, ordinal)
                    ordinal += 1
            end += 1
    listed.first, listed.count, listed.coverage = first, end - first, 0.0
    for found in range(first, end):
        listed.coverage += phrases[found].weight * scale
