"""The machine instructions for `lanes.py`."""

# numba's extension API is not typed.
# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, register_model

from . import lanes

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, lanes.LANES)


class _LanesType(types.Type):
    pass


LANES_TYPE = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, _VECTOR)


def _load(builder: Any, address: Any, kind: ir.Type) -> Any:
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=lanes.FLOAT_BYTES)


def _store(builder: Any, kinds: Any, address: Any, vector: Any) -> None:
    pointer = builder.inttoptr(address, _VECTOR.as_pointer())
    builder.store(vector, pointer, align=lanes.FLOAT_BYTES)


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    chosen = ir.Constant(ir.VectorType(_INDEX, len(places)), places)
    return builder.shuffle_vector(vector, vector, chosen)


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(_VECTOR, None), number, _INDEX(0))
    return _pick(builder, first, [0] * lanes.LANES)


def _multiply_add(builder: Any, kinds: Any, *vectors: Any) -> Any:
    prototype = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
    fused = cgutils.get_or_insert_function(builder.module, prototype, f"llvm.fma.v{lanes.LANES}f32")
    return builder.call(fused, vectors)


def _sum(builder: Any, kinds: Any, vector: Any) -> Any:
    half = lanes.LANES // 2
    while half:
        halves = (_pick(builder, vector, [*range(start, start + half)]) for start in (0, half))
        vector, half = builder.fadd(*halves), half // 2
    return builder.fpext(builder.extract_element(vector, _INDEX(0)), ir.DoubleType())


LANE_PRIMITIVES: dict[Any, Callable[..., Any]] = {
    lanes.lanes_at: lambda b, kinds, address: _load(b, address, _VECTOR),
    lanes.store_lanes: _store,
    lanes.spread: lambda b, kinds, number: _spread(b, b.fptrunc(number, _FLOAT)),
    lanes.spread_from: lambda b, kinds, address: _spread(b, _load(b, address, _FLOAT)),
    lanes.multiply_add: _multiply_add,
    lanes.larger: lambda b, kinds, first, second: b.select(
        b.fcmp_ordered(">", first, second), first, second
    ),
    lanes.sum_of: _sum,
}
