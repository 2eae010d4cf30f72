"""A network's tensors, checked and laid out for the compiled code."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np

from ...rules.core import Record, Rules, VoidmindError, compiled
from ...rules.core.observations import split_tables
from ...rules.jit import Library
from ...rules.jit.records import size_of
from ...rules.jit.simd import COMPARED_BYTES, FLOAT_BYTES, lanes_at
from ..baselines.policy import policy_for
from ..baselines.script import script_for
from . import records
from .checkpoint import checked_tensor
from .encoding import BYTE_VALUES, Encoding, terms_of
from .layout import HEADS, RATING_RAMPS, ROLES, EntityTable, Layout, NetworkConfig
from .records import CACHE_LINE, NONE, Net, TableWeights, Target
from .vectors import NARROW, WIDE, WIDTH, add_scaled

Tensors = Mapping[str, np.ndarray]
MAX_RAMPS = 16_384  # so that a code's 16 bits reach all of their vectors


class Term(Record):
    """As `encoding.TERM`."""

    weight: Annotated[int, "i4"]
    parameter: Annotated[int, "i4"]
    factor: Annotated[float, "f4"]


@compiled
def add_terms(weights: int, parameters: int, terms: list[Term]) -> None:
    for term in terms:
        lanes = lanes_at(parameters + term.parameter * NARROW)
        add_scaled(weights + term.weight * NARROW, lanes, term.factor)


SUMS = Library("embeddings", add_terms)


def aligned(count: int, kind: Any = np.float32) -> np.ndarray:
    """Zeros. A vector that straddles two cache lines takes twice as long to load."""
    room = np.zeros(count + 2 * records.MAX_COLUMNS, kind)
    start = -room.ctypes.data % CACHE_LINE // room.itemsize
    return room[start : start + count]


class Network:
    """`record` holds addresses within this object, which must outlive any use of it.

    `floats` holds the sums of embeddings that the compiled code reads, and then `parameters`: the
    matrices, and the embeddings themselves. After changing those, call `refresh`.
    """

    def __init__(self, rules: Rules, config: NetworkConfig, tensors: Tensors) -> None:
        self.layout = layout = Layout(rules, config)
        self.tensors = {name: each for t in layout.tables for name, each in _fixed(t, tensors)}
        self.encodings = {
            t.name: Encoding(self.tensors[f"{t.name}.ramps"], self.tensors[f"{t.name}.usual"])
            for t in layout.tables
        }
        ramps = {name: len(each.ramps) for name, each in self.encodings.items()}
        _check_size(layout, sum(ramps.values()))
        embeddings = layout.embeddings(ramps)
        self._firsts = dict(
            zip(
                embeddings, np.cumsum([0, *(rows for rows, _ in embeddings.values())]), strict=False
            )
        )
        self._terms: list[np.ndarray] = []
        self._sums: dict[str, int] = {}  # the first vector of each part
        self._sum_count = 0
        self._lookups = {table.name: self._add_table(table) for table in layout.tables}
        self._add_moves()
        self._allocate(layout.matrices() | embeddings, tensors)
        self.embeddings = self._at(next(iter(embeddings)))
        self._term_array = np.concatenate(self._terms)
        self.terms = (Term * len(self._term_array)).from_buffer(self._term_array)  # pyright: ignore[reportOperatorIssue]
        self._zeros = aligned(records.MAX_COLUMNS, np.uint8)
        self.record = self._lay_out()
        self.refresh()

    def __reduce__(self) -> tuple[Any, ...]:
        return Network, (self.layout.rules, self.layout.config, self.tensors)

    def copy(self) -> "Network":
        return Network(self.layout.rules, self.layout.config, self.tensors)

    def refresh(self) -> None:
        self.floats[: self._sum_count * WIDTH] = 0
        SUMS[add_terms](self.floats.ctypes.data, self.embeddings, self.terms)

    def _add_sums(self, name: str, factors: np.ndarray, source: str) -> None:
        """Vectors that are each a sum of rows of the embeddings, from `source` on."""
        self._sums[name] = self._sum_count
        self._terms.append(terms_of(factors, self._sum_count, self._firsts[source]))
        self._sum_count += len(factors)

    def _add_table(self, table: EntityTable) -> tuple[np.ndarray, np.ndarray]:
        name, encoding = table.name, self.encodings[table.name]
        codes, terms = encoding.lookup(self._sum_count, self._firsts[f"{name}.embed"])
        self._terms.append(terms)
        self._sum_count += 3 * len(encoding.ramps)
        usual_row = np.append(encoding.inputs(encoding.usual), 1)[None]  # the bias comes next
        self._add_sums(f"{name}.bias", usual_row, f"{name}.embed")
        places = np.eye(table.places)[np.arange(table.rows) % table.places]
        self._add_sums(f"{name}.places", places, f"{name}.places")
        usual = aligned(len(encoding.usual), np.uint8)
        usual[:] = encoding.usual
        return codes, usual

    def _add_moves(self) -> None:
        layout, first = self.layout, self._firsts["moves.words"]
        actions, numbers = layout.rules.actions, {w: n for n, w in enumerate(layout.words)}
        heads = [self._firsts[f"moves.head{head}"] - first for head in range(HEADS)]
        factors = np.zeros((len(actions), 1 + HEADS, heads[-1] + len(layout.kinds) + 1), np.int8)
        for own, action in zip(factors, actions, strict=True):
            own[0, [numbers[word] for word in action.name.split()]] = 1
            for head, start in enumerate(heads, 1):  # its kind's weights, and those that all share
                own[head, [start + layout.kinds.index(action.kind), start + len(layout.kinds)]] = 1
        self._add_sums("actions", factors.reshape(-1, factors.shape[-1]), "moves.words")
        knots = np.tri(RATING_RAMPS + 1, RATING_RAMPS, -1) - 0.5
        self._add_sums("ratings", np.kron(np.eye(2), knots), "moves.ratings")

    def _allocate(self, shapes: Mapping[str, tuple[int, int]], tensors: Tensors) -> None:
        start = self._sum_count * WIDTH
        self.floats = aligned(start + sum(rows * columns for rows, columns in shapes.values()))
        self.parameters = self.floats[start:]
        for name, shape in shapes.items():
            self.tensors[name] = self.floats[start : start + shape[0] * shape[1]].reshape(shape)
            self.tensors[name][...] = checked_tensor(tensors, name, shape)
            start += self.tensors[name].size

    def _at(self, name: str) -> int:
        if name in self._sums:
            return self.floats.ctypes.data + self._sums[name] * NARROW
        return self.tensors[name].ctypes.data if name in self.tensors else 0

    def _lay_out(self) -> Net:
        layout, at, script = self.layout, self._at, script_for(self.layout.rules)
        net = Net(
            engine=layout.rules.engine,
            script=policy_for(script),
            temperature=script.temperature,
            zeros=self._zeros.ctypes.data,
            vectors=self.floats.ctypes.data,
            slots=(1 + ROLES) * sum(table.rows for table in layout.tables),
            second_inputs=WIDE,
            first=self.parameters.ctypes.data,
            first_bias=at("summary.first_bias"),
            second=at("summary.second"),
            second_bias=at("summary.second_bias"),
            score=at("value.score"),
            margin=at("value.margin"),
            aim=at("moves.summary"),
            actions=at("actions"),
            ratings=at("ratings"),
            table_count=len(layout.tables),
        )
        for number, table in reversed(list(enumerate(layout.tables))):  # owners first
            net.tables[number] = self._table_weights(table)
            own = net.tables[number]
            if table.is_owner:
                own.parts, net.parts = net.parts, net.parts + table.rows * NARROW
            if table.owner:
                own.owner_parts = net.tables[layout.numbers[table.owner]].parts
        for own, table in zip(net.tables, layout.tables, strict=False):
            if table.is_pooled:
                own.first_pools = net.first_inputs
                net.first_inputs += table.pools * NARROW
            if table.is_told:
                own.second_pools = net.second_inputs
                net.second_inputs += table.pools * NARROW
        for targets, pointers in zip(net.targets, layout.pointers, strict=False):
            targets.count = len(pointers)
            for place, each in enumerate(pointers):
                row = layout.tables[each.table].first_row + each.row
                slot = (1 + ROLES) * row + 1 + each.role
                targets.each[place] = Target(**vars(each), slot=slot)
        return net

    def _table_weights(self, table: EntityTable) -> TableWeights:
        name, columns = table.name, len(table.table.columns)
        codes, usual = self._lookups[name]
        bits = np.packbits(np.arange(2 * COMPARED_BYTES) < columns, bitorder="little")
        return TableWeights(
            offset=table.table.offset,
            rows=table.rows,
            columns=columns,
            first_row=table.first_row,
            column_bits=tuple(bits.view("<i8").tolist()),
            usual=usual.ctypes.data,
            codes=codes.ctypes.data,
            is_scanned=table.is_pooled or bool(table.owner),
            is_whole=table.is_whole,
            focus_count=len(table.focus),
            focus=table.focus,
            scale=self.tensors[f"{name}.scale"].item(),
            run=table.places,
            roles=tuple(self._at(f"{name}.role{role}") for role in range(table.roles)),
            **dict.fromkeys(("first_pools", "second_pools", "parts", "owner_parts"), NONE),
            **{
                part: self._at(f"{name}.{part}")
                for part in ("bias", "places", "tell", "tell_bias", "adopt")
            },
        )

    def note_values(self, observations: np.ndarray) -> None:
        """Widen the range of values that each column is known to have met."""
        tables = split_tables(self.layout.rules.observation, observations)
        for table in self.layout.tables:
            met, rows = self.tensors[f"{table.name}.met"], rows_in_use(table, tables[table.name])
            met[0] = np.minimum(met[0], rows.min(0, initial=BYTE_VALUES - 1))
            met[1] = np.maximum(met[1], rows.max(0, initial=0))


def rows_in_use(table: EntityTable, cells: np.ndarray) -> np.ndarray:
    rows = cells.reshape(-1, cells.shape[-1])
    return rows if table.is_whole else rows[rows.any(1)]


def _fixed(table: EntityTable, tensors: Tensors) -> list[tuple[str, np.ndarray]]:
    """The tensors of a table that aren't learnt. Compiled code trusts what is made of them."""
    name, columns = table.name, len(table.table.columns)
    count = tensors[f"{name}.ramps"].size // 4 if f"{name}.ramps" in tensors else 0
    shapes = {"ramps": (count, 4), "usual": (columns,), "met": (2, columns), "scale": (1,)}
    found = {
        part: checked_tensor(tensors, f"{name}.{part}", s).copy() for part, s in shapes.items()
    }
    column, low, high, _ = found["ramps"].T
    is_sound = np.array_equal(np.unique(column), range(columns)) and (np.diff(column) >= 0).all()
    if not (is_sound and (low < high).all() and np.isin(found["usual"], range(BYTE_VALUES)).all()):
        raise VoidmindError(f"reads the columns of {name} in a way that doesn't fit them.")
    return [(f"{name}.{part}", tensor) for part, tensor in found.items()]


def _check_size(layout: Layout, ramps: int) -> None:
    tables, rules = layout.tables, layout.rules
    vectors = 8 + sum(t.rows * (2 + t.is_owner + t.roles) + 2 * t.pools + 1 for t in tables)
    vectors += 2 * min(len(rules.actions), records.MAX_MOVES)
    sizes = {
        "tables": (len(tables), records.MAX_TABLES),
        "rows": (sum(table.rows for table in tables), records.MAX_ROWS),
        "columns in a table": (max(len(t.table.columns) for t in tables), records.MAX_COLUMNS),
        "bytes of observation": (size_of(rules.observation), records.MAX_OBSERVATION_BYTES),
        "actions": (len(rules.actions), records.MAX_ACTIONS),
        "entities in one action": (max(map(len, layout.pointers)), records.MAX_POINTERS),
        "inputs": (ramps, MAX_RAMPS),
        "activations": (vectors * WIDTH, records.SPACE // FLOAT_BYTES),
    }
    for what, (size, most) in sizes.items():
        if size > most:
            raise VoidmindError(f"has {size:,} {what}, and a network takes {most:,}.")
