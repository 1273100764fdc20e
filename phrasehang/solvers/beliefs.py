"""The engine's belief about a board, copied out of its workspace for hints and reviews."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from phrasehang.language.lexicon import ANY_CASE
from phrasehang.language.model import Model
from phrasehang.language.tables import RARE, Floats, Int64s
from phrasehang.solvers.kernels.columns import MARKER
from phrasehang.solvers.kernels.decision import calibrated, caution_of
from phrasehang.solvers.kernels.knowledge import Knowledge
from phrasehang.solvers.kernels.referee import Workspace
from phrasehang.solvers.kernels.sources import PHRASES, TEXT

SOURCE_NAMES = ("text", "unrelated", "trick", "phrases")  # in the kernels' order

Phrase = tuple[int, ...]  # word ids; RARE for a word that stays as the board shows it


class WordBelief(NamedTuple):
    """A word's candidates, with their chances given that the phrase is not a known one."""

    candidates: int
    ids: Int64s
    chances: Floats
    emissions: Floats  # as a column would have them; none where there is no context


class Column(NamedTuple):
    """A column of the lattice: a word of the board, or a marker between words."""

    word: int | None
    interpolation: float
    emissions: dict[int, float]  # by word id
    posteriors: dict[int, float]


@dataclass(frozen=True)
class Belief:
    hits: dict[str, float]  # each open letter's chance, before calibration
    caution: float
    sources: dict[str, float]
    words: list[WordBelief]
    known_phrases: dict[Phrase, float]  # their chances in the whole mixture
    columns: list[Column]  # none where there is no context
    log_total: float  # the weight of all paths through the columns
    new_words: Sequence[str] = ()  # for revised phrases; their ids follow the model's
    # What `revised` changed. `sources`, `words` and `known_phrases` are as they were before.
    revised_phrases: Mapping[Phrase, float] = field(default_factory=dict)
    former_chances: Mapping[Phrase, float] = field(default_factory=dict)
    rest_scale: float = 1.0  # the factor for every phrase that was not revised

    @property
    def letters(self) -> dict[str, float]:
        """The chances to report, likeliest first."""
        ranked = sorted(self.hits.items(), key=lambda pair: -pair[1])
        return {letter: calibrated(hit, self.caution) for letter, hit in ranked}

    def word_chances(self, place: int, among: Mapping[int, float]) -> dict[int, float]:
        """Chances in the whole mixture, for some of `words[place]` and the phrases' words."""
        by_words = 1 - self.sources["phrases"]
        chances = defaultdict(float, {word: by_words * chance for word, chance in among.items()})
        for phrase, chance in self.known_phrases.items():
            chances[phrase[place]] += chance
        for phrase, chance in self.former_chances.items():
            chances[phrase[place]] -= chance
        for word, chance in chances.items():
            chances[word] = max(chance, 0.0) * self.rest_scale
        for phrase, chance in self.revised_phrases.items():
            chances[phrase[place]] += chance
        return chances

    def revised(
        self, model: Model, former: Mapping[Phrase, float], chances: Mapping[Phrase, float]
    ) -> "Belief":
        """The belief in which some phrases have new `chances`, in place of their `former` ones.

        All other phrases share what is left, in their old proportions. Each phrase names every
        open word, and the new chances add up to 1 at most.
        """
        rest, new_rest = max(1 - sum(former.values()), 1e-9), max(1 - sum(chances.values()), 0.0)
        words = [*model.folded_words, *self.new_words]
        held = {phrase: "".join(words[n] for n in phrase if n != RARE) for phrase in former}
        hits = {}
        for letter, hit in self.hits.items():
            holders = [phrase for phrase in former if letter in held[phrase]]
            in_rest = (hit - sum(former[phrase] for phrase in holders)) / rest
            listed = sum(chances[phrase] for phrase in holders)
            hits[letter] = listed + new_rest * min(max(in_rest, 0.0), 1.0)
        ranked = dict(sorted(chances.items(), key=lambda pair: -pair[1]))
        return replace(
            self,
            hits=hits,
            revised_phrases=ranked,
            former_chances=former,
            rest_scale=new_rest / rest,
        )


def read_belief(work: Workspace, known: Knowledge, alphabet: str) -> Belief:
    board, belief = work.board, work.belief
    return Belief(
        {letter: belief.hit[n] for n, letter in enumerate(alphabet) if board.open_letters >> n & 1},
        caution_of(belief, work.tuning),
        {name: belief.sources[kind].share for kind, name in enumerate(SOURCE_NAMES)},
        [_word(work, known, number) for number in range(board.word_count)],
        _known_phrases(work, known),
        _columns(work) if belief.in_context else [],
        belief.lattice.log_total,
    )


def _word(work: Workspace, known: Knowledge, number: int) -> WordBelief:
    belief, listed, sets = work.belief, work.decision.hypotheses, work.belief.candidates.sets
    own = np.asarray(listed.options)[listed.option_start[number] : listed.option_start[number + 1]]
    ids, emissions = own["word"].copy(), np.zeros(0)
    if belief.in_context:
        as_text, weight = belief.sources[TEXT].words[number], known.lexicon.weight
        total = sets[as_text.set].total + as_text.unlisted * belief.unknown.words[number].fit
        by_case = weight[sets[as_text.set].weighting, ids] / weight[ANY_CASE, ids]
        emissions = by_case.astype(float) / total
    size = sets[belief.sources[belief.leader].words[number].set].size
    return WordBelief(size, ids, own["chance"].clip(0, 1), emissions)


def _known_phrases(work: Workspace, known: Knowledge) -> dict[Phrase, float]:
    matches, share = work.belief.matches, work.belief.sources[PHRASES].share
    chances: dict[Phrase, float] = {}
    for number in range(matches.count if share else 0):
        match = matches.phrases[number]
        first = match.first_word
        ids = tuple(known.phrases.phrase_words[first : first + work.board.word_count].tolist())
        chances[ids] = chances.get(ids, 0.0) + share * match.weight / matches.total
    return chances


def _columns(work: Workspace) -> list[Column]:
    layout, columns = work.belief.lattice.layout, []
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
