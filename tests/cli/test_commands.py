import subprocess
import sys

import pytest

from phrasehang import extras
from phrasehang.cli.root import COMMANDS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", ""], "empty"),
        (["solve", "1 2 3"], "no letters"),
        (["solve", "a_b"], "holds _"),
        (["solve", "привет"], "alphabet"),
        (["solve", "a " * 1001], "2,000"),
        (["solve", "a" * 65], "limit is 64"),
        (["solve", "cat", "--tries", "0"], "--tries"),
        (["solve", "cat", "--tries", "many"], "whole number"),
        (["solve", "cat", "--pace", "nan"], "not a number"),
        (["solve", "cat", "--dictionary", "missing.txt"], "missing.txt"),
        (["solve", "cat", "--dictionary", "."], "cannot read"),
        (["solve", "cat", "--dictionary", "-"], "is empty"),
        (["solve", "cat", "--model", "a", "--dictionary", "b"], "do not go together"),
        (["--tries", "5", "solve"], "after the command"),
        (["hint", "c_t", "--missed", "c"], "contradiction: 'c'"),
        (["hint", "_", "--missed", "abcdefghijklmnopqrstuvwxyz"], "every letter"),
        (["bench", "--corpus", "-"], "is empty"),
        (["bench", "--games", "-1"], "--games"),
        (["bench", "--losses", "no/such/folder.csv"], "cannot write"),
        (["play", "--pack", "\x1b[31m"], "cannot read \ufffd[31m"),
        (["play", "--daily", "--evil"], "do not go together"),
        (["run", "--server", "nowhere"], "not a URL"),
        (["tournament", "--bots", "missing"], "not a folder"),
        (["tournament", "--command", "no-such-bot"], "no such program"),
        (["fiction", "hint", "crane:GY---"], "--notation wordle"),
        (["explain"], "give a phrase"),
        (["dance"], "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, cause):
    ran = cli(*arguments)
    assert ran.refused(cause), ran
    assert not ran.out


def test_too_many_letters_for_an_alphabet(cli, write):
    words = write("\n".join(map(chr, range(0x4E00, 0x4E00 + 65))))
    assert cli("solve", "--dictionary", words).refused("the limit for an alphabet is 64")


@pytest.mark.parametrize("command", COMMANDS)
def test_help(cli, command):
    assert f"Usage: phrasehang {command}" in cli(command, "--help").out


def test_solve_and_hint_as_json(cli):
    lost = cli("solve", "jazz", "--strategy", "alphabet", "--json").json
    assert (lost["phrase"], lost["won"], lost["misses"], lost["guesses"]) == (
        "jazz",
        False,
        3,
        list("abcd"),
    )
    advice = cli("hint", "Thank ___", "--missed", "e, i", "--json").json
    assert advice["guess"] in "you" and not set(advice["letters"]) & set("thankei")
    assert (advice["words"][1][0]["word"], advice["phrases"][0]["text"]) == ("you", "Thank you")


def test_a_closed_pipe_is_a_clean_exit():
    command = [sys.executable, "-m", "phrasehang", "run", "alphabet", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_a_missing_extra_gives_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(extras.MODULES, "web", ("not_installed",))
    assert cli("serve").refused('pip install ".[web]"', status=1)


def test_a_small_pack_deals_the_nearest_level(cli, write):
    pack = write("jazzy fjord quiz\nwhisky vex\n")
    assert cli("play", "--pack", pack, "--level", "easy", "--json", input="!\n").json["phrase"]


def test_reading_a_long_word_list_shows_progress(cli, write, monkeypatch):
    monkeypatch.setattr("phrasehang.ui.terminal.progress.LOG_SECONDS", -1)
    monkeypatch.setattr("phrasehang.files.entries.LINES_WORTH_A_BAR", 1000)
    ran = cli("solve", "cat", "--dictionary", write("cat\ndog\n" * 1000), "--strategy", "alphabet")
    assert ": 50%" in ran.err and ": 100%" in ran.err


def test_explain_masks_an_obscene_rival(cli):
    assert "shit" in cli("explain", "ship", "--json").out
    assert "shit" not in cli("explain", "ship").out
