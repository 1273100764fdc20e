"""Where the program keeps a user's files, and how it writes them safely."""

import io
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TextIO

from platformdirs import user_cache_path, user_data_path

from phrasehang.errors import InputError, WriteError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

DRAFT_SUFFIX = ".part"
ABANDONED_AFTER_SECONDS = 3600


def data_folder() -> Path:
    home = os.environ.get("PHRASEHANG_HOME")
    return Path(home).expanduser() if home else user_data_path("phrasehang")


def cache_folder() -> Path:
    return (
        data_folder() / "cache"
        if os.environ.get("PHRASEHANG_HOME")
        else user_cache_path("phrasehang")
    )


class FileKind(NamedTuple):
    name: str  # such as "a model"
    describes: Callable[[Path], bool]


def check_outputs(
    outputs: Iterable[Path | None],
    inputs: Iterable[str | Path | None] = (),
    only_replace: FileKind | None = None,
) -> None:
    """Before any work, refuse an output that cannot be written or would destroy another file.

    None stands for an option that was not given. Standard input always counts as an input.
    """
    sources = [Path(source) for source in inputs if source and source != "-"]
    earlier: list[Path] = []
    for output in filter(None, outputs):
        check_writable(output)
        if _is_stream(output, sys.stdin) or any(_same_file(output, path) for path in sources):
            raise InputError(f"cannot write {output}: it is also an input")
        if _is_stream(output, sys.stdout) or any(_same_file(output, path) for path in earlier):
            raise InputError(f"cannot write {output}: another output goes there too")
        has_content = output.exists() and output.stat().st_size > 0
        if only_replace and has_content and not only_replace.describes(output):
            raise InputError(
                f"cannot write {output}: it exists and is not {only_replace.name}; "
                "choose another name, or delete it first"
            )
        earlier.append(output)


def check_writable(path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is a folder or a device, not a file")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
        tempfile.TemporaryFile(dir=_real(path).parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, this never raises


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # one of them is yet to be made
        return _real(one) == _real(other)


def _is_stream(path: Path, stream: TextIO) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    except (OSError, ValueError):
        return False


@contextmanager
def _naming_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror or error}") from error


class _Draft(io.FileIO):
    """Its failures name the file that it is to become, even while several are being written."""

    def __init__(self, path: Path, final: Path) -> None:
        super().__init__(path, "x")
        self.final = final

    def write(self, data: "ReadableBuffer", /) -> int:
        with _naming_failures(self.final):
            return super().write(data)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all, with the mode of the one that it replaces."""
    target = _real(path)  # through a link, not over it
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    try:
        with _naming_failures(path):
            file = io.BufferedWriter(_Draft(draft, path))
        with file:
            with suppress(OSError):  # it is new, or the disk keeps no modes
                shutil.copymode(target, draft)
            yield file
            with _naming_failures(path):
                file.flush()
                os.fsync(file.fileno())
        with _naming_failures(path):
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def as_text(cell: str) -> str:
    """A spreadsheet would run these as formulas. It reads a leading apostrophe as "text"."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def prune_cache(folder: Path, keep: int) -> None:
    """Drop all but the newest entries, and drafts that a killed process left."""
    with suppress(OSError):
        entries = sorted(folder.iterdir(), key=lambda entry: -entry.stat().st_mtime)
        finished = [entry for entry in entries if entry.suffix != DRAFT_SUFFIX]
        long_ago = time.time() - ABANDONED_AFTER_SECONDS
        for entry in entries:
            if entry in finished[keep:] or (
                entry not in finished and entry.stat().st_mtime < long_ago
            ):
                if entry.is_dir():
                    shutil.rmtree(entry)
                else:
                    entry.unlink()
