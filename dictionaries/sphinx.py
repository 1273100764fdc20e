"""Read the binary trigram model that CMU's pocketsphinx ships.

The file is little-endian: 19 bytes of magic; the order (u8); three counts (u32); 4 unused bytes;
three tables of 65,536 floats; the unigrams; the bit-packed bigrams and trigrams; the words.
Its trie runs backwards, from the predicted word to its history.
"""

import struct
from typing import NamedTuple

import numpy as np

from phrasehang.language.tables import Array, Grams, parents_of

LOG_BASE = 1.0001
WORD_BITS, VALUE_BITS, CHILD_BITS = 17, 16, 21
UNIGRAM = np.dtype([("chance", "<f4"), ("backoff", "<f4"), ("child", "<u4")])


class SphinxModel(NamedTuple):
    words: list[str]
    singles: Grams
    pairs: Grams
    triples: Grams


def _unpack(data: bytes, offset: int, rows: int, widths: list[int]) -> tuple[list[Array], int]:
    """The columns of a bit-packed table, and where the table ends."""
    size = ((rows + 1) * sum(widths) + 7) // 8 + 8
    windows: Array = np.ndarray((size - 7,), "<i8", data, offset, (1,))
    bit = np.arange(rows + 1) * sum(widths)
    columns = []
    for width in widths:
        columns.append((windows[bit // 8] >> (bit % 8)) & ((1 << width) - 1))
        bit = bit + width
    return columns, offset + size


def _plain(logarithms: Array) -> Array:
    return LOG_BASE ** logarithms.astype(np.float64)


def read_sphinx(data: bytes) -> SphinxModel:
    size, pair_rows, triple_rows = struct.unpack_from("<3I", data, 20)
    values = _plain(np.frombuffer(data, "<f4", 3 << VALUE_BITS, 36)).reshape(3, -1)
    offset = 36 + values.size * 4
    unigrams = np.frombuffer(data, UNIGRAM, size + 1, offset)
    widths = [WORD_BITS, VALUE_BITS, VALUE_BITS, CHILD_BITS]
    (before, backoff, chance, child), offset = _unpack(
        data, offset + unigrams.nbytes, pair_rows, widths
    )
    (earliest, triple_chance), offset = _unpack(data, offset, triple_rows, widths[:2])

    # The header counts six bigrams too many: the last child index is the true count.
    predicted = parents_of(unigrams["child"])
    pairs = len(predicted)
    pair_ids = np.column_stack([before[:pairs], predicted])
    parent = parents_of(child[: pairs + 1])
    triples = len(parent)
    return SphinxModel(
        data[offset + 4 :].decode().split("\0")[:size],
        Grams(np.arange(size), _plain(unigrams["chance"][:-1]), _plain(unigrams["backoff"][:-1])),
        Grams(pair_ids, values[0][chance[:pairs]], values[1][backoff[:pairs]]),
        Grams(
            np.column_stack([earliest[:triples], pair_ids[parent]]),
            values[2][triple_chance[:triples]],
            np.ones(triples),
        ),
    )
