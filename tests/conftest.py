import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pexpect
import pyte
import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent
# Compiled kernels and the prepared English are kept between runs, and shared by every test.
SHARED_HOME = ROOT / ".pytest_cache" / "phrasehang"
COMMAND = [sys.executable, "-m", "phrasehang"]
PATIENCE = 60

os.environ.update(PHRASEHANG_HOME=str(SHARED_HOME), PYTHONPATH=str(ROOT), OPENBLAS_NUM_THREADS="1")
for name in ("NO_COLOR", "PHRASEHANG_PICTURE", "COLUMNS", "LINES"):
    os.environ.pop(name, None)
# Under nohup or as a background job, the program would inherit signals that are ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):
        subprocess.run([*COMMAND, "hint", "_"], check=True, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    def new_home():
        folder = tmp_path_factory.mktemp("home")
        (folder / "cache").mkdir()
        for shared in ("kernels", "models"):
            (folder / "cache" / shared).symlink_to(SHARED_HOME / "cache" / shared)
        return folder

    return new_home


@pytest.fixture(autouse=True)
def home(new_home, monkeypatch):
    folder = new_home()
    monkeypatch.setenv("PHRASEHANG_HOME", str(folder))
    return folder


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.objects
        return only

    def refused(self, cause, status=2):
        return (self.status, len(self.err.splitlines())) == (status, 1) and cause in self.err


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process."""
    from phrasehang.cli.main import run

    def cli(*arguments, input=""):
        data = input.encode() if isinstance(input, str) else input
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        return Ran(run(list(map(str, arguments))), *capsys.readouterr())

    return cli


@pytest.fixture
def spawned():
    """Run a command in a process of its own."""

    def spawned(*arguments, input="", **environment):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)], input=input, env=os.environ | environment,
            capture_output=True, text=True, timeout=3 * PATIENCE,
        )  # fmt: skip
        return Ran(done.returncode, done.stdout, done.stderr)

    return spawned


class Terminal:
    """The program in a real pseudo-terminal, with an emulator's view of the screen."""

    def __init__(self, *arguments, size=(24, 80), **environment):
        self.child = pexpect.spawn(
            COMMAND[0], [*COMMAND[1:], *map(str, arguments)], dimensions=size,
            env=os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment,
        )  # fmt: skip
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(size[1], size[0])
        self.screen.write_process_input = self.child.send
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    @property
    def cells(self):
        """Each cell with its colours and attributes, which `text` hides."""
        return [cell for row in self.screen.buffer.values() for cell in row.values()]

    def _read(self):
        try:
            data = self.child.read_nonblocking(1 << 16, 0.02)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def see(self, wanted):
        """Wait for text, which may be the last that the program prints before it ends."""
        deadline = time.monotonic() + PATIENCE
        while self._read() or wanted not in self.text:
            may_come = not self.child.eof() and time.monotonic() < deadline
            assert may_come, f"no {wanted!r} in:\n{self.text}"
        return self

    def type(self, keys):
        if "\x04" in keys:  # between two prompts, the terminal itself would swallow Ctrl-D
            self.child.waitnoecho(PATIENCE)
        self.child.send(keys.encode())
        return self

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while not self.child.eof():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
            self._read()
        self.child.close()
        assert b"Traceback" not in self.raw
        return self.child.exitstatus


@pytest.fixture
def terminal():
    opened = []

    def terminal(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield terminal
    for each in opened:
        each.child.close(force=True)


@pytest.fixture(scope="session")
def phrases():
    from phrasehang.puzzles.packs import bundled_packs

    return [puzzle.secret for puzzle in bundled_packs()["mixed"][::7]]
