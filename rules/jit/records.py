"""Fixed-size records, declared once and shared by Python and compiled code.

    class Ship(Record):
        hull: Annotated[int, Between(0, 99)]
        bearing: Bearing                          # an IntEnum
        loaded: Annotated[list[bool], Length(4)]

A record is a block of bytes, so copying, hashing and batching are byte operations. Reading a
field gives a plain int, whatever its storage, and Python refuses to store one out of range.
"""

import ctypes
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeAlias, get_args, get_origin

import numpy as np


@dataclass(frozen=True)
class Between:
    """The values that an int field may hold. It is stored in the smallest signed type that fits."""

    low: int
    high: int


@dataclass(frozen=True)
class Length:
    """The fixed length of a list field.

    A long list that is always written before it is read need not be `zeroed` in scratch records.
    """

    count: int
    zeroed: bool = True


@dataclass(frozen=True)
class Scalar:
    """A number, flag or code; `storage` is a numpy type such as "i1"."""

    storage: str
    bounds: Between | None = None
    codes: type[IntEnum] | None = None


@dataclass(frozen=True)
class Row:
    """A list; without a length it is an argument that takes a list of any length."""

    element: "Shape"
    length: int | None
    zeroed: bool = True


Shape: TypeAlias = "Scalar | Row | type[Record]"

INT, FLOAT, BOOL = Scalar("i8"), Scalar("f8"), Scalar("?", Between(0, 1))


def shape_of(annotation: Any) -> Shape:
    """How a field or argument with this annotation is laid out."""
    base, *notes = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    note = {type(each): each for each in notes}
    if get_origin(base) is list:
        element, length = shape_of(get_args(base)[0]), note.get(Length)
        return Row(element, length.count, length.zeroed) if length else Row(element, None)
    if base is bool:
        return BOOL
    if base is float:
        return Scalar(note.get(str, "f8"))
    if base is int:
        bounds = note.get(Between)
        return Scalar(note.get(str) or _smallest_storage(bounds), bounds)
    if isinstance(base, type) and issubclass(base, IntEnum):
        bounds = Between(int(min(base)), int(max(base)))
        return Scalar(_smallest_storage(bounds), bounds, base)
    if isinstance(base, type) and issubclass(base, Record):
        return base
    raise TypeError(f"{annotation!r} can't be stored in a record or passed to compiled code")


def _smallest_storage(bounds: Between | None) -> str:
    for size in (1, 2, 4):
        limit = 1 << (8 * size - 1)
        if bounds and -limit <= bounds.low and bounds.high < limit:
            return f"i{size}"
    return "i8"


def ctype_of(shape: Shape) -> Any:
    """The ctypes type with this layout."""
    if isinstance(shape, Scalar):
        return np.ctypeslib.as_ctypes_type(np.dtype(shape.storage))
    if isinstance(shape, Row):
        if shape.length is None:
            raise TypeError("a list in a record needs a Length")
        return ctype_of(shape.element) * shape.length
    return shape


def _checked_field(owner: str, name: str, slot: Any, shape: Scalar, bounds: Between) -> property:
    def write(record: Any, value: int) -> None:
        if not bounds.low <= value <= bounds.high:
            raise ValueError(f"{owner}.{name} holds {bounds.low} to {bounds.high}, not {value}")
        slot.__set__(record, value)

    read, codes = attrgetter(f"_{name}"), shape.codes
    return property((lambda record: codes(read(record))) if codes else read, write)


class _RecordType(type(ctypes.Structure)):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        # Without a __dict__, a misspelt field is an error instead of a new attribute.
        return super().__new__(cls, name, bases, {**namespace, "__slots__": ()})

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        if ctypes.Structure in bases:
            return
        declared = inspect.get_annotations(cls, eval_str=True)
        shapes = {field: shape_of(annotation) for field, annotation in declared.items()}
        cls._fields_ = [(f"_{field}", ctype_of(shape)) for field, shape in shapes.items()]
        cls.FIELDS = {}
        for field, shape in shapes.items():
            slot = getattr(cls, f"_{field}")
            cls.FIELDS[field] = (shape, slot.offset)
            if isinstance(shape, Scalar) and shape.bounds:
                slot = _checked_field(name, field, slot, shape, shape.bounds)
            setattr(cls, field, slot)


# The type checker sees a plain class, since ctypes' stubs would let any attribute through.
if TYPE_CHECKING:

    class _Struct:
        def __buffer__(self, flags: int, /) -> memoryview: ...
        def __bytes__(self) -> bytes: ...
        @classmethod
        def from_buffer_copy(cls, source: Any, offset: int = 0, /) -> Self: ...
        @classmethod
        def from_address(cls, address: int, /) -> Self: ...
else:
    _Struct = _RecordType("_Struct", (ctypes.Structure,), {})


class Record(_Struct):
    """The base of all records. A new one is all zeros, but for the fields given by keyword."""

    if TYPE_CHECKING:
        FIELDS: ClassVar[dict[str, tuple[Shape, int]]]

        def __init__(self, **fields: Any) -> None: ...

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and bytes(self) == bytes(other)  # pyright: ignore[reportArgumentType]

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_bytes, (type(self), bytes(self))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_plain(getattr(self, name))!r}" for name in self.FIELDS)
        return f"{type(self).__name__}({fields})"


class OftenBlank(Record):
    """A part of the rules that most fights do without. Its first field is a flag, and while that
    is false in a fight's setup, every record of this kind in that fight must be all zeros.

    Compiled code then runs a copy of itself in which their fields are the constant 0.
    """


def _from_bytes(kind: type[Record], data: bytes) -> Record:
    return kind.from_buffer_copy(data)


def _plain(value: Any) -> Any:
    return [_plain(each) for each in value] if isinstance(value, ctypes.Array) else value


def size_of(shape: Shape) -> int:
    """Bytes taken, padding included."""
    return ctypes.sizeof(ctype_of(shape))


def new_list(element: Any, count: int) -> Any:
    """A zeroed list that compiled code can take, such as `new_list(Ship, 6)`."""
    return (ctype_of(shape_of(element)) * count)()


def dtype_of(shape: Shape) -> np.dtype:
    """The numpy dtype with this layout, for viewing a batch of records as columns."""
    if isinstance(shape, Scalar):
        return np.dtype(shape.storage)
    if isinstance(shape, Row):
        return np.dtype((dtype_of(shape.element), (shape.length or 0,)))
    fields = {name: (dtype_of(each), offset) for name, (each, offset) in shape.FIELDS.items()}
    formats, offsets = zip(*fields.values(), strict=True)
    layout: Any = {"names": [*fields], "formats": formats, "offsets": offsets}
    return np.dtype(layout | {"itemsize": size_of(shape)})


def out_of_range(kind: type[Record], data: Any) -> list[str]:
    """The fields that are outside their bounds in `data`: one record, or many end to end."""
    return list(_strays(kind, np.frombuffer(data, dtype_of(kind)), kind.__name__))


def _strays(shape: Shape, values: np.ndarray, path: str) -> Iterator[str]:
    if isinstance(shape, Row):
        yield from _strays(shape.element, values, path)
    elif not isinstance(shape, Scalar):
        for name, (each, _) in shape.FIELDS.items():
            yield from _strays(each, values[name], f"{path}.{name}")
    elif shape.bounds:
        values = values.view(np.uint8) if shape.storage == "?" else values
        if values.min() < shape.bounds.low or values.max() > shape.bounds.high:
            yield path
