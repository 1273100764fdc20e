import dataclasses
import json
import pickle
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import phrasehang
from phrasehang.contests.protocol import write_request
from phrasehang.hangman.game import Game, Verdict
from phrasehang.hangman.rules import PHRASE
from phrasehang.language.bundled import bundled_secrets
from phrasehang.language.languages import TABLE
from phrasehang.language.letters import ACCENTS, letter_rules, letters_of
from phrasehang.language.offensive import censored, is_offensive

SPANISH = "año\nano\nsueño\nsuelo\ncafé\nniño\n"


def game_in(language, secret, accents=None):
    return Game(secret, dataclasses.replace(PHRASE, letters=letter_rules(language, accents)))


@pytest.mark.parametrize(
    ("language", "accents", "secret", "move", "verdict"),
    [
        (None, None, "sueño", "sueno", "hit"),
        ("es", None, "sueño", "sueno", "miss"),
        ("es", None, "sueño", "n", "miss"),
        ("es", None, "sueño", "Ñ", "hit"),
        ("es", None, "café", "cafe", "hit"),
        ("es", None, "pan & vino", "pan y vino", "hit"),
        ("es", "strict", "café", "e", "miss"),
        (None, "strict", "café", "cafe", "miss"),
        (None, "strict", "café", "É", "hit"),
        ("de", None, "schön", "schoen", "hit"),
        ("de", None, "schön", "schon", "miss"),
        ("de", None, "schön", "schaen", "miss"),  # it could have won, so it is not free
        ("de", None, "schön", "schein", "cannot fit"),
        ("de", None, "Füße", "FUESSE", "hit"),
        ("ru", None, "ёжик", "е", "hit"),
        ("ru", None, "чай", "и", "miss"),
        ("ru", "strict", "ёжик", "е", "miss"),
        ("tr", None, "ışık", "i", "miss"),
        ("tr", None, "ışık", "IŞIK", "hit"),
        ("tr", None, "İzmir", "I", "miss"),
        ("tr", None, "İz", "i", "hit"),
        ("el", None, "ήλιος", "ΗΛΙΟΣ", "hit"),
        ("el", "strict", "ήλιος", "σ", "hit"),
        ("ro", None, "școală", "ş", "hit"),
        ("vi", None, "nhật", "â", "hit"),
        ("vi", None, "nhật", "a", "miss"),
    ],
)
def test_a_move(language, accents, secret, move, verdict):
    assert game_in(language, secret, accents).play(move) is Verdict(verdict)


def test_russian_e_reveals_yo():
    game = game_in("ru", "ёжик")
    game.play("е")
    assert game.board.pattern == "ё___"


@given(st.sampled_from(TABLE), st.sampled_from(ACCENTS), st.data())
def test_the_keyboard_wins_any_secret_in_either_case(language, accents, data):
    letters = letter_rules(language.code, accents)
    word = data.draw(st.text(language.keyboard.replace(" ", "") + language.accented, min_size=1))
    game = game_in(language.code, f"{word[:20]} {letters.upper(word[:20])}", accents)
    for key in set(letters.of(word[:20])):
        assert key in "".join(letters.keyboard)
        assert game.play(letters.upper(key)) is Verdict.HIT
    assert game.won and pickle.loads(pickle.dumps(game.board)).letters is letters


@pytest.mark.parametrize("language", TABLE, ids=lambda language: language.code)
def test_secrets_are_in_the_languages_letters_and_inoffensive(language):
    letters = letter_rules(language.code)
    for secret, category, _ in bundled_secrets(language):
        assert category and set(letters.of(secret)) <= set(language.keyboard)
        assert not is_offensive(secret, letters)


def test_only_a_board_with_a_language_names_one():
    plain, spanish = Game("año").board, game_in("es", "año").board
    fields = {"pattern": "___", "missed": "", "wrong_answers": [], "tries_left": 3}
    fields |= {"category": "", "clue": ""}
    assert json.loads(write_request(plain)) == fields
    assert dataclasses.asdict(plain).keys() == fields.keys()
    assert json.loads(write_request(spanish)) == fields | {"language": "es", "accents": "usual"}


