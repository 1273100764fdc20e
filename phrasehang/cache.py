"""Files that are slow to make, and safe to delete. This is quick to import.

Some hold a user's own words, so only their owner can read any of them.
"""

import logging
import mmap
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from weakref import WeakSet

from xxhash import xxh3_64, xxh3_64_hexdigest

from phrasehang.errors import PhrasehangError
from phrasehang.storage import (
    OWNER_ONLY_FILE,
    atomic_write,
    cache_folder,
    make_private_folder,
    prune_cache,
)

Pieces = Iterable[bytes | memoryview]

PACKAGE = Path(__file__).parent
# Languages have a folder of their own, so that a user's word lists never crowd them out.
KERNELS, MODELS, LANGUAGES = "kernels", "models", "languages"
FILES_KEPT = {KERNELS: 6, MODELS: 16, LANGUAGES: 120}  # a language takes three
CHECKSUM_BYTES = 8
BLOCK_BYTES = 1 << 18

log = logging.getLogger(__name__)
_mappings: WeakSet[mmap.mmap] = WeakSet()


def stamp(sources: Iterable[str], *facts: str) -> str:
    """A part for a file's name that changes with these facts, and with the code that makes it.

    `sources` are patterns for files of the package.
    """
    paths = sorted(path for pattern in sources for path in PACKAGE.glob(pattern))
    return xxh3_64_hexdigest(b"\0".join([repr(facts).encode(), *map(Path.read_bytes, paths)]))


def cached(folder: str, name: str, make: Callable[[], Pieces]) -> memoryview:
    """The pieces end to end, made again if the file is missing or damaged.

    Every process maps the one file, and shares its memory. Without a cache, this still works.
    """
    if kept := read(folder, name):
        return kept
    path, pieces = cache_folder() / folder / name, list(make())
    with suppress(OSError, PhrasehangError):
        with writing(path) as file:
            checksum = xxh3_64()
            for piece in pieces:
                file.write(piece)
                checksum.update(piece)
            file.write(checksum.digest())
        prune_cache(path.parent, FILES_KEPT[folder])
    if kept := read(folder, name):
        return kept
    log.warning("Cannot keep what was prepared in %s; carrying on without.", path.parent)
    return memoryview(b"".join(pieces))


def read(folder: str, name: str) -> memoryview | None:
    """What `cached` has kept, if it is there and whole."""
    path = cache_folder() / folder / name
    with suppress(OSError, ValueError), path.open("rb") as file:
        content, checksum = mapped(file)[:-CHECKSUM_BYTES], xxh3_64()
        # Read, not mapped, so that the pages which a run never needs stay out of its memory.
        for start in range(0, len(content), BLOCK_BYTES):
            checksum.update(file.read(min(BLOCK_BYTES, len(content) - start)))
        if checksum.digest() == file.read():
            with suppress(OSError):
                os.utime(path)  # pruning drops the least recently used
            return content
    return None


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """The one way into the cache: the file appears whole or not at all, and is private."""
    make_private_folder(path.parent)
    with atomic_write(path) as file:
        with suppress(OSError):  # the disk keeps no modes
            Path(file.name).chmod(OWNER_ONLY_FILE)
        yield file


def mapped(file: BinaryIO) -> memoryview:
    """A whole file, which takes memory only for the pages that are read."""
    mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    _mappings.add(mapping)
    return memoryview(mapping)


def release_pages() -> None:
    """Give back the memory of all that is `mapped`. A page returns when it is next read."""
    if sys.platform != "win32":
        for mapping in list(_mappings):
            mapping.madvise(mmap.MADV_DONTNEED)
