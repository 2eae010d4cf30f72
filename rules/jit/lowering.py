"""Teaches numba our records, lists and enums.

Every stored integer is read as an int64, so that no function compiles for several integer types
and no arithmetic wraps. A checked build also tests each index and each stored value.
"""

# numba's extension API is not typed.
# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false
# pyright: reportIncompatibleMethodOverride=false, reportCallIssue=false, reportOptionalCall=false

import operator
from contextvars import ContextVar
from enum import IntEnum
from typing import Any, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_global, signature
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from .records import OftenBlank, Record, Row, Scalar, Shape, shape_of, size_of
from .simd import Vector
from .simd_lowering import VECTOR_TYPE

CHECKED: ContextVar[bool] = ContextVar("checked", default=False)
IS_BLANK = "is_blank"  # a constant, which `specialising.py` defines
WORD, BYTE = ir.IntType(64), ir.IntType(8)


class RecordRef(types.Type):
    """A pointer to a record."""

    def __init__(self, kind: type[Record]) -> None:
        self.kind = kind
        super().__init__(kind.__name__)

    @property
    def key(self) -> Any:
        return self.kind


class ListRef(types.IterableType):
    """A pointer to a list, and its length."""

    def __init__(self, element: Shape) -> None:
        self.element = element
        super().__init__(f"list[{getattr(element, '__name__', element)}]")

    @property
    def key(self) -> Any:
        return self.element

    @property
    def iterator_type(self) -> "ListWalk":
        return ListWalk(self)


class ListWalk(types.SimpleIteratorType):
    def __init__(self, over: ListRef) -> None:
        self.over = over
        super().__init__(f"iter({over})", type_of(over.element))

    @property
    def key(self) -> Any:
        return self.over


class Codes(types.NumberClass):
    """An IntEnum class, whose members and calls are plain integers."""

    def __init__(self, codes: type[IntEnum]) -> None:
        super().__init__(types.int64)
        self.codes, self.name = codes, codes.__name__

    @property
    def key(self) -> Any:
        return self.codes


register_model(RecordRef)(models.OpaqueModel)
register_model(Codes)(models.OpaqueModel)


@register_model(ListRef)
class _ListModel(models.StructModel):
    def __init__(self, manager: Any, kind: ListRef) -> None:
        super().__init__(manager, kind, [("start", types.voidptr), ("length", types.int64)])


