"""The shape of the entity network for one game, and the names of its tensors.

Each row of each table is an entity. Entities are embedded, pooled into a summary, told that
summary, and pooled again. An action is scored from the summary and the entities that it points at.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from ...rules.core import Rules, VoidmindError
from ...rules.core.observations import ObservationTable, tables_of
from ...scenarios.schema.model import Model
from ...scenarios.schema.quantities import whole
from ..networks.checkpoint import checked_tensor
from ..networks.layout import NetworkConfig, check_config

ROLES = 2  # an action's first row of a table, and any others
CONTEXT = "context"  # the tables that the summary reads whole, end to end
RAMP_PARTS = "column", "low", "high", "centre", "scale"  # of each input

Width = Annotated[int, whole(8, 1024)]
Tensors = Mapping[str, np.ndarray]
Cell = tuple[str, int, str]  # a table, a row and a column


class EntityShape(Model):
    entity_width: Width = 64
    summary_width: Width = 128
    # Tables that the summary also reads whole, since each row's place has a meaning.
    whole: list[str] = Field(default_factory=list)


class EntityConfig(NetworkConfig, EntityShape):
    """A checkpoint's `network`."""


@dataclass(frozen=True)
class EntitySet:
    """A table of entities, and what the network does with it."""

    table: ObservationTable
    first_row: int  # among those of all sets
    is_pooled: bool
    focus: tuple[int, ...]  # columns
    owner: str | None
    owns: str | None
    roles: int  # 0 if no action points at it

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def rows(self) -> int:
        return self.table.shape[0]

    @property
    def pools(self) -> list[str]:
        """Its largest values, the sum of all its rows, and a sum for each focus."""
        focused = (f"sum where {self.table.columns[column]}" for column in self.focus)
        return ["max", "sum", *focused] if self.is_pooled else []

    @property
    def is_always_read(self) -> bool:
        return self.is_pooled or self.owner is not None

    @property
    def is_told(self) -> bool:
        return self.is_pooled or self.roles > 0


def ramps_name(table: str) -> str:
    return f"{table}.inputs"


class EntityLayout:
    def __init__(
        self,
        config: EntityConfig,
        tables: Sequence[ObservationTable],
        actions: Sequence[str],
        roles: Mapping[str, int],
    ) -> None:
        """`roles` has the most rows of each table that one action points at."""
        self.config, self.actions, self.width = config, actions, config.entity_width
        self.tables = {table.name: table for table in tables}
        listed = {table.name: table for table in tables if len(table.shape) == 2}
        check_config(config, listed)
        check_config(NetworkConfig(pointed_only=config.whole), listed)
        self.context = [t for t in tables if t.name not in listed or t.name in config.whole]
        self.sets = _entity_sets(config, listed, roles)
        self.row_count = sum(each.rows for each in self.sets.values())

    @staticmethod
    def of(rules: Rules, config: EntityConfig) -> "EntityLayout":
        roles: Counter[str] = Counter()
        for action in rules.actions:
            roles |= Counter(table for table, _ in action.entities)
        names = [action.name for action in rules.actions]
        return EntityLayout(config, tables_of(rules.observation), names, roles)

    def cells(self) -> dict[str, list[Cell]]:
        """What the inputs of the context and of each set can read. A set's rows share theirs."""
        context = [
            (table.name, row, column)
            for table in self.context
            for row in range(table.shape[0] if len(table.shape) == 2 else 1)
            for column in table.columns
        ]
        shared = {n: [(n, 0, c) for c in each.table.columns] for n, each in self.sets.items()}
        return {CONTEXT: context} | shared

    def high(self, table: str, column: str) -> int:
        return self.tables[table].highs[self.tables[table].columns.index(column)]

    def shapes(self, inputs: Mapping[str, int]) -> dict[str, tuple[int, ...]]:
        """Every learnt tensor, given how many inputs each table has. Matrices are inputs first."""
        width, summary, actions = self.width, self.config.summary_width, len(self.actions)
        pooled = width * sum(len(each.pools) for each in self.sets.values())
        shapes: dict[str, tuple[int, ...]] = {}
        for name, each in self.sets.items():
            own = {"embed": (inputs[name], width), "rows": (each.rows, width)}
            if each.owns:
                own["adopt"] = width, width
            if each.is_told:
                own |= {"mix": (width, width), "tell": (summary, width), "bias": (width,)}
            own |= {f"role{role}": (width, width) for role in range(each.roles)}
            shapes |= {f"{name}.{part}": shape for part, shape in own.items()}
        return shapes | {
            "summary.first": (inputs[CONTEXT] + pooled, summary),
            "summary.first_bias": (summary,),
            "summary.second": (summary + pooled, summary),
            "summary.second_bias": (summary,),
            "value.hidden": (summary, width),
            "value.bias": (width,),
            "value.weights": (width,),
            "value.offset": (1,),
            "actions.aim": (summary, width),
            "actions.bias": (actions, width),
            "actions.weights": (actions, width),
            "actions.offset": (actions,),
        }

    def checked(self, tensors: Tensors) -> dict[str, np.ndarray]:
        """Those of these tensors that make up the network."""
        found, inputs = {}, {}
        for table, cells in self.cells().items():
            name = ramps_name(table)
            inputs[table] = tensors[name].size // len(RAMP_PARTS) if name in tensors else 0
            found[name] = checked_tensor(tensors, name, (inputs[table], len(RAMP_PARTS)))
            if not np.isin(found[name][:, 0], range(len(cells))).all():
                raise VoidmindError(f"reads a column that {table} doesn't have.")
        return found | {n: checked_tensor(tensors, n, s) for n, s in self.shapes(inputs).items()}


def _entity_sets(
    config: EntityConfig, listed: Mapping[str, ObservationTable], roles: Mapping[str, int]
) -> dict[str, EntitySet]:
    """Owned tables come first, since their owners need them. Tables that nothing reads are out."""
    owned_by = {owner: owned for owned, owner in config.owners.items()}
    sets, first_row = {}, 0
    for name in sorted(listed, key=lambda each: each not in config.owners):
        table = listed[name]
        each = EntitySet(
            table,
            first_row,
            is_pooled=name not in config.pointed_only and name not in config.owners,
            focus=tuple(table.columns.index(c) for c in config.focus if c in table.columns),
            owner=config.owners.get(name),
            owns=owned_by.get(name),
            roles=min(roles.get(name, 0), ROLES),
        )
        if each.is_always_read or each.roles:
            sets[name], first_row = each, first_row + each.rows
    return sets
