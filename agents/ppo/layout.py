"""The shape of the entity network for one game. Torch, the compiled code and ONNX all follow it.

Each row of each table is an entity. Entities are embedded, pooled into a summary, told that
summary, and pooled again. An action is scored from the summary and the entities that it points at.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ...rules.core import Rules, VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.core.observations import ObservationTable, tables_of
from ...scenarios.schema.model import Model

BLOCK = 64  # widths come in these, which fill the processor's vector registers
MAX_WIDTH = 256
MAX_FOCUS = 4
ROLES_PER_TABLE = 2  # an action's first row of a table, and any others
CONTEXT = "context"
RAMP_PARTS = "column", "low", "high", "centre", "scale"

Width = Annotated[int, Field(ge=BLOCK, le=MAX_WIDTH, multiple_of=BLOCK)]


class NetworkConfig(Model):
    """A recipe's `network`. It says how a game's tables are best read, and may say nothing."""

    entity_width: Width = 64
    summary_width: Width = 128
    # Rows with one of these columns set are also pooled by themselves.
    focus: Annotated[list[str], Field(max_length=MAX_FOCUS)] = Field(default_factory=list)
    # Tables that aren't pooled, whose rows are read only when a legal action points at them.
    pointed_only: list[str] = Field(default_factory=list)
    # A table whose rows belong, in equal runs, to those of another. They are added to their owner.
    owners: dict[str, str] = Field(default_factory=dict)
    # Tables that the summary also reads whole, since each row's place has a meaning.
    whole: list[str] = Field(default_factory=list)


@dataclass(frozen=True)
class EntityTable:
    """A table of entities, and what the network does with it."""

    table: ObservationTable
    first_row: int  # among those of all sheets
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
    def pools(self) -> int:
        """Its largest values, the sum of all its rows, and a sum for each focus."""
        return (2 + len(self.focus)) * self.is_pooled

    @property
    def is_always_read(self) -> bool:
        return self.is_pooled or self.owner is not None

    @property
    def is_told(self) -> bool:
        return self.is_pooled or self.roles > 0


@dataclass(frozen=True)
class Pointer:
    sheet: int
    row: int
    role: int


class Layout:
    def __init__(self, rules: Rules, blueprint: NetworkConfig) -> None:
        self.rules, self.blueprint = rules, blueprint
        self.width, self.summary_width = blueprint.entity_width, blueprint.summary_width
        tables = tables_of(rules.observation)
        listed = {table.name: table for table in tables if len(table.shape) == 2}
        _check(blueprint, listed)
        self.context = [t for t in tables if t.name not in listed or t.name in blueprint.whole]
        self.sheets = _sheets(rules, blueprint, listed)
        self.numbers = {sheet.name: number for number, sheet in enumerate(self.sheets)}
        self.row_count = sum(sheet.rows for sheet in self.sheets)
        self.pooled_width = self.width * sum(sheet.pools for sheet in self.sheets)
        self.pointers = [self._pointers(action.entities) for action in rules.actions]

    def _pointers(self, entities: Iterable[tuple[str, int]]) -> list[Pointer]:
        seen: Counter[str] = Counter()
        found = []
        for table, row in entities:
            if table in self.numbers:
                found.append(
                    Pointer(self.numbers[table], row, min(seen[table], ROLES_PER_TABLE - 1))
                )
                seen[table] += 1
        return found

    def highs(self) -> dict[str, list[int]]:
        """The bound of each column that an input can read. The context's tables lie end to end."""
        context = [high for t in self.context for high in t.highs * math.prod(t.shape[:-1])]
        return {CONTEXT: context} | {each.name: [*each.table.highs] for each in self.sheets}

    def shapes(self, inputs: Mapping[str, int]) -> dict[str, tuple[int, ...]]:
        """Every learnt tensor, given how many inputs each table has. Matrices are inputs first."""
        width, summary, actions = self.width, self.summary_width, len(self.rules.actions)
        shapes: dict[str, tuple[int, ...]] = {}
        for sheet in self.sheets:
            own = {"embed": (inputs[sheet.name], width), "rows": (sheet.rows, width)}
            if sheet.owns:
                own["adopt"] = width, width
            if sheet.is_told:
                own |= {"mix": (width, width), "tell": (summary, width), "bias": (width,)}
            own |= {f"role{role}": (width, width) for role in range(sheet.roles)}
            shapes |= {f"{sheet.name}.{part}": shape for part, shape in own.items()}
        return shapes | {
            "summary.first": (inputs[CONTEXT] + self.pooled_width, summary),
            "summary.first_bias": (summary,),
            "summary.second": (summary + self.pooled_width, summary),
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


def _sheets(
    rules: Rules, blueprint: NetworkConfig, listed: Mapping[str, ObservationTable]
) -> list[EntityTable]:
    """Owned tables come first, since their owners need them. Tables that nothing reads are out."""
    owned_by = {owner: owned for owned, owner in blueprint.owners.items()}
    roles: Counter[str] = Counter()
    for action in rules.actions:
        roles |= Counter(table for table, _ in action.entities)
    sheets, first_row = [], 0
    for table in sorted(listed.values(), key=lambda each: each.name not in blueprint.owners):
        name = table.name
        sheet = EntityTable(
            table,
            first_row,
            is_pooled=name not in blueprint.pointed_only and name not in blueprint.owners,
            focus=tuple(table.columns.index(c) for c in blueprint.focus if c in table.columns),
            owner=blueprint.owners.get(name),
            owns=owned_by.get(name),
            roles=min(roles[name], ROLES_PER_TABLE),
        )
        if sheet.is_always_read or sheet.roles:
            sheets.append(sheet)
            first_row += sheet.rows
    return sheets


def _check(blueprint: NetworkConfig, listed: Mapping[str, ObservationTable]) -> None:
    owners = blueprint.owners
    for name in (*blueprint.pointed_only, *blueprint.whole, *owners, *owners.values()):
        if name not in listed:
            raise VoidmindError(f"{name!r} isn't a table of rows. {did_you_mean(name, listed)}")
    columns = {column for table in listed.values() for column in table.columns}
    for column in blueprint.focus:
        if column not in columns:
            raise VoidmindError(
                f"No table has a column {column!r}. {did_you_mean(column, columns)}"
            )
    for owned, owner in owners.items():
        is_free = owner not in owners and owner not in blueprint.pointed_only
        is_even = listed[owned].shape[0] % listed[owner].shape[0] == 0
        if not (is_free and is_even and [*owners.values()].count(owner) == 1):
            raise VoidmindError(
                f"{owner} can't own {owned}. An owner is pooled, owns one table, and has the same "
                "number of its rows for each of its own."
            )
