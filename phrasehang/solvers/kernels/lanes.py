"""A vector with one lane for each letter, so that a kernel handles all letters at once.

Compilers vectorise such short loops only sometimes. Here the vector is a type of its own,
which LLVM maps to whatever registers the processor has. A set of letters is an int, a bit each.
"""

# mypy: no-warn-return-any
# The instructions below return LLVM values, and are annotated with what a kernel gets.

import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Concatenate, ParamSpec, Protocol, TypeVar, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from phrasehang import limits
from phrasehang.language.tables import Array, Bytes
from phrasehang.solvers.kernels.structs import Byte, Float32, Table

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

LANES = limits.ALPHABET_LETTERS
ALL_LETTERS = -1
PerLetter = Annotated[Table[Float32], LANES]


class Lanes(Protocol):
    """A `PerLetter` held in registers."""

    def __add__(self, other: "Lanes | float") -> "Lanes": ...
    def __sub__(self, other: "Lanes | float") -> "Lanes": ...
    def __rsub__(self, other: float) -> "Lanes": ...
    def __mul__(self, other: "Lanes | float") -> "Lanes": ...


_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_BYTES = ir.VectorType(ir.IntType(8), LANES)
_BITS = ir.VectorType(ir.IntType(1), LANES)
_INDEX, _INT = ir.IntType(32), ir.IntType(64)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: object, kind: types.Type) -> None:
        super().__init__(manager, kind, _FLOATS)


register_model(_LanesType)(_LanesModel)
_lanes = _LanesType("Lanes")
_RETURNS = {Lanes: _lanes, int: types.int64, None: types.none}


def _instruction(
    emit: Callable[Concatenate[ir.IRBuilder, Parameters], Result],
) -> Callable[Parameters, Result]:
    """Make a function for kernels. `emit` is annotated as they see it, and handles LLVM values."""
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

        result = cast(Callable[..., ir.Value], emit)(builder, *map(plain, signature.args, values))
        return context.get_dummy_value() if returns is types.none else result

    typers = {
        1: lambda _, a: (returns(a), generate),
        2: lambda _, a, b: (returns(a, b), generate),
        3: lambda _, a, b, c: (returns(a, b, c), generate),
    }
    return cast(Callable[Parameters, Result], intrinsic(typers[emit.__code__.co_argcount - 1]))


def _repeat(builder: ir.IRBuilder, value: ir.Value, kind: ir.Type) -> ir.Value:
    first = builder.insert_element(ir.Constant(kind, None), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INDEX, LANES), None))


@_instruction
def load(builder: ir.IRBuilder, row: PerLetter) -> Lanes:
    return builder.load(builder.bitcast(row, _FLOATS.as_pointer()), align=4)


@_instruction
def store(builder: ir.IRBuilder, row: PerLetter, lanes: Lanes) -> None:
    builder.store(lanes, builder.bitcast(row, _FLOATS.as_pointer()), align=4)


@_instruction
def spread(builder: ir.IRBuilder, letters: int, value: float) -> Lanes:
    """`value` in the lanes of `letters`, and zero in the others."""
    chosen = builder.bitcast(letters, _BITS)
    return builder.select(chosen, _repeat(builder, value, _FLOATS), ir.Constant(_FLOATS, None))


@_instruction
def differing(builder: ir.IRBuilder, left: Lanes, right: Lanes) -> int:
    """The letters in whose lanes two vectors differ."""
    return builder.bitcast(builder.fcmp_ordered("!=", left, right), _INT)


@_instruction
def places(builder: ir.IRBuilder, symbols: Bytes | Table[Byte], start: int, symbol: int) -> int:
    """A bit for each of the 64 places from `start` that holds `symbol`."""
    address = builder.bitcast(builder.gep(symbols, [start]), _BYTES.as_pointer())
    wanted = _repeat(builder, builder.trunc(symbol, ir.IntType(8)), _BYTES)
    equal = builder.icmp_unsigned("==", builder.load(address, align=1), wanted)
    return builder.bitcast(equal, _INT)


@_instruction
def prefetch(builder: ir.IRBuilder, array: Array, index: int) -> None:
    """Start fetching `array[index]` from memory, so that several reads can wait at once."""
    address = builder.bitcast(builder.gep(array, [index]), ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [ir.IntType(8).as_pointer(), _INDEX, _INDEX, _INDEX])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, _INDEX(0), _INDEX(3), _INDEX(1)])  # a read, of data, to keep


@_instruction
def lowest(builder: ir.IRBuilder, bits: int) -> int:
    """The index of the lowest bit that is set."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_instruction
def bit_count(builder: ir.IRBuilder, bits: int) -> int:
    return builder.ctpop(bits)


@_instruction
def first_bits(builder: ir.IRBuilder, count: int) -> int:
    """The lowest `count` bits, for a count from 1 to 64."""
    return builder.lshr(_INT(-1), builder.sub(_INT(64), count))


@_instruction
def mix(builder: ir.IRBuilder, key: int, value: int) -> int:
    """Stir a value into a hash key."""
    bits = builder.add(builder.mul(key, _INT(0x2545F4914F6CDD1D)), value)
    for odd in (0x3F58476D1CE4E5B9, 0x14D049BB133111EB):
        bits = builder.mul(builder.xor(bits, builder.lshr(bits, _INT(31))), _INT(odd))
    return builder.xor(bits, builder.lshr(bits, _INT(29)))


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
            else _repeat(builder, context.cast(builder, value, kind, types.float32), _FLOATS)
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
