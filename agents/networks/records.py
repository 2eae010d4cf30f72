"""The network as compiled code sees it, and the scratch space of one pass through it."""

from typing import Annotated

from ...rules.core import Length, Record
from ...rules.core.contract import MAX_MOVES, Engine
from ...rules.jit.simd import COMPARED_BYTES, FLOAT_BYTES
from ..baselines.policy import Policy
from .layout import MAX_FOCUS, ROLES

# A pass works on the stack, so that any thread can make one. These bound what it needs.
MAX_TABLES = 24
MAX_ROWS = 1024
MAX_COLUMNS = 2 * COMPARED_BYTES
MAX_OBSERVATION_BYTES = 32_768
MAX_ACTIONS = 4096
MAX_POINTERS = 4
SPACE = 3 << 17  # bytes, for all the vectors of a pass
CACHE_LINE = 64
NONE = -1

Float = Annotated[float, "f4"]
Short = Annotated[int, "i2"]


class TableWeights(Record):
    """An `EntityTable`, and the addresses of its weights."""

    offset: int
    rows: int
    columns: int
    first_row: int
    column_bits: Annotated[list[int], Length(2)]  # a bit for each column
    usual: int
    codes: int
    bias: int
    places: int
    is_scanned: bool  # every row is read, whether or not an action points at it
    is_whole: bool
    focus_count: int
    focus: Annotated[list[int], Length(MAX_FOCUS)]
    scale: float  # of its sums
    # Offsets among the inputs of each summary, or NONE.
    first_pools: int
    second_pools: int
    tell: int
    tell_bias: int
    # Offsets among the sums of owned rows, or NONE: its rows' own, and those of their owners.
    parts: int
    owner_parts: int
    run: int  # rows that each owner has
    adopt: int
    roles: Annotated[list[int], Length(ROLES)]


class Target(Record):
    """A row that an action points at."""

    table: Short
    row: Short
    role: Short
    slot: Short  # in `Pass.found`


class ActionTargets(Record):
    count: Short
    each: Annotated[list[Target], Length(MAX_POINTERS)]


class Net(Record):
    engine: Engine
    script: Policy
    temperature: float  # the script's
    zeros: int
    vectors: int  # that codes count from
    slots: int
    first_inputs: int  # in bytes, as are the next two
    second_inputs: int
    parts: int
    first: int
    first_bias: int
    second: int
    second_bias: int
    score: int
    margin: int
    aim: int
    actions: int  # a vector for each, and then its weights in each head
    ratings: int
    table_count: int
    tables: Annotated[list[TableWeights], Length(MAX_TABLES)]
    targets: Annotated[list[ActionTargets], Length(MAX_ACTIONS)]


class Entity(Record):
    """A row that is in use."""

    table: Short
    row: Short
    focus: Short  # a bit for each
    vector: int


class _Space(Record):
    floats: Annotated[list[Float], Length((SPACE + CACHE_LINE) // FLOAT_BYTES, zeroed=False)]


class Pass(Record):
    observation: int
    # Addresses within `space`.
    start: int
    free: int
    pools: int
    first: int  # the summary, which the second pools follow
    parts: int
    second: int
    aim: int
    hidden: int  # two vectors for each move, of which the second adds the script's rating
    told: Annotated[list[bool], Length(MAX_TABLES)]
    ends: Annotated[list[int], Length(MAX_TABLES + 1)]  # of each table's entities
    entity_count: int
    projection_count: int
    entities: Annotated[list[Entity], Length(MAX_ROWS, zeroed=False)]
    projections: Annotated[list[Target], Length(ROLES * MAX_ROWS, zeroed=False)]
    # For each row, its vector and then its projection in each role, as offsets. 0 if not made.
    found: Annotated[list[Annotated[int, "i4"]], Length((1 + ROLES) * MAX_ROWS, zeroed=False)]
    space: _Space


class Seen(Record):
    data: Annotated[
        list[Annotated[int, "u1"]], Length(MAX_OBSERVATION_BYTES + MAX_COLUMNS, zeroed=False)
    ]


class ScriptRatings(Record):
    """Of the moves on offer, in the script's temperatures."""

    best: float
    each: Annotated[list[Float], Length(MAX_MOVES, zeroed=False)]
