"""Backpropagation through one pass of `agents/networks/forward.py`, step for step in reverse."""

from typing import Annotated

from ...agents.networks.forward import (
    action_weights,
    cells_of,
    code_of,
    owners_parts,
    pool_weight,
    rating_input,
    unusual_columns,
)
from ...agents.networks.records import (
    CACHE_LINE,
    NONE,
    SPACE,
    Entity,
    Float,
    Net,
    Pass,
    TableWeights,
)
from ...agents.networks.vectors import (
    NARROW,
    SUMMARY_WIDTH,
    WIDE,
    active_inputs,
    add_scaled,
    add_to,
    rectified,
)
from ...rules.core import Length, Record, compiled
from ...rules.jit.primitives import address_of, clear_bytes
from ...rules.jit.simd import (
    COMPARED_BYTES,
    FLOAT_BYTES,
    Vector,
    add,
    float_at,
    lanes_at,
    lowest_bit,
    multiply,
    multiply_add,
    spread,
    spread_from,
    store_float,
    store_lanes,
    sum_of,
    where_positive,
)


class Gradients(Record):
    """A gradient lies at a fixed distance from what it is of. They point uphill, to more gain."""

    of_weights: int
    of_vectors: int
    space: Annotated[list[Float], Length((SPACE + 2 * CACHE_LINE) // FLOAT_BYTES)]


@compiled
def begin_backward(work: Pass, gradients: Gradients) -> None:
    start = (address_of(gradients) + 2 * CACHE_LINE) & -CACHE_LINE
    gradients.of_vectors = start - work.start
    clear_bytes(start, work.free - work.start)


@compiled
def _accumulate(gradient: int, factor: Vector, lanes: Vector) -> None:
    store_lanes(gradient, multiply_add(factor, lanes, lanes_at(gradient)))


@compiled
def _narrow_layer(lanes: Vector, inputs: int, size: int, matrix: int, to: Gradients) -> None:
    bits, of_weights, of_vectors = active_inputs(inputs, size), to.of_weights, to.of_vectors
    while bits:
        place = lowest_bit(bits)
        bits &= bits - 1
        number, row = inputs + FLOAT_BYTES * place, matrix + NARROW * place
        back = sum_of(multiply(lanes, lanes_at(row)))
        _accumulate(row + of_weights, spread_from(number), lanes)
        store_float(number + of_vectors, float_at(number + of_vectors) + back)


@compiled
def _wide_layer(target: int, bias: int, inputs: int, size: int, matrix: int, to: Gradients) -> None:
    of_weights, of_vectors = to.of_weights, to.of_vectors
    low, high = lanes_at(target + of_vectors), lanes_at(target + of_vectors + NARROW)
    add_to(bias + of_weights, low)
    add_to(bias + of_weights + NARROW, high)
    for start in range(0, size, WIDE):
        bits, rows = active_inputs(inputs + start, size - start), matrix + start * SUMMARY_WIDTH
        while bits:
            place = lowest_bit(bits)
            bits &= bits - 1
            number, row = inputs + start + FLOAT_BYTES * place, rows + WIDE * place
            back = sum_of(multiply_add(high, lanes_at(row + NARROW), multiply(low, lanes_at(row))))
            _accumulate(row + of_weights, spread_from(number), low)
            _accumulate(row + of_weights + NARROW, spread_from(number), high)
            store_float(number + of_vectors, float_at(number + of_vectors) + back)


@compiled
def _output(vector: int, weights: int, push: float, to: Gradients) -> Vector:
    """Gives the gradient of one narrow vector, whose ReLU was multiplied by the weights."""
    add_scaled(weights + to.of_weights, rectified(vector), push)
    return where_positive(lanes_at(vector), multiply(spread(push), lanes_at(weights)))


@compiled
def push_move(
    net: Net,
    work: Pass,
    place: int,
    action: int,
    ratings: tuple[float, float],
    pushes: tuple[float, float],
    to: Gradients,
) -> None:
    """`ratings` are the script's of this move and of the best, and `pushes` are by head."""
    weights, hidden = action_weights(net, action), work.hidden + place * WIDE
    lanes = _output(hidden + NARROW, weights + NARROW, pushes[0], to)
    for number in range(2):
        knot, share = rating_input(net, number, ratings[0], ratings[1])
        add_scaled(knot + to.of_weights, lanes, 1.0 - share)
        add_scaled(knot + to.of_weights + NARROW, lanes, share)
    if pushes[1]:
        lanes = add(lanes, _output(hidden, weights + WIDE, pushes[1], to))
    add_to(weights + to.of_weights, lanes)
    add_to(work.aim + to.of_vectors, lanes)
    targets = net.targets[action]
    for number in range(targets.count):
        add_to(work.start + work.found[targets.each[number].slot] + to.of_vectors, lanes)


@compiled
def _from_pools(table: TableWeights, entity: Entity, vector: int, pools: int) -> Vector:
    """`pools` is the address of their gradients."""
    if table.is_whole:
        return where_positive(lanes_at(vector), lanes_at(pools + entity.row * NARROW))
    lanes = multiply(spread(table.scale), lanes_at(pools))
    for focus in range(table.focus_count):
        weight = spread(pool_weight(table, entity, focus))
        lanes = multiply_add(weight, lanes_at(pools + (focus + 1) * NARROW), lanes)
    return where_positive(lanes_at(vector), lanes)


@compiled
def _tell(work: Pass, number: int, table: TableWeights, to: Gradients) -> None:
    total, pools = spread(0.0), work.first + table.second_pools + to.of_vectors
    for place in range(work.ends[number], work.ends[number + 1]):
        entity = work.entities[place]
        told = entity.vector + NARROW
        lanes = add(lanes_at(told + to.of_vectors), _from_pools(table, entity, told, pools))
        store_lanes(entity.vector + to.of_vectors, lanes)
        total = add(total, lanes)
    add_to(table.tell_bias + to.of_weights, total)
    _narrow_layer(total, work.first, WIDE, table.tell, to)


@compiled
def _embed(net: Net, work: Pass, table: TableWeights, entity: Entity, to: Gradients) -> None:
    row, lanes = entity.row, lanes_at(entity.vector + to.of_vectors)
    if table.first_pools != NONE:
        pools = work.pools + table.first_pools + to.of_vectors
        lanes = add(lanes, _from_pools(table, entity, entity.vector, pools))
    if table.owner_parts != NONE:
        owners = lanes_at(owners_parts(work, table, row) + to.of_vectors)
        lanes = add(lanes, where_positive(lanes_at(entity.vector), owners))
    if table.parts != NONE:
        _narrow_layer(lanes, work.parts + table.parts + row * NARROW, NARROW, table.adopt, to)
    add_to(table.bias + to.of_weights, lanes)
    add_to(table.places + row * NARROW + to.of_weights, lanes)
    cells, vectors = cells_of(work, table, row), net.vectors + to.of_weights
    for first in range(0, table.columns, COMPARED_BYTES):
        bits = unusual_columns(table, cells, first)
        while bits:
            level, slope, share = code_of(table, cells, first + lowest_bit(bits))
            bits &= bits - 1
            # Where they are one vector, the share is 0, and the level is stored last.
            levels, slopes = lanes_at(vectors + level), lanes_at(vectors + slope)
            store_lanes(vectors + slope, multiply_add(share, lanes, slopes))
            store_lanes(vectors + level, add(lanes, levels))


@compiled
def _moves(net: Net, work: Pass, to: Gradients) -> None:
    for number in range(work.projection_count):
        target = work.projections[number]
        lanes = lanes_at(work.start + work.found[target.slot] + to.of_vectors)
        vector = work.start + work.found[target.slot - 1 - target.role]
        _narrow_layer(lanes, vector, NARROW, net.tables[target.table].roles[target.role], to)
    for place in range(work.ends[net.table_count], work.entity_count):
        entity = work.entities[place]
        _embed(net, work, net.tables[entity.table], entity, to)
    _narrow_layer(lanes_at(work.aim + to.of_vectors), work.second, WIDE, net.aim, to)


@compiled
def finish_backward(net: Net, work: Pass, score: float, gain: float, to: Gradients) -> None:
    """Given the pushes on the logit of the expected score, and on the expected gain."""
    if work.aim:
        _moves(net, work, to)
    for half in range(0, WIDE, NARROW):
        second = work.second + half
        add_to(second + to.of_vectors, _output(second, net.score + half, score, to))
        add_to(second + to.of_vectors, _output(second, net.margin + half, gain, to))
        add_to(work.first + half + to.of_vectors, lanes_at(second + to.of_vectors))
    _wide_layer(work.second, net.second_bias, work.first, net.second_inputs, net.second, to)
    for number in range(net.table_count):
        if work.told[number]:
            _tell(work, number, net.tables[number], to)
    _wide_layer(work.first, net.first_bias, work.pools, net.first_inputs, net.first, to)
    for number in range(net.table_count - 1, -1, -1):
        for place in range(work.ends[number], work.ends[number + 1]):
            _embed(net, work, net.tables[number], work.entities[place], to)
