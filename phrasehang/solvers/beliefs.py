"""The engine's belief about a board, copied out of its workspace for hints and reviews."""

from typing import NamedTuple

import numpy as np

from phrasehang.language.tables import Floats, Int64s
from phrasehang.solvers.kernels.columns import MARKER
from phrasehang.solvers.kernels.decision import calibrated
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.referee import Workspace
from phrasehang.solvers.kernels.sources import PHRASES

SOURCE_NAMES = ("text", "unrelated", "trick", "phrases")  # in the kernels' order


class WordBelief(NamedTuple):
    """A word's candidates, with their chances given that the phrase is not a known one."""

    candidates: int
    ids: Int64s
    chances: Floats


class Column(NamedTuple):
    """A column of the lattice: a word of the board, or a marker between words."""

    word: int | None
    interpolation: float
    emissions: dict[int, float]  # by word id
    posteriors: dict[int, float]


class Belief(NamedTuple):
    letters: dict[str, float]  # likeliest first
    sources: dict[str, float]
    words: list[WordBelief]
    known_phrases: dict[tuple[int, ...], float]  # by word ids; their chances in the whole mixture
    columns: list[Column]  # none where there is no context
    log_total: float  # the weight of all paths through the columns


def read_belief(work: Workspace, known: Knowledge, alphabet: str) -> Belief:
    board, belief, listed = work.board, work.belief, work.decision.hypotheses
    letters = {
        letter: calibrated(belief.hit[number], belief, work.tuning)
        for number, letter in enumerate(alphabet)
        if board.open_letters >> number & 1
    }
    options, words = np.asarray(listed.options), []
    for number in range(board.word_count):
        own = options[listed.option_start[number] : listed.option_start[number + 1]]
        size = work.candidates.sets[belief.sources[belief.leader].words[number].set].size
        words.append(WordBelief(size, own["word"].copy(), own["chance"].clip(0, 1)))
    return Belief(
        dict(sorted(letters.items(), key=lambda pair: -pair[1])),
        {name: belief.sources[kind].share for kind, name in enumerate(SOURCE_NAMES)},
        words,
        _known_phrases(work, known),
        _columns(work) if belief.in_context else [],
        belief.lattice.log_total,
    )


def _known_phrases(work: Workspace, known: Knowledge) -> dict[tuple[int, ...], float]:
    matches, share = work.belief.matches, work.belief.sources[PHRASES].share
    chances: dict[tuple[int, ...], float] = {}
    for number in range(matches.count if share else 0):
        match = matches.phrases[number]
        first = match.first_word
        ids = tuple(known.phrases.phrase_words[first : first + work.board.word_count].tolist())
        chances[ids] = chances.get(ids, 0.0) + share * match.weight / matches.total
    return chances


def _columns(work: Workspace) -> list[Column]:
    layout, columns = work.belief.layout, []
    for number in range(layout.count):
        column = layout.columns[number]
        entries = [layout.entries[n] for n in range(column.first, layout.columns[number + 1].first)]
        columns.append(
            Column(
                None if column.word == MARKER else column.word,
                column.interpolation,
                {entry.word: entry.emission for entry in entries},
                {entry.word: entry.posterior for entry in entries},
            )
        )
    return columns
