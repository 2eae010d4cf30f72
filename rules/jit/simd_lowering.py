"""The machine instructions for `simd.py`."""

# numba's extension API is not typed.
# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, register_model

from . import simd

_FLOAT, _INDEX, _WORD, _BIT = ir.FloatType(), ir.IntType(32), ir.IntType(64), ir.IntType(1)
_BYTES = ir.VectorType(ir.IntType(8), simd.COMPARED_BYTES)
_VECTOR = ir.VectorType(_FLOAT, simd.LANES)
_ZEROS = ir.Constant(_VECTOR, None)


class _VectorType(types.Type):
    pass


VECTOR_TYPE = _VectorType("Lanes")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, _VECTOR)


def _load(builder: Any, address: Any, kind: ir.Type) -> Any:
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=simd.FLOAT_BYTES)


def _store(builder: Any, kinds: Any, address: Any, vector: Any) -> None:
    pointer = builder.inttoptr(address, _VECTOR.as_pointer())
    builder.store(vector, pointer, align=simd.FLOAT_BYTES)


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    chosen = ir.Constant(ir.VectorType(_INDEX, len(places)), places)
    return builder.shuffle_vector(vector, vector, chosen)


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(_VECTOR, None), number, _INDEX(0))
    return _pick(builder, first, [0] * simd.LANES)


def _intrinsic(builder: Any, name: str, *vectors: Any) -> Any:
    prototype = ir.FunctionType(_VECTOR, [_VECTOR] * len(vectors))
    symbol = f"llvm.{name}.v{simd.LANES}f32"
    return builder.call(cgutils.get_or_insert_function(builder.module, prototype, symbol), vectors)


def _is_positive(builder: Any, vector: Any) -> Any:
    return builder.fcmp_ordered(">", vector, _ZEROS)


def _positive_lanes(builder: Any, kinds: Any, vector: Any) -> Any:
    bits = builder.bitcast(_is_positive(builder, vector), ir.IntType(simd.LANES))
    return builder.zext(bits, _WORD)


def _differing_bytes(builder: Any, kinds: Any, *addresses: Any) -> Any:
    runs = (builder.load(builder.inttoptr(at, _BYTES.as_pointer()), align=1) for at in addresses)
    return builder.bitcast(builder.icmp_unsigned("!=", *runs), _WORD)


def _store_float(builder: Any, kinds: Any, address: Any, number: Any) -> None:
    builder.store(builder.fptrunc(number, _FLOAT), builder.inttoptr(address, _FLOAT.as_pointer()))


def _sum(builder: Any, kinds: Any, vector: Any) -> Any:
    half = simd.LANES // 2
    while half:
        halves = (_pick(builder, vector, [*range(start, start + half)]) for start in (0, half))
        vector, half = builder.fadd(*halves), half // 2
    return builder.fpext(builder.extract_element(vector, _INDEX(0)), ir.DoubleType())


SIMD_PRIMITIVES: dict[Any, Callable[..., Any]] = {
    simd.lanes_at: lambda b, kinds, address: _load(b, address, _VECTOR),
    simd.store_lanes: _store,
    simd.spread: lambda b, kinds, number: _spread(b, b.fptrunc(number, _FLOAT)),
    simd.spread_from: lambda b, kinds, address: _spread(b, _load(b, address, _FLOAT)),
    simd.multiply_add: lambda b, kinds, *vectors: _intrinsic(b, "fma", *vectors),
    simd.add: lambda b, kinds, first, second: b.fadd(first, second),
    simd.multiply: lambda b, kinds, first, second: b.fmul(first, second),
    simd.over_root: lambda b, kinds, first, second: b.fdiv(first, _intrinsic(b, "sqrt", second)),
    simd.where_positive: lambda b, kinds, gate, lanes: b.select(
        _is_positive(b, gate), lanes, _ZEROS
    ),
    simd.positive_lanes: _positive_lanes,
    simd.differing_bytes: _differing_bytes,
    simd.lowest_bit: lambda b, kinds, bits: b.cttz(bits, _BIT(1)),
    simd.float_at: lambda b, kinds, address: b.fpext(_load(b, address, _FLOAT), ir.DoubleType()),
    simd.store_float: _store_float,
    simd.larger: lambda b, kinds, first, second: b.select(
        b.fcmp_ordered(">", first, second), first, second
    ),
    simd.sum_of: _sum,
}
