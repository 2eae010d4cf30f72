"""Teaches numba to call marked functions and primitives, and to make scratch records."""

# numba's extension API is not typed.
# pyright: basic, reportAttributeAccessIssue=false, reportArgumentType=false
# pyright: reportIncompatibleMethodOverride=false, reportCallIssue=false

import inspect
from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, errors, types
from numba.core.typing.templates import signature
from numba.extending import lower_builtin, models, register_model

from . import primitives
from .lowering import BYTE, CHECKED, WORD, RecordRef, declared_type
from .marks import Mark, annotations_of, mark_of, parameters_of
from .records import Record, Row, size_of
from .simd_lowering import SIMD_PRIMITIVES

_RUBBISH = 0x55


def signature_of(function: Callable[..., Any]) -> Any:
    result = declared_type(annotations_of(function)["return"])
    return signature(result, *map(declared_type, parameters_of(function)))


class Callee(types.Callable, types.Dummy):
    """A marked function or a record class, as the thing being called."""

    def __init__(self, target: Any, symbol: str) -> None:
        self.target, self.symbol = target, symbol
        super().__init__(target.__qualname__)

    @property
    def key(self) -> Any:
        return self.target, self.symbol

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        if isinstance(self.target, type):
            if args or kws:
                raise errors.TypingError(f"{self.name}() takes no arguments in compiled code")
            return signature(RecordRef(self.target), recvr=self)
        declared, python = signature_of(self.target), inspect.signature(self.target)
        wanted = dict(zip(python.parameters, declared.args, strict=True))
        for name, given in python.bind(*args, **dict(kws)).arguments.items():
            if wanted[name] == RecordRef(Record) and isinstance(given, RecordRef):
                wanted[name] = given
            truncates = isinstance(given, types.Float) and wanted[name] != types.float64
            if truncates or context.can_convert(given, wanted[name]) is None:
                raise errors.TypingError(f"{self.name}: '{name}' is {wanted[name]}, not {given}")
        return signature(declared.return_type, *wanted.values(), recvr=self).replace(pysig=python)

    def get_call_signatures(self) -> Any:
        return (), True

    def get_impl_key(self, sig: Any) -> Any:
        return Callee


register_model(Callee)(models.OpaqueModel)


@lower_builtin(Callee, Callee, types.VarArg(types.Any))
def _call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    (callee, *kinds), values = sig.args, args[1:]
    mark = mark_of(callee.target)
    if mark is None:
        return _scratch_record(builder, callee.target)
    if mark is Mark.PRIMITIVE:
        result = _PRIMITIVES[callee.target](builder, kinds, *values)
        return context.get_dummy_value() if result is None else result
    convention = context.call_conv
    if mark is Mark.INDIRECT:
        prototype = convention.get_function_type(sig.return_type, kinds[1:])
        function = builder.inttoptr(values[0], prototype.as_pointer())
        kinds, values = kinds[1:], values[1:]
    else:
        prototype = convention.get_function_type(sig.return_type, kinds)
        function = cgutils.get_or_insert_function(builder.module, prototype, callee.symbol)
    status, result = convention.call_function(builder, function, sig.return_type, kinds, values)
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


def _scratch_record(builder: Any, kind: type[Record]) -> Any:
    words = cgutils.alloca_once(builder, WORD, size=size_of(kind) // 8 + 1)
    record = builder.bitcast(words, BYTE.as_pointer())
    start = 0
    for offset, size in (*_not_zeroed(kind, 0), (size_of(kind), 0)):
        cgutils.memset(builder, builder.gep(record, [WORD(start)]), WORD(offset - start), 0)
        if CHECKED.get():  # so that code which counts on zeros there goes wrong in the tests
            cgutils.memset(builder, builder.gep(record, [WORD(offset)]), WORD(size), _RUBBISH)
        start = offset + size
    return record


def _not_zeroed(kind: type[Record], start: int) -> Iterator[tuple[int, int]]:
    """The offset and size of each list that a scratch record leaves as it finds it."""
    for shape, offset in kind.FIELDS.values():
        if isinstance(shape, Row) and not shape.zeroed:
            yield start + offset, size_of(shape)
        elif isinstance(shape, type):
            yield from _not_zeroed(shape, start + offset)


def _random_bits(builder: Any, kinds: Any, key: Any, counter: Any) -> Any:
    word = builder.add(key, builder.mul(counter, WORD(primitives.STRIDE)))
    for shift, factor in primitives.ROUNDS:
        word = builder.mul(builder.xor(word, builder.lshr(word, WORD(shift))), WORD(factor))
    word = builder.xor(word, builder.lshr(word, WORD(primitives.LAST_SHIFT)))
    return builder.lshr(word, WORD(1))


def _mix_words(builder: Any, kinds: Any, first: Any, second: Any, counter: Any) -> Any:
    wide = ir.IntType(128)
    factors = [
        builder.zext(builder.xor(word, builder.mul(counter, WORD(salt))), wide)
        for word, salt in zip((first, second), primitives.SALTS, strict=True)
    ]
    product = builder.mul(*factors)
    high = builder.trunc(builder.lshr(product, wide(64)), WORD)
    return builder.lshr(builder.xor(builder.trunc(product, WORD), high), WORD(1))


def _at(builder: Any, address: Any, kind: ir.Type = BYTE) -> Any:
    return builder.inttoptr(address, kind.as_pointer())


def _prefetch(builder: Any, kinds: Any, address: Any) -> Any:
    option = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [BYTE.as_pointer(), option, option, option])
    intrinsic = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    to_read, into_l2, as_data = option(0), option(2), option(1)
    builder.call(intrinsic, [_at(builder, address), to_read, into_l2, as_data])


def _size(kinds: Any) -> Any:
    if len(set(kinds)) > 1:
        raise errors.TypingError(f"records of different classes: {kinds}")
    return WORD(size_of(kinds[0].kind))


_PRIMITIVES: dict[Any, Callable[..., Any]] = {
    **SIMD_PRIMITIVES,
    primitives.random_bits: _random_bits,
    primitives.mix_words: _mix_words,
    primitives.address_of: lambda b, kinds, record: b.ptrtoint(record, WORD),
    primitives.word_at: lambda b, kinds, address: b.load(_at(b, address, WORD), align=1),
    primitives.byte_at: lambda b, kinds, address: b.zext(b.load(_at(b, address)), WORD),
    primitives.copy_bytes: lambda b, kinds, target, source, size: cgutils.raw_memmove(
        b, _at(b, target), _at(b, source), size, 1
    ),
    primitives.clear_bytes: lambda b, kinds, target, size: cgutils.memset(
        b, _at(b, target), size, 0
    ),
    primitives.prefetch: _prefetch,
    primitives.clear: lambda b, kinds, record: cgutils.memset(b, record, _size(kinds), 0),
    primitives.overwrite: lambda b, kinds, target, source: cgutils.raw_memmove(
        b, target, source, _size(kinds), 1
    ),
}
