"""Pass a named tuple of arrays between kernels as one pointer.

numba copies every array's description into every call. For `Knowledge` that is some 250 words,
which slows both the calls and the compiler.
"""

from collections.abc import Callable

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.typing import Signature
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_getattr_generic, models, register_model

from phrasehang.solvers.kernels.knowledge import Knowledge


class _Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: types.BaseNamedTuple) -> None:
        super().__init__(f"Reference({target})")
        self.target = target

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.target.instance_class.__name__, ()

    def field(self, name: str) -> types.Type:
        kind = self.target[self.target.fields.index(name)]
        return _Reference(kind) if isinstance(kind, types.BaseNamedTuple) else kind


class _Pointer(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: DataModelManager, kind: _Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.target).get_value_type().as_pointer())


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, kind: _Reference, name: str) -> types.Type:
        return kind.field(name)


def _read_field(
    context: BaseContext, builder: ir.IRBuilder, kind: _Reference, pointer: ir.Value, name: str
) -> ir.Value:
    address = cgutils.gep_inbounds(builder, pointer, 0, kind.target.fields.index(name))
    return address if isinstance(kind.field(name), _Reference) else builder.load(address)


def _reference_to(_: object, value: types.Type) -> tuple[Signature, Callable[..., ir.Value]]:
    def generate(
        _: BaseContext, builder: ir.IRBuilder, __: Signature, values: list[ir.Value]
    ) -> ir.Value:
        return cgutils.alloca_once_value(builder, values[0])

    return _Reference(value)(value), generate


register_model(_Reference)(_Pointer)
infer_getattr(_Fields)
lower_getattr_generic(_Reference)(_read_field)
# The same tuple, for as long as the kernel that calls this runs.
reference_to: Callable[[Knowledge], Knowledge] = intrinsic(_reference_to)
