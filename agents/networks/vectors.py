"""The arithmetic of the network's layers, on vectors of floats that are passed as addresses.

A *narrow* vector is one `Vector`, and a *wide* one is two. Vectors are stored before their ReLU,
which whatever reads them applies by skipping the inputs that aren't positive.
"""

from ...rules.jit import compiled
from ...rules.jit.simd import (
    FLOAT_BYTES,
    LANES,
    LANES_BYTES,
    Vector,
    add,
    lanes_at,
    larger,
    lowest_bit,
    multiply,
    multiply_add,
    positive_lanes,
    spread,
    spread_from,
    store_lanes,
    sum_of,
)

WIDTH = LANES
SUMMARY_WIDTH = 2 * LANES
NARROW = LANES_BYTES  # the bytes of a vector
WIDE = 2 * LANES_BYTES


@compiled
def rectified(vector: int) -> Vector:
    return larger(lanes_at(vector), spread(0.0))


@compiled
def add_to(vector: int, lanes: Vector) -> None:
    store_lanes(vector, add(lanes_at(vector), lanes))


@compiled
def add_scaled(vector: int, lanes: Vector, factor: float) -> None:
    store_lanes(vector, multiply_add(spread(factor), lanes, lanes_at(vector)))


@compiled
def active_inputs(inputs: int, size: int) -> int:
    """A bit for each positive number in the next two vectors, or in one if `size` ends there."""
    bits = positive_lanes(lanes_at(inputs))
    return bits | positive_lanes(lanes_at(inputs + NARROW)) << LANES if size > NARROW else bits


@compiled
def narrow_layer(inputs: int, size: int, matrix: int) -> Vector:
    """ReLU(inputs) × matrix, for one or two vectors of inputs."""
    total, bits = spread(0.0), active_inputs(inputs, size)
    while bits:
        place = lowest_bit(bits)
        bits &= bits - 1
        factor = spread_from(inputs + FLOAT_BYTES * place)
        total = multiply_add(factor, lanes_at(matrix + NARROW * place), total)
    return total


@compiled
def wide_layer(target: int, bias: int, inputs: int, size: int, matrix: int) -> None:
    """target = bias + ReLU(inputs) × matrix, for `size` bytes of inputs."""
    low, high = lanes_at(bias), lanes_at(bias + NARROW)
    for start in range(0, size, WIDE):
        bits, rows = active_inputs(inputs + start, size - start), matrix + start * SUMMARY_WIDTH
        while bits:
            place = lowest_bit(bits)
            bits &= bits - 1
            factor = spread_from(inputs + start + FLOAT_BYTES * place)
            low = multiply_add(factor, lanes_at(rows + WIDE * place), low)
            high = multiply_add(factor, lanes_at(rows + WIDE * place + NARROW), high)
    store_lanes(target, low)
    store_lanes(target + NARROW, high)


@compiled
def wide_output(vector: int, weights: int) -> float:
    """ReLU(vector) · weights."""
    low = multiply(rectified(vector), lanes_at(weights))
    return sum_of(multiply_add(rectified(vector + NARROW), lanes_at(weights + NARROW), low))
