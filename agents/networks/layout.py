"""The shape of the network for one game. `docs/research/training.md` describes the design."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ...rules.core import Rules, VoidmindError
from ...rules.core.errors import did_you_mean
from ...rules.core.observations import ObservationTable, tables_of
from ...scenarios.schema.model import Model
from .vectors import SUMMARY_WIDTH, WIDTH

MAX_FOCUS = 4
ROLES = 2  # an action's first row of a table, and any others
MAX_WHOLE_ROWS = 2  # a table of so few rows has a pool for each, and none is ever left out
RATING_RAMPS = 8  # for each of the two numbers that the script's rating of a move gives
HEADS = 2  # of the policy: one with the script's ratings, and one without

Shapes = dict[str, tuple[int, int]]


class NetworkConfig(Model):
    """A recipe's `network`. It says how a game's tables are best read, and may say nothing."""

    # Rows with one of these columns set are also pooled by themselves.
    focus: Annotated[list[str], Field(max_length=MAX_FOCUS)] = Field(default_factory=list)
    # Tables that aren't pooled, whose rows are read only when a legal action points at them.
    pointed_only: list[str] = Field(default_factory=list)
    # A table whose rows belong, in equal runs, to those of another. They are added to their owner.
    owners: dict[str, str] = Field(default_factory=dict)


@dataclass(frozen=True)
class EntityTable:
    """A table of the observation, and what the network does with it."""

    table: ObservationTable
    rows: int
    first_row: int  # among those of all tables
    places: int  # that a row can have, each with a vector of its own. They repeat by owner
    is_pooled: bool
    focus: tuple[int, ...]  # columns
    owner: str | None
    is_owner: bool
    roles: int  # 0 if no action points at it

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def is_whole(self) -> bool:
        return self.is_pooled and self.rows <= MAX_WHOLE_ROWS

    @property
    def is_told(self) -> bool:
        """Whether its rows are given the first summary, and pooled again."""
        return self.is_pooled and not self.is_whole

    @property
    def pools(self) -> int:
        return self.rows if self.is_whole else self.is_pooled * (1 + len(self.focus))


@dataclass(frozen=True)
class Pointer:
    table: int
    row: int
    role: int


class Layout:
    def __init__(self, rules: Rules, config: NetworkConfig) -> None:
        self.rules, self.config = rules, config
        self.tables = _entity_tables(rules, config)
        self.numbers = {table.name: number for number, table in enumerate(self.tables)}
        self.pointers = [self._pointers(action.entities) for action in rules.actions]
        # An action's vectors are sums over the words of its name, so that "turn npc2 away" shares
        # what "turn npc5 away" has taught.
        self.words = words_of(action.name for action in rules.actions)
        self.kinds = sorted({action.kind for action in rules.actions})

    def _pointers(self, entities: tuple[tuple[str, int], ...]) -> list[Pointer]:
        tables = [table for table, _ in entities]
        return [
            Pointer(self.numbers[table], row, min(tables[:place].count(table), ROLES - 1))
            for place, (table, row) in enumerate(entities)
        ]

    def embeddings(self, ramps: Mapping[str, int]) -> Shapes:
        """The parameters that the compiled code reads sums of, given each table's ramps."""
        rows = {}
        for table in self.tables:
            own = {"embed": ramps[table.name], "bias": 1, "places": table.places}
            rows |= {f"{table.name}.{part}": count for part, count in own.items()}
        rows |= {"moves.words": len(self.words), "moves.ratings": 2 * RATING_RAMPS}
        rows |= {f"moves.head{head}": len(self.kinds) + 1 for head in range(HEADS)}
        return {name: (count, WIDTH) for name, count in rows.items()}

    def matrices(self) -> Shapes:
        """The rest, inputs first. Those that make up one summary's matrix follow each other."""
        told = [table for table in self.tables if table.is_told]
        shapes = {
            **{f"{t.name}.first": (t.pools * WIDTH, SUMMARY_WIDTH) for t in self.tables if t.pools},
            "summary.second": (SUMMARY_WIDTH, SUMMARY_WIDTH),
            **{f"{t.name}.second": (t.pools * WIDTH, SUMMARY_WIDTH) for t in told},
            **{f"{t.name}.tell": (SUMMARY_WIDTH, WIDTH) for t in told},
            **{f"{t.name}.tell_bias": (1, WIDTH) for t in told},
            **{f"{t.name}.adopt": (WIDTH, WIDTH) for t in self.tables if t.is_owner},
            **{f"{t.name}.role{n}": (WIDTH, WIDTH) for t in self.tables for n in range(t.roles)},
            "moves.summary": (SUMMARY_WIDTH, WIDTH),
        }
        vectors = "summary.first_bias", "summary.second_bias", "value.score", "value.margin"
        return shapes | dict.fromkeys(vectors, (1, SUMMARY_WIDTH))


def words_of(actions: Iterable[str]) -> list[str]:
    return sorted({word for action in actions for word in action.split()})


def _entity_tables(rules: Rules, config: NetworkConfig) -> list[EntityTable]:
    """Owned tables come first, since their owners need them. Tables that nothing reads are out."""
    tables = tables_of(rules.observation)
    rows = {table.name: table.shape[0] if len(table.shape) == 2 else 1 for table in tables}
    check_config(config, {table.name: table for table in tables if len(table.shape) == 2})
    roles: Counter[str] = Counter()
    for action in rules.actions:
        roles |= Counter(table for table, _ in action.entities)
    found, first_row = [], 0
    for table in sorted(tables, key=lambda each: each.name not in config.owners):
        name, owner = table.name, config.owners.get(table.name)
        is_pooled = name not in config.pointed_only and not owner
        focus = config.focus if is_pooled and rows[name] > MAX_WHOLE_ROWS else ()
        if is_pooled or owner or roles[name]:
            found.append(
                EntityTable(
                    table,
                    rows[name],
                    first_row,
                    places=rows[name] // (rows[owner] if owner else 1),
                    is_pooled=is_pooled,
                    focus=tuple(table.columns.index(c) for c in focus if c in table.columns),
                    owner=owner,
                    is_owner=name in config.owners.values(),
                    roles=min(roles[name], ROLES),
                )
            )
            first_row += rows[name]
    return found


def check_config(config: NetworkConfig, listed: Mapping[str, ObservationTable]) -> None:
    """`listed` has the game's tables of several rows."""
    owners = config.owners
    for name in (*config.pointed_only, *owners, *owners.values()):
        if name not in listed:
            raise VoidmindError(f"{name!r} isn't a table of rows. {did_you_mean(name, listed)}")
    columns = {column for table in listed.values() for column in table.columns}
    for column in config.focus:
        if column not in columns:
            raise VoidmindError(
                f"No table has a column {column!r}. {did_you_mean(column, columns)}"
            )
    for owned, owner in owners.items():
        is_free = owner not in owners and owner not in config.pointed_only
        is_even = listed[owned].shape[0] % listed[owner].shape[0] == 0
        if not (is_free and is_even and [*owners.values()].count(owner) == 1):
            raise VoidmindError(
                f"{owner} can't own {owned}. An owner is pooled, owns one table, and has the same "
                "number of its rows for each of its own."
            )
