"""The arrays whose size follows the model, which therefore cannot be fields of a record."""

from typing import NamedTuple, TypeVar

import numpy as np

from phrasehang.language.affixes import Affixes
from phrasehang.language.lexicon import Lexicon
from phrasehang.language.model import Model
from phrasehang.language.phrases import PhraseIndex
from phrasehang.language.spelling import Spelling
from phrasehang.language.tables import Array, Int32s, Ngrams
from phrasehang.solvers.kernels.structs import zeroed_pages

Arrays = TypeVar("Arrays", Lexicon, Ngrams, Spelling, Affixes, PhraseIndex)

# The most that one board can add to `members`. Sets for different patterns never overlap, so it
# adds each word at most once for each weighting, again for its common words, and as a stem.
LEXICONS_A_BOARD = 11
# Twice this plays random phrases a tenth faster and sentences no faster, in 30 MB more a worker.
MEMOISED_MEMBERS = 1 << 22


class Knowledge(NamedTuple):
    lexicon: Lexicon
    ngrams: Ngrams
    spelling: Spelling
    affixes: Affixes
    phrases: PhraseIndex
    members: Int32s  # the word ids of every candidate set; the only one that kernels write


def _read_only(arrays: Arrays) -> Arrays:
    """Return read-only views: numba types them differently."""
    views: list[Array] = [array.view() for array in arrays]
    for view in views:
        view.flags.writeable = False
    return type(arrays)(*views)


def knowledge_of(model: Model, phrases: PhraseIndex) -> Knowledge:
    spelling, affixes = model.morphology
    members = zeroed_pages(4 * ((LEXICONS_A_BOARD + 1) * len(model.grade) + MEMOISED_MEMBERS))
    return Knowledge(
        _read_only(model.lexicon),
        _read_only(model.ngrams),
        _read_only(spelling),
        _read_only(affixes),
        _read_only(phrases),
        np.frombuffer(members, np.int32),
    )
