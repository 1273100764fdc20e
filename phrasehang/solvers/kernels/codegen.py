"""Compile kernels with numba, to machine code that runs without it."""

import json
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import count
from unittest.mock import patch

from llvmlite import ir
from numba import typeof, types, version_info
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.typing import Signature
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from phrasehang.solvers.kernels.jit import kernel, signature_of
from phrasehang.solvers.kernels.lanes import FLOATS, Lanes, repeat
from phrasehang.solvers.kernels.references import Reference

# Kernels allocate nothing, so they can do without reference counts. Python never calls one.
OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}
# The releases on which the whole test suite has passed with `_shortcuts`.
TESTED_NUMBA = {(0, 68)}


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: tuple[types.Type, ...], kws: dict[str, types.Type]) -> object:
        """Every `int` is 64 bits. numba would compile a copy for each width and each constant."""
        plain = (types.int64 if isinstance(a, types.Integer) else types.unliteral(a) for a in args)
        return super().get_call_template(tuple(plain), kws)


def dispatcher(function: Callable[..., object]) -> CPUDispatcher:
    return _Kernel(function, targetoptions=dict(OPTIONS))


def type_of(function: object) -> types.Type:
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(function)


@contextmanager
def _shortcuts(entry_point: str) -> Iterator[None]:
    """Two changes to numba's insides, in a process that compiles and never runs the result.

    numba would optimise and assemble each kernel again in every kernel above it, which doubles
    the wait; here that is done once, in the entry point. And no kernel counts from the end of an
    array, which a test enforces, so indexing need not allow for that.
    """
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
    """For `jit.Loaded`: a function with every kernel under it, for arguments like these."""
    body, unpacked = kernel(function), _unpacker([typeof(value) for value in example])

    def entry_point(words: object) -> int:
        return body(*unpacked(words))

    compiled, signature = dispatcher(entry_point), (types.CPointer(types.int64),)
    is_tested = version_info.short in TESTED_NUMBA
    with _shortcuts(entry_point.__qualname__) if is_tested else nullcontext():
        compiled.compile(types.int64(*signature))
    result = compiled.overloads[signature]
    imports = [
        each.name
        for each in result.library._final_module.functions
        if each.is_declaration and not each.name.startswith("llvm.")
    ]
    header = json.dumps([result.fndesc.mangled_name, signature_of(*example), imports])
    return bytes(header.encode() + b"\n" + result.library._get_compiled_object())


def _unpacker(kinds: list[types.Type]) -> Callable[[object], tuple[object, ...]]:
    """A function for kernels that undoes `jit.packed`. A named tuple arrives as a `Reference`."""
    passed = [Reference(k) if isinstance(k, types.BaseNamedTuple) else k for k in kinds]

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: list[ir.Value]
    ) -> ir.Value:
        words = (builder.load(cgutils.gep(builder, values[0], n)) for n in count())

        def read(kind: types.Type) -> ir.Value:
            if isinstance(kind, Reference):
                return cgutils.alloca_once_value(builder, read(kind.target))
            if isinstance(kind, types.BaseTuple):
                return context.make_tuple(builder, kind, list(map(read, kind)))
            if isinstance(kind, types.Record):  # it comes as an array of bytes
                address, _ = next(words), next(words)
                return builder.inttoptr(address, context.get_value_type(kind))
            if not isinstance(kind, types.Array):
                return context.cast(builder, next(words), types.int64, kind)
            array = context.make_array(kind)(context, builder)
            data = builder.inttoptr(next(words), array.data.type)
            shape = [next(words) for _ in range(kind.ndim)]
            strides = [context.get_constant(types.intp, kind.dtype.bitwidth // 8)]
            for size in reversed(shape[1:]):
                strides.insert(0, builder.mul(strides[0], size))
            populate_array(array, data, shape, strides, strides[-1], meminfo=None)
            return array._getvalue()

        return read(signature.return_type)

    unpack: Callable[[object], tuple[object, ...]] = intrinsic(
        lambda _, words: (types.Tuple(passed)(words), generate)
    )
    return unpack


class _LanesType(types.Type):  # type: ignore[misc]
    pass


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: object, kind: types.Type) -> None:
        super().__init__(manager, kind, FLOATS)


register_model(_LanesType)(_LanesModel)
_lanes = _LanesType("Lanes")
_RETURNS = {Lanes: _lanes, int: types.int64, None: types.none}


def instruction(emit: Callable[..., ir.Value]) -> object:
    """See `lanes`."""
    returns = _RETURNS[emit.__annotations__["return"]]

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: list[ir.Value]
    ) -> ir.Value:
        def plain(kind: types.Type, value: ir.Value) -> ir.Value:
            if isinstance(kind, types.Array):
                return context.make_array(kind)(context, builder, value).data
            if kind is _lanes:
                return value
            wanted = types.float32 if isinstance(kind, types.Float) else types.int64
            return context.cast(builder, value, kind, wanted)

        result = emit(builder, *map(plain, signature.args, values))
        return context.get_dummy_value() if returns is types.none else result

    typers = {
        1: lambda _, a: (returns(a), generate),
        2: lambda _, a, b: (returns(a, b), generate),
        3: lambda _, a, b, c: (returns(a, b, c), generate),
    }
    return intrinsic(typers[emit.__code__.co_argcount - 1])


def _define(operation: object, name: str) -> None:
    """Lanes combine with lanes, and with a float on either side."""

    def typer(left: types.Type, right: types.Type) -> types.Type | None:
        return _lanes if _lanes in (left, right) else None

    def generate(
        context: BaseContext,
        builder: ir.IRBuilder,
        signature: Signature,
        values: Sequence[ir.Value],
    ) -> ir.Value:
        operands = [
            value
            if kind is _lanes
            else repeat(builder, context.cast(builder, value, kind, types.float32), FLOATS)
            for kind, value in zip(signature.args, values, strict=True)
        ]
        return getattr(builder, name)(*operands)

    type_callable(operation)(lambda _: typer)
    for kinds in ((_lanes, _lanes), (_lanes, types.Float), (types.Float, _lanes)):
        lower_builtin(operation, *kinds)(generate)


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.imul, "fmul")
