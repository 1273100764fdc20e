from collections import Counter
from random import Random

import pytest

from phrasehang.language.bundled import bundled_words
from phrasehang.language.letters import fold, words_of
from phrasehang.language.model import english
from phrasehang.language.wordlist import model_of_words
from phrasehang.puzzles.generators import generator_named

BLOCKED = set(bundled_words("blocklist.txt"))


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
