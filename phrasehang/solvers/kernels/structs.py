"""Records that kernels and Python share.

A record is declared once, as an annotated class. mypy checks its uses against that class, and its
layout in memory is derived from the same annotations. A kernel receives a record as one pointer.
"""

import ctypes
import mmap
import sys
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import astuple, is_dataclass
from functools import cache
from typing import Annotated, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from phrasehang.language.tables import Array, Bytes

Item = TypeVar("Item")

Byte = Annotated[int, ctypes.c_uint8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
Float32 = Annotated[float, ctypes.c_float]
SCALARS = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool}


class Table(Protocol[Item]):
    """A field of many items, declared as `Annotated[Table[Item], length]`."""

    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, item: Item) -> None: ...


@cache
def layout_of(annotation: Hashable) -> type:
    """The ctypes type for an annotation."""
    if get_origin(annotation) is Annotated:
        declared, detail = get_args(annotation)
        is_table = get_origin(declared) is Table
        return cast(type, layout_of(get_args(declared)[0]) * detail if is_table else detail)
    assert isinstance(annotation, type)
    if annotation in SCALARS:
        return SCALARS[annotation]
    hints = get_type_hints(annotation, include_extras=True)
    fields = [(name, layout_of(hint)) for name, hint in hints.items()]
    return type(annotation.__name__, (ctypes.Structure,), {"_fields_": fields})


def as_field(value: Item) -> Item:
    """A dataclass in the form that can be assigned to a field of a record."""
    assert is_dataclass(value) and not isinstance(value, type)
    return cast(Item, layout_of(cast(Hashable, type(value)))(*astuple(value)))


def zeroed_pages(size: int) -> mmap.mmap:
    """Memory that costs nothing until it is used. A forked worker gets its own copy."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


def prefer_large_pages(whole: Array, table: object) -> None:
    """Ask Linux for large pages, which are quicker to read at random, for part of `zeroed_pages`.

    Memory is then taken 2 MB at a time, so this suits only a table that will be filled.
    """
    pages = cast(mmap.mmap, cast(memoryview, whole.base).obj)
    part = np.frombuffer(cast(bytes, table), np.uint8)
    start = part.ctypes.data - whole.ctypes.data
    if sys.platform == "linux":
        with suppress(OSError):  # a kernel that was built without them
            pages.madvise(mmap.MADV_HUGEPAGE, start - start % mmap.PAGESIZE, len(part))


def allocate(record: type[Item]) -> tuple[Item, Bytes]:
    """One zeroed record: as Python reads and writes it, and as machine code takes it."""
    layout = cast(type[ctypes.Structure], layout_of(cast(Hashable, record)))
    pages = zeroed_pages(ctypes.sizeof(layout))
    return cast(Item, layout.from_buffer(pages)), np.frombuffer(pages, np.uint8)


def example_of(record: type) -> np.void:
    """A value from which numba learns the record's layout."""
    kind = np.dtype(layout_of(record))
    example: np.void = np.frombuffer(zeroed_pages(kind.itemsize), kind)[0]
    return example
