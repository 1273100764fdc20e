"""Prepared arrays in one checksummed file, which every process maps into memory."""

import io
import json
import logging
import mmap
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

import numpy as np

from phrasehang.errors import PhrasehangError
from phrasehang.language.cachekeys import LANGUAGES, MODELS
from phrasehang.language.tables import Array
from phrasehang.storage import atomic_write, cache_folder, prune_cache

Arrays = dict[str, Array]

ALIGNMENT = 64
HEADER_BYTES = 64 * ALIGNMENT
BLOCK_BYTES = 1 << 18
FILES_KEPT = {MODELS: 16, LANGUAGES: 120}  # a language takes three

log = logging.getLogger(__name__)


def cached_arrays(key: str, prepare: Callable[[], Arrays], folder: str = MODELS) -> Arrays:
    """Read-only arrays, prepared again if the cache is missing or damaged."""
    path = cache_folder() / folder / key

    def read() -> Arrays:
        with path.open("rb") as file:
            _check(file)
            arrays = _unpack(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        with suppress(OSError):
            os.utime(path)  # pruning drops the least recently used
        return arrays

    with suppress(OSError, ValueError):
        return read()
    packed = _pack(prepare())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            file.write(packed)
        prune_cache(path.parent, FILES_KEPT[folder])
        return read()
    except (OSError, ValueError, PhrasehangError):
        log.warning("Cannot keep the prepared words in %s; carrying on without.", path.parent)
        return _unpack(packed)


def _pack(arrays: Arrays) -> memoryview:
    body = io.BytesIO()
    body.seek(HEADER_BYTES)
    layout = {}
    while arrays:  # each array is freed as it is copied
        name, array = arrays.popitem()
        layout[name] = (array.dtype.str, array.shape, body.tell())
        body.write(array.tobytes() + bytes(-array.nbytes % ALIGNMENT))
    body.seek(4)
    body.write(json.dumps(layout).encode().ljust(HEADER_BYTES - 4))
    packed = body.getbuffer()
    packed[:4] = zlib.crc32(packed[4:]).to_bytes(4)
    return packed.toreadonly()


def _check(file: BinaryIO) -> None:
    """Read, not mapped, so that the pages which a run never needs stay out of its memory."""
    expected, found = file.read(4), 0
    while block := file.read(BLOCK_BYTES):
        found = zlib.crc32(block, found)
    if found.to_bytes(4) != expected:
        raise ValueError("the checksum differs")


def _unpack(packed: mmap.mmap | memoryview) -> Arrays:
    view = memoryview(packed)
    return {
        name: np.frombuffer(view, kind, int(np.prod(shape)), offset).reshape(shape)
        for name, (kind, shape, offset) in json.loads(bytes(view[4:HEADER_BYTES])).items()
    }
