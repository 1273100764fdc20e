"""Whether the solver's odds mean anything for a puzzle: they do not in another language."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from phrasehang.errors import InputError
from phrasehang.language.letters import words_of
from phrasehang.solvers.catalogue import Solver

if TYPE_CHECKING:
    from phrasehang.language.model import Model

ENTRIES_SAMPLED = 100
FAMILIAR_FREQUENCY = 1e-6
# A list is foreign when this share of its words is strange. A few may be so just for being rare.
STRANGE_SHARE, FEWEST_WORDS = 0.6, 5
# Any text is, when this share is strange and also has letters that the language does not write.
FOREIGN_SPELLING_SHARE = 1 / 3


def check_can_judge(solver: Solver, secret: str, its_list: Sequence[str] = ()) -> None:
    """`its_list` holds the secrets that it was dealt from, which say more than one can."""
    if solver.letters.of(secret).strip(solver.language.alphabet):
        raise InputError("the solver does not know this alphabet; see --language or --dictionary")
    if _is_foreign(solver, secret, its_list):
        raise InputError(
            "the solver cannot judge words that it does not know; name their language with "
            "--language"
        )


def _is_foreign(solver: Solver, secret: str, its_list: Sequence[str]) -> bool:
    letters = solver.letters
    sample = its_list[:: len(its_list) // ENTRIES_SAMPLED + 1] or [secret]
    words = {letters.lower(word) for text in sample for word in words_of(text)}
    strange = [word for word in words if not _is_familiar(word, solver.language)]
    if its_list and len(words) >= FEWEST_WORDS and len(strange) >= STRANGE_SHARE * len(words):
        return True
    written = set(letters.language.keyboard + letters.language.accented + "'ς")
    misspelt = [word for word in strange if not written.issuperset(word)]
    return solver.model is None and len(misspelt) >= FOREIGN_SPELLING_SHARE * len(words)


def _is_familiar(word: str, model: Model) -> bool:
    from phrasehang.language.tables import Grade

    number = model.id_of(model.letters.fold(word))
    if number < 0:
        return False
    is_common = model.frequency[number] >= FAMILIAR_FREQUENCY
    return bool(is_common or model.grade[number] == Grade.ORDINARY)
