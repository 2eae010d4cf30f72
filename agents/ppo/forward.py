"""The entity network in compiled code, one position at a time. It serves every game.

Vectors and matrices of floats are passed as addresses. `layout.py` describes the network.
"""

import math
from enum import IntEnum
from typing import Annotated

from ...rules.core import Length, Moves, Record, compiled
from ...rules.core.contract import Engine
from ...rules.core.simulator import mover_of, observe_state
from ...rules.jit import Library
from ...rules.jit.primitives import address_of, byte_at, clear_bytes, copy_bytes
from ...rules.jit.simd import (
    FLOAT_BYTES,
    LANES_BYTES,
    lanes_at,
    larger,
    multiply_add,
    spread,
    spread_from,
    store_lanes,
    sum_of,
)
from .layout import MAX_FOCUS, MAX_WIDTH, ROLES_PER_TABLE

# One pass works on the stack, so that any thread can make one. These bound what it needs.
MAX_SHEETS = 16
MAX_ROWS = 512
MAX_ENTITY_FLOATS = 32_768
MAX_INPUTS = 8192
MAX_OBSERVATION_BYTES = 16_384
MAX_ACTIONS = 4096
MAX_POINTERS = 4
CACHE_LINE = 64
NONE = -1

Float = Annotated[float, "f4"]
Short = Annotated[int, "i2"]


class Ramp(Record):
    """One input: a byte, held between `low` and `high`, less `centre`, times `scale`."""

    offset: Annotated[int, "i4"]
    low: Float
    high: Float
    centre: Float
    scale: Float


class NetworkInputs(Record):
    first: int  # ramp
    count: int


class Entities(Record):
    """A `Sheet`, and the addresses of its tensors."""

    offset: int
    row_count: int
    column_count: int
    first_row: int
    inputs: NetworkInputs
    is_pooled: bool
    is_always_read: bool
    owns: int  # a sheet, or NONE
    focus_count: int
    focus: Annotated[list[int], Length(MAX_FOCUS)]
    embed: int
    rows: int
    adopt: int
    mix: int
    tell: int
    bias: int
    roles: Annotated[list[int], Length(ROLES_PER_TABLE)]


class ActionTargets(Record):
    """What one action points at."""

    count: Short
    sheets: Annotated[list[Short], Length(MAX_POINTERS)]
    rows: Annotated[list[Short], Length(MAX_POINTERS)]
    roles: Annotated[list[Short], Length(MAX_POINTERS)]
    offset: Float


class Net(Record):
    engine: Engine
    width: int  # in bytes, as is the next
    summary_width: int
    context: NetworkInputs
    sheet_count: int
    first: int
    first_bias: int
    second: int
    second_bias: int
    value_hidden: int
    value_bias: int
    value_weights: int
    value_offset: float
    aim: int
    action_bias: int
    action_weights: int
    sheets: Annotated[list[Entities], Length(MAX_SHEETS)]
    ramps: Annotated[list[Ramp], Length(MAX_INPUTS)]
    aims: Annotated[list[ActionTargets], Length(MAX_ACTIONS)]


class Activations(IntEnum):
    UNREAD = 0
    EMPTY = 1
    EMBEDDED = 2
    TOLD = 3


class _Floats(Record):
    values: Annotated[list[Float], Length(MAX_INPUTS, zeroed=False)]


class _Space(Record):
    floats: Annotated[
        list[Float], Length(MAX_ENTITY_FLOATS + (MAX_SHEETS + 5) * MAX_WIDTH, zeroed=False)
    ]


class _Seen(Record):
    data: Annotated[list[Annotated[int, "u1"]], Length(MAX_OBSERVATION_BYTES, zeroed=False)]


class _Pass(Record):
    observation: int
    # Addresses within `space`.
    first_summary: int
    summary: int
    hidden: int
    aimed: int
    tellings: int  # the summary, as each sheet hears it
    entities: int
    has_heard: Annotated[list[bool], Length(MAX_SHEETS)]
    rows: Annotated[list[Activations], Length(MAX_ROWS)]
    inputs: _Floats
    space: _Space


@compiled
def _affine(target: int, start: int, inputs: int, count: int, matrix: int, width: int) -> None:
    """target = start + inputs × matrix, for `count` inputs."""
    for block in range(0, width, 2 * LANES_BYTES):
        low, high = lanes_at(start + block), lanes_at(start + block + LANES_BYTES)
        for place in range(count):
            factor, row = spread_from(inputs + FLOAT_BYTES * place), matrix + place * width + block
            low = multiply_add(factor, lanes_at(row), low)
            high = multiply_add(factor, lanes_at(row + LANES_BYTES), high)
        store_lanes(target + block, low)
        store_lanes(target + block + LANES_BYTES, high)


