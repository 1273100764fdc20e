"""The arrays whose size follows the model, which therefore cannot be fields of a record."""

from typing import NamedTuple, TypeVar

import numpy as np

from phrasehang.language.affixes import Affixes
from phrasehang.language.lexicon import Lexicon
from phrasehang.language.model import Model
from phrasehang.language.phrases import PhraseIndex
from phrasehang.language.spelling import Spelling
from phrasehang.language.tables import Array, Int32s, Ngrams
from phrasehang.solvers.kernels.candidates import member_capacity
from phrasehang.solvers.kernels.structs import zeroed_pages

Arrays = TypeVar("Arrays", Lexicon, Ngrams, Spelling, Affixes, PhraseIndex)


class Knowledge(NamedTuple):
    lexicon: Lexicon
    ngrams: Ngrams
    spelling: Spelling
    affixes: Affixes
    phrases: PhraseIndex
    members: Int32s  # the word ids of every candidate set; the only one that kernels write


def _read_only(arrays: Arrays) -> Arrays:
    """Cached arrays are, and to numba that is part of their type."""
    views: list[Array] = [array.view() for array in arrays]
    for view in views:
        view.flags.writeable = False
    return type(arrays)(*views)


def knowledge_of(model: Model, phrases: PhraseIndex) -> Knowledge:
    spelling, affixes = model.morphology
    members = zeroed_pages(4 * member_capacity(len(model.grade)))
    return Knowledge(
        _read_only(model.lexicon),
        _read_only(model.ngrams),
        _read_only(spelling),
        _read_only(affixes),
        _read_only(phrases),
        np.frombuffer(members, np.int32),
    )
