"""Compile kernels with numba, and turn the machine code into bytes and back."""

import pickle
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager, nullcontext
from typing import ParamSpec, TypeVar, cast

from numba import typeof, types, version_info
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.registry import CPUDispatcher, cpu_target

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# Kernels allocate nothing, so they can do without reference counts.
OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# The releases on which the whole test suite has passed with `_shortcuts`.
TESTED_NUMBA = {(0, 68)}


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: tuple[types.Type, ...], kws: dict[str, types.Type]) -> object:
        """Every `int` is 64 bits. numba would compile a copy for each width and each constant."""
        plain = (types.int64 if isinstance(a, types.Integer) else types.unliteral(a) for a in args)
        return super().get_call_template(tuple(plain), kws)


def kernel(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """A function that runs as machine code, and that only other kernels call."""
    compiled = _Kernel(function, targetoptions=OPTIONS | {"no_cpython_wrapper": True})
    return cast(Callable[Parameters, Result], compiled)


@contextmanager
def _shortcuts(entry_point: str) -> Iterator[None]:
    """Two changes to numba's insides, in a process that compiles and never runs the result.

    numba would optimise and assemble each kernel again in every kernel above it, which doubles
    the wait; here that is done once, in the entry point. And no kernel counts from the end of an
    array, which a test enforces, so indexing need not allow for that.
    """
    from unittest.mock import patch

    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

    optimise = JITCodeLibrary._optimize_final_module
    assemble = JITCodeLibrary._finalize_final_module

    def finish(library: JITCodeLibrary) -> None:
        if library.name == entry_point:
            optimise(library)
            assemble(library)
        library._finalized = True

    with (
        patch.object(JITCodeLibrary, "_optimize_final_module"),
        patch.object(JITCodeLibrary, "_finalize_final_module", finish),
        patch.object(JITCPUCodegen, "set_env"),
        patch("numba.cpython.slicing.fix_index", lambda builder, index, size: index),
    ):
        yield


def machine_code(function: Callable[..., int], *example: object) -> bytes:
    """A function that Python calls, with every kernel under it, for arguments like these."""
    dispatcher = CPUDispatcher(function, targetoptions=OPTIONS | {"nogil": True})
    signature = tuple(map(typeof, example))
    is_tested = version_info.short in TESTED_NUMBA
    with _shortcuts(function.__qualname__) if is_tested else nullcontext():
        dispatcher.compile(signature)
    return bytes(serialize.dumps(dispatcher.overloads[signature]._reduce()))


class Loaded:
    """Machine code, ready to call."""

    def __init__(self, code: bytes) -> None:
        self._result = CompileResult._rebuild(cpu_target.target_context, *pickle.loads(code))
        self.call: Callable[..., int] = self._result.entry_point

    def check(self, record: Sized, *others: object) -> None:
        """`call` trusts its arguments, so check them once. A record is passed as plain memory."""
        layout, *kinds = self._result.signature.args
        if len(record) != layout.size or list(map(typeof, others)) != kinds:
            raise TypeError("the kernels were compiled for arguments of other types")
