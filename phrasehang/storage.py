"""Where the program keeps a user's files, and how it writes them safely."""

import csv
import glob
import io
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, BinaryIO, NamedTuple, TextIO

from platformdirs import user_cache_path, user_data_path

from phrasehang.errors import InputError, WriteError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

DRAFT_SUFFIX = ".part"
GRACE_SECONDS = 0.1
WIDEST_COLUMN_PIXELS = 400
OWNER_ONLY_FILE, OWNER_ONLY_FOLDER = 0o600, 0o700
OWN_FILES = ("records.", "guests.", "history", "lists.", "cache", "web.")  # how their names start
# Wherever a spreadsheet could start a cell: one whose separator is `;` ignores the CSV's quotes.
BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[ "]*[-=+@－＝＋＠])|^(?=[\t\r])')


def data_folder() -> Path:
    home = os.environ.get("PHRASEHANG_HOME")
    return Path(home).expanduser() if home else user_data_path("phrasehang")


def cache_folder() -> Path:
    return (
        data_folder() / "cache"
        if os.environ.get("PHRASEHANG_HOME")
        else user_cache_path("phrasehang")
    )


def make_private_folder(folder: Path) -> None:
    """Each folder that this makes, only its owner can open."""
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir(OWNER_ONLY_FOLDER, exist_ok=True)


def make_private_file(path: Path) -> None:
    """An empty file that only its owner can read, unless there is one already."""
    if not path.exists():
        make_private_folder(path.parent)
        path.touch(OWNER_ONLY_FILE)


def tighten_permissions() -> None:
    """Close what is stored to other users. A folder that holds other things keeps its mode."""
    with suppress(OSError):
        entries = list(data_folder().iterdir())
        own = [entry for entry in entries if entry.name.startswith(OWN_FILES)]
        for path in [*own, *([data_folder()] if own == entries else [])]:
            _close_to_others(path)
    _close_to_others(cache_folder())


def _close_to_others(path: Path) -> None:
    with suppress(OSError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & OWNER_ONLY_FOLDER)


def hold(file: IO[bytes]) -> None:
    """Mark a file as in use, until it is closed or this process dies."""
    # On Windows an open file is marked already, and some network disks have no locks.
    with suppress(ImportError, OSError):
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)


def claim(path: Path) -> IO[bytes] | None:
    """Hold a file that only one process may hold. None if another does."""
    make_private_file(path)
    if is_held(path):
        return None
    hold(file := path.open("rb"))
    return file


def is_held(path: Path) -> bool:
    """Whether a living process has called `hold` on it. In doubt, one has."""
    with suppress(OSError):
        try:
            import fcntl
        except ImportError:
            path.rename(path)  # Windows refuses this while the file is open
        else:
            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return False
    return True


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
    stem = f".{target.name[:50]}."
    _remove_abandoned(target.parent.glob(f"{glob.escape(stem)}{'[0-9a-f]' * 8}{DRAFT_SUFFIX}"))
    draft = target.with_name(f"{stem}{os.urandom(4).hex()}{DRAFT_SUFFIX}")
    try:
        with _naming_failures(path):
            file = io.BufferedWriter(_Draft(draft, path))
        with file:
            hold(file)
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


def _remove_abandoned(drafts: Iterable[Path]) -> None:
    """Those that a killed process left. A moment's grace covers a draft not yet held or renamed."""
    with suppress(OSError):
        for draft in drafts:
            if not is_held(draft):
                time.sleep(GRACE_SECONDS)
                if not is_held(draft):
                    draft.unlink()


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A table in which no cell can run as a formula, whatever the list separator."""
    text = io.StringIO()
    cells = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue()


def as_text(cell: str) -> str:
    """An apostrophe, which a spreadsheet reads as "text", before all that it might run."""
    return BEFORE_A_FORMULA.sub("'", cell)


def workbook_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A table as .xlsx, which opens in columns in every country. Its text is kept exactly."""
    from xlsxwriter import Workbook

    saved = io.BytesIO()
    with Workbook(saved, {"in_memory": True}) as book:  # pupils' names go to no temporary file
        sheet = book.add_worksheet()
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, [None if cell == "" else cell for cell in row])
        sheet.freeze_panes(1, 0)
        sheet.autofit(WIDEST_COLUMN_PIXELS)
    return saved.getvalue()


def prune_cache(folder: Path, keep: int) -> None:
    """Drop all but the newest entries, and drafts that a killed process left."""
    _remove_abandoned(folder.glob(f".*{DRAFT_SUFFIX}"))
    with suppress(OSError):
        finished = [entry for entry in folder.iterdir() if entry.suffix != DRAFT_SUFFIX]
        for entry in sorted(finished, key=lambda entry: -entry.stat().st_mtime)[keep:]:
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()
