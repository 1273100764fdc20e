"""Compiled code is kept safely, and a compiler never outlives the program."""

import ast
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from importlib import import_module

import psutil
import pytest

from phrasehang.errors import CompileError
from phrasehang.solvers import codecache
from phrasehang.solvers.kernels.jit import Loaded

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
    uncached = codecache._file_name.__wrapped__
    for name in ("one", "other", "one"):
        monkeypatch.setenv("NUMBA_CPU_NAME", name)
        monkeypatch.setattr(codecache, "_file_name", uncached)
        codecache.compiled_code()
    assert quick_compiler() == len(list(tmp_path.glob("cache/kernels/*"))) == 2


def test_an_unwritable_home_still_compiles(quick_compiler, write, monkeypatch):
    monkeypatch.setenv("PHRASEHANG_HOME", str(write("a file") / "home"))
    assert codecache.compiled_code() == b"code"


def test_a_failed_compiler_names_its_cause(quick_compiler, monkeypatch):
    monkeypatch.setattr(codecache, "COMPILER", "raise TypeError('no match\\n\\nDuring: a pass')")
    with pytest.raises(CompileError, match=r"cannot compile the solver: TypeError: no match \("):
        codecache.compiled_code()


def test_code_that_cannot_be_loaded_fails_once_and_for_all(quick_compiler, tmp_path, monkeypatch):
    monkeypatch.setattr(codecache, "_load", codecache.cache(codecache._load.__wrapped__))
    for _ in range(2):
        with pytest.raises(CompileError, match="cannot load the solver"):
            codecache.loaded_kernels()
        for kept in tmp_path.glob("cache/kernels/*"):
            kept.unlink()
    assert quick_compiler() == 1


def path_that_breaks(library, write):
    broken = write("raise ImportError('it has moved\\nfar away')", f"broken/{library}.py").parent
    return f"{broken}{os.pathsep}{os.environ['PYTHONPATH']}"


def test_compiled_code_runs_without_numba(spawned, write):
    ran = spawned("solve", "Thank you", "--json", PYTHONPATH=path_that_breaks("numba", write))
    assert ran.json["won"]


@pytest.mark.parametrize("library", ["numba", "llvmlite"])
def test_a_broken_library_fails_in_one_line_and_spares_classic(spawned, write, home, library):
    (home / "cache" / "kernels").unlink()
    path = path_that_breaks(library, write)
    for command in (["hint", "_"], ["solve", "cat"], ["bench", "--generate", "random"]):
        ran = spawned(*command, PYTHONPATH=path)
        said = [line for line in ran.err.splitlines() if not line.startswith("Compiling")]
        assert (ran.status, len(said)) == (1, 1) and "ImportError: it has moved (" in said[0]
    assert spawned("solve", "the", "--strategy", "classic", "--json", PYTHONPATH=path).json["won"]


UNTESTED_NUMBA = """
import numba, numpy
numba.version_info = numba.version_info._replace(short=(99, 0))
from phrasehang.solvers.kernels import codegen, jit

@jit.kernel
def item(values, place):
    return values[place]

def run(values):
    return item(values, -1)

values = numpy.arange(10, 20)[5:]
print(jit.Loaded(codegen.machine_code(run, values)).call(jit.packed(values)))
"""


def test_an_untested_numba_compiles_without_the_shortcuts():
    """With them, an index of -1 would read the 14 that lies before the array."""
    ran = subprocess.run([sys.executable, "-c", UNTESTED_NUMBA], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("19\n", "")


def test_code_that_needs_a_missing_function_is_refused():
    with pytest.raises(LookupError, match="numba_absent"):
        Loaded(b'["entry", [], ["log", "numba_absent"]]\n')


def indexes_from_the_end(code, constants):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Subscript):
            for index in getattr(node.slice, "elts", [node.slice]):
                ends = [index.lower, index.upper] if isinstance(index, ast.Slice) else [index]
                for text in map(ast.unparse, filter(None, ends)):
                    with suppress(NameError, TypeError, AttributeError):  # it is not a constant
                        if text.startswith(("-", "~")) or eval(text, dict(constants)) < 0:
                            yield ast.unparse(node)


def test_no_kernel_counts_from_the_end_of_an_array():
    """The compiler's shortcuts would make it read out of bounds."""
    refused = ["a[-1]", "a[0, -n]", "a[:-1]", "a[NONE]"]
    sample = ";".join([*refused, "a[n - 1]", "a[0]"])
    assert list(indexes_from_the_end(sample, {"NONE": -1})) == refused
    kernels = 0
    for source in codecache.PACKAGE.glob("solvers/kernels/[!_]*.py"):
        constants = vars(import_module(f"phrasehang.solvers.kernels.{source.stem}"))
        for node in ast.parse(source.read_text(encoding="utf-8")).body:
            if ast.unparse(node).startswith(("@kernel", "def run(")):
                kernels += 1
                body = "\n".join(map(ast.unparse, node.body))
                assert list(indexes_from_the_end(body, constants)) == [], node.name
    assert kernels > 50


LATE_IMPORTS = """
import os, sys, threading
from importlib.machinery import EXTENSION_SUFFIXES
from phrasehang.solvers.kernels import compiler

def note(event, arguments):
    if event == "import" and str(arguments[1]).endswith(tuple(EXTENSION_SUFFIXES)):
        print("late" if threading.active_count() > 1 else "early", arguments[0], file=sys.stderr)

class Watcher(threading.Thread):
    def start(self):
        super().start()
        from phrasehang.solvers.kernels.codegen import machine_code
        machine_code(lambda n: n + 1, 1)  # stands in for the kernels, which take a minute
        os._exit(0)

sys.addaudithook(note)
threading.Thread = Watcher
compiler.main()
"""


def test_native_libraries_load_before_the_compiler_waits_on_its_input():
    """On Windows the other order can hang."""
    with subprocess.Popen(
        [sys.executable, "-c", LATE_IMPORTS], text=True,
        stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
    ) as compiler:  # fmt: skip
        said = compiler.stderr.read()
    assert compiler.returncode == 0 and "early numpy" in said and "late " not in said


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
