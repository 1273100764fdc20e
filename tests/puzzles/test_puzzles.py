from collections import Counter
from datetime import date, timedelta
from random import Random
from string import ascii_lowercase

import pytest

from phrasehang.hangman.game import Game
from phrasehang.language.bundled import bundled_words
from phrasehang.language.letters import fold, letters_of, words_of
from phrasehang.language.model import english
from phrasehang.language.wordlist import model_of_words
from phrasehang.puzzles.generators import generator_named
from phrasehang.puzzles.packs import bundled_packs, daily_puzzle

BLOCKED = set(bundled_words("blocklist.txt"))


def test_the_packs_are_large_clean_and_winnable():
    phrases = bundled_packs()["mixed"]
    assert len({fold(p.secret) for p in phrases}) == len(phrases) >= 1000
    assert len({p.category for p in phrases}) >= 8
    assert all(len(words_of(p.secret)) > 1 for p in phrases)
    for secret, *_ in phrases + bundled_packs()["words"]:
        assert Game(secret).secret == secret and set(letters_of(secret)) <= set(ascii_lowercase)
        assert not BLOCKED.intersection(words_of(fold(secret)))


def test_the_daily_puzzle_depends_on_the_date_alone():
    pack, first = bundled_packs()["food"], date(2030, 1, 1)
    assert daily_puzzle(pack, first) == daily_puzzle(pack[::-1], first)
    assert {daily_puzzle(pack, first + timedelta(n)) for n in range(len(pack))} == set(pack)


@pytest.mark.parametrize("name", ["natural", "random"])
def test_generators_are_seeded_and_serve_no_blocked_word(name):
    generate, random = generator_named(name, english()), Random(1)
    drawn = [generate(random) for _ in range(2000)]
    assert drawn[0] == generate(Random(1)) and len(set(drawn)) > 1800
    assert not BLOCKED.intersection(words_of(fold(" ".join(drawn))))


def test_random_draws_a_length_and_then_a_word():
    generate, random = (
        generator_named("random", model_of_words(dict.fromkeys(["a", "bb", "cc", "d" * 16], 1))),
        Random(0),
    )
    drawn = [generate(random).split() for _ in range(2000)]
    counts = Counter(word for words in drawn for word in words)
    assert set(map(len, drawn)) == set(range(1, 11)) and set(counts) == {"a", "bb", "cc"}
    assert counts["a"] / counts.total() == pytest.approx(0.5, abs=0.02)
