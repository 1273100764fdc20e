"""The kernels' machine code: compiled once in a process of its own, and kept as one file.

That process leaves this one free to play meanwhile, can be stopped at any moment, and takes the
compiler's memory with it. numba's own cache would miss edits to a callee in another file, trust a
damaged file, and refuse a folder that it cannot write.
"""

import logging
import os
import re
import subprocess
import sys
import tempfile
import threading
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from phrasehang.errors import CompileError, PhrasehangError
from phrasehang.storage import atomic_write, cache_folder, prune_cache

if TYPE_CHECKING:
    from phrasehang.solvers.kernels.jit import Loaded

PACKAGE = Path(__file__).parent.parent
SOURCES = ("solvers/kernels/*.py", "language/*.py", "limits.py")  # all that the kernels import
COMPILER = (
    f"import sys; sys.path.insert(0, {str(PACKAGE.parent)!r}); "
    "from phrasehang.solvers.kernels.compiler import main; main()"
)
VERSIONS_KEPT = 6
# The line of a traceback that names the error. numba's messages run on for many more.
ERROR_LINE = re.compile(r"^[\w.]+(?:Error|Exception)\b.*", re.MULTILINE)

log = logging.getLogger(__name__)
_loading = threading.Lock()


@cache
def _version() -> str:
    from importlib.metadata import version

    from llvmlite import binding

    sources = sorted(source for pattern in SOURCES for source in PACKAGE.glob(pattern))
    facts = [
        sys.version,
        *map(version, ("numba", "numpy")),
        os.environ.get("NUMBA_CPU_NAME") or binding.get_host_cpu_name(),
        os.environ.get("NUMBA_CPU_FEATURES") or binding.get_host_cpu_features().flatten(),
        *(source.read_bytes() for source in sources),
    ]
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def _path() -> Path:
    return cache_folder() / "kernels" / f"{_version()}.code"


def _checksum(code: bytes) -> bytes:
    return zlib.crc32(code).to_bytes(4)


def _kept_code() -> bytes | None:
    with suppress(OSError, ImportError):  # the compiler will report a broken installation
        stored = _path().read_bytes()
        if stored[4:] and stored[:4] == _checksum(stored[4:]):
            return stored[4:]
    return None


def has_compiled_code() -> bool:
    return _kept_code() is not None


def loaded_kernels() -> "Loaded":
    """The kernels, ready to call. Once this has returned, their modules are safe to import.

    Raises `CompileError` whatever is wrong with numba, and at once if it has done so before.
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
        from phrasehang.solvers.kernels import jit, referee  # noqa: F401 - it imports every stage

        return jit.Loaded(code)
    except CompileError as error:
        return error
    except MemoryError:
        raise
    except Exception as error:  # a private interface can break in any way
        return _failure("load", f"{type(error).__name__}: {error}".splitlines()[0])


def _failure(step: str, cause: str) -> CompileError:
    return CompileError(f"cannot {step} the solver: {cause} (the strategy classic needs no numba)")


def compiled_code() -> bytes:
    if code := _kept_code():
        return code
    log.info("Compiling the solver for this machine (once; under a minute)...")
    code, path = _compile(), _path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            file.write(_checksum(code) + code)
        prune_cache(path.parent, VERSIONS_KEPT)
    except (OSError, PhrasehangError):
        log.warning("Cannot keep the compiled solver in %s; carrying on without.", path.parent)
    return code


def _compile() -> bytes:
    """The compiler stops when its standard input closes, so it never outlives this process."""
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_DISABLE_JIT"}
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [sys.executable, "-P", "-c", COMPILER],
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
    return code
