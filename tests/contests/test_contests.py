import io
import json
import shlex
import sys
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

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


def test_the_live_view_pauses_steps_and_leaves(terminal, write):
    screen = terminal("tournament", "--strategy", "alphabet", "--dictionary", write("abcdefghij\n"))
    screen.see("Starting").type("n").see("paused").see("a_________")
    screen.type("n").see("ab________").type("++++ ").see("finished").type("q")
    assert screen.exit_status() == 0 and "Standings" in screen.text
