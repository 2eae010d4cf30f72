"""An untrained network, which plays as the script does and takes every game to be even."""

import math

import numpy as np

from ...rules.core.observations import split_tables
from .encoding import BYTE_VALUES, fit_encoding
from .layout import Layout
from .network import Network, rows_in_use

GAIN = 0.8  # of a layer at the start
SPREADS = {"places": 0.05, "words": 0.15, "ratings": 0.15}  # of embeddings; the others start at 0
SAMPLED_ROWS = 20_000


def fresh_network(layout: Layout, observations: np.ndarray, seed: int) -> Network:
    """Its inputs are fitted to a sample of observations."""
    random, tables = (
        np.random.default_rng(seed),
        split_tables(layout.rules.observation, observations),
    )
    tensors, ramps = {}, {}
    for table in layout.tables:
        name, rows = table.name, rows_in_use(table, tables[table.name])
        encoding = fit_encoding(table.table, rows)
        ramps[name], columns = len(encoding.ramps), len(encoding.usual)
        sample = random.permutation(rows)[:SAMPLED_ROWS] if len(rows) else encoding.usual[None]
        variances = encoding.inputs(sample).var(0)
        # An input that never changed starts with no weight, so that it does no harm when it does.
        spreads = (variances > 1e-9) * GAIN / math.sqrt(max(1.0, variances.sum()))
        tensors |= {
            f"{name}.ramps": encoding.ramps,
            f"{name}.usual": encoding.usual,
            f"{name}.met": np.repeat([[BYTE_VALUES - 1], [0]], columns, 1),
            f"{name}.scale": np.array([max(1.0, len(rows) / len(observations)) ** -0.75]),
            f"{name}.embed": spreads[:, None],
        }
    for name, shape in layout.embeddings(ramps).items():
        spread = tensors.get(name, SPREADS.get(name.rpartition(".")[2], 0.0))
        tensors[name] = random.normal(size=shape) * spread
    shapes = layout.matrices()
    for name, shape in shapes.items():
        part = name.rpartition(".")[2]
        is_summary = part in ("first", "second")
        inputs = (
            sum(s[0] for n, s in shapes.items() if n.endswith(part)) if is_summary else shape[0]
        )
        spread = (shape[0] > 1) * GAIN / math.sqrt(inputs) / (2 if part == "adopt" else 1)
        tensors[name] = random.normal(size=shape) * spread
    network = Network(layout.rules, layout.config, {k: v.astype("f4") for k, v in tensors.items()})
    network.note_values(observations)
    return network
