"""What can be simulated of other machines, and how the program starts and ends on any."""

import json
import mmap
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import Mock

import psutil
import pytest

from phrasehang.cli.root import COMMANDS

COMMAND = [sys.executable, "-m", "phrasehang"]
OLD_MODEL = Path(__file__).parent / "language" / "version-1.model"

AS_ON_WINDOWS = """
import os, signal, sys
import asyncio, platformdirs  # they load the code for the real system
for name in "fcntl grp pty pwd readline resource syslog termios tty".split():
    sys.modules[name] = None
LACKING = {
    os: "chown fchmod fchown fork forkpty getegid geteuid getgid getloadavg getpgid getpgrp getuid "
    "killpg mkfifo nice O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK pread register_at_fork "
    "sched_getaffinity setpgid setsid statvfs sysconf wait wait4",
    signal: "alarm pause pthread_kill pthread_sigmask setitimer SIGALRM SIGCHLD SIGCONT SIGHUP "
    "SIGKILL SIGPIPE SIGQUIT SIGSTOP SIGTSTP SIGUSR1 SIGUSR2 SIGWINCH",
}
for module, names in LACKING.items():
    for name in names.split():
        vars(module).pop(name, None)
from phrasehang.cli.main import main, run
for command in sys.argv[1:]:
    assert run(command.split()) == 0, command
main(["--version"])
"""


def test_every_command_loads_without_what_windows_lacks():
    helps = [f"{command} --help" for command in (*COMMANDS, "fiction hint", "fiction bench")]
    games = ["play --secret cat --strategy alphabet", "stats"]
    ran = subprocess.run(
        [sys.executable, "-c", AS_ON_WINDOWS, *helps, *games],
        input="cat\n", capture_output=True, text=True,
    )  # fmt: skip
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.count("Usage: phrasehang") == len(helps) and "You won" in ran.stdout


def test_windows_gets_plain_lines_when_json_goes_to_a_file(monkeypatch):
    from phrasehang.ui.terminal.console import Console

    monkeypatch.setenv("TERM", "xterm")
    for stream in ("stdin", "stdout", "stderr"):
        is_console = stream != "stdout"
        monkeypatch.setattr(
            sys, stream, Mock(encoding="utf-8", **{"isatty.return_value": is_console})
        )
    assert Console(as_json=True).interactive
    monkeypatch.setattr(sys, "platform", "win32")
    assert not Console(as_json=True).is_terminal


def through_cp1252(*arguments, typed=b""):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run([*COMMAND, *arguments], input=typed, capture_output=True, env=environment)


def test_a_cp1252_pipe_gets_what_it_can_hold_and_json_loses_nothing(write):
    pack = write("café żółw\n")
    ran = through_cp1252("play", "--pack", pack, "--strategy", "alphabet", "--json", typed=b"!\n")
    assert json.loads(ran.stdout.decode("ascii"))["phrase"] == "café żółw"
    assert "The answer: café zó?w" in ran.stderr.decode("cp1252")


def test_a_list_comes_through_a_cp1252_pipe(cli):
    ran = cli("packs", "-", input="café crème\r\nnaïve\r\n".encode("cp1252"))
    assert ran.out.splitlines()[1:] == ["café crème", "naïve"]


def test_an_error_survives_a_cp1252_pipe():
    ran = through_cp1252("stats", "ёжик é")
    assert ran.returncode == 2 and "???? é" in ran.stderr.decode("cp1252")


READ_ONLY = """
import errno, os, sys
def refuse_writing(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    changes = event in ("os.mkdir", "os.utime", "os.remove", "os.rename")
    if (writes or changes) and str(arguments[0]).startswith(os.environ["PHRASEHANG_HOME"]):
        raise OSError(errno.EROFS, "Read-only file system")
sys.addaudithook(refuse_writing)
from phrasehang.cli.main import main
from phrasehang.language import model
model.WORTH_CACHING_BYTES = 0
main()
"""


def test_a_prepared_model_serves_from_a_read_only_cache(cli, home, monkeypatch):
    """Root may write anywhere, so the refusal to write is simulated."""
    monkeypatch.setattr("phrasehang.language.model.WORTH_CACHING_BYTES", 0)
    (home / "cache" / "models").unlink()
    solve = ["solve", "der Hund", "--model", OLD_MODEL, "--strategy", "classic", "--json"]
    cold = cli(*solve)
    warm = subprocess.run([sys.executable, "-c", READ_ONLY, *solve], capture_output=True, text=True)
    assert "Preparing" in cold.err and "Preparing" not in warm.stderr
    assert json.loads(warm.stdout) == cold.json


@pytest.mark.parametrize("command", [[], ["play"], ["fiction", "hint"]])
def test_help_is_a_command(cli, command):
    ran = cli("help", *command)
    assert ran == cli(*command, "--help") and " ".join(["Usage: phrasehang", *command]) in ran.out


def test_help_on_no_such_command(cli):
    assert cli("help", "dance").refused("No such command")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("pl", "play"), ("play --dai", "--daily"), ("solve --strategy cl", "classic")],
)
def test_shell_completion(cli, monkeypatch, typed, offered):
    monkeypatch.setenv("_PHRASEHANG_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"phrasehang {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli() == (0, f"plain,{offered}\n", "")


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_the_script_that_turns_completion_on(cli, monkeypatch, shell):
    monkeypatch.setenv("_PHRASEHANG_COMPLETE", f"{shell}_source")
    assert f"_PHRASEHANG_COMPLETE={shell}_complete" in cli().out


@pytest.mark.parametrize("allocate", [bytearray, partial(mmap.mmap, -1)], ids=["Python", "system"])
def test_out_of_memory(cli, monkeypatch, allocate):
    monkeypatch.setattr("phrasehang.records.store.Records.games", lambda *_: allocate(2**62))
    assert cli("stats") == (1, "", "phrasehang: out of memory\n")


def catches_signals(process):
    """Until then the interpreter itself is starting, and a signal is not ours to handle."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    caught = int(status.partition("SigCgt:")[2].split()[0], 16)
    return caught >> (signal.SIGHUP - 1) & 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["Ctrl-C", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("stage", ["start-up", "play"])
def test_an_ending_at_a_random_moment_is_clean(terminal, home, stage, ending):
    screen = terminal("play", "--pack", "food")
    process = psutil.Process(screen.child.pid)
    while not catches_signals(process):
        assert screen.child.isalive()
        time.sleep(0.005)
    if stage == "play":
        screen.see("Tries left").type("e")
    time.sleep(Random(stage + ending).uniform(0, 0.2))
    children = process.children(recursive=True)
    if ending == "Ctrl-C":
        screen.type("\x03")
    else:
        process.send_signal(getattr(signal, ending))
    assert screen.exit_status() == 130 and b"Exception" not in screen.raw
    assert screen.raw.count(b"\x1b[?1049h") == screen.raw.count(b"\x1b[?1049l")
    assert not screen.screen.cursor.hidden and not psutil.wait_procs(children, timeout=10)[1]
    assert {path.name for path in home.iterdir()} <= {"cache", "records.sqlite", "records.pending"}


def test_moves_are_read_from_a_cp1252_pipe():
    ran = subprocess.run(
        [
            sys.executable,
            "-m",
            "phrasehang",
            "play",
            "--secret",
            "été",
            "--strategy",
            "alphabet",
            "--json",
        ],
        input="é\nt\n".encode("cp1252"),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert json.loads(ran.stdout)["won"]
