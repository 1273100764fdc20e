import io
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.contests.nerdery.tournament import split_command
from phrasehang.contests.protocol import read_reply, replies, write_request
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import FACTUAL, PHRASE
from phrasehang.solvers.catalogue import Solver

EXAMPLE = Path(__file__).parents[2] / "docs" / "bots" / "sieve.py"
WORDS = "factual\nnatural\nbanana\ncabbage\n"
values = (
    st.none()
    | st.integers(-1, 99)
    | st.booleans()
    | st.text("ab_ '\x00é", max_size=5)
    | st.lists(st.text(max_size=2), max_size=2)
)


def test_a_bad_request_gets_an_error_and_the_bot_carries_on(cli):
    requests = [
        "{",
        "[]",
        "[" * 9999,
        "x" * 200_000,
        '{"pattern": "c_t", "missed": "c"}',
        '{"pattern": "_ello, _orl_!", "missed": "at"}',
    ]
    *errors, last = cli("bot", input="\n".join(requests)).objects
    assert [list(error) for error in errors] == [["error"]] * 5
    assert "64 KiB" in errors[3]["error"] and last["guess"] in "hwd"


@given(
    st.fixed_dictionaries(
        {}, optional=dict.fromkeys(["pattern", "missed", "wrong_answers", "tries_left"], values)
    )
)
def test_every_request_gets_one_reply(request):
    (reply,) = replies(io.BytesIO(json.dumps(request).encode()), Solver().build(), 3)
    assert "error" in reply or reply["guess"] not in request["pattern"] + request.get("missed", "")


def test_play_over_the_protocol_is_the_same_play(phrases):
    for rules, secrets in ((PHRASE, phrases[::9]), (FACTUAL, ["factual", "jazz", "zorble"])):
        solver = Solver(rules=rules)

        def remote(board, solver=solver):
            (reply,) = replies(io.BytesIO(write_request(board)), solver.build(), 0)
            return read_reply(json.dumps(reply).encode())

        assert [play_out(Game(s, rules), remote).progress for s in secrets] == solver.play_all(
            secrets
        )


def test_the_challenge(cli, write):
    dictionary = write(WORDS)
    assert (
        cli("challenge", dictionary, "banana", "--words", "-", input="natural\n").out.splitlines()[
            0
        ]
        == "BANANA = 0"
    )
    ran = cli(
        "challenge", "-vv", "-t", "-g", 1, "--strategy", "alphabet", dictionary, "cab", "factual"
    )
    assert "-A-; score=1; status=KEEP_GUESSING\n" in ran.out
    assert "CAB; score=3; status=GAME_WON\nCAB = 3\n" in ran.out
    assert "-AC--A-; score=25; status=GAME_LOST\nFACTUAL = 25\naverage score: 14.0\n" in ran.out
    assert "peak memory" in ran.out and "'cab' is not in the dictionary" in ran.err


def test_bad_bots_harm_only_themselves(cli, write, tmp_path):
    sieve = EXAMPLE.read_text()
    for name, source in {
        "sieve": sieve,
        "chatty": sieve + "print('hello')\n",
        "crash": "import os\ndef guess(board): return os._exit(1) if board.missed else 'z'",
        "hang": "import time\ndef guess(board): return time.sleep(99) if board.missed else 'z'",
        "broken": "def guess(:",
        "repeats": "def guess(board): return 'a'",
    }.items():
        write(source, f"bots/{name}.py")
    rubbish = shlex.join([sys.executable, "-c", "while True: print(input()[::-1], flush=True)"])
    ran = cli(
        "tournament", "--bots", tmp_path / "bots", "--command", rubbish, "--strategy", "expert",
        "--dictionary", write("banana\ncabbage\n"), "--json",
    )  # fmt: skip
    found = {
        row["bot"]: (row["rank"], row["points"], row["solved"], row["failures"])
        for row in ran.json["standings"]
    }
    assert found["expert"] == found["sieve"] == found["chatty"] == (1, 113, 2, 0)
    assert found["repeats"] == (4, 5, 0, 0)
    assert found["crash"] == found["hang"] == found["broken"] == found[rubbish] == (5, 0, 0, 2)
    assert "took over 1 s" in ran.err and "SyntaxError" in ran.err


# It wins, with no miss, only if it is given the list of one word.
READS_THE_LIST = """
import json, os, sys
word = open(os.environ["PHRASEHANG_WORDS"], encoding="utf-8").read().strip()
for line in sys.stdin:
    print(json.dumps({"guess": word[json.loads(line)["pattern"].index("_")]}), flush=True)
"""


def test_a_program_gets_the_word_list_and_needs_no_killpg(cli, write, monkeypatch):
    monkeypatch.delattr(os, "killpg")
    program = shlex.join([sys.executable, str(write(READS_THE_LIST, "reader.py"))])
    words = ["--dictionary", write("Quixotic\n")]
    found = cli("tournament", "--command", program, "--strategy", "alphabet", *words, "--json").json
    assert (found["standings"][0]["bot"], found["standings"][0]["points"]) == (program, 58)


def test_each_tournament_is_a_fresh_draw_that_its_seed_repeats(cli, write):
    words = write("\n".join(a + b + c for a in "abcdef" for b in "abcdef" for c in "abcdef"))
    command = ["tournament", "--strategy", "alphabet", "--puzzles", 6, "--dictionary", words]
    one, other = cli(*command, "--json").json, cli(*command, "--json").json
    assert one["words"] != other["words"]
    again = cli(*command, "--seed", one["seed"]).out
    assert f"--seed {one['seed']}" in again and f"Puzzle 6 of 6: {one['words'][5]}" in again


def test_a_windows_command_keeps_its_backslashes(monkeypatch):
    assert split_command(r"a\ b #c") == ["a b", "#c"]
    monkeypatch.setattr(sys, "platform", "win32")
    assert split_command(r'"C:\My Tools\py" bots\a.py') == [r"C:\My Tools\py", r"bots\a.py"]


def test_the_challenge_runs_without_the_resource_module(cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "resource", None)
    ran = cli("challenge", write(WORDS), "banana", "-t", "--strategy", "alphabet", "--json")
    assert ran.objects[-1]["peak_megabytes"] is None


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_stuck_bot_does_not_outlive_the_tournament(write, tmp_path, name):
    started = tmp_path / "pid"
    bot = write(
        f"import os\nopen({str(started)!r}, 'w').write(str(os.getpid()))\nwhile 1: pass", "stuck.py"
    )
    command = ["tournament", "--strategy", bot, "--dictionary", write(WORDS)]
    with subprocess.Popen([sys.executable, "-m", "phrasehang", *command]) as run:
        while run.poll() is None and not (started.exists() and started.read_text()):
            time.sleep(0.05)
        run.send_signal(getattr(signal, name))
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), signal.SIGKILL)


def test_the_live_view_pauses_steps_and_leaves(terminal, write):
    screen = terminal("tournament", "--strategy", "alphabet", "--dictionary", write("abcdefghij\n"))
    screen.see("Starting").type("n").see("paused").see("a_________")
    screen.type("n").see("ab________").type("++++ ").see("finished").type("q")
    assert screen.exit_status() == 0 and "Standings" in screen.text
