"""Compiled code is kept safely, and a compiler never outlives the program."""

import ast
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from phrasehang.errors import PhrasehangError
from phrasehang.solvers import codecache

COMMAND = [sys.executable, "-m", "phrasehang"]


@pytest.fixture
def quick_compiler(tmp_path, monkeypatch):
    """A real child process, which counts its runs."""
    monkeypatch.setenv("PHRASEHANG_HOME", str(tmp_path))
    runs = tmp_path / "runs"
    script = f"open({str(runs)!r}, 'a').write('x'); print('code', end='')"
    monkeypatch.setattr(codecache, "COMPILER", script)
    return lambda: len(runs.read_text())


def test_code_is_compiled_once_and_again_if_damaged(quick_compiler, tmp_path):
    assert not codecache.has_compiled_code()
    assert codecache.compiled_code() == codecache.compiled_code() == b"code"
    assert quick_compiler() == 1 and codecache.has_compiled_code()
    (kept,) = tmp_path.glob("cache/kernels/*")
    kept.write_bytes(kept.read_bytes()[:-1] + b"!")
    assert (codecache.compiled_code(), quick_compiler()) == (b"code", 2)


def test_each_processor_gets_its_own_code(quick_compiler, tmp_path, monkeypatch):
    for name in ("one", "other", "one"):
        monkeypatch.setenv("NUMBA_CPU_NAME", name)
        monkeypatch.setattr(codecache, "_version", codecache._version.__wrapped__)
        codecache.compiled_code()
        monkeypatch.setattr(codecache, "_version", codecache.cache(codecache._version))
    assert quick_compiler() == len(list(tmp_path.glob("cache/kernels/*"))) == 2


def test_an_unwritable_home_still_compiles(quick_compiler, write, monkeypatch):
    monkeypatch.setenv("PHRASEHANG_HOME", str(write("a file") / "home"))
    assert codecache.compiled_code() == b"code"


def test_a_failed_compiler_names_its_cause(quick_compiler, monkeypatch):
    monkeypatch.setattr(codecache, "COMPILER", "raise MemoryError('no room')")
    with pytest.raises(PhrasehangError, match="cannot compile the solver: MemoryError: no room"):
        codecache.compiled_code()


def test_the_version_covers_all_that_the_kernels_import():
    covered = {path for pattern in codecache.SOURCES for path in codecache.PACKAGE.glob(pattern)}
    for source in codecache.PACKAGE.glob("solvers/kernels/*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("phrasehang"):
                path = codecache.PACKAGE.parent.joinpath(*node.module.split("."))
                modules = [path / alias.name for alias in node.names] if path.is_dir() else [path]
                assert {module.with_suffix(".py") for module in modules} <= covered


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_while_compiling_leaves_nothing(name, tmp_path):
    run = psutil.Popen(
        [*COMMAND, "hint", "_"], env=os.environ | {"PHRASEHANG_HOME": str(tmp_path)},
        stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    while not run.children():
        assert run.poll() is None
        time.sleep(0.05)
    (compiler,) = run.children()
    time.sleep(0.5)
    run.send_signal(getattr(signal, name))
    assert b"Traceback" not in run.communicate(timeout=60)[1] and run.returncode != 0
    deadline = time.monotonic() + 30
    while compiler.is_running() and compiler.status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert not list(tmp_path.rglob("*.part")) and not list(tmp_path.rglob("*.code"))


READ_ONLY = """
import builtins, errno, os, sys
def refuse_writing(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ("os.mkdir", "os.utime")) and "cache" in str(arguments[0]):
        raise PermissionError(errno.EROFS, "Read-only file system")
sys.addaudithook(refuse_writing)
from phrasehang.cli.main import main
main(["hint", "Thank ___"])
"""


def test_a_warm_cache_serves_read_only_and_without_numbas_jit(home):
    """Root may write anywhere, so the refusal to write is simulated."""
    ran = subprocess.run(
        [sys.executable, "-B", "-c", READ_ONLY], capture_output=True, text=True,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )  # fmt: skip
    assert (ran.returncode, ran.stderr) == (0, "") and "Thank you" in ran.stdout


@pytest.mark.skipif(os.name != "posix", reason="reads POSIX modes")
def test_other_users_may_read_the_cache(quick_compiler, tmp_path):
    before = os.umask(0o022)
    codecache.compiled_code()
    os.umask(before)
    assert all(path.stat().st_mode & 0o004 for path in (tmp_path / "cache").rglob("*"))
