"""Compile kernels once, and keep the machine code where damage cannot pass unnoticed.

numba's own cache misses edits to a callee in another file, and trusts whatever it finds. So
each version of the sources gets a folder, which is filled in private and published whole,
with a checksum.
"""

import atexit
import logging
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba

from phrasehang.storage import DRAFT_SUFFIX, cache_folder, prune_cache

Function = TypeVar("Function", bound=Callable[..., Any])

VERSIONS_KEPT = 6
SEAL = "checksum"
# Kernels allocate nothing, so they can do without reference counts.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

log = logging.getLogger(__name__)


def _version() -> str:
    package = Path(__file__).parent.parent.parent
    sources = [*Path(__file__).parent.glob("*.py"), *package.glob("language/*.py")]
    facts = [
        sys.version,
        numba.__version__,
        llvmlite.binding.get_host_cpu_features().flatten(),
        *sorted(f"{source} {source.stat().st_mtime_ns}" for source in sources),
    ]
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def _checksum(folder: Path) -> bytes:
    files = sorted(folder.glob("*/*"))
    return b"%08x" % zlib.crc32(b"".join(file.read_bytes() for file in files))


class CodeCache:
    def __init__(self) -> None:
        self.published = cache_folder() / "kernels" / _version()
        self.ready = False
        with suppress(OSError):
            self.ready = (self.published / SEAL).read_bytes() == _checksum(self.published)
        self.folder = self.published if self.ready else self._draft()
        if self.folder and not os.access(self.folder, os.W_OK):
            self.folder = self._private_copy()

    def _draft(self) -> Path | None:
        try:
            shutil.rmtree(self.published, ignore_errors=True)
            self.published.parent.mkdir(parents=True, exist_ok=True)
            return _temporary_folder(self.published.parent)
        except OSError:
            return None

    def _private_copy(self) -> Path | None:
        """numba reads only from a folder that it could also write to."""
        try:
            return shutil.copytree(
                self.published, _temporary_folder(None), copy_function=shutil.copyfile,
                dirs_exist_ok=True,
            )  # fmt: skip
        except OSError:
            return None

    def fill(self, compile_all: Callable[[], object]) -> None:
        if self.ready:
            return
        when = "once" if self.folder else f"every time, as {cache_folder()} cannot be written"
        log.info("Compiling the solver for this machine (%s; under a minute)...", when)
        compile_all()
        self.ready = True
        if self.folder:
            with suppress(OSError):  # another process may have published first
                (self.folder / SEAL).write_bytes(_checksum(self.folder))
                self.folder.rename(self.published)
                prune_cache(self.published.parent, VERSIONS_KEPT)


def _temporary_folder(parent: Path | None) -> Path:
    folder = tempfile.mkdtemp(DRAFT_SUFFIX, dir=parent)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


code_cache = CodeCache()


def kernel(function: Function) -> Function:
    """A function that only other kernels call."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, **OPTIONS))


def entry_point(function: Function) -> Function:
    """A kernel that Python calls. Its cached code includes everything that it calls."""
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(code_cache.folder or "")
    try:
        cached = code_cache.folder is not None
        return cast(Function, numba.njit(function, cache=cached, nogil=True, **OPTIONS))
    finally:
        numba.config.CACHE_DIR = usual_folder
