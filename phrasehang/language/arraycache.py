"""Named arrays as one cached file."""

import json
from collections.abc import Callable
from math import prod

import numpy as np

from phrasehang import cache
from phrasehang.language.tables import Array

Arrays = dict[str, Array]

ALIGNMENT = 64
HEADER_BYTES = 64 * ALIGNMENT


def cached_arrays(folder: str, name: str, prepare: Callable[[], Arrays]) -> Arrays:
    """Read-only arrays, prepared again if the cache is missing or damaged."""
    packed = cache.cached(folder, name, lambda: _pack(prepare()))
    return {
        array: np.frombuffer(packed, kind, prod(shape), offset).reshape(shape)
        for array, (kind, shape, offset) in json.loads(bytes(packed[:HEADER_BYTES])).items()
    }


def _pack(arrays: Arrays) -> cache.Pieces:
    layout, offset = {}, HEADER_BYTES
    pieces: list[bytes | memoryview] = []
    for name, array in arrays.items():
        layout[name] = (array.dtype.str, array.shape, offset)
        padding = bytes(-array.nbytes % ALIGNMENT)
        pieces += [array.ravel().view(np.uint8).data, padding]
        offset += array.nbytes + len(padding)
    return [json.dumps(layout).encode().ljust(HEADER_BYTES), *pieces]
