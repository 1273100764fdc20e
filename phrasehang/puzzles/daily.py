"""The daily puzzle: the same on every machine, and in every version."""

import hashlib
from collections.abc import Sequence
from datetime import date

from phrasehang.files.packs import Puzzle
from phrasehang.language.bundled import bundled_path
from phrasehang.language.languages import ENGLISH, Language
from phrasehang.puzzles.packs import MIXED, bundled_packs, first_wording

FIRST_DAY = date(2026, 1, 1)


def day_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def daily_list() -> list[str]:
    """Line N is the secret of day N, so the file may only grow at its end."""
    return bundled_path("daily.txt").read_text(encoding="utf-8").splitlines()


def daily_puzzle(day: date) -> Puzzle:
    return _on(day, daily_cycle())


def daily_in(language: Language, day: date) -> Puzzle:
    if language is ENGLISH:
        return daily_puzzle(day)
    return daily_from_pack(bundled_packs(language)[MIXED], day)


def daily_from_pack(puzzles: Sequence[Puzzle], day: date) -> Puzzle:
    """The same for all who have the pack, and no repeat until it is used up."""
    return _on(day, daily_cycle(puzzles))


def daily_cycle(puzzles: Sequence[Puzzle] | None = None) -> list[Puzzle]:
    """Each day's puzzle from the first day on, until they repeat: a pack's, or else English's."""
    if puzzles is None:
        by_secret = {puzzle.secret: puzzle for puzzle in reversed(bundled_packs()[MIXED])}
        return [by_secret[secret] for secret in daily_list()]
    shuffled = sorted(puzzles, key=_place_in_the_shuffle)
    first = FIRST_DAY.toordinal() % len(shuffled)
    return shuffled[first:] + shuffled[:first]


def _on(day: date, cycle: list[Puzzle]) -> Puzzle:
    return cycle[(day_number(day) - 1) % len(cycle)]


def _place_in_the_shuffle(puzzle: Puzzle) -> bytes:
    return hashlib.sha256(first_wording(puzzle).encode()).digest()
