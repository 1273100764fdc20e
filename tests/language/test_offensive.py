import re
from random import Random

import pytest

from phrasehang.fiction.game import Table
from phrasehang.fiction.guesser import Guesser
from phrasehang.fiction.words import bundled, words_for
from phrasehang.language import modelfile
from phrasehang.language.bundled import bundled_words
from phrasehang.language.languages import TABLE
from phrasehang.language.letters import letter_rules
from phrasehang.language.model import Model
from phrasehang.language.offensive import censored, is_offensive
from phrasehang.language.training import learn
from phrasehang.language.wordlist import model_of_words
from phrasehang.puzzles.generators import GENERATORS, generator_named


@pytest.mark.parametrize("code", [language.code for language in TABLE])
def test_every_listed_word_is_offensive_in_capitals_and_under_strict_accents(code):
    listed = bundled_words("blocklist.txt" if code == "en" else f"languages/blocked/{code}.txt")
    letters = letter_rules(code, "strict")
    assert listed
    assert [word for word in listed if not is_offensive(letters.upper(word), letters)] == []


@pytest.mark.parametrize(
    ("code", "offensive", "innocent"),
    [
        ("en", "bitchiest whored faggotry", "abiding assess flood spices Scunthorpe snigger"),
        ("en", "wiggers gollywog mongoloids batshit", "wiggle Mongolia fella retardant mishit"),
        ("de", "fickte verfickten Negerin Hurensöhne", "nickte Vögel Barsch Port"),
        ("es", "jodiendo maricas putitas", "pollo piso cono disputa"),
        ("fr", "l'enculée connasses négresse", "bande cône concert"),
        ("it", "stronzi negri incazzato", "tetto tromba chiave"),
        ("pt", "fodendo viados", "bicho grelha"),
        ("ru", "суками заебали жидов", "хлеба рубля требовать жидкость"),
        ("nl", "hoeren negers", "negeren kanten"),
        ("vi", "đĩ buồi", "đi buổi"),
    ],
)
def test_inflected_forms_offend_and_lookalikes_do_not(code, offensive, innocent):
    letters = letter_rules(code)
    assert all(is_offensive(word, letters) for word in offensive.split())
    assert censored(innocent, letters=letters) == innocent


def test_a_masked_word_keeps_no_letter_unless_the_board_shows_it_whole():
    assert censored("Shit, a BITCH's life", "Shit, _ _IT_H's _i__") == "Shit, a *****'s life"


def test_no_bundled_english_secret_offends():
    words = bundled()
    assert not is_offensive(
        " ".join([*bundled_words("familiar.txt"), *words.accepted[: words.known]])
    )


@pytest.mark.parametrize("name", GENERATORS)
def test_a_trained_model_deals_no_offensive_word(name):
    texts = ["Er fickte sie nie.", "Er sah sie nie.", "Sie sah die Huren."] * 5
    model = Model(modelfile.encode(learn(texts, letter_rules("de"))))
    generate, random = generator_named(name, model), Random(0)
    dealt = " ".join(generate(random) for _ in range(100)).lower()
    assert "sah" in dealt and "fick" not in dealt and "huren" not in dealt


def test_a_word_list_is_filtered_but_a_pack_is_dealt_as_written(cli, write):
    def dealt(option, words):
        path, moves = write(words), "\n".join("abcdefghijklmnopqrstuvwxyz")
        games = (cli("play", option, path, "--seed", n, "--json", input=moves) for n in range(4))
        return {game.json["phrase"] for game in games}

    assert dealt("--dictionary", "bitch\nwhores\nsluts\napple\n") == {"apple"}
    assert dealt("--pack", "bitch\n") == {"bitch"}


def test_fiction_neither_deals_nor_tries_an_offensive_word():
    words = words_for(model_of_words(dict.fromkeys(["bitch", "witch", "whore"], 1.0)))
    assert words.secrets == ["witch"] and words.check_guess("bitch")
    words = type(words)(["apple"], rare=["bitch", "witch"]).chosen_by_a_person()
    assert Guesser(words).guess(Table("t")) == "witch"


def test_explain_shows_no_slur_among_the_rivals(cli):
    shown = cli("explain", "bigger").out
    assert "digger" in shown and not re.search(r"[n*]igger", shown)


def test_an_unlikely_masked_reading_is_left_out(cli):
    asked = ("hint", "__C_ER _AS_ET", "--missed", "lndm", "--top", 40)
    assert any(is_offensive(phrase["text"]) for phrase in cli(*asked, "--json").json["phrases"])
    shown = cli(*asked).out
    assert "*" not in shown and not is_offensive(shown)
