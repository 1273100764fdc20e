import re

import pytest

from phrasehang.language.bundled import bundled_words

BLOCKED = set(bundled_words("blocklist.txt"))


def readings(ran):
    return re.findall(r"^ +\S+%  (.*)$", ran.out, re.M)


@pytest.mark.parametrize(
    "typed",
    [
        ["happy b?r?hday"],
        ["happy", "b*r*hday"],
        ["happy b.r.hday"],
        ["happy", "b-r-hday"],
        ["h a p p y   b _ r _ h d a y"],
    ],
)
def test_other_blanks_and_spaced_letters(cli, typed):
    assert cli("hint", *typed, "--json").json == cli("hint", "happy b_r_hday", "--json").json
    assert "Read as: happy b_r_hday" in cli("hint", *typed).out


@pytest.mark.parametrize("typed", ["-a--", "-h--", "--e--", "--- -- ---", "---", "-"])
def test_a_leading_dash_is_a_blank(cli, typed):
    plain = cli("hint", typed.replace("-", "_"), "--missed", "z", "--json").json
    assert cli("hint", "--missed", "z", *typed.split(), "--json").json == plain
    assert cli("hint", "--json", "--missed=z", "--", typed).json == plain


def test_options_are_still_options(cli):
    assert cli("hint", "-a--", "--misssed", "z").refused("--misssed")
    assert cli("hint", "_a__", "--bogus").refused("--bogus")
    assert "Usage" in cli("hint", "-h").out


def test_a_board_as_the_game_draws_it(cli):
    ran = cli("hint", "_ R E N _ _   T _ _ S T", "--json")
    assert [words[0]["word"].lower() for words in ran.json["words"]] == ["french", "toast"]


@pytest.mark.parametrize("pattern", ["_____ _A_", "_____ A__"])
def test_one_case_throughout(cli, pattern):
    found = readings(cli("hint", pattern, "--missed", "rstlnecdm"))
    assert found and all(reading.isupper() for reading in found)


def test_a_letter_that_would_show_elsewhere_is_pointed_out(cli):
    assert "banana, 'a' would show in every place" in cli("hint", "b_n_na").out
    ran = cli("hint", "zq_zq")
    assert "no word in the dictionary fits" in ran.out and "would show" not in ran.out


def test_top_lists_that_many_phrases(cli):
    assert len(readings(cli("hint", "_a__"))) == 5
    assert len(readings(cli("hint", "_a__", "--top", 25))) == 25
    assert len(cli("hint", "_a__ ___", "--top", 2, "--json").json["phrases"]) == 2


def test_the_best_vowel_and_consonant_are_set_apart(cli):
    assert re.search("Best vowel: o .*Best consonant: t", cli("hint", "french __as_").out)


def test_an_obscenity_is_masked_on_screen_but_not_in_json(cli):
    asked = ("hint", "_u__", "--missed", "easrtol", "--top", 40)
    listed = {phrase["text"] for phrase in cli(*asked, "--json").json["phrases"]}
    shown = cli(*asked).out
    assert listed & BLOCKED
    assert not BLOCKED.intersection(re.findall("[a-z]+", shown))


def test_an_answer_as_the_best_guess_is_masked(cli, write):
    ran = cli("hint", "sh__", "--rules", "factual", "--dictionary", write("shit\n"))
    assert "Best guess: ****" in ran.out and "shit" not in ran.out
