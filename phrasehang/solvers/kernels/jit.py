"""Compile kernels with numba, and turn the machine code into bytes and back."""

import pickle
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from numba import typeof, types
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.registry import CPUDispatcher, cpu_target

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# Kernels allocate nothing, so they can do without reference counts.
OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: tuple[types.Type, ...], kws: dict[str, types.Type]) -> object:
        """Every `int` is 64 bits. numba would compile a copy for each width and each constant."""
        plain = (types.int64 if isinstance(a, types.Integer) else types.unliteral(a) for a in args)
        return super().get_call_template(tuple(plain), kws)


def kernel(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """A function that runs as machine code, and that only other kernels call."""
    compiled = _Kernel(function, targetoptions=OPTIONS | {"no_cpython_wrapper": True})
    return cast(Callable[Parameters, Result], compiled)


def machine_code(function: Callable[..., int], *example: object) -> bytes:
    """A function that Python calls, with every kernel under it, for arguments like these."""
    dispatcher = CPUDispatcher(function, targetoptions=OPTIONS | {"nogil": True})
    signature = tuple(map(typeof, example))
    dispatcher.compile(signature)
    return bytes(serialize.dumps(dispatcher.overloads[signature]._reduce()))


class Loaded:
    """Machine code, ready to call."""

    def __init__(self, code: bytes) -> None:
        self._result = CompileResult._rebuild(cpu_target.target_context, *pickle.loads(code))
        self.call: Callable[..., int] = self._result.entry_point

    def check(self, *arguments: object) -> None:
        """`call` trusts its arguments, so check their types once."""
        if tuple(map(typeof, arguments)) != self._result.signature.args:
            raise TypeError("the kernels were compiled for arguments of other types")
