"""Accents, elisions, ligatures and dots, with the commonest of wordfreq's words."""

from dataclasses import replace
from functools import cache
from itertools import islice
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import parse_board
from phrasehang.language import frequencies, modelfile
from phrasehang.language.letters import letter_rules, tidy
from phrasehang.language.model import Model, read_model
from phrasehang.solvers.catalogue import Solver

WORDS_READ = 40_000
listed_words = frequencies._listed_words


@cache
def small_model(code):
    with patch.object(frequencies, "_listed_words", lambda x: islice(listed_words(x), WORDS_READ)):
        return Model(modelfile.encode(frequencies._tables(letter_rules(code))))


def advice(pattern, model, missed="", **settings):
    board = parse_board(pattern, missed, letters=model.letters)
    return advice_on(board, Solver(model=model, **settings))


def words(pattern, model, **settings):
    return [option.word for option in advice(pattern, model, **settings).words[0]]


def next_letters(pattern, model):
    return {letter for letter, chance in advice(pattern, model).letters.items() if chance > 0.1}


@pytest.mark.parametrize(
    ("code", "pattern", "reading"),
    [
        ("fr", "il n'_ a pas", "il n'y a pas"),
        ("fr", "_'est", "c'est"),
        ("fr", "sœ_r", "sœur"),
        ("it", "_'è", "c'è"),
        ("ca", "co_·_egi", "col·legi"),
        ("es", "_é", "sé"),
    ],
)
def test_the_likeliest_reading(code, pattern, reading):
    assert advice(pattern, small_model(code)).phrases[0].text == reading


def test_l_is_all_but_certain_beside_a_middle_dot():
    given = advice("___·____", small_model("ca"))
    assert given.guess == "l" and given.letters["l"] > 0.97 and len(given.words) == 1


def test_an_accent_on_the_board_rules_words_out_and_its_absence_does_not():
    french = small_model("fr")
    assert words("sœ_r", french) == ["sœur"] and words("cœ_r", french)[0] == "cœur"
    assert {"soir", "sœur"} <= set(words("so_r", french))
    assert words("sœ_r", french, memory=("zorglub",)) == ["sœur"]
    assert "zorglüb" in words("zorglü_", french, memory=("zorglüb",))


def test_accents_are_not_read_under_other_rules_than_they_were_counted_under():
    relettered = small_model("fr").under(letter_rules("it"))
    assert "i" in next_letters("sœ_r", relettered)


def test_compiled_games_read_accents_as_single_moves_do():
    secrets = ["Él está aquí, ¿qué más da?", "ÁRBOL", "papá", "papa", "La canción terminó."]
    solver = Solver(model=small_model("es"))
    assert solver.play_all(secrets) == [solver.play(secret).progress for secret in secrets]


def test_spanish_knows_which_words_go_together():
    spanish = small_model("es")
    assert advice("los ojos de l_ mujer", spanish).phrases[0].text.endswith("la mujer")
    assert advice("_os hijos", spanish).letters["l"] > advice("_os dijo", spanish).letters["l"]


def test_train_blends_a_text_into_a_languages_words(cli, write, tmp_path):
    text, output = write("Zıpzıp kedi uyuyor.\nHâla burada.\n" * 3), tmp_path / "tr.model"
    assert cli("train", text, "--base", "xx", "-o", output).refused("names no file")
    assert cli("train", text, "--base", "tr", "-o", output, "--json").json["words"] > 10_000
    model = read_model(output)
    assert model.letters is letter_rules("tr") and model.has_context
    assert advice("zıpzıp _edi", model).guess == "k"
    assert "güzel" in words("güze_", model) and words("_âla", model)[0].startswith("hâl")


def test_a_model_file_without_accent_places_reads_no_accents():
    tables = replace(small_model("fr").tables(), accent_places=None)
    assert "i" in next_letters("sœ_r", Model(modelfile.encode(tables)))


@pytest.mark.parametrize(
    ("code", "secret", "keys"),
    [("fr", "un œuf", "eeunf"), ("nl", "ĳzer", "jizer"), ("uk", "кiт", "кіт")],
)
def test_a_secret_is_won_with_the_keys_that_people_press(cli, code, secret, keys):
    asked = ("play", "--secret", secret, "--language", code, "--json")
    game = cli(*asked, input="\n".join(keys)).json
    assert game["won"] and game["misses"] == 0


def test_only_lookalikes_in_a_word_of_another_script_are_changed():
    assert tidy("кiт Cаша wоrd λoγος coŀlegi") == "кіт Саша word λογος col·legi"
    assert tidy("SMSка Aβ cop и TV") == "SMSка Aβ cop и TV"


@given(st.text("aicoxkСіткοβĳŀ· '"))
def test_tidying_twice_changes_nothing(text):
    assert tidy(tidy(text)) == tidy(text)
