"""A network's weights, checked and laid out for the compiled code."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...rules.core import Moves, Rules, VoidmindError
from ...rules.jit.records import size_of
from ...rules.jit.simd import FLOAT_BYTES
from . import forward
from .forward import CACHE_LINE, FORWARD, NONE, Entities, Net, NetworkInputs, Ramp
from .layout import CONTEXT, RAMP_PARTS, EntityTable, Layout, NetworkConfig

Tensors = Mapping[str, np.ndarray]


def ramps_name(table: str) -> str:
    return f"{table}.inputs"


class Network:
    """`record` holds addresses within this object, which must outlive any use of it."""

    def __init__(self, rules: Rules, blueprint: NetworkConfig, tensors: Tensors) -> None:
        self.layout = Layout(rules, blueprint)
        self.tensors = checked_tensors(self.layout, tensors)
        self.record = self._lay_out()

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.layout.rules, self.layout.blueprint, self.tensors)

    def __call__(self, tables: Tensors, actions: Sequence[int]) -> tuple[np.ndarray, float]:
        """These actions' logits, and the observer's value from -1 to 1, for one observation."""
        observation = np.zeros(size_of(self.layout.rules.observation), np.uint8)
        for table in (*self.layout.context, *(sheet.table for sheet in self.layout.sheets)):
            start = table.offset
            observation[start : start + math.prod(table.shape)] = tables[table.name].ravel()
        moves = Moves(count=len(actions))
        moves.actions[: len(actions)] = list(actions)
        value = FORWARD[forward.appraise](self.record, observation.ctypes.data, moves)
        return np.array(moves.ratings[: len(actions)], np.float32), value

    def _at(self, name: str) -> int:
        return self.tensors[name].ctypes.data if name in self.tensors else 0

    def _lay_out(self) -> Net:
        layout, at = self.layout, self._at
        net = Net(
            engine=layout.rules.engine,
            width=layout.width * FLOAT_BYTES,
            summary_width=layout.summary_width * FLOAT_BYTES,
            sheet_count=len(layout.sheets),
            first=at("summary.first"),
            first_bias=at("summary.first_bias"),
            second=at("summary.second"),
            second_bias=at("summary.second_bias"),
            value_hidden=at("value.hidden"),
            value_bias=at("value.bias"),
            value_weights=at("value.weights"),
            value_offset=float(self.tensors["value.offset"][0]),
            aim=at("actions.aim"),
            action_bias=at("actions.bias"),
            action_weights=at("actions.weights"),
        )
        offsets = [t.offset + byte for t in layout.context for byte in range(math.prod(t.shape))]
        net.context = last = self._add_ramps(net, NetworkInputs(), CONTEXT, offsets)
        for number, sheet in enumerate(layout.sheets):
            last = self._add_ramps(net, last, sheet.name, range(len(sheet.table.columns)))
            net.sheets[number] = self._entities(sheet, last)
        offsets = self.tensors["actions.offset"].tolist()
        for aim, pointers, offset in zip(net.aims, layout.pointers, offsets, strict=False):
            aim.count, aim.offset = len(pointers), offset
            for place, each in enumerate(pointers):
                aim.sheets[place], aim.rows[place], aim.roles[place] = (
                    each.sheet,
                    each.row,
                    each.role,
                )
        return net

    def _add_ramps(
        self, net: Net, after: NetworkInputs, table: str, offsets: Sequence[int]
    ) -> NetworkInputs:
        ramps, first = self.tensors[ramps_name(table)].tolist(), after.first + after.count
        for place, (column, low, high, centre, scale) in enumerate(ramps, first):
            net.ramps[place] = Ramp(
                offset=offsets[int(column)], low=low, high=high, centre=centre, scale=scale
            )
        return NetworkInputs(first=first, count=len(ramps))

    def _entities(self, sheet: EntityTable, inputs: NetworkInputs) -> Entities:
        parts = "embed", "rows", "adopt", "mix", "tell", "bias"
        return Entities(
            offset=sheet.table.offset,
            row_count=sheet.rows,
            column_count=len(sheet.table.columns),
            first_row=sheet.first_row,
            inputs=inputs,
            is_pooled=sheet.is_pooled,
            is_always_read=sheet.is_always_read,
            owns=self.layout.numbers[sheet.owns] if sheet.owns else NONE,
            focus_count=len(sheet.focus),
            focus=sheet.focus,
            roles=tuple(self._at(f"{sheet.name}.role{role}") for role in range(sheet.roles)),
            **{part: self._at(f"{sheet.name}.{part}") for part in parts},
        )


def checked_tensors(layout: Layout, tensors: Tensors) -> dict[str, np.ndarray]:
    """Copies of those that the layout needs. Compiled code trusts their sizes."""
    found, inputs = {}, {}
    for table, highs in layout.highs().items():
        name = ramps_name(table)
        inputs[table] = tensors[name].size // len(RAMP_PARTS) if name in tensors else 0
        found[name] = _tensor(tensors, name, (inputs[table], len(RAMP_PARTS)))
        if not np.isin(found[name][:, 0], range(len(highs))).all():
            raise VoidmindError(f"reads a column that {table} doesn't have.")
    check_size(layout, inputs)
    return found | {name: _tensor(tensors, name, s) for name, s in layout.shapes(inputs).items()}


def check_size(layout: Layout, inputs: Mapping[str, int]) -> None:
    widest = max(inputs[CONTEXT], layout.summary_width) + layout.pooled_width
    sizes = {
        "tables": (len(layout.sheets), forward.MAX_SHEETS),
        "rows": (
            layout.row_count,
            min(forward.MAX_ROWS, forward.MAX_ENTITY_FLOATS // layout.width),
        ),
        "inputs": (max(widest, sum(inputs.values())), forward.MAX_INPUTS),
        "bytes of observation": (size_of(layout.rules.observation), forward.MAX_OBSERVATION_BYTES),
        "actions": (len(layout.pointers), forward.MAX_ACTIONS),
        "entities in one action": (max(map(len, layout.pointers)), forward.MAX_POINTERS),
    }
    for what, (size, most) in sizes.items():
        if size > most:
            raise VoidmindError(f"has {size:,} {what}, and a network this wide takes {most:,}.")


def _tensor(tensors: Tensors, name: str, shape: tuple[int, ...]) -> np.ndarray:
    tensor = tensors.get(name)
    if tensor is None or tensor.shape != shape or tensor.dtype != np.float32:
        raise VoidmindError(f"needs a float32 tensor {name!r} of shape {shape}.")
    if not np.isfinite(tensor).all():
        raise VoidmindError(f"has numbers in {name!r} that aren't finite. Train it again.")
    # A vector that straddles two cache lines takes twice as long to load.
    room = np.empty(tensor.size + CACHE_LINE, np.float32)
    start = -room.ctypes.data % CACHE_LINE // FLOAT_BYTES
    aligned = room[start : start + tensor.size].reshape(shape)
    aligned[...] = tensor
    return aligned
