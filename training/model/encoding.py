"""Choosing a network's inputs from a sample of positions.

Each column becomes a few ramps between its usual values, so that small counts and codes stand
apart, and no value, however odd, makes a large input.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...agents.ppo.layout import CONTEXT, RAMP_PARTS, Layout
from ...rules.core.observations import split_tables

STEPPED_UP_TO = 10  # a column with this bound gets a ramp for each of its values
QUANTILES = (0.3, 0.65, 0.9)


@dataclass(frozen=True)
class Encoding:
    table: np.ndarray  # a row for each input, with the columns of RAMP_PARTS
    is_idle: np.ndarray  # it never changed in the sample, so it should start with no weight


def fit_ramps(layout: Layout, observations: np.ndarray) -> dict[str, Encoding]:
    tables = split_tables(layout.rules.observation, observations)
    whole = [tables[table.name].reshape(len(observations), -1) for table in layout.context]
    samples = {CONTEXT: np.concatenate([observations[:, :0], *whole], axis=1)}
    for sheet in layout.sheets:
        rows = tables[sheet.name].reshape(-1, len(sheet.table.columns))
        samples[sheet.name] = rows[rows.any(axis=1)]
    return {name: _fit(samples[name], highs) for name, highs in layout.highs().items()}


def _fit(rows: np.ndarray, highs: list[int]) -> Encoding:
    ramps, is_idle = [], []
    for column, high in enumerate(highs):
        values = rows[:, column].astype(float)
        knots = _knots(values, high)
        if len(knots) < 2:
            usual = knots[0] if knots else 0.0
            ramps.append((column, 0, high, usual, 1 / max(1.0, usual, high / 8)))
            is_idle.append(True)
        for low, top in pairwise(knots):
            # The last ramp runs on for a while, for ships bigger than any in the sample.
            end = min(high, 2 * top - low) if top == knots[-1] else top
            ramps.append((column, low, end, values.clip(low, end).mean(), 1 / (top - low)))
            is_idle.append(False)
    return Encoding(
        np.array(ramps, np.float32).reshape(-1, len(RAMP_PARTS)), np.array(is_idle, bool)
    )


def _knots(values: np.ndarray, high: int) -> list[float]:
    seen = np.unique(values)
    if high <= STEPPED_UP_TO or len(seen) <= 2:
        return seen.tolist()
    # Zero often means "none" and the bound "far away", which would use up the quantiles.
    inner = values[(values > seen[0]) & (values < seen[-1])]
    return np.unique([seen[0], *np.quantile(inner, QUANTILES, method="nearest"), seen[-1]]).tolist()
