"""What the rules come to for a puzzle or a language, in the form that the player reads."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import answers_to, without_answer
from phrasehang.hangman.rules import Rules
from phrasehang.hangman.vocabulary import VocabularyGame
from phrasehang.language.letters import (
    APOSTROPHES,
    LIGATURES,
    MIDDLE_DOT,
    PLAIN,
    TO_SCRIPT,
    LetterRules,
    words_of,
)
from phrasehang.play.keyboards import BY_SCRIPT, keyboard_for

Compiled = dict[str, Any]

CASED = ("Lu", "Ll", "Lt")
LAST_CASED_LETTER = 0x1F000


def name_of(letters: LetterRules) -> str:
    return f"{letters.language.code} {letters.accents}"


def compiled(
    puzzle: Puzzle, rules: Rules, others: Sequence[str] = (), has_notes: bool = False
) -> Compiled:
    """`others` are the secrets of its list."""
    return {
        "phrase": puzzle.secret,
        "category": puzzle.category,
        "clue": puzzle.hint,
        "translation": puzzle.translation,
        "letters": name_of(rules.letters),
        "tries": rules.tries,
        "keyboard": keyboard_for(puzzle.secret, rules.letters, others),
        "vocabulary": _vocabulary(VocabularyGame(puzzle.secret, rules)) if has_notes else None,
    }


def _vocabulary(game: VocabularyGame) -> Compiled:
    in_entry, in_secret = (set(words_of(game.letters.fold(t))) for t in (game.entry, game.secret))
    return {
        "secret": game.secret,
        "pieces": game.pieces,
        "blanked": without_answer(game.entry, game.secret, game.letters),
        "alternatives": game.alternatives,
        "answers": answers_to(game.entry),
        "optional": sorted(in_entry - in_secret),
    }


def letter_tables(rules: Iterable[LetterRules]) -> Compiled:
    """With these, a page folds any character as the rules do, or as the plain ones do."""
    by_key = defaultdict[str, str](str)
    for character, key in _plain_folds().items():
        by_key[key] += character
    return {
        "plain": by_key,
        "twins": {
            script: ["".join(map(chr, side)) for side in zip(*twins.items(), strict=True)]
            for script, twins in TO_SCRIPT.items()
        },
        "keyboards": BY_SCRIPT,
        "rules": {name_of(letters): _table_of(letters) for letters in (PLAIN, *rules)},
    }


@cache
def _lower_case() -> dict[str, str]:
    """Of every character that can fold to another."""
    cased = (c for c in map(chr, range(LAST_CASED_LETTER)) if unicodedata.category(c) in CASED)
    return {c: c.lower()[0] for c in (*cased, *APOSTROPHES, MIDDLE_DOT)}


@cache
def _plain_folds() -> dict[str, str]:
    return {c: PLAIN.fold(c) for c, small in _lower_case().items() if PLAIN.fold(c) != small}


def _table_of(letters: LetterRules) -> Compiled:
    language, usual = letters.language, {} if letters.strict else _plain_folds()
    own = f"{language.keyboard}{language.accented}{language.variants}ς{APOSTROPHES}{MIDDLE_DOT}"
    return {
        "folds": {
            c: letters.fold(c)
            for c, small in _lower_case().items()
            if small in own and letters.fold(c) != usual.get(c, small)
        },
        "small": dict(pair.split("=") for pair in language.capitals.split()),
        "spellings": letters.spellings,
        "ligatures": {ligature: LIGATURES[ligature][1] for ligature in letters.ligatures},
        "conjunction": language.conjunction,
        "keyboard": letters.keyboard,
    }
