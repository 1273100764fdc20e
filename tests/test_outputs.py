"""A user's files are never destroyed, and those that were asked for are written."""

import os
import subprocess
import sys

import pytest

from phrasehang.cli.options import A_MODEL
from phrasehang.errors import InputError
from phrasehang.files.wordlist import read_dictionary
from phrasehang.storage import atomic_write, check_outputs

COMMAND = [sys.executable, "-m", "phrasehang"]
BENCH = ["bench", "--strategy", "alphabet", "--generate", "random", "--games", "30"]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        "explain cat --dictionary w.dot -o w.dot",
        "profile cat --dictionary w.dot -o link.dot",
        "--dictionary w.dot --profile w.dot",
        "bench --corpus w.dot --results ./w.dot",
        "bench --games 1 --losses x.svg --plot x.svg",
        "bench --games 1 --losses x.csv --results ./x.csv",
        "bench --games 1 --strategy bot.py --losses bot.py",
    ],
)
def test_an_output_may_not_be_an_input_or_another_output(cli, write, tmp_path, command):
    files = [write("cat\n", "w.dot"), write("cat\n", "bot.py"), tmp_path / "link.dot"]
    files[2].symlink_to("w.dot")
    assert cli(*command.split()).refused("cannot write")
    assert {path: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(files, "cat\n")


@pytest.mark.parametrize(("stream", "mode"), [("stdin", "r"), ("stdout", "a")])
def test_nor_may_it_be_a_standard_stream(write, stream, mode):
    path = write("cat\n")
    with path.open(mode) as file:
        ran = subprocess.run([*COMMAND, *BENCH, "--losses", path], **{stream: file})
    assert (ran.returncode, path.read_text()) == (2, "cat\n")


def test_a_model_replaces_only_a_model(write, tmp_path):
    model = write(read_dictionary(write("cat\n")).stored, "old.model")
    check_outputs([model, write("", "empty"), tmp_path / "new"], only_replace=A_MODEL)
    for other in ("My essay.", b"PK\x05\x06" + bytes(18)):
        with pytest.raises(InputError, match="is not a model"):
            check_outputs([write(other)], only_replace=A_MODEL)


@pytest.mark.parametrize(
    "command",
    [
        [*BENCH, "--losses"],
        ["profile", "cab", "--strategy", "alphabet", "-o"],
        ["explain", "cab", "-o"],
    ],
)
def test_a_closed_pipe_does_not_cost_the_file(tmp_path, command):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, *command, "out.dot"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"") and (tmp_path / "out.dot").stat().st_size > 100


def test_ctrl_c_before_any_game_keeps_the_old_files(cli, write):
    bot = write("def guess(board): raise KeyboardInterrupt", "stop.py")
    old = [write("old", name) for name in ("l.csv", "r.jsonl", "p.svg")]
    files = ["--losses", old[0], "--results", old[1], "--plot", old[2]]
    ran = cli("bench", "--corpus", write("cab\n"), "--strategy", bot, *files)
    assert (ran.status, ran.out) == (130, "Interrupted; no games finished.\n")
    assert [path.read_text() for path in old] == ["old"] * 3


def test_a_replaced_file_keeps_its_mode(write):
    path = write("old")
    path.chmod(0o600)
    with atomic_write(path) as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_failed_write_names_its_file_and_keeps_the_old_one(write, tmp_path):
    resource = pytest.importorskip("resource")
    old = write("old", "games.jsonl")
    ran = subprocess.run(
        [*COMMAND, *BENCH, "--games", "300", "--results", old.name],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (ran.returncode, ran.stderr) == (
        1,
        "phrasehang: cannot write games.jsonl: File too large\n",
    )
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "old"
