"""The rules that the bundled puzzles and the daily list must keep."""

import hashlib
from datetime import date, timedelta
from string import ascii_lowercase

from phrasehang.hangman.game import Game
from phrasehang.language.bundled import bundled_words
from phrasehang.language.letters import fold, letters_of, words_of
from phrasehang.puzzles.daily import daily_from_pack, daily_list, daily_puzzle, day_number
from phrasehang.puzzles.packs import bundled_packs, pack_names

PHRASES = bundled_packs()["mixed"]
SMALL_WORDS = """
    a about all an and are as at be but by can do for from has have he her his how i if in into is
    it it's its me my no not of off on one or out so than that the their them there they this to too
    up was we what when where who will with you your
"""


def telling_words(text):
    words = set(words_of(fold(text))) - set(SMALL_WORDS.split())
    return {word.removesuffix("'s").removesuffix("s") for word in words}


def test_there_are_many_phrases_and_half_have_three_words_or_more():
    assert len({letters_of(puzzle.secret) for puzzle in PHRASES}) == len(PHRASES) >= 2000
    lengths = [len(puzzle.secret.split()) for puzzle in PHRASES]
    assert sum(length >= 3 for length in lengths) >= len(PHRASES) / 2
    assert all(len(words_of(p.secret)) > 1 and len(p.secret) <= 60 for p in PHRASES)
    assert pack_names() == tuple(bundled_packs())


def test_every_phrase_has_a_clue_that_repeats_no_telling_word():
    assert [p for p in PHRASES if not 0 < len(p.hint) <= 72] == []
    assert [p for p in PHRASES if telling_words(p.secret) & telling_words(p.hint)] == []


def test_every_puzzle_is_inoffensive_and_can_be_typed():
    blocked = set(bundled_words("blocklist.txt"))
    for secret, _, clue, *_ in PHRASES + bundled_packs()["words"]:
        assert Game(secret).secret == secret and set(letters_of(secret)) <= set(ascii_lowercase)
        assert not blocked.intersection(words_of(fold(f"{secret} {clue}")))


def test_the_daily_list_only_grows_at_its_end():
    released = "\n".join(daily_list()[:2219])
    assert hashlib.sha256(released.encode()).hexdigest()[:16] == "31e97856816bf850"
    assert day_number(date(2026, 1, 1)) == 1
    assert daily_puzzle(date(2026, 1, 1)).secret == "The Little Prince"


def test_each_daily_secret_comes_once_and_is_in_a_pack():
    secrets = daily_list()
    assert len(set(secrets)) == len(secrets)
    assert set(secrets) <= {puzzle.secret for puzzle in PHRASES}


def test_the_daily_puzzle_of_a_pack_depends_on_the_date_alone():
    pack, first = bundled_packs()["food"], date(2030, 1, 1)
    assert daily_from_pack(pack, first) == daily_from_pack(pack[::-1], first)
    assert {daily_from_pack(pack, first + timedelta(n)) for n in range(len(pack))} == set(pack)
