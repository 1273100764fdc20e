"""A vector with one lane for each letter, so that a kernel handles all letters at once.

Compilers vectorise such short loops only sometimes. Here the vector is a type of its own,
which LLVM maps to whatever registers the processor has. A set of letters is an int, a bit each.
"""

# mypy: no-warn-return-any
# The instructions below return LLVM values, and are annotated with what a kernel gets.

from collections.abc import Callable
from typing import Annotated, Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from llvmlite import ir

from phrasehang import limits
from phrasehang.language.tables import Array, Bytes
from phrasehang.solvers.kernels.jit import Deferred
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


FLOATS = ir.VectorType(ir.FloatType(), LANES)
_BYTES = ir.VectorType(ir.IntType(8), LANES)
_BITS = ir.VectorType(ir.IntType(1), LANES)
_INDEX, _INT = ir.IntType(32), ir.IntType(64)


def _instruction(
    emit: Callable[Concatenate[ir.IRBuilder, Parameters], Result],
) -> Callable[Parameters, Result]:
    """Make a function for kernels. `emit` is annotated as they see it, and handles LLVM values."""
    return cast(Callable[Parameters, Result], Deferred("instruction", emit))


def repeat(builder: ir.IRBuilder, value: ir.Value, kind: ir.Type) -> ir.Value:
    first = builder.insert_element(ir.Constant(kind, None), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INDEX, LANES), None))


@_instruction
def load(builder: ir.IRBuilder, row: PerLetter) -> Lanes:
    return builder.load(builder.bitcast(row, FLOATS.as_pointer()), align=4)


@_instruction
def store(builder: ir.IRBuilder, row: PerLetter, lanes: Lanes) -> None:
    builder.store(lanes, builder.bitcast(row, FLOATS.as_pointer()), align=4)


@_instruction
def spread(builder: ir.IRBuilder, letters: int, value: float) -> Lanes:
    """`value` in the lanes of `letters`, and zero in the others."""
    chosen = builder.bitcast(letters, _BITS)
    return builder.select(chosen, repeat(builder, value, FLOATS), ir.Constant(FLOATS, None))


@_instruction
def differing(builder: ir.IRBuilder, left: Lanes, right: Lanes) -> int:
    """The letters in whose lanes two vectors differ."""
    return builder.bitcast(builder.fcmp_ordered("!=", left, right), _INT)


@_instruction
def below(builder: ir.IRBuilder, lanes: Lanes, limit: float) -> int:
    """The letters whose lanes hold less than `limit`."""
    return builder.bitcast(builder.fcmp_ordered("<", lanes, repeat(builder, limit, FLOATS)), _INT)


@_instruction
def places(builder: ir.IRBuilder, symbols: Bytes | Table[Byte], start: int, symbol: int) -> int:
    """A bit for each of the 64 places from `start` that holds `symbol`."""
    address = builder.bitcast(builder.gep(symbols, [start]), _BYTES.as_pointer())
    wanted = repeat(builder, builder.trunc(symbol, ir.IntType(8)), _BYTES)
    equal = builder.icmp_unsigned("==", builder.load(address, align=1), wanted)
    return builder.bitcast(equal, _INT)


@_instruction
def prefetch(builder: ir.IRBuilder, array: Array | Table[Any], index: int) -> None:
    """Start fetching `array[index]` from memory, so that several reads can wait at once."""
    address = builder.bitcast(builder.gep(array, [index]), ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [ir.IntType(8).as_pointer(), _INDEX, _INDEX, _INDEX])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", (), kind)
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
