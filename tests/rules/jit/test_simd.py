import numpy as np
import pytest

from voidmind.rules.jit import Library, compiled
from voidmind.rules.jit.simd import (
    COMPARED_BYTES,
    FLOAT_BYTES,
    LANES,
    LANES_BYTES,
    add,
    differing_bytes,
    float_at,
    lanes_at,
    larger,
    lowest_bit,
    multiply,
    multiply_add,
    over_root,
    positive_lanes,
    spread,
    spread_from,
    store_float,
    store_lanes,
    sum_of,
    where_positive,
)


@compiled
def layer(inputs: int, matrix: int, count: int, outputs: int) -> float:
    total = spread(0.5)
    for row in range(count):
        weights = lanes_at(matrix + row * LANES_BYTES)
        total = multiply_add(spread_from(inputs + row * FLOAT_BYTES), weights, total)
    store_lanes(outputs, larger(total, spread(0.0)))
    return sum_of(lanes_at(outputs))


def test_simd_gives_numpys_answer_compiled_or_not():
    random = np.random.default_rng(0)
    inputs, matrix = (random.normal(size=shape).astype("f4") for shape in (9, (9, LANES)))
    expected = np.maximum(0.5 + inputs @ matrix, 0)
    assert 0 < np.count_nonzero(expected) < LANES
    for function in layer, Library("test-simd", layer)[layer]:
        outputs = np.zeros(LANES, "f4")
        total = function(inputs.ctypes.data, matrix.ctypes.data, 9, outputs.ctypes.data)
        assert outputs == pytest.approx(expected, abs=1e-5)
        assert total == pytest.approx(expected.sum(), abs=1e-4)


@compiled
def lanewise(first: int, second: int, outputs: int) -> None:
    ours, theirs = lanes_at(first), lanes_at(second)
    store_lanes(outputs, add(ours, theirs))
    store_lanes(outputs + LANES_BYTES, multiply(ours, theirs))
    store_lanes(outputs + 2 * LANES_BYTES, over_root(ours, multiply(theirs, theirs)))
    store_lanes(outputs + 3 * LANES_BYTES, where_positive(ours, theirs))


@compiled
def signs(address: int) -> int:
    return positive_lanes(lanes_at(address))


@compiled
def differences(first: int, second: int) -> int:
    return differing_bytes(first, second)


@compiled
def first_difference(first: int, second: int) -> int:
    return lowest_bit(differing_bytes(first, second))


@compiled
def double_into_next(address: int) -> float:
    store_float(address + FLOAT_BYTES, 2.0 * float_at(address))
    return float_at(address + FLOAT_BYTES)


PRIMITIVES = Library(
    "test-simd-primitives", lanewise, signs, differences, first_difference, double_into_next
)


@pytest.fixture(params=["interpreted", "compiled"])
def run(request):
    return PRIMITIVES.__getitem__ if request.param == "compiled" else lambda function: function


def test_arithmetic_is_lane_by_lane(run):
    first, second = np.random.default_rng(0).normal(size=(2, LANES)).astype("f4")
    first[3], outputs = 0, np.zeros((4, LANES), "f4")
    run(lanewise)(first.ctypes.data, second.ctypes.data, outputs.ctypes.data)
    expected = first + second, first * second, first / abs(second), np.where(first > 0, second, 0)
    assert outputs == pytest.approx(np.array(expected), rel=1e-6)


def test_only_lanes_above_zero_have_a_bit(run):
    lanes = np.zeros(LANES, "f4")
    lanes[[0, 1, 2, 5, LANES - 1]] = 1e-30, -1, np.nan, 2, 3
    assert run(signs)(lanes.ctypes.data) == 1 | 1 << 5 | 1 << LANES - 1


@pytest.mark.parametrize("places", [[0], [7, 8, 40], [33, 63], [63]])
def test_differing_bytes_are_found_at_any_alignment(run, places):
    first, second = np.full((2, COMPARED_BYTES + 2), 9, np.uint8)
    second[[0, -1]] = 0  # just outside what is compared
    addresses = first.ctypes.data + 1, second.ctypes.data + 1
    assert run(differences)(*addresses) == 0
    second[np.add(places, 1)] = 200
    assert run(differences)(*addresses) % 2**64 == sum(1 << place for place in places)
    assert run(first_difference)(*addresses) == places[0]


def test_one_float_is_read_and_stored_alone(run):
    floats = np.array([0.1, 5, 7], "f4")
    assert run(double_into_next)(floats.ctypes.data) == np.float32(0.2)
    assert list(floats) == list(np.array([0.1, 0.2, 7], "f4"))