@compiled
def _rectify(vector: int, width: int) -> None:
    for at in range(vector, vector + width, LANES_BYTES):
        store_lanes(at, larger(lanes_at(at), spread(0.0)))


@compiled
def _add(target: int, source: int, factor: float, width: int) -> None:
    for at in range(0, width, LANES_BYTES):
        total = multiply_add(spread(factor), lanes_at(source + at), lanes_at(target + at))
        store_lanes(target + at, total)


@compiled
def _rectified_dot(vector: int, weights: int, width: int) -> float:
    total = spread(0.0)
    for at in range(0, width, LANES_BYTES):
        total = multiply_add(
            larger(lanes_at(vector + at), spread(0.0)), lanes_at(weights + at), total
        )
    return sum_of(total)


@compiled
def _read(net: Net, inputs: NetworkInputs, address: int, found: _Floats) -> None:
    for place in range(inputs.count):
        ramp = net.ramps[inputs.first + place]
        held = min(ramp.high, max(ramp.low, float(byte_at(address + ramp.offset))))
        found.values[place] = (held - ramp.centre) * ramp.scale


@compiled
def _vector(net: Net, work: _Pass, sheet: Entities, row: int) -> int:
    return work.entities + (sheet.first_row + row) * net.width


@compiled
def _embed(net: Net, work: _Pass, sheet: Entities, row: int) -> None:
    start, any_set = work.observation + sheet.offset + row * sheet.column_count, 0
    for column in range(sheet.column_count):
        any_set |= byte_at(start + column)
    work.rows[sheet.first_row + row] = Activations.EMBEDDED if any_set else Activations.EMPTY
    if not any_set:
        return
    vector, width, inputs = _vector(net, work, sheet, row), net.width, address_of(work.inputs)
    _read(net, sheet.inputs, start, work.inputs)
    _affine(vector, sheet.rows + row * width, inputs, sheet.inputs.count, sheet.embed, width)
    if sheet.owns != NONE:
        owned = net.sheets[sheet.owns]
        each = owned.row_count // sheet.row_count
        clear_bytes(work.hidden, width)
        for part in range(row * each, (row + 1) * each):
            if work.rows[owned.first_row + part] != Activations.EMPTY:
                _add(work.hidden, _vector(net, work, owned, part), 1.0, width)
        _affine(vector, vector, work.hidden, width // FLOAT_BYTES, sheet.adopt, width)
    _rectify(vector, width)


@compiled
def _tell(net: Net, work: _Pass, number: int, row: int) -> None:
    """Bring a row to its final form, from wherever it stands."""
    sheet, width = net.sheets[number], net.width
    if work.rows[sheet.first_row + row] == Activations.UNREAD:
        _embed(net, work, sheet, row)
    if work.rows[sheet.first_row + row] != Activations.EMBEDDED:
        return
    telling, vector = work.tellings + number * width, _vector(net, work, sheet, row)
    if not work.has_heard[number]:
        count = net.summary_width // FLOAT_BYTES
        _affine(telling, sheet.bias, work.first_summary, count, sheet.tell, width)
    _affine(work.hidden, telling, vector, width // FLOAT_BYTES, sheet.mix, width)
    _rectify(work.hidden, width)
    _add(vector, work.hidden, 1.0, width)
    work.has_heard[number], work.rows[sheet.first_row + row] = True, Activations.TOLD


@compiled
def _counts_in(work: _Pass, sheet: Entities, row: int, focus: int) -> bool:
    if work.rows[sheet.first_row + row] == Activations.EMPTY:
        return False
    start = work.observation + sheet.offset + row * sheet.column_count
    return focus == NONE or byte_at(start + sheet.focus[focus]) > 0


@compiled
def _pool(net: Net, work: _Pass, sheet: Entities, target: int) -> int:
    """Write a sheet's pools, and give the address after them. A sum is divided by the root of its
    number of rows, so that it neither hides that number nor swamps the other inputs."""
    width = net.width
    clear_bytes(target, (2 + sheet.focus_count) * width)
    for row in range(sheet.row_count):
        vector = _vector(net, work, sheet, row)
        for at in range(0, width if _counts_in(work, sheet, row, NONE) else 0, LANES_BYTES):
            store_lanes(target + at, larger(lanes_at(target + at), lanes_at(vector + at)))
    for focus in range(NONE, sheet.focus_count):
        target, count = target + width, 0
        for row in range(sheet.row_count):
            count += _counts_in(work, sheet, row, focus)
        for row in range(sheet.row_count if count else 0):
            if _counts_in(work, sheet, row, focus):
                _add(target, _vector(net, work, sheet, row), 1.0 / math.sqrt(count), width)
    return target + width


@compiled
def _summarise(net: Net, work: _Pass, filled: int, matrix: int, bias: int, target: int) -> None:
    """From the `filled` bytes of inputs that are there already, and every pool."""
    inputs = address_of(work.inputs)
    end = inputs + filled
    for number in range(net.sheet_count):
        if net.sheets[number].is_pooled:
            end = _pool(net, work, net.sheets[number], end)
    _affine(target, bias, inputs, (end - inputs) // FLOAT_BYTES, matrix, net.summary_width)
    _rectify(target, net.summary_width)


@compiled
def _survey(net: Net, observation: int, work: _Pass) -> None:
    """Everything that doesn't depend on the actions."""
    most, wide = MAX_WIDTH * FLOAT_BYTES, net.summary_width
    work.observation = observation
    work.first_summary = (address_of(work.space) + CACHE_LINE) & -CACHE_LINE
    work.summary, work.hidden = work.first_summary + most, work.first_summary + 2 * most
    work.aimed, work.tellings = work.hidden + most, work.hidden + 2 * most
    work.entities = work.tellings + MAX_SHEETS * most
    for number in range(net.sheet_count):
        sheet = net.sheets[number]
        for row in range(sheet.row_count if sheet.is_always_read else 0):
            _embed(net, work, sheet, row)
    _read(net, net.context, observation, work.inputs)
    filled = net.context.count * FLOAT_BYTES
    _summarise(net, work, filled, net.first, net.first_bias, work.first_summary)
    for number in range(net.sheet_count):
        for row in range(net.sheets[number].row_count if net.sheets[number].is_pooled else 0):
            _tell(net, work, number, row)
    copy_bytes(address_of(work.inputs), work.first_summary, wide)
    _summarise(net, work, wide, net.second, net.second_bias, work.summary)
    _add(work.summary, work.first_summary, 1.0, wide)


@compiled
def _value(net: Net, work: _Pass) -> float:
    count = net.summary_width // FLOAT_BYTES
    _affine(work.hidden, net.value_bias, work.summary, count, net.value_hidden, net.width)
    return math.tanh(_rectified_dot(work.hidden, net.value_weights, net.width) + net.value_offset)


@compiled
def _rate_moves(net: Net, work: _Pass, moves: Moves) -> None:
    width = net.width
    clear_bytes(work.aimed, width)
    _affine(work.aimed, work.aimed, work.summary, net.summary_width // FLOAT_BYTES, net.aim, width)
    for place in range(moves.count):
        action = moves.actions[place]
        aim = net.aims[action]
        for pointer in range(aim.count):
            _tell(net, work, aim.sheets[pointer], aim.rows[pointer])
        copy_bytes(work.hidden, net.action_bias + action * width, width)
        _add(work.hidden, work.aimed, 1.0, width)
        for pointer in range(aim.count):
            sheet, row = net.sheets[aim.sheets[pointer]], aim.rows[pointer]
            if work.rows[sheet.first_row + row] == Activations.TOLD:
                vector, role = _vector(net, work, sheet, row), sheet.roles[aim.roles[pointer]]
                _affine(work.hidden, work.hidden, vector, width // FLOAT_BYTES, role, width)
        weights = net.action_weights + action * width
        moves.ratings[place] = _rectified_dot(work.hidden, weights, width) + aim.offset


@compiled
def appraise(net: Net, observation: int, moves: Moves) -> float:
    """Rate the moves with their logits, and give the observer's value, from -1 to 1."""
    work = _Pass()
    _survey(net, observation, work)
    if moves.count:
        _rate_moves(net, work, moves)
    return _value(net, work)


@compiled
def rate(setup: int, state: int, net: Net, moves: Moves) -> None:
    """As a script's `rate`."""
    seen = _Seen()
    observe_state(net.engine, setup, state, mover_of(net.engine, setup, state), address_of(seen))
    appraise(net, address_of(seen), moves)


@compiled
def evaluate(setup: int, state: int, net: Net) -> float:
    """Side 0's score, as the side that has to decide sees it."""
    seen, work, side = _Seen(), _Pass(), mover_of(net.engine, setup, state)
    observe_state(net.engine, setup, state, side, address_of(seen))
    _survey(net, address_of(seen), work)
    return 0.5 + 0.5 * _value(net, work) * (1 - 2 * side)


FORWARD = Library("networks", appraise, rate, evaluate)
