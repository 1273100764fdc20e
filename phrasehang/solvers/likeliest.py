"""The likeliest whole phrases under a belief."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest
from math import exp, log

from phrasehang.hangman.board import Board
from phrasehang.language.letters import BLANK
from phrasehang.language.model import Model
from phrasehang.language.tables import FIRST_WORD, QUESTION, RARE
from phrasehang.solvers.beliefs import Belief, Phrase
from phrasehang.solvers.kernels.tuning import TUNED

# Shared among a phrase's words, so that a long phrase costs no more than a short one.
BEAM_ROOM = 400
NARROWEST_BEAM = 5


def likeliest_words(belief: Belief, board: Board, count: int) -> list[dict[int, float]]:
    """The `options` for `likeliest_phrases`: up to `count` for each word."""
    options = []
    for pattern, word in zip(board.words, belief.words, strict=True):
        best = (-word.chances).argsort(kind="stable")[:count]
        listed = dict(zip(word.ids[best].tolist(), word.chances[best].tolist(), strict=True))
        options.append(listed if BLANK in pattern and listed else {next(iter(listed), RARE): 1.0})
    return options


def likeliest_phrases(
    belief: Belief, model: Model, options: Sequence[dict[int, float]], count: int
) -> list[tuple[Phrase, float]]:
    """`options` holds the words to try in each place, with their chances as single words."""
    if not count:
        return []
    width = max(BEAM_ROOM // len(options), NARROWEST_BEAM, count)
    chances = phrase_chances(belief, model, options, width)
    chances = {phrase: belief.rest_scale * chance for phrase, chance in chances.items()}
    chances.update(belief.revised_phrases)
    return nlargest(count, chances.items(), key=lambda item: item[1])


def phrase_chances(
    belief: Belief, model: Model, options: Sequence[dict[int, float]], width: int
) -> dict[Phrase, float]:
    """Before any revision: the known phrases, and what a beam of this `width` finds."""
    in_text = belief.sources["text"] if belief.columns and len(options) > 1 else 0.0
    as_words = 1 - belief.sources["phrases"] - in_text
    chances = defaultdict(float, belief.known_phrases)
    if as_words > 1e-6:
        for phrase, chance in _independently(options, width):
            chances[phrase] += as_words * chance
    if in_text:
        for phrase, chance in _in_context(belief, model, options, width):
            chances[phrase] += in_text * chance
    return chances


def _independently(options: Sequence[dict[int, float]], width: int) -> list[tuple[Phrase, float]]:
    beam: list[tuple[Phrase, float]] = [((), 1.0)]
    for words in options:
        longer = (
            ((*p, word), so_far * chance) for p, so_far in beam for word, chance in words.items()
        )
        beam = nlargest(width, longer, key=lambda item: item[1])
    return beam


def _in_context(
    belief: Belief, model: Model, options: Sequence[dict[int, float]], width: int
) -> list[tuple[Phrase, float]]:
    """A beam search with the n-grams' exact scores, which the lattice's edges do not hold."""

    @lru_cache(None)
    def log_chance(earlier: int, previous: int, word: int, interpolation: float) -> float:
        repeat = TUNED.repeated_word if word == previous >= FIRST_WORD else 1.0
        chance = (1 - interpolation) * model.chance_after(earlier, previous, word, repeat)
        return log(chance + interpolation * float(model.ngrams.base[word]))

    (opener,) = belief.columns[0].emissions
    beam: list[tuple[float, int, int, Phrase]] = [(0.0, -1, opener, ())]
    ceilings = []
    for column in belief.columns[1:]:
        tried = list(column.emissions)
        if column.word is not None:
            tried = [word for word in options[column.word] if word in column.emissions] or [RARE]
            ceilings.append(column.posteriors)
        beam = nlargest(
            width,
            (
                (
                    score
                    + log_chance(earlier, previous, word, column.interpolation)
                    + log(max(column.emissions[word], 1e-300)),
                    -1 if word <= QUESTION else previous,
                    word,
                    phrase if column.word is None else (*phrase, word),
                )
                for score, earlier, previous, phrase in beam
                for word in tried
            ),
        )
    # The lattice prunes faint paths, so its total is close to the sum of these scores, not equal.
    found = [
        (
            phrase,
            min(exp(min(score - belief.log_total, 0)), *map(dict.__getitem__, ceilings, phrase)),
        )
        for score, _, _, phrase in beam
    ]
    total = max(sum(chance for _, chance in found), 1.0)
    return [(phrase, max(chance, 0.0) / total) for phrase, chance in found]
