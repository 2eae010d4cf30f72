"""The tensors of an untrained entity network, whose odds are even and whose value is 0."""

import math
from collections.abc import Mapping

import numpy as np

from ...rules.core.observations import ObservationTable
from ..networks.encoding import fit_encoding
from .layout import CONTEXT, RAMP_PARTS, EntityLayout, Tensors, ramps_name

INPUT_VARIANCE = 0.1  # about that of a ramp


def is_matrix(name: str, shape: tuple[int, ...]) -> bool:
    """As against a vector, or a table with a vector for each row or action."""
    return len(shape) == 2 and not name.endswith((".rows", "actions.bias", "actions.weights"))


def random_tensors(layout: EntityLayout, ramps: Tensors, seed: int) -> dict[str, np.ndarray]:
    random = np.random.default_rng(seed)
    tensors = {ramps_name(table): each for table, each in ramps.items()}
    for name, shape in layout.shapes({table: len(each) for table, each in ramps.items()}).items():
        spread = is_matrix(name, shape) / math.sqrt(max(1, shape[0]))
        tensors[name] = (random.normal(size=shape) * spread).astype(np.float32)
    return tensors


def fresh_tensors(
    layout: EntityLayout, tables: Mapping[str, np.ndarray], seed: int
) -> dict[str, np.ndarray]:
    """Its inputs are fitted to the tables of a sample of observations."""
    count, ramps, varies = len(next(iter(tables.values()))), {}, {}
    whole = [tables[table.name].reshape(count, -1) for table in layout.context]
    samples = {CONTEXT: np.concatenate([np.zeros((count, 0), np.uint8), *whole], axis=1)}
    samples |= {name: tables[name][tables[name].any(2)] for name in layout.sets}
    for table, cells in layout.cells().items():
        highs = [layout.high(name, column) for name, _, column in cells]
        ramps[table], varies[table] = _fitted(highs, samples[table])
    tensors = random_tensors(layout, ramps, seed)
    for table, flags in varies.items():
        # An input that never changed starts with no weight, so that it does no harm when it does.
        matrix = tensors["summary.first" if table == CONTEXT else f"{table}.embed"]
        matrix[: len(flags)] *= flags[:, None] / math.sqrt(INPUT_VARIANCE)
    return tensors


def _fitted(highs: list[int], rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ramps of these columns, and whether each varies over the rows."""
    if not highs:
        return np.zeros((0, len(RAMP_PARTS)), np.float32), np.zeros(0, bool)
    table = ObservationTable("", 0, (len(highs),), ("",) * len(highs), tuple(highs))
    column, low, high, mean = fit_encoding(table, rows).ramps.T
    least, most = rows.min(0, initial=255), rows.max(0, initial=0)
    least, most = (each[column.astype(int)].clip(low, high) for each in (least, most))
    ramps = np.stack([column, low, high, low + mean * (high - low), 1 / (high - low)], 1)
    return ramps, least < most
