"""The kernels' machine code: compiled once in a process of its own, and kept as one file.

That process leaves this one free to play meanwhile, can be stopped at any moment, and takes the
compiler's memory with it. numba's own cache would need numba, which is slow to import, in every
run. It would also miss edits to a callee in another file, and trust a damaged file.
"""

import logging
import os
import re
import subprocess
import sys
import tempfile
import threading
from functools import cache
from typing import TYPE_CHECKING

from phrasehang.cache import KERNELS, PACKAGE, Pieces, cached, read, stamp
from phrasehang.errors import CompileError

if TYPE_CHECKING:
    from phrasehang.solvers.kernels.jit import Loaded

SOURCES = ("solvers/kernels/*.py", "language/*.py", "limits.py")  # all that the kernels import
COMPILER = (
    f"import sys; sys.path.insert(0, {str(PACKAGE.parent)!r}); "
    "from phrasehang.solvers.kernels.compiler import main; main()"
)
# The line of a traceback that names the error. numba's messages run on for many more.
ERROR_LINE = re.compile(r"^[\w.]+(?:Error|Exception)\b.*", re.MULTILINE)

log = logging.getLogger(__name__)
_loading = threading.Lock()


@cache
def _file_name() -> str:
    import llvmlite
    from llvmlite import binding

    processor = os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES") or binding.get_host_cpu_features().flatten()
    system = binding.get_process_triple()
    return f"{stamp(SOURCES, llvmlite.__version__, system, processor, features)}.code"


def has_compiled_code() -> bool:
    try:
        return read(KERNELS, _file_name()) is not None
    except (OSError, ImportError):  # loading will report a broken installation
        return False


def loaded_kernels() -> "Loaded":
    """The kernels, ready to call. Once this has returned, their modules are safe to import.

    Raises `CompileError` whatever is wrong with numba or llvmlite, and at once if it has before.
    """
    with _loading:
        outcome = _load()
    if isinstance(outcome, CompileError):
        raise outcome
    return outcome


@cache
def _load() -> "Loaded | CompileError":
    try:
        code = compiled_code()
        from phrasehang.solvers.kernels.jit import Loaded

        return Loaded(code)
    except CompileError as error:
        return error
    except MemoryError:
        raise
    except Exception as error:  # a private interface can break in any way
        return _failure("load", f"{type(error).__name__}: {error}".splitlines()[0])


def _failure(step: str, cause: str) -> CompileError:
    return CompileError(f"cannot {step} the solver: {cause} (the strategy classic needs no numba)")


def compiled_code() -> bytes:
    return bytes(cached(KERNELS, _file_name(), _compile))


def timed_code() -> bytes:
    """The build that counts and times its stages."""
    return bytes(cached(KERNELS, f"timed-{_file_name()}", lambda: _compile("timed")))


def _compile(*build: str) -> Pieces:
    """The compiler stops when its standard input closes, so it never outlives this process."""
    log.info(
        "Compiling the %s for this machine (once; under a minute)...", " ".join([*build, "solver"])
    )
    # Intel's library of mathematics would have to be loaded wherever the code runs.
    environment = os.environ | {"NUMBA_DISABLE_JIT": "0", "NUMBA_DISABLE_INTEL_SVML": "1"}
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [sys.executable, "-P", "-c", COMPILER, *build],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=environment,
            start_new_session=True,
        ) as compiler,
    ):
        assert compiler.stdout
        code: bytes = compiler.stdout.read()
        if compiler.wait():
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()
            causes = ERROR_LINE.findall(said) or said.splitlines()
            killed = "the compiler was killed; is the machine out of memory?"
            raise _failure("compile", causes[-1].strip() if causes else killed)
    return [code]
