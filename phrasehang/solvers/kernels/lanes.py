"""A vector with one lane for each letter, so that a kernel handles all letters at once.

Compilers vectorise such short loops only sometimes. Here the vector is a type of its own,
which LLVM maps to whatever registers the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from phrasehang import limits

LANES = limits.ALPHABET_LETTERS
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_BYTES = ir.VectorType(ir.IntType(8), LANES)
_BITS = ir.VectorType(ir.IntType(1), LANES)
_INDEX = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


register_model(_LanesType)(_LanesModel)
_lanes = _LanesType("Lanes")


def _instruction(returns: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *arguments)` into a function for kernels; an array is its address."""

    def declare(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def plain(kind: Any, value: Any) -> Any:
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

    return declare


def _repeat(builder: Any, value: Any, kind: Any) -> Any:
    first = builder.insert_element(ir.Constant(kind, None), value, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INDEX, LANES), None))


def _row(builder: Any, rows: Any, row: Any) -> Any:
    return builder.bitcast(
        builder.gep(rows, [builder.mul(row, row.type(LANES))]), _FLOATS.as_pointer()
    )


@_instruction(_lanes)
def load(builder: Any, rows: Any, row: Any) -> Any:
    return builder.load(_row(builder, rows, row), align=4)


@_instruction(types.none)
def store(builder: Any, rows: Any, row: Any, lanes: Any) -> None:
    builder.store(lanes, _row(builder, rows, row), align=4)


@_instruction(_lanes)
def spread(builder: Any, letters: Any, value: Any) -> Any:
    """`value` in the lanes of `letters`, and zero in the others."""
    chosen = builder.bitcast(letters, _BITS)
    return builder.select(chosen, _repeat(builder, value, _FLOATS), ir.Constant(_FLOATS, None))


@_instruction(types.int64)
def differing(builder: Any, left: Any, right: Any) -> Any:
    """The letters in whose lanes two vectors differ."""
    return builder.bitcast(builder.fcmp_ordered("!=", left, right), ir.IntType(LANES))


@_instruction(types.int64)
def places(builder: Any, symbols: Any, start: Any, symbol: Any) -> Any:
    """A bit for each of the 64 places from `start` that holds `symbol`."""
    address = builder.bitcast(builder.gep(symbols, [start]), _BYTES.as_pointer())
    wanted = _repeat(builder, builder.trunc(symbol, ir.IntType(8)), _BYTES)
    equal = builder.icmp_unsigned("==", builder.load(address, align=1), wanted)
    return builder.bitcast(equal, ir.IntType(LANES))


@_instruction(types.int64)
def lowest(builder: Any, bits: Any) -> Any:
    """The index of the lowest bit that is set."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_instruction(types.int64)
def bit_count(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_instruction(types.int64)
def first_bits(builder: Any, count: Any) -> Any:
    """The lowest `count` bits, for a count from 1 to 64."""
    return builder.lshr(count.type(-1), builder.sub(count.type(LANES), count))


@_instruction(types.int64)
def mix(builder: Any, key: Any, value: Any) -> Any:
    """Stir a value into a hash key."""
    bits = builder.add(builder.mul(key, key.type(0x2545F4914F6CDD1D)), value)
    for odd in (0x3F58476D1CE4E5B9, 0x14D049BB133111EB):
        bits = builder.mul(builder.xor(bits, builder.lshr(bits, bits.type(31))), bits.type(odd))
    return builder.xor(bits, builder.lshr(bits, bits.type(29)))


def _define(operation: Callable[[Any, Any], Any], name: str) -> None:
    """Lanes combine with lanes, and with a float on either side."""

    def typer(left: Any, right: Any) -> Any:
        return _lanes if _lanes in (left, right) else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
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
