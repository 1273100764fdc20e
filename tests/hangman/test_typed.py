import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.errors import InputError
from phrasehang.hangman.board import Board
from phrasehang.hangman.game import Game
from phrasehang.hangman.reported import after_move, contradictions, corrected, opening_board
from phrasehang.hangman.rules import UNLIMITED
from phrasehang.hangman.typed import typed_pattern

secrets = st.lists(st.text("abcde", min_size=2, max_size=5), min_size=2, max_size=4).map(" ".join)


@pytest.mark.parametrize(
    ("typed", "pattern"),
    [
        ("h?ll? w?rld", "h_ll_ w_rld"),
        ("h*w are y*u?", "h_w are y_u?"),
        ("h.ll. w.rld", "h_ll_ w_rld"),
        ("-ell- w-rld.", "_ell_ w_rld."),
        ("x-r??", "x-r__"),
        ("wh_? x-ray...", "wh_? x-ray..."),
        ("_ R E N _ _   T _ _ S T", "_REN__ T__ST"),
        ("_  A  _    _  O", "_A_ _O"),
        ("? a ? / ? o", "_a_ _o"),
        ("_ T ' S   _ _ !", "_T'S __!"),
        ("h _ l l _", "h_ll_"),
        ("_ / _ / _", "_ _ _"),
        ("_ & _", "_ & _"),
        ("_'_ _  ___", "_'_ _ ___"),
    ],
)
def test_patterns_as_people_type_them(typed, pattern):
    assert typed_pattern(typed) == pattern


@given(st.text("ab_ ?*.-/", max_size=12))
def test_a_plain_pattern_is_left_as_it_is(rest):
    pattern = " ".join(f"a_ {rest}".split())
    assert typed_pattern(pattern) == pattern


def report_of(letter, secret):
    places = [str(n) for n, held in enumerate(secret.replace(" ", ""), 1) if held == letter]
    return f"{letter} {' '.join(places) or 'no'}"


@given(secrets, st.permutations("abcdef"), st.integers(1, 4))
def test_one_false_report_is_named_and_can_be_corrected_alone(secret, letters, played):
    game = Game(secret, UNLIMITED)
    board = game.board
    slip = secret[0]
    board = after_move(board, f"{slip} no")
    game.play(slip)
    for letter in letters[:played]:
        if letter != slip and not game.over:
            board = after_move(board, report_of(letter, secret))
            game.play(letter)
    (named,) = contradictions(board, secret)
    assert f"{slip} is not there, but it is at 1" in named
    board = corrected(board, report_of(slip, secret))
    assert board == game.board and not contradictions(board, secret)


def test_a_miscount_or_a_refused_answer_is_a_contradiction():
    assert "lengths of 3 4, but that has 3 3" in contradictions(Board("___ ____"), "hot dog")[0]
    assert "very phrase" in contradictions(Board("___ ___", "", ("Hot dog",)), "hot dog")[0]


@pytest.mark.parametrize("move", ["s,l,n no", "s l n no", "SLN NO", "s, l, n miss"])
def test_several_misses_at_once(move):
    assert after_move(opening_board("2 2", 6), move) == Board("__ __", "sln", (), 3)


def test_a_report_may_be_the_whole_pattern_however_it_is_typed():
    assert after_move(Board("_h n_"), "o oh no").pattern == "oh no"
    assert after_move(Board("_-___"), "a ?-?a?").pattern == "_-_a_"
    assert after_move(Board("___ __"), "a _ a _   a _").pattern == "_a_ a_"
    assert after_move(Board("_A_"), "b 1").pattern == "BA_"


def test_a_correction_needs_a_played_letter_and_a_free_place():
    with pytest.raises(InputError, match="not been played"):
        corrected(Board("a_"), "b 2")
    with pytest.raises(InputError, match="already holds 'b'"):
        corrected(Board("ab_"), "a 2")


def test_no_by_itself_names_no_letter():
    with pytest.raises(InputError):
        after_move(Board("___"), "no")
