from collections import Counter

import pytest

from phrasehang.puzzles.levels import LEVELS, letter_order, level_of
from phrasehang.puzzles.packs import bundled_packs


def test_levels_split_the_packs_about_evenly():
    levels = Counter(level_of(puzzle.secret) for puzzle in bundled_packs()["mixed"])
    assert all(levels[level] > levels.total() / 4 for level in LEVELS)


@pytest.mark.parametrize(
    ("secret", "level"),
    [
        ("The end justifies the means", "easy"),
        ("Greeting card", "medium"),
        ("Jazz club", "hard"),
        ("Mount Fuji", "hard"),
    ],
)
def test_short_phrases_and_rare_letters_are_hard_for_a_person(secret, level):
    assert level_of(secret) == level


def test_another_alphabet_is_ranked_by_its_own_list():
    words = ["молоко", "около", "колокол", "тесто", "весна", "щи"]
    order = letter_order(words)
    assert (level_of("около", order), level_of("щи", order)) == ("easy", "hard")
