"""Observations as entity tables: a row for each entity and a uint8 column for each fact."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from ..jit import compiled
from ..jit.records import Between, Record, Row, Scalar

Byte = Annotated[int, "u1", Between(0, 255)]
MIDDLE = 128  # what 0 is stored as, in a column that can be negative


@compiled
def as_byte(amount: float) -> int:
    return max(0, min(255, int(amount + 0.5)))


@dataclass(frozen=True)
class ObservationTable:
    name: str
    offset: int
    shape: tuple[int, ...]  # (rows, columns), or (columns,) for a single row
    columns: tuple[str, ...]
    highs: tuple[int, ...]  # the largest value of each column


@cache
def tables_of(observation: type[Record]) -> tuple[ObservationTable, ...]:
    """The tables of an observation record. A list column `x` becomes `x_0`, `x_1` and so on, and
    the columns of a record `x` have `x_` before their names."""
    tables = []
    for name, (shape, offset) in observation.FIELDS.items():
        row: Any = shape.element if isinstance(shape, Row) else shape
        columns = dict(_columns(row, ""))
        rows = (shape.length or 0,) if isinstance(shape, Row) else ()
        tables.append(
            ObservationTable(name, offset, (*rows, len(columns)), (*columns,), (*columns.values(),))
        )
    return tuple(tables)


def _columns(row: type[Record], prefix: str) -> Iterator[tuple[str, int]]:
    for name, (cell, _) in row.FIELDS.items():
        if isinstance(cell, type):
            yield from _columns(cell, f"{prefix}{name}_")
        elif isinstance(cell, Row):
            for number in range(cell.length or 0):
                yield f"{prefix}{name}_{number}", _high(name, cell.element)
        else:
            yield prefix + name, _high(name, cell)


def _high(column: str, cell: object) -> int:
    fits = isinstance(cell, Scalar) and cell.storage in ("u1", "i1", "?")
    if not fits or not isinstance(cell, Scalar) or cell.bounds is None or cell.bounds.low < 0:
        raise TypeError(f"observation column '{column}' must be bounded within 0 to 255")
    return cell.bounds.high


def split_tables(observation: type[Record], data: Any) -> dict[str, Any]:
    """Views of each table in an array or tensor, whose last axis is one observation's bytes."""
    return {
        table.name: data[..., table.offset : table.offset + math.prod(table.shape)].reshape(
            *data.shape[:-1], *table.shape
        )
        for table in tables_of(observation)
    }
