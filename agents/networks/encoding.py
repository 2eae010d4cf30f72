"""How a table's bytes become the network's inputs.

A column is read through a few *ramps*, each rising from 0 to 1 between two of its common values,
so that small counts and codes stand apart and no value makes a large input. The compiled code
doesn't multiply them out. It looks up the sum of the ramps that a value has passed, adds a share of
the one that it is on, and skips any column that has its usual value.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...rules.core.observations import ObservationTable

RAMPS = 6  # for a column, at most
BYTE_VALUES = 256
# What a value adds: the vector `level`, and a `share` of the vector `slope`.
CODE = np.dtype([("level", "u2"), ("slope", "u2"), ("share", "f4")])
# One vector of the weights holds `factor` times one vector of the parameters.
TERM = np.dtype([("weight", "i4"), ("parameter", "i4"), ("factor", "f4")])


@dataclass(frozen=True)
class Encoding:
    ramps: np.ndarray  # a row for each: its column, where it starts and ends, and its mean
    usual: np.ndarray  # each column's commonest value, at which one of its ramps starts or ends

    def inputs(self, cells: np.ndarray) -> np.ndarray:
        """Of rows of bytes, as the weights see them."""
        column, low, high, mean = self.ramps.T
        return np.clip((cells[..., column.astype(int)] - low) / (high - low), 0, 1) - mean

    def lookup(self, first_weight: int, first_parameter: int) -> tuple[np.ndarray, np.ndarray]:
        """The codes, by value and column, and the terms of the three vectors that each ramp gets:
        the level at its start, its slope, and the level at its end."""
        column, low, high, _ = self.ramps.T
        column, values = column.astype(int), np.arange(BYTE_VALUES)[:, None]
        firsts = np.searchsorted(column, np.arange(len(self.usual)))
        passed = np.add.reduceat(values >= high, firsts, axis=1, dtype=int)
        ramp = np.minimum(firsts + passed, np.append(firsts[1:], len(column)) - 1)
        share = np.clip((values - low[ramp]) / (high - low)[ramp], 0, 1)
        codes = np.zeros(share.shape, CODE)
        codes["level"] = first_weight + 3 * ramp + 2 * (share == 1)
        codes["share"] = share % 1
        codes["slope"] = np.where(codes["share"], first_weight + 3 * ramp + 1, codes["level"])

        own = np.eye(len(column), dtype=int)
        is_behind = np.tri(len(column), k=-1, dtype=int)
        start = (column[:, None] == column) * (is_behind - (self.usual[column] >= high))
        factors = np.stack([start, own, start + own], 1).reshape(-1, len(column))
        return codes, terms_of(factors, first_weight, first_parameter)


def terms_of(factors: np.ndarray, first_weight: int, first_parameter: int) -> np.ndarray:
    """From a matrix with a row for each weight and a column for each parameter."""
    weights, parameters = np.nonzero(factors)
    terms = np.empty(len(weights), TERM)
    terms["weight"], terms["parameter"] = first_weight + weights, first_parameter + parameters
    terms["factor"] = factors[weights, parameters]
    return terms


def fit_encoding(table: ObservationTable, rows: np.ndarray) -> Encoding:
    """From a sample of the table's rows that are in use."""
    ramps, usual = [], []
    for column, bound in enumerate(table.highs):
        counts = np.bincount(rows[:, column], minlength=1)
        usual.append(counts.argmax())
        for low, high in pairwise(sorted({*_knots(counts, bound)})):
            rises = np.clip((np.arange(len(counts)) - low) / (high - low), 0, 1)
            ramps.append((column, low, high, rises @ counts / max(1, len(rows))))
    return Encoding(np.array(ramps, np.float32), np.array(usual, np.float32))


def _knots(counts: np.ndarray, bound: int) -> Iterator[int]:
    if bound <= RAMPS:
        yield from range(max(1, bound) + 1)
        return
    usual, seen = int(counts.argmax()), np.flatnonzero(counts).tolist() or [0]
    # The ends reach every value, for fights unlike the sample's.
    yield from (0, usual, seen[-1], bound)
    inner = counts * ~np.isin(np.arange(len(counts)), (0, usual, seen[-1]))
    if np.count_nonzero(inner) < RAMPS:
        yield from seen
    else:
        shares = (np.arange(RAMPS - 2) + 0.5) / (RAMPS - 2)
        yield from np.searchsorted(inner.cumsum(), shares * inner.sum()).tolist()
