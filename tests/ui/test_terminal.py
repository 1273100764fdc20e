"""The screens, in a real pseudo-terminal."""

import re

import pytest

from phrasehang.records.games import standings_of
from phrasehang.records.store import Records

UP, F1 = "\x1b[A", "\x1bOP"
LONG = "The quick brown fox jumps over the lazy dog and runs far off"


@pytest.mark.parametrize(
    ("arguments", "awaited"),
    [
        (("play", "--secret", "ice cream"), "_ _ _   _ _ _ _ _"),
        ((), "out leave"),
        (("fiction",), "right place"),
        (("hint", "i_e _ream"), "ice cream"),
    ],
)
def test_a_gap_is_drawn_as_a_plain_space(terminal, arguments, awaited):
    cells = terminal(*arguments).see(awaited).cells
    assert not [cell for cell in cells if cell.underscore or cell.data == "\xa0"]


def test_stray_keys_and_repeats_cost_nothing(terminal):
    screen = terminal("play", "--secret", "cat").see("Tries left: 6")
    screen.type("7" + UP + F1).see("Help").type("?").see("Hint:").see("Tries left: 6")
    screen.type("zzZ").see("tried Z already").see("Missed: z").see("Tries left: 5")
    screen.type("\rdog\r\rdog\r").see("tried dog already").see("Missed: z, dog").see(
        "Tries left: 4"
    )
    screen.type("c\rhorse\r").see("cannot fit").see("[c]").see("Tries left: 4")
    screen.type("at").see("You won with 2 misses and 1 hint: cat")
    screen.type("r").see("Costliest mistake").see("The solver").type(" q")
    assert screen.exit_status() == 0 and standings_of(Records().games())[0].hints == 1


@pytest.mark.parametrize("paste", ["catxyzq\rxyz", "\x1b[200~catxyz\x1b[201~\rcatxyz"])
def test_a_paste_does_not_spill_into_the_next_round(terminal, write, paste):
    screen = (
        terminal("play", "--pack", write("cat"))
        .see("_ _ _")
        .type(paste)
        .see("You won with 0 misses")
    )
    screen.type("\r").see("_ _ _").see("Missed: none").type("!!").see("The answer: cat")
    assert standings_of(Records().games())[0].games == 2


def test_a_long_phrase_wraps_between_words_and_follows_a_resize(terminal):
    screen = terminal("play", "--secret", LONG, size=(15, 30)).see("Tries left")
    screen.type("abcdefghijklmnopqrstuvwxy").see("l a _ y")
    assert all(" ".join(word) in screen.text for word in LONG.replace("z", "_").split())
    screen.resize(24, 140)
    screen.see("T h e   q u i c k").see("f a r   o f f")


def test_blanks_with_no_room_to_be_spaced_are_counted(terminal):
    screen = terminal("play", "--secret", "An incomprehensibility", size=(15, 30))
    screen.see("__ " + "_" * 19).see("Letters: 2 19")


def test_users_text_stays_text(terminal, write):
    pack = write("a <b> & [red]c\t\x1b]0;owned\x07\t\x1b[2J<i>hint\n")
    screen = terminal("play", "--pack", pack).see("Enter accept").see("[2J<i>hint").type("\r")
    screen.see("_   < _ >   &   [ _ _ _ ] _").see("[2J<i>hint")
    screen.type("abredc").see("a <b> & [red]c")
    assert b"\x1b]0;owned" not in screen.raw


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
@pytest.mark.parametrize(
    ("arguments", "prompt"),
    [
        ((), ">"),
        (("play",), "Tries left"),
        (("play", "--two-players"), "Secret"),
        (("fiction",), "Guess:"),
    ],
)
def test_ctrl_c_and_ctrl_d_leave_cleanly(terminal, arguments, prompt, key, status):
    screen = terminal(*arguments).see(prompt).type(key)
    assert screen.exit_status() == status
    assert screen.raw.count(b"\x1b[?1049h") == screen.raw.count(b"\x1b[?1049l")
    assert not screen.screen.cursor.hidden


def test_no_colour_on_an_ascii_terminal(terminal):
    screen = terminal(
        "play", "--secret", "résumé", "--picture", "flower", NO_COLOR="1", PYTHONIOENCODING="ascii"
    )
    screen.see("-( o )-").type("ew").see("q  . [e]").see("_ e _ _ _ e").type("rsum").see(
        "You won"
    ).type("q")
    assert screen.exit_status() == 0 and screen.raw.isascii()
    assert not re.search(rb"\x1b\[([\d;]*;)?(3\d|4\d|9\d)(;[\d;]*)?m", screen.raw)


def test_another_alphabet_and_wide_characters(terminal):
    screen = terminal("play", "--secret", "Σοφός 😀").see("α").type("ж").see("another alphabet")
    screen.type("ςοφ").see("You won with 0 misses")


def test_the_prompt_has_completion_a_toolbar_and_history_without_secrets(terminal, home):
    screen = terminal().see("expert | tries 3").type("stra\t").see("> strategy").type(" smarter\r")
    screen.see("smarter | tries").type(UP).type("\r5\r").see("Secret").type("zebra\r").see("A clue")
    screen.type("stripes\r").see("Clue: stripes")
    assert b"zebra" not in screen.raw
    screen.type("zebra").see("You won").type("q").see("smarter | tries").type("out\r")
    assert screen.exit_status() == 0
    assert "+strategy smarter" in (home / "history").read_text()
    assert not any(b"zebra" in path.read_bytes() for path in home.iterdir() if path.is_file())


def test_a_tables_last_column_wraps_within_itself(terminal):
    screen = terminal(size=(24, 36)).see("leave").type("opponent\r").see("opponent: matched")
    assert "the solver at its\n" + " " * 15 + "best" in screen.text
