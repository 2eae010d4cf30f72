"""Carries an entity network over to a game's present tables and actions, by their names.

Whatever the network never met gets no weight, so its outputs stay as they were. Rows have no
names, and keep their places: an owned row among its owner's, and any other in its table or in its
side's half of it.
"""

import json
from collections.abc import Hashable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from ...rules.core import VoidmindError
from ...rules.core.observations import ObservationTable
from ..networks.checkpoint import Metadata
from ..networks.migration import UNNAMED, relabelled, row_labels
from .fresh import random_tensors
from .layout import CONTEXT, RAMP_PARTS, ROLES, EntityLayout, Tensors, ramps_name

# Format 1 stored only a digest of the names. This has them, by that digest.
FORMAT_1_SPACES = Path(__file__).with_name("format_1_spaces.json")
BY_ACTION = "actions.bias", "actions.weights", "actions.offset"
MAX_ROWS = 4096  # in a table, so that damaged metadata can't fill the memory

Labels = dict[str, Sequence[Hashable]]  # of each row of a tensor, by the tensor's name


def carried_over(
    metadata: Metadata, tensors: Tensors, new: EntityLayout, halved: Sequence[str]
) -> dict[str, np.ndarray]:
    old = _stored_layout(metadata, tensors, new)
    tensors, old_cells = old.checked(tensors), _cells(old, halved)
    ramps, old_inputs, new_inputs = {}, {}, {}
    for table, cells in _cells(new, halved).items():
        stored = tensors.get(ramps_name(table), np.zeros((0, len(RAMP_PARTS))))
        read = [old_cells[table][int(column)] for column in stored[:, 0]]
        places = {cell: place for place, cell in enumerate(cells)}
        kept = {n: (places[c], *stored[n, 1:]) for n, c in enumerate(read) if c in places}
        highs = {cell: max(1, new.high(cell[0], cell[2])) for cell in cells if cell not in read}
        added = {cell: (places[cell], 0, high, 0, 1 / high) for cell, high in highs.items()}
        ramps[table] = np.array([*kept.values(), *added.values()], np.float32)
        ramps[table] = ramps[table].reshape(-1, len(RAMP_PARTS))
        old_inputs[table], new_inputs[table] = range(len(stored)), [*kept, *added]
    # A new table gets random weights, so that it can be learnt, but nothing reads them yet.
    found = random_tensors(new, ramps, seed=0)
    old_labels, new_labels = _labels(old, old_inputs, halved), _labels(new, new_inputs, halved)
    for name in new.shapes({table: len(each) for table, each in ramps.items()}):
        if name in old_labels:
            found[name] = relabelled(tensors[name], old_labels[name], new_labels[name])
        elif name in tensors:
            found[name] = tensors[name]
        elif name.rpartition(".")[2].startswith(("role", "adopt")):
            found[name][:] = 0
    _start_new_actions(found, old.actions, new.actions)
    return found


def _stored_layout(metadata: Metadata, tensors: Tensors, new: EntityLayout) -> EntityLayout:
    if metadata.version == 1:
        known = json.loads(FORMAT_1_SPACES.read_text("utf-8"))
        metadata = metadata.model_copy(update=known.get(metadata.spaces, {}))
    are_rows_sound = all(0 < count <= MAX_ROWS for count in metadata.rows.values())
    if not (metadata.columns and metadata.actions and are_rows_sound):
        raise VoidmindError(UNNAMED)
    tables = []
    for name, columns in metadata.columns.items():
        rows = (metadata.rows[name],) if name in metadata.rows else ()
        tables.append(ObservationTable(name, 0, (*rows, len(columns)), tuple(columns), ()))
    roles = {t.name: sum(f"{t.name}.role{n}" in tensors for n in range(ROLES)) for t in tables}
    return EntityLayout(new.config, tables, metadata.actions, roles)


def _rows(layout: EntityLayout, name: str, halved: Sequence[str]) -> Sequence[Hashable]:
    shape = layout.tables[name].shape
    if owner := layout.config.owners.get(name):
        owners = _rows(layout, owner, halved)
        return [*product(owners, range(shape[0] // len(owners)))]
    return row_labels(shape[0] if len(shape) == 2 else 1, name in halved)


def _cells(layout: EntityLayout, halved: Sequence[str]) -> dict[str, list[tuple[str, Any, str]]]:
    rows = {name: _rows(layout, name, halved) for name in layout.tables}
    return {
        reader: [(table, rows[table][row], column) for table, row, column in cells]
        for reader, cells in layout.cells().items()
    }


def _labels(layout: EntityLayout, inputs: Labels, halved: Sequence[str]) -> Labels:
    labels: Labels = dict.fromkeys(BY_ACTION, layout.actions)
    pools = []
    for name, each in layout.sets.items():
        labels[f"{name}.rows"] = _rows(layout, name, halved)
        labels[f"{name}.embed"] = inputs.get(name, ())
        pools += [(name, pool, lane) for pool in each.pools for lane in range(layout.width)]
    labels["summary.first"] = [*inputs[CONTEXT], *pools]
    labels["summary.second"] = [*range(layout.config.summary_width), *pools]
    return labels


def _start_new_actions(tensors: Tensors, old: Sequence[str], new: Sequence[str]) -> None:
    """Each is the mean of the old ones whose names begin with the same word, if there are any."""
    kinds, is_old = np.array([name.partition(" ")[0] for name in new]), np.isin(new, old)
    for kind in set(kinds[is_old]) & set(kinds[~is_old]):
        for tensor in (tensors[name] for name in BY_ACTION):
            tensor[(kinds == kind) & ~is_old] = tensor[(kinds == kind) & is_old].mean(0)
