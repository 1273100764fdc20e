"""The modes, on a pipe."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.language.bundled import bundled_words
from phrasehang.puzzles.levels import level_of
from phrasehang.ui.play.pictures import picture_of
from phrasehang.ui.terminal.text import line_of, width_of, wrap


def test_the_solver_plays_at_the_prompt(cli):
    ran = cli(input="2\n\n123\nhello world\ntries 5\nstrategy classic\n1\nout")
    assert "the phrase is empty" in ran.out and "no letters" in ran.out
    assert (
        "_____ _____" in ran.out and "% chance): hit" in ran.out and "WON: hello world" in ran.out
    )
    assert "out of 3\nPlay again?" in ran.out and "out of 5\nPlay again?" in ran.out
    assert (ran.status, ran.err) == (0, "") and "\x1b" not in ran.out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tries 0", "1 to 64"),
        ("tries ²", "whole number"),
        ("pace nan", "seconds"),
        ("strategy x", "choose from"),
        ("pack nope", "no pack"),
        ("stat", "did you mean stats"),
        ("review", "no game"),
        ("rounds 0", "1 to 100"),
        ("opponent x", "choose from"),
        ("memory maybe", "on, off"),
        ("columns x", "not one of"),
        ("encoding x", "not a known encoding"),
        ("stats x", "mode or puzzle"),
        ("study natural", "generator"),
        ("x" * 70_000, "64 KiB"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_line_is_named_and_the_prompt_carries_on(cli, line, cause):
    ran = cli(input=f"{line}\nhelp\n")
    assert ran.status == 0 and cause in ran.out and "settings lists" in ran.out


def test_no_repeat_until_the_pack_is_used_up(cli, write):
    pack = write("one\ntwo\nthree\nfour\n")
    served = [cli("play", "--pack", pack, "--json", input="!\n").json["phrase"] for _ in range(8)]
    assert len(set(served[:4])) == len(set(served[4:])) == 4


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_levels(cli, level):
    phrase = cli("play", "--level", level, "--seed", 0, "--json", input="!\n").json["phrase"]
    assert level_of(phrase) == level


def test_a_seed_or_a_date_fixes_the_puzzle(cli):
    for options in (["--seed", 3], ["--daily"], ["--date", "2030-01-01"], ["--evil", "--seed", 3]):
        assert (
            len({cli("play", *options, "--json", input="e\n!\n").json["phrase"] for _ in range(2)})
            == 1
        )


def test_a_one_word_list_as_windows_saves_it(cli, write):
    path = write(b"\xef\xbb\xbfcat\r\n\r\nCAT")
    for option in ("--pack", "--dictionary"):
        assert cli("play", option, path, "--json", input="c\na\nt\n").json["won"]
    assert cli("solve", "--dictionary", path, "--json").json["misses"] == 0


def test_a_refused_secret_is_not_quoted(cli):
    ran = cli("play", "--two-players", input="top_secret\ncat\n!\n")
    assert "holds _" in ran.out and "top" not in ran.out


@pytest.mark.parametrize("name", ["gallows", "flower"])
@pytest.mark.parametrize("tries", [1, 3, 6, 10])
def test_every_miss_changes_the_picture(name, tries):
    stages = [picture_of(name, misses, tries) for misses in range(tries + 1)]
    assert all(before != after for before, after in pairwise(stages))
    assert stages[-1] == picture_of(name, 6, 6)


@given(st.text("ab 漢", max_size=60), st.integers(2, 20))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = wrap(line_of(text), width)
    assert "".join(piece for line in lines for _, piece in line).replace(" ", "") == text.replace(
        " ", ""
    )
    assert all(width_of(line) <= width for line in lines)


def test_a_solvers_wrong_answer_is_masked_if_it_offends(cli, write):
    word = next(word for word in bundled_words("blocklist.txt") if len(word) == 5)
    bot = write(f"def guess(board): return 'aaaaa' if board.wrong_answers else {word!r}", "b.py")
    ran = cli("solve", "aaaaa", "--strategy", bot)
    assert "Guess *****: miss" in ran.out and word not in ran.out