@register_model(ListWalk)
class _WalkModel(models.StructModel):
    def __init__(self, manager: Any, kind: ListWalk) -> None:
        members = [("over", kind.over), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


def type_of(shape: Shape) -> Any:
    if isinstance(shape, Row):
        return ListRef(shape.element)
    if isinstance(shape, Scalar):
        return {"?": types.boolean, "f": types.float64}.get(shape.storage[0], types.int64)
    return RecordRef(shape)


def declared_type(annotation: Any) -> Any:
    if get_origin(annotation) is tuple:
        return types.Tuple([declared_type(each) for each in get_args(annotation)])
    if annotation is Vector:
        return VECTOR_TYPE
    return types.none if annotation is None else type_of(shape_of(annotation))


def _stored_as(shape: Scalar) -> Any:
    size = np.dtype(shape.storage).itemsize
    if shape.storage[0] == "f":
        return ir.FloatType() if size == 4 else ir.DoubleType()
    return ir.IntType(8 * size)


def _load(context: Any, builder: Any, shape: Shape, pointer: Any) -> Any:
    if isinstance(shape, Row):
        row = context.make_helper(builder, ListRef(shape.element))
        row.start, row.length = pointer, WORD(shape.length)
        return row._getvalue()
    if not isinstance(shape, Scalar):
        return pointer
    value = builder.load(builder.bitcast(pointer, _stored_as(shape).as_pointer()))
    match shape.storage[0]:
        case "?":
            return builder.icmp_unsigned("!=", value, BYTE(0))
        case "f":
            return builder.fpext(value, ir.DoubleType())
        case "u":
            return builder.zext(value, WORD)
        case _:
            return builder.sext(value, WORD)


def _store(context: Any, builder: Any, shape: Shape, pointer: Any, value: Any, name: str) -> None:
    if not isinstance(shape, Scalar):
        source = builder.extract_value(value, 0) if isinstance(shape, Row) else value
        cgutils.raw_memmove(builder, pointer, source, WORD(size_of(shape)), 1)
        return
    stored = _stored_as(shape)
    if shape.storage == "?":
        value = builder.zext(value, stored)
    elif shape.storage[0] == "f":
        value = builder.fptrunc(value, stored)
    else:
        if shape.bounds:
            low, high = shape.bounds.low, shape.bounds.high
            error = ValueError(f"{name} holds {low} to {high}")
            _require_below(
                context, builder, builder.sub(value, WORD(low)), WORD(high - low + 1), error
            )
        value = builder.trunc(value, stored)
    builder.store(value, builder.bitcast(pointer, stored.as_pointer()))


def _require_below(context: Any, builder: Any, value: Any, limit: Any, error: Exception) -> None:
    if CHECKED.get():
        # Unsigned, so that a negative value fails too.
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", value, limit)):
            where = context.fndesc.qualname if context.fndesc else "compiled code"
            context.call_conv.return_user_exc(builder, type(error), (f"{error} (in {where})",))


def _element(context: Any, builder: Any, kind: ListRef, row: Any, index: Any) -> Any:
    row = context.make_helper(builder, kind, row)
    _require_below(context, builder, index, row.length, IndexError(f"index outside a {kind}"))
    return builder.gep(row.start, [builder.mul(index, WORD(size_of(kind.element)))], inbounds=True)


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordRef

    def generic_resolve(self, record: RecordRef, name: str) -> Any:
        return type_of(record.kind.FIELDS[name][0]) if name in record.kind.FIELDS else None


@lower_getattr_generic(RecordRef)
def _get_field(context: Any, builder: Any, record: RecordRef, value: Any, name: str) -> Any:
    shape, offset = record.kind.FIELDS[name]
    found = _load(context, builder, shape, builder.gep(value, [WORD(offset)], inbounds=True))
    if not (issubclass(record.kind, OftenBlank) and isinstance(shape, Scalar)):
        return found
    module = builder.module
    flag = module.globals.get(IS_BLANK) or ir.GlobalVariable(module, ir.IntType(1), IS_BLANK)
    return builder.select(builder.load(flag), found.type(0), found)


@lower_setattr_generic(RecordRef)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    record, given = sig.args
    shape, offset = record.kind.FIELDS[name]
    value = context.cast(builder, args[1], given, type_of(shape))
    pointer = builder.gep(args[0], [WORD(offset)], inbounds=True)
    _store(context, builder, shape, pointer, value, f"{record}.{name}")


@infer_getattr
class _Members(AttributeTemplate):
    key = Codes

    def generic_resolve(self, codes: Codes, name: str) -> Any:
        return types.int64 if name in codes.codes.__members__ else None


@lower_getattr_generic(Codes)
def _get_member(context: Any, builder: Any, codes: Codes, value: Any, name: str) -> Any:
    return WORD(int(codes.codes[name]))


@lower_builtin(Codes, types.Integer)
def _as_code(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return context.cast(builder, args[0], sig.args[0], types.int64)


@infer_global(len)
class _Length(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return signature(types.int64, *args) if isinstance(args[0], ListRef) else None


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        row, index = args
        if isinstance(row, ListRef) and isinstance(index, types.Integer):
            return signature(type_of(row.element), row, types.int64)
        return None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        row, index, _ = args
        if isinstance(row, ListRef) and isinstance(index, types.Integer):
            return signature(types.none, row, types.int64, type_of(row.element))
        return None


@lower_builtin(len, ListRef)
def _length(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return context.make_helper(builder, sig.args[0], args[0]).length


@lower_builtin(operator.getitem, ListRef, types.Integer)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    kind = sig.args[0]
    return _load(context, builder, kind.element, _element(context, builder, kind, *args))


@lower_builtin(operator.setitem, ListRef, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    kind = sig.args[0]
    pointer = _element(context, builder, kind, *args[:2])
    _store(context, builder, kind.element, pointer, args[2], "a list")
    return context.get_dummy_value()


@lower_builtin("getiter", ListRef)
def _start_walk(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    walk = context.make_helper(builder, sig.return_type)
    walk.over, walk.index = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return walk._getvalue()


@lower_builtin("iternext", ListWalk)
@iternext_impl(RefType.UNTRACKED)
def _walk_on(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    kind = sig.args[0].over
    walk = context.make_helper(builder, sig.args[0], args[0])
    index = builder.load(walk.index)
    more = builder.icmp_signed("<", index, context.make_helper(builder, kind, walk.over).length)
    result.set_valid(more)
    with builder.if_then(more):
        pointer = _element(context, builder, kind, walk.over, index)
        result.yield_(_load(context, builder, kind.element, pointer))
        builder.store(builder.add(index, WORD(1)), walk.index)
