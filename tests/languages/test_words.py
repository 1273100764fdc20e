"""With wordfreq's words. Turkish and Greek have short lists, so they are quick to prepare."""

import subprocess
import sys
from pathlib import Path

import pytest

import phrasehang
from phrasehang.coach.judging import check_can_judge
from phrasehang.errors import InputError
from phrasehang.language.bundled import bundled_secrets
from phrasehang.language.frequencies import _elided, _respelled
from phrasehang.language.languages import LANGUAGES, Elision
from phrasehang.puzzles.packs import bundled_packs
from phrasehang.solvers.catalogue import Solver

VOCABULARY = Path(__file__).parent.parent / "files" / "cases" / "vocabulary.csv"
TURKISH = [secret for secret, *_ in bundled_secrets(LANGUAGES["tr"])]


def test_the_solver_knows_the_language():
    assert phrasehang.solve("Bugün hava çok güzel, IŞIK var.", language="tr").won
    assert phrasehang.advise("ÇO_", "cs", language="tr").phrases[0].text == "ÇOK"
    assert phrasehang.advise("άνθρωπο_", "ι", language="el").phrases[0].text == "άνθρωπος"


@pytest.mark.parametrize(
    "word", ["straße", "groß", "weiß", "außer", "fuß", "wasser", "dass", "aussehen", "fluss"]
)
def test_german_gets_its_sharp_s_back(word):
    assert _respelled({word.casefold(): 1}, LANGUAGES["de"]) == {word: 1}


def test_elided_words_share_their_article():
    words = {"l": 8, "eau": 3, "île": 1, "pain": 2, "a": 9}
    elided = _elided(words, (Elision("l", "a", usual_share=0.5, elided_share=1),))
    assert elided == {"l": 0, "l'a": 4, "l'eau": 3, "l'île": 1}


def test_a_prepared_language_does_not_import_wordfreq():
    script = "import sys, phrasehang; phrasehang.solve('evet', language='tr'); print(*sys.modules)"
    phrasehang.words(language="tr")
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded and "wordfreq" not in loaded


def test_a_dealt_game_has_hints_a_duel_and_a_review(cli):
    ran = cli("play", "--language", "tr", "--seed", "1", "--review", "--json", input="?\n?\na\n!\n")
    assert ran.json["phrase"] in TURKISH and ran.json["solver"]
    assert "Hint: " in ran.err and "The solver " in ran.err


def test_bench_and_fiction(cli, write):
    corpus = write("Bugün hava çok güzel.\nSeni çok özledim, ne zaman geleceksin?\n")
    assert cli("bench", "--language", "tr", "--corpus", corpus, "--json").json["wins"] == 2
    game = cli("fiction", "--language", "tr", "--guesser", "computer", "--seed", "1", "--json").json
    assert game["won"] and game["secret"] in TURKISH


def test_the_english_coach_does_not_judge_spanish(cli):
    ran = cli("play", "--secret", "la cigüeña", "--review", "--json", input="?\na\n!\n")
    assert ran.json["solver"] is None and ran.json["hints"] == 0
    for refusal in ("No hint", "No duel", "No review"):
        assert f"{refusal}: the solver cannot judge" in ran.err
    assert "--language" in cli("study", VOCABULARY, input="!\n!\n!\n?\n!\n").out


@pytest.mark.parametrize("code", ["de", "es", "fr", "it", "nl", "tr", "vi"])
def test_a_foreign_list_is_noticed_even_at_a_word_that_is_english_too(code):
    with pytest.raises(InputError, match="--language"):
        check_can_judge(Solver(), "taxi", [row[0] for row in bundled_secrets(LANGUAGES[code])])


def test_four_spanish_words_are_not_judged_by_english_odds(cli, write):
    pack = write("zanahoria\nperro\nmanzana\nventana\n")
    ran = cli("play", "--pack", pack, "--json", input="?\na\n!\n")
    assert ran.json["solver"] is None and ran.json["hints"] == 0
    assert "cannot judge" in ran.err and "--language" in ran.err


def test_english_is_always_judged():
    for pack in bundled_packs().values():
        check_can_judge(Solver(), pack[0].secret, [puzzle.secret for puzzle in pack])
    rare = ["glabellate", "unwrinkling", "cachinnations", "overbrimmed", "subtilizers"]
    check_can_judge(Solver(), rare[0], rare)
    for secret in ("café", "xyzzy", "Pokémon", "a naïve cliché"):
        check_can_judge(Solver(), secret)


def test_the_keyboard_is_the_languages(terminal):
    phrasehang.solve("evet", language="tr")
    screen = terminal("play", "--language", "tr", "--secret", "Işık")
    screen.see("ğ  ü")
    screen.type("ı")
    screen.see("[ı]")
    screen.see("2 x ı")
