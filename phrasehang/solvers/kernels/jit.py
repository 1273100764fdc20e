"""Mark functions as kernels, and run their machine code. Only compiling them needs numba."""

import ctypes
import json
from array import array
from collections.abc import Callable, Iterator
from functools import cached_property
from importlib import import_module
from typing import ParamSpec, TypeVar, cast

import numpy as np
from llvmlite import binding

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# numba's convention: a status; then where to put the result, and any exception; the arguments.
ENTRY_POINT = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)


class Deferred:
    """Stands for what `codegen` makes of a function, when numba first meets it in a kernel."""

    def __init__(self, maker: str, function: Callable[..., object]) -> None:
        self._maker, self.function = maker, function

    @cached_property
    def _numba_type_(self) -> object:
        codegen = import_module(f"{__package__}.codegen")
        self._made = getattr(codegen, self._maker)(self.function)  # its type refers to it weakly
        return codegen.type_of(self._made)


def kernel(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """A function that runs as machine code, and that only other kernels call."""
    return cast(Callable[Parameters, Result], Deferred("dispatcher", function))


def _leaves(values: tuple[object, ...]) -> Iterator[object]:
    for value in values:
        yield from _leaves(value) if isinstance(value, tuple) else [value]


def signature_of(*values: object) -> list[str]:
    """All that machine code assumes of its arguments. A record may be given as its bytes."""

    def describe(value: object) -> str:
        if isinstance(value, np.ndarray):
            return f"{value.dtype.str} {value.ndim} {value.flags.c_contiguous}"
        return f"record {value.nbytes}" if isinstance(value, np.void) else type(value).__name__

    return list(map(describe, _leaves(values)))


def packed(*values: object) -> bytes:
    """Arguments for `Loaded.call`, as 64-bit words: an array is its address and then its shape.

    The caller keeps the arrays alive. Packed arguments may be joined end to end.
    """
    words = array("q")
    for value in _leaves(values):
        if isinstance(value, np.ndarray):
            words.extend((value.ctypes.data, *value.shape))
        else:
            words.append(cast(int, value))
    return words.tobytes()


class Loaded:
    """What `codegen.machine_code` gave, ready to call."""

    def __init__(self, code: bytes) -> None:
        header, _, object_file = code.partition(b"\n")
        entry_point, self._signature, imports = json.loads(header)
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine()
        self._linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
        if missing := [name for name in imports if not binding.address_of_symbol(name)]:
            raise LookupError(f"this process has no function {missing[0]}")  # LLVM would abort
        self._linker.add_object_file(binding.ObjectFileRef.from_data(object_file))
        self._linker.finalize_object()
        self._function = ENTRY_POINT(self._linker.get_function_address(entry_point))

    def call(self, arguments: bytes) -> int:
        """It trusts its `packed` arguments, so `check` them once. Other threads run meanwhile."""
        result, exception = ctypes.c_int64(), ctypes.c_void_p()
        if self._function(ctypes.byref(result), ctypes.byref(exception), arguments):
            raise RuntimeError("a kernel raised an exception")
        return result.value

    def check(self, record: np.ndarray, *others: object) -> None:
        if [f"record {record.nbytes}", *signature_of(*others)] != self._signature:
            raise TypeError("the kernels were compiled for arguments of other types")
