"""Make the timed build: the same source, with each stage wrapped in a reading of the clock."""

import platform
import sys
from collections.abc import Callable
from importlib import import_module

from llvmlite import ir
from numba import typeof, types
from numba.extending import intrinsic

from phrasehang.solvers.kernels.jit import kernel
from phrasehang.solvers.kernels.structs import example_of
from phrasehang.solvers.kernels.timing import STAGES, SYMBOL, Clock


def _clock(_: object) -> object:
    record = typeof(example_of(Clock))

    def generate(context: object, builder: ir.IRBuilder, *_: object) -> ir.Value:
        memory = ir.ArrayType(ir.IntType(8), record.size)
        module = builder.module
        return module.globals.get(SYMBOL) or ir.GlobalVariable(module, memory, SYMBOL)

    return record(), generate


def _ticks(_: object) -> object:
    def generate(context: object, builder: ir.IRBuilder, *_: object) -> ir.Value:
        kind = ir.FunctionType(ir.IntType(64), [])
        if platform.machine().lower() in ("arm64", "aarch64"):  # its cycle counter is privileged
            return builder.asm(kind, "mrs $0, cntvct_el0", "=r", [], side_effect=True)
        return builder.call(builder.module.declare_intrinsic("llvm.readcyclecounter", (), kind), [])

    return types.int64(), generate


the_clock: Callable[[], Clock] = intrinsic(_clock)
ticks: Callable[[], int] = intrinsic(_ticks)


def _timed(stage: Callable[..., object], number: int) -> Callable[..., object]:
    def timed(*arguments: object) -> object:
        clock, start = the_clock(), ticks()
        caller, clock.running = clock.running, number
        clock.first_tick = clock.first_tick or start
        result = stage(*arguments)
        clock.running, clock.last_tick = caller, ticks()
        calls = clock.stages[number].callers[caller]
        calls.count += 1
        calls.ticks += clock.last_tick - start
        return result

    return kernel(timed)


def time_stages() -> None:
    """Wrap each stage wherever it has been imported. Only the compiler's process calls this."""
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{__package__}.")]
    for number, path in enumerate(STAGES):
        home, name = path.split(".")
        stage = getattr(import_module(f"{__package__}.{home}"), name)
        timed = _timed(stage, number)
        for module in modules:
            if getattr(module, name, None) is stage:
                setattr(module, name, timed)
