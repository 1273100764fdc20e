import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.errors import InputError
from phrasehang.hangman.board import parse_board
from phrasehang.hangman.game import Game, Verdict, play_out
from phrasehang.hangman.reported import after_report, opening_board
from phrasehang.hangman.rules import NERDERY, rules_named
from phrasehang.language.letters import letters_of

SIX = rules_named("phrase", 6)


def played(secret, *moves, rules=SIX):
    game = Game(secret, rules)
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("secret", "moves", "pattern"),
    [
        ("hocus-pocus", "", "_____-_____"),
        ("ice cream", "", "___ _____"),
        ("Vienna", "v", "V_____"),
        ("résumé", "e", "_é___é"),
        ("re\u0301sume\u0301", "É", "_é___é"),
        ("4ᵗʰ, 1º!? x", "", "4ᵗʰ, 1º!? _"),
        ("Straße", "s", "S___ß_"),
        ("Łódź smørrebrød", "lo", "Łó__ __ø_____ø_"),
        ("İyi kırık", "i", "İ_i _ı_ı_"),
        ("Σοφός", "σο", "Σο_ός"),
        ("мой мир", "и", "___ _и_"),
        ("cat", "7?", "___"),
    ],
)
def test_what_shows(secret, moves, pattern):
    game = played(secret, *moves)
    assert (game.board.pattern, game.misses) == (pattern, 0)


def test_repeats_are_free():
    assert played("cat", "z", "z", "Z").misses == 1
    game = played("cat", "dog", "dog")
    assert (game.misses, game.board.wrong_answers) == (1, ("dog",))


@pytest.mark.parametrize(
    ("secret", "answer"),
    [
        ("Don't give up!", "dont  give up"),
        ("Don't give up!", "don’t give up"),
        ("Straße", "strasse"),
    ],
)
def test_an_answer_needs_only_its_letters(secret, answer):
    assert played(secret, answer).won


@pytest.mark.parametrize("answer", ["dog", "horse"])
def test_an_answer_that_cannot_fit_is_free(answer):
    game = played("cat", "c")
    assert (game.play(answer), game.misses) == (Verdict.CANNOT_FIT, 0)


def test_the_last_try_wins_or_loses():
    assert played("cat", *"vwxyzcat").won
    assert played("cat", *"uvwxyz").progress.lost


def test_the_factual_example():
    game, scores = Game("factual", rules_named("factual", 5)), []
    for move in ("a", "natural", "x", "u", "l", "factual"):
        game.play(move)
        scores.append(game.score)
    assert (scores, game.won) == ([1, 2, 3, 4, 5, 5], True)
    assert played("cat", "x", rules=rules_named("factual", 1)).score == 25


def test_nerdery_points():
    assert played("banana", *"bbxan", rules=NERDERY).score == 6 + 50 - 2 * 5
    assert played("banana", "a", *"z" * 8, rules=NERDERY).score == 3


def test_free_moves_for_ever_forfeit():
    game = play_out(Game("cat"), lambda board: "c")
    assert (game.progress.lost, game.forfeited, game.first_bad_move) == (True, True, "'c'")
    assert play_out(Game("cat"), lambda board: None).first_bad_move == "None"
    lost = played("cat", *"uvwxyz")
    assert (lost.forfeited, lost.first_bad_move) == (False, None)


@given(st.text(max_size=20))
def test_any_secret_is_refused_or_can_be_won_letter_by_letter(text):
    try:
        game = Game(text)
    except InputError:
        assert "_" in text or not letters_of(text)
        return
    for letter in dict.fromkeys(letters_of(game.secret)):
        assert game.play(letter) is Verdict.HIT
    assert game.won and game.board.pattern == game.secret


@given(st.text("ab_É' ,1\x1b", max_size=12), st.text("abc, 1", max_size=3))
def test_a_parsed_board_is_consistent(pattern, missed):
    try:
        board = parse_board(pattern, missed)
    except InputError as error:
        assert str(error).isprintable()
        return
    assert "_" in board.pattern and not set(board.missed) & set(letters_of(board.pattern))
    assert parse_board(board.pattern, board.missed) == board


def test_reports_build_a_board():
    board = after_report(opening_board("3 2", 3), "t", "3, 4")
    board = after_report(after_report(board, "e", "no"), "c", "C_t t_")
    assert (board.pattern, board.missed, board.tries_left) == ("C_t t_", "e", 2)
    for letter, report, cause in [
        ("o", "3", "position 3 already holds 't'"),
        ("o", "9", "no position 9"),
        ("e", "2", "'e' has been played"),
        ("o", "Cat to", "contradiction: 'a'"),
    ]:
        with pytest.raises(InputError, match=cause):
            after_report(board, letter, report)


@pytest.mark.parametrize("secret", ["Salt & pepper", "Salt and pepper"])
@pytest.mark.parametrize("link", ["&", "and", "AND"])
def test_an_ampersand_is_and_in_right_and_wrong_answers(secret, link):
    assert played(secret, f"salt {link} pepper").won
    assert played(secret, f"malt {link} pepper").misses == 1
