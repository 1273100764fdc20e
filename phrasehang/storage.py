"""Where the program keeps a user's files, and how it writes them safely."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_cache_path, user_data_path

from phrasehang.errors import InputError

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


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    path = path.resolve()  # through a link, not over it
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Refuse an output path before the long job that would fill it."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot write {path}: it is a folder or a device, not a file")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def check_not_an_input(output: Path | None, *inputs: str | Path | None) -> None:
    for source in inputs:
        with suppress(OSError):
            if output and source and output.samefile(source):
                raise InputError(f"cannot write {output}: it is also an input")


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
