import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.files.packs import Puzzle, read_pack
from phrasehang.hangman.clues import (
    MOST_ALTERNATIVES,
    TELLING_LETTERS,
    alternatives_of,
    without_answer,
)


@pytest.mark.parametrize(
    ("secret", "clue", "shown"),
    [
        ("der Zaun", "Der Zaun ist neu.", "___ ____ ist neu."),
        ("die Hecke", "Eine Hecke wächst.", "Eine _____ wächst."),
        ("le train", "train", "train"),
        ("café", "CAFE au lait", "____ au lait"),
        ("ice cream", "An ice-cream van", "An ___-_____ van"),
        ("borrow", "She borrowed it", "She ______ed it"),
        ("ring", "Rings are swapped during it", "____s are swapped during it"),
        ("cheval (m.)", "Un cheval", "Un ______"),
        ("der Garten, -ä", "Der Garten", "___ ______"),
        ("el coche / el carro", "o el carro", "o __ _____"),
        ("el/la dentista", "Voy a ver a la dentista", "Voy a ver a __ ________"),
        ("el/la dentista", "En el parque", "En el parque"),
        ("alto/a", "Es alta, a veces", "Es ____, a veces"),
        ("Hund {m}", "Ein Hund", "Ein ____"),
        ("der Hund, ¨-e", "Der Hund bellt", "___ ____ bellt"),
        ("there", "the rest", "the rest"),
        ("Great Barrier Reef", "A great sight", "A great sight"),
    ],
)
def test_the_answer_is_blanked_and_nothing_else(secret, clue, shown):
    assert without_answer(clue, secret) == shown


def test_a_file_is_safe_to_show(write):
    pack = write("Phrase,Category,Hint\nbird,Birds,A bird sings")
    assert read_pack(pack) == [Puzzle("bird", "____s", "A ____ sings")]


def plainly_without(clue, secret):
    """The same contract as a regular expression, which takes quadratic time."""
    words = secret.split()
    spelling = r"[\W\d]*".join(words)
    if len("".join(words)) < TELLING_LETTERS:
        spelling = rf"\b{spelling}(?=(e?s|ed|ing)?\b)"
    return re.sub(spelling, lambda found: re.sub("[a-z]", "_", found[0]), clue)


def test_random_clues_are_blanked_as_the_plain_rule_says():
    draw, blanked = Random(1), 0
    for _ in range(3000):
        words = ["".join(draw.choices("ab", k=draw.randint(1, 3))) for _ in range(3)]
        secret = " ".join(words[: draw.choice([1, 3])])
        clue = "".join(draw.choices([*words, "a", "b", "s", " ", " ", "-", "1", "_"], k=14))
        assert without_answer(clue, secret) == plainly_without(clue, secret), (clue, secret)
        blanked += without_answer(clue, secret) != clue
    assert blanked > 300


@given(st.text("ab /", max_size=300))
def test_an_entry_has_few_alternatives_and_none_is_longer_than_it(entry):
    alternatives = alternatives_of(entry)
    assert 0 < len(alternatives) <= MOST_ALTERNATIVES
    assert max(map(len, alternatives)) <= len(entry)


def test_a_phrase_and_a_clue_that_nearly_match_everywhere():
    secret, clue = "a " * 900 + "a/b " * 5 + "z", "z b " + "a " * 15_000
    assert without_answer(clue, secret) == clue
    assert without_answer(clue + "z", secret).endswith("a " + "_ " * 905 + "_")
