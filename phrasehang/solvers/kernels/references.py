"""Pass a named tuple of arrays between kernels as one pointer.

numba copies every array's description into every call. For `Knowledge` that is some 250 words,
which slows both the calls and the compiler.
"""

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.datamodel import DataModelManager
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_getattr_generic, models, register_model


class Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: types.BaseNamedTuple) -> None:
        super().__init__(f"Reference({target})")
        self.target = target

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.target.instance_class.__name__, ()

    def field(self, name: str) -> types.Type:
        kind = self.target[self.target.fields.index(name)]
        return Reference(kind) if isinstance(kind, types.BaseNamedTuple) else kind


class _Pointer(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: DataModelManager, kind: Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.target).get_value_type().as_pointer())


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> types.Type:
        return kind.field(name)


def _read_field(
    context: BaseContext, builder: ir.IRBuilder, kind: Reference, pointer: ir.Value, name: str
) -> ir.Value:
    address = cgutils.gep_inbounds(builder, pointer, 0, kind.target.fields.index(name))
    return address if isinstance(kind.field(name), Reference) else builder.load(address)


register_model(Reference)(_Pointer)
infer_getattr(_Fields)
lower_getattr_generic(Reference)(_read_field)