def test_each_language_has_its_own_blocklist():
    assert censored("slut") == "****"
    assert censored("slut", letters=letter_rules("sv")) == "slut"
    assert censored("coño cono", letters=letter_rules("es")) == "**** cono"


def test_languages_are_listed_and_others_refused(cli):
    listed = {row["code"]: row["name"] for row in cli("languages", "--json").objects}
    assert len(listed) >= 30 and listed["de"] == "German"
    assert cli("solve", "a", "--language", "xx").refused("no language has the code 'xx'")
    assert cli("play", "--language", "ja").refused("Japanese cannot be played")
    assert cli("play", "--language", "is").refused("Icelandic needs a list")
    assert cli("solve", "a", "--language", "vi", "--accents", "strict").refused("limit")


def test_rules_need_no_extra_but_words_do(cli, write, without_wordfreq):
    words = write(SPANISH)
    solved = cli("solve", "año", "--language", "es", "--dictionary", words, "--json").json
    assert solved["won"] and "ñ" in solved["guesses"]
    assert cli("solve", "ja", "--language", "lv").refused('pip install ".[languages]"', status=1)
    played = cli("play", "--language", "lv", "--secret", "jā", "--json", input="?\na\njā\n")
    assert (played.json["won"], played.json["misses"], played.json["solver"]) == (True, 1, None)
    assert ".[languages]" in played.err


def test_a_list_keeps_words_that_differ_in_a_letter(cli, write):
    words = write("año\nano\n")
    summary = cli("study", words, "--language", "es", "--json", input="año\nano\n").objects[-1]
    assert summary == {"played": 2, "won": 2, "missed": []}
    assert set(phrasehang.words(phrasehang.load_dictionary(words, language="es"))) == {"año", "ano"}


def test_a_model_records_its_language(cli, write, tmp_path):
    path, blended = tmp_path / "es.model", tmp_path / "more.model"
    cli("train", write("El año es largo.\nEl niño sueña.\n"), "--language", "es", "-o", path)
    cli("train", write("La caña es alta.\n", "more.txt"), "--base", path, "-o", blended)
    assert json.loads(zipfile.ZipFile(blended).read("header.json"))["language"] == "es"
    assert "ñ" in phrasehang.solve("el año", model=blended).guesses
    assert "ñ" not in phrasehang.solve("el año", model=blended, language="en").guesses
    reply = cli("bot", "--model", path, input='{"pattern": "el a_o", "missed": "n"}\n').json
    assert reply == {"guess": "ñ"}


def test_a_remembered_phrase_follows_the_rules(cli, write):
    cli("learn", "Año cañón")
    arguments = ("___ _____", "--language", "es", "--dictionary", write(SPANISH), "--missed", "e")
    advice = cli("hint", *arguments, "--json").json
    assert advice["phrases"][0]["text"] == "año cañón" and advice["letters"]["ñ"] > 0.9


def test_finnish_fiction_tells_dotted_vowels_apart(cli, write):
    arguments = ("--language", "fi", "--dictionary", write("pouta\npöytä\n"), "--secret", "pouta")
    assert "truly YXXYX" in cli("fiction", *arguments, input="pöytä\n!\n").out.replace("\xa0", " ")


def test_the_prompt_sets_the_language(cli):
    said = cli(input="language es\ntwo\nsueño\nsueno\nsueño\nout\n").out
    assert "it is not sueno" in said and "You won" in said


def test_strict_accents_fit_a_model_with_many_accented_names(write):
    rare = [chr(code) for code in range(0x101, 0x180, 2) if letters_of(chr(code)).isascii()]
    model = phrasehang.load_dictionary(write("\n".join(["café", "thé", "blé", *rare])))
    assert "é" in phrasehang.solve("café", model=model, accents="strict", tries=6).guesses
