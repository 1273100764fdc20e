"""How hard a puzzle is for a person.

A solver's misses say little about that, for it can count every word that fits. A person tries the
common letters until the phrase can be read, so short phrases and rare letters are what hurt.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.language.letters import letters_of

ENGLISH_ORDER = "etaoinsrhldcumfpgwybvkxjqz"
READABLE_SHARE = 0.75  # of a phrase's letters
LEVELS = ("easy", "medium", "hard")
LEARNER_LEVELS = ("A1", "A2", "B1", "B2", "C1")  # of the Common European Framework
ALL_LEVELS = (*LEVELS, *LEARNER_LEVELS)
MOST_EASY_MISSES, MOST_MEDIUM_MISSES = 2, 5


def letter_order(secrets: Iterable[str], is_english: bool = True) -> str:
    """Commonest first: as in English, or for another language as in the secrets themselves."""
    order = "".join(letter for letter, _ in Counter(letters_of("".join(secrets))).most_common())
    return ENGLISH_ORDER if is_english and order[0] in ENGLISH_ORDER else order


def misses_until_readable(secret: str, order: str = ENGLISH_ORDER) -> int:
    letters = letters_of(secret)
    shown = misses = 0
    for letter in order:
        if shown >= READABLE_SHARE * len(letters):
            break
        shown += letters.count(letter)
        if letter not in letters:
            misses += 1
    return misses


@lru_cache(2**15)  # a server sorts the same packs again and again
def level_of(secret: str, order: str = ENGLISH_ORDER) -> str:
    misses = misses_until_readable(secret, order)
    if misses <= MOST_EASY_MISSES:
        return "easy"
    return "medium" if misses <= MOST_MEDIUM_MISSES else "hard"


def of_level(puzzles: list[Puzzle], level: str | None, is_english: bool) -> list[Puzzle]:
    """A small pack may have no puzzle of that level, and then the nearest level serves."""
    if level is None:
        return puzzles
    if level in LEARNER_LEVELS:
        puzzles = [puzzle for puzzle in puzzles if puzzle.level]
        if not puzzles:
            raise InputError(f"this pack has no learner's levels; choose {', '.join(LEVELS)}")
        ranks = [LEARNER_LEVELS.index(p.level) - LEARNER_LEVELS.index(level) for p in puzzles]
    else:
        order = letter_order((puzzle.secret for puzzle in puzzles), is_english)
        ranks = [LEVELS.index(level_of(p.secret, order)) - LEVELS.index(level) for p in puzzles]
    least = min(map(abs, ranks))
    return [puzzle for puzzle, rank in zip(puzzles, ranks, strict=True) if abs(rank) == least]
