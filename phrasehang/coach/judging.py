"""Whether the solver's odds mean anything for a puzzle: they do not in another language."""

from __future__ import annotations

from collections.abc import Sequence
from math import log2
from typing import TYPE_CHECKING

from phrasehang.errors import InputError
from phrasehang.language.letters import words_of
from phrasehang.solvers.catalogue import Solver

if TYPE_CHECKING:
    from phrasehang.language.model import Model

ENTRIES_SAMPLED = 100
FAMILIAR_FREQUENCY = 1e-6
LOAN_FREQUENCY = 3.5e-6  # `café` is English, but `schön` only folds like a rare name
# A list is foreign when this share of its words is strange, and they are spelt strangely too.
# To the English model, rare English words cost about 2.3 bits a letter, and French ones 3.1.
STRANGE_SHARE, FOREIGN_BITS = 0.5, 2.7
SHORT_LIST, STRANGE_SHARE_OF_SHORT_LIST = 4, 0.75  # so few words say less
# Any text is, when this share is strange and has letters that the language does not write.
FOREIGN_LETTERS_SHARE = 1 / 3


def check_can_judge(solver: Solver, secret: str, source_secrets: Sequence[str] = ()) -> None:
    """`source_secrets` holds the secrets that it was dealt from, which say more than one can."""
    if solver.letters.of(secret).strip(solver.language.alphabet):
        raise InputError("the solver does not know this alphabet; see --language or --dictionary")
    if _is_foreign(solver, secret, source_secrets):
        raise InputError(
            "the solver cannot judge words that it does not know; name their language with "
            "--language"
        )


def _is_foreign(solver: Solver, secret: str, source_secrets: Sequence[str]) -> bool:
    model, step = solver.language, len(source_secrets) // ENTRIES_SAMPLED + 1
    sample = source_secrets[::step] or [secret]
    words = {word for text in sample for word in words_of(text)}
    strange = [word for word in words if not _is_familiar(word, model)]
    marked = [word for word in strange if _has_foreign_letters(word, model)]
    if solver.model is None and len(marked) >= FOREIGN_LETTERS_SHARE * len(words):
        return True
    share = STRANGE_SHARE if len(words) > SHORT_LIST else STRANGE_SHARE_OF_SHORT_LIST
    if not source_secrets or len(words) < 2 or len(strange) < share * len(words):
        return False
    return _bits_a_letter(strange, model) >= FOREIGN_BITS


def _has_foreign_letters(word: str, model: Model) -> bool:
    language = model.letters.language
    return not set(model.letters.lower(word)) <= set(f"{language.keyboard}{language.accented}'·ς")


def _is_familiar(word: str, model: Model) -> bool:
    from phrasehang.language.tables import Grade

    number = model.id_of(model.letters.fold(word))
    if number < 0:
        return False
    if model.grade[number] == Grade.ORDINARY:
        return True
    may_be_loan = word.islower() and _has_foreign_letters(word, model)
    return bool(model.frequency[number] >= (LOAN_FREQUENCY if may_be_loan else FAMILIAR_FREQUENCY))


def _bits_a_letter(words: list[str], model: Model) -> float:
    """The cross-entropy of the words under the model's letter n-grams."""
    from phrasehang.language.spelling import to_symbols

    spelling, symbols = model.morphology[0], model.alphabet + "'\n"
    text = "".join(f"{model.letters.fold(word)}\n" for word in words)
    if text.strip(symbols):
        return float("inf")
    bits, state = 0.0, 1
    for symbol in to_symbols(text, symbols):
        bits -= log2(spelling.chance[state, symbol])
        state = 1 if symbols[symbol] == "\n" else spelling.successor[state, symbol]
    return bits / len(text)
