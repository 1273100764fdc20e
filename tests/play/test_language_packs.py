import pytest

from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.game import check_secret
from phrasehang.language.languages import LANGUAGES
from phrasehang.language.letters import letter_rules
from phrasehang.language.offensive import is_offensive
from phrasehang.play.keyboards import keyboard_for
from phrasehang.puzzles.levels import LEARNER_LEVELS
from phrasehang.puzzles.packs import bundled_packs
from phrasehang.ui.terminal.letter_keys import LetterKeys

ALONE = "--opponent", "none", "--json"


@pytest.mark.parametrize("code", ["es", "fr", "de", "it", "pt", "ru"])
def test_a_language_has_its_phrases(cli, code):
    letters, puzzles = (
        letter_rules(code),
        cli("packs", "mixed", "--language", code, "--json").objects,
    )
    secrets = {puzzle["secret"] for puzzle in puzzles}
    assert len(secrets) == len(puzzles) >= 500
    assert sum(len(secret.split()) >= 3 for secret in secrets) >= 300
    for puzzle in puzzles:
        secret, clue = puzzle["secret"], puzzle["hint"]
        assert check_secret(secret) == secret and puzzle["level"] in LEARNER_LEVELS
        assert puzzle["category"] and puzzle["translation"] and clue, secret
        assert without_answer(clue, secret, letters) == clue
        assert not is_offensive(f"{secret} {clue}", letters), secret
        assert set(letters.of(secret)) <= set("".join(letters.keyboard)), secret


def test_the_player_chooses_the_level_and_the_clue(cli):
    by_secret = {puzzle.secret: puzzle for puzzle in bundled_packs(LANGUAGES["es"])["food"]}
    for clues, field in (("own", "hint"), ("translation", "translation")):
        options = "--language", "es", "--pack", "food", "--level", "b1", "--clues", clues
        ran = cli("play", *options, *ALONE, input="?\n!\n")
        puzzle = by_secret[ran.json["phrase"]]
        assert puzzle.level == "B1" and f"Clue: {getattr(puzzle, field)}\n" in ran.err
        assert puzzle.translation in ran.err
    assert cli("play", "--level", "A1").refused("no learner's levels")


def test_a_pack_is_played_in_its_own_language(cli):
    ran = cli(input="language pl\npack food\n3\nń\n!\n")
    assert "Polish has no pack called food, so this is in English" in ran.out
    assert "no ń" not in ran.out and "Against matched" in ran.out


@pytest.mark.parametrize("accents", ["usual", "strict"])
def test_an_english_keyboard_reaches_every_letter(accents):
    for code in LANGUAGES:
        letters = letter_rules(code, accents)
        wanted = set("".join(letters.keyboard))
        keys, reached = LetterKeys(keyboard_for("".join(wanted), letters)), set()
        for _ in range(9):
            reached.update(keys.typed("abcdefghijklmnopqrstuvwxyz1234567890-="))
            keys.turn_page()
        assert wanted <= reached, code
        by_tab = set("abcdefghijklmnopqrstuvwxyz1234567890-=")
        for _ in range(9):
            by_tab |= set(map(keys.after, by_tab))
        assert wanted <= by_tab, code


def test_russian_is_typed_by_the_keys_on_screen(terminal):
    options = "--secret", "жук и уж", "--opponent", "none"
    screen = terminal("play", *options, size=(18, 60)).see("u=у")
    key = screen.text[screen.text.index("=ж") - 1]
    screen.type(key).see("2 x ж").type(f"\r{key}uk i u{key}\r").see("You won with 0 misses")


def test_tab_gives_a_languages_letters_on_a_line(terminal, write):
    words = write("año\naro\n")
    screen = terminal("assist", "--language", "es", "--dictionary", words).see("then Tab: 1=ñ")
    screen.type("3\r").see("Your letter").type("1\t 2\r").see("_ ñ _").see("año")


def test_the_single_words_are_named_as_such(cli):
    assert "Single words" in cli("packs", "--language", "es").out
