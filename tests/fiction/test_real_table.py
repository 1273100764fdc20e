"""Games whose secret a person chose."""

from random import Random

import pytest

from phrasehang.fiction.bench import play_itself
from phrasehang.fiction.game import Fiction
from phrasehang.fiction.guesser import Guesser
from phrasehang.fiction.words import bundled
from phrasehang.language.bundled import bundled_words

WORDS = bundled()
KNOWN = set(WORDS.accepted[: WORDS.known])


@pytest.mark.parametrize(
    ("secret", "letter", "clues"),
    [
        ("prawn", "r", "crane:XYYYX split:X~XYX dough:XXXX~ bread:XYXXX women:~~XXY"),
        ("years", "e", "reate:~XYXX grece:X~XXX helps:XYX~Y"),
    ],
)
def test_a_word_that_is_never_dealt_can_be_the_secret(cli, secret, letter, clues):
    assert secret not in WORDS.secrets
    found = cli("fiction", "hint", "--letter", letter, *clues.split(), "--json").json
    assert secret in found["candidates"]
    moves = "\n".join([letter, *clues.split()])
    last_advice = cli("fiction", "assist", input=moves).out.split("Clue:")[-1]
    assert secret in last_advice and "conflict" not in last_advice


def test_every_accepted_word_is_a_candidate_and_the_familiar_come_first(cli):
    candidates = cli("fiction", "hint", "--json").json["candidates"]
    assert set(candidates) == set(bundled_words("fiction-guesses.txt"))
    assert candidates.index("zebra") < candidates.index("years") < candidates.index("aahed")


def test_everyday_words_are_accepted(cli):
    guesses = ["donut", "admin", "intro", "snuck", "maria", "those"]
    ran = cli("fiction", "--secret", "those", "--json", input="\n".join(guesses))
    assert ran.json["guesses"] == guesses


def test_names_are_not_dealt():
    assert {"maria", "peter", "harry"} <= set(WORDS.accepted) - set(WORDS.secrets)


@pytest.mark.parametrize("letter", "erzq")
def test_the_advice_is_a_word_that_people_know(cli, letter):
    assert cli("fiction", "hint", "--letter", letter, "--json").json["guess"] in KNOWN


def test_the_computer_finds_any_accepted_word():
    words, random = WORDS.chosen_by_a_person(), Random(0)
    guesser = Guesser(words)
    for secret in random.sample(words.accepted, 25):
        assert play_itself(Fiction(words, secret, secret[0]), guesser, "random", random).won


def test_a_person_may_choose_any_accepted_word(cli):
    assert cli("fiction", "--librarian", "person", "--json", input="prawn\nprawn\n").json["won"]
    assert cli("fiction", "--guesser", "computer", "--secret", "maria", "--json").json["won"]


def test_advice_prints_no_obscenity(cli, write):
    asked = ("fiction", "hint", "--dictionary", write("bitch\nwitch\n"))
    shown = cli(*asked).out
    assert "*****" in shown and "Best guess: witch" in shown and "bitch" not in shown
    assert "bitch" in cli(*asked, "--json").json["candidates"]
