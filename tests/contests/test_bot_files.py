"""One bot file works everywhere."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import phrasehang

PAGE = Path(__file__).parents[2] / "docs" / "bots.md"
BOT = """
print("loading")
known = []

def setup(words):
    known.extend(words)

def guess(board):
    print("thinking")
    return next(letter for letter in "".join(known) if letter not in board.guessed)

def faulty(board):
    return deeper(board)

def deeper(board):
    return "c"[len(board.guessed)]
"""


@pytest.fixture
def bot(write):
    return write(BOT, "my bot.py")


@pytest.fixture
def words(write):
    return write("cab\n", "words.txt")


def test_the_page_goes_from_a_file_to_its_win_rate_and_call_graph(spawned, write, monkeypatch):
    page = PAGE.read_text(encoding="utf-8")
    bot = write(re.search("```python\n(.*?)```", page, re.DOTALL)[1], "mybot.py")
    launcher = write(
        f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m phrasehang "$@"\n', "phrasehang"
    )
    launcher.chmod(0o755)
    write("\n".join(phrasehang.pack("words")[::40]), "words.txt")
    monkeypatch.chdir(bot.parent)
    monkeypatch.setenv("PATH", f"{bot.parent}{os.pathsep}{os.environ['PATH']}")
    graph = "calls.png" if shutil.which("dot") else "calls.dot"
    shown = {}
    for line in re.findall("^phrasehang (.*)", page.replace("calls.png", graph), re.MULTILINE):
        ran = spawned(*shlex.split(line))
        assert ran.status == 0 and "fault of" not in ran.out, ran
        shown.setdefault(line.split()[0], ran.out)
    assert re.search(r"mybot +classic +-\d", shown["bench"]) and "Forfeits" not in shown["bench"]
    assert "mybot.guess" in shown["profile"] and Path(graph).stat().st_size


def test_setup_runs_and_prints_stay_out_of_the_json(cli, bot, words):
    options = ["--strategy", bot, "--dictionary", words, "--json"]
    assert cli("solve", "cab", *options).json["guesses"] == ["c", "a", "b"]
    assert cli("bot", *options, input='{"pattern": "___"}').json == {"guess": "c"}
    found = cli("bench", "--generate", "random", "--games", 60, "--jobs", 2, *options).json
    assert (found["strategy"], found["wins"]) == ("my bot", 60)
    assert cli("challenge", words, "cab", "--strategy", bot, "--json").objects[0]["score"] == 3
    assert cli("run", bot, "--dictionary", words, "--json").json["misses"] == 0
    assert cli("tournament", *options).json["standings"][0]["points"] == 53


def test_an_exception_is_shown_with_its_file_line_and_board(cli, bot, words, write):
    options = ["--strategy", f"{bot}:faulty", "--dictionary", words]
    fault = (
        f"{bot}, line 16: IndexError: string index out of range; the board was Board(pattern='c__'"
    )
    for command in (["solve", "cab"], ["bench", "--corpus", write("cab\n" * 60), "--jobs", 2]):
        ran = cli(*command, *options)
        assert ran.status == 2 and fault in ran.err and "Traceback" not in ran.err
    assert fault in cli("tournament", *options, "--json").json["standings"][0]["first_failure"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\ndef guess(:", "b.py, line 2: SyntaxError"),
        ("def play(board): pass", "b.py does not define guess(board)"),
        ("def setup(words):\n    exit(3)", "b.py, line 2: SystemExit: 3"),
        ("import nonesuch", "b.py, line 1: ModuleNotFoundError"),
        ("def guess(): pass", "b.py: TypeError"),
    ],
)
def test_a_bot_that_cannot_play_gets_one_line(cli, write, source, cause):
    assert cli("solve", "cab", "--strategy", write(source, "b.py")).refused(cause)


def test_a_missing_file_is_refused(cli):
    assert cli("solve", "cab", "--strategy", "nowhere.py").refused("cannot read")


def test_bots_of_one_name_keep_their_own_helpers_and_hide_no_library(cli, write):
    command = ["bench", "--corpus", write("cab\n"), "--json"]
    for folder, answer in (("old", "bad"), ("new", "cab")):
        write(f"ANSWER = {answer!r}", f"{folder}/_shared.py")
        source = "import _shared, random\ndef guess(board): return random.choice([_shared.ANSWER])"
        command += ["--strategy", write(source, f"{folder}/random.py")]
    found = [(one["strategy"], one["wins"]) for one in cli(*command).objects]
    assert found == [("old/random.py", 0), ("new/random.py", 1)]


def test_a_forfeit_is_never_silent(cli, write, words):
    bot = write("def guess(board): return 7", "seven.py")
    for command in (["run", bot], ["challenge", words, "cab", "--strategy", bot]):
        assert "The first was 7" in cli(*command).err
