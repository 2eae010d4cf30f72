"""Arithmetic on 32 single-precision numbers at once, which is what makes networks quick.

Each operation rounds the same way on any processor, so a network's moves don't depend on one.
"""

import ctypes

import numpy as np

from .marks import primitive

LANES = 32
FLOAT_BYTES = 4
LANES_BYTES = LANES * FLOAT_BYTES
COMPARED_BYTES = 64


class Vector(np.ndarray):
    """In compiled code, a value held in vector registers."""


def _floats_at(address: int) -> np.ndarray:
    return np.ctypeslib.as_array((ctypes.c_float * LANES).from_address(address))


@primitive
def lanes_at(address: int) -> Vector:
    return _floats_at(address).copy().view(Vector)


@primitive
def store_lanes(address: int, lanes: Vector) -> None:
    _floats_at(address)[:] = lanes


@primitive
def spread(number: float) -> Vector:
    """The same number in every lane."""
    return np.full(LANES, number, np.float32).view(Vector)


@primitive
def spread_from(address: int) -> Vector:
    return spread(ctypes.c_float.from_address(address).value)


@primitive
def multiply_add(first: Vector, second: Vector, start: Vector) -> Vector:
    """start + first × second, rounded once."""
    return (first.astype(np.float64) * second + start).astype(np.float32).view(Vector)


@primitive
def add(first: Vector, second: Vector) -> Vector:
    return (first + second).view(Vector)


@primitive
def multiply(first: Vector, second: Vector) -> Vector:
    return (first * second).view(Vector)


@primitive
def over_root(first: Vector, second: Vector) -> Vector:
    """The first, divided by the square root of the second."""
    return (first / np.sqrt(second)).view(Vector)


@primitive
def where_positive(gate: Vector, lanes: Vector) -> Vector:
    """The lanes in which `gate` is above 0, and 0 in the rest."""
    return np.where(gate > 0, lanes, np.float32(0)).view(Vector)


def _bits(flags: np.ndarray) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


@primitive
def positive_lanes(lanes: Vector) -> int:
    """A bit for each lane that is above 0."""
    return _bits(lanes > 0)


@primitive
def differing_bytes(first: int, second: int) -> int:
    """A bit for each of the 64 bytes at these addresses that differ. Compiled, it has a sign."""
    ours, theirs = (ctypes.string_at(each, COMPARED_BYTES) for each in (first, second))
    return _bits(np.frombuffer(ours, np.uint8) != np.frombuffer(theirs, np.uint8))


@primitive
def lowest_bit(bits: int) -> int:
    """The place of the lowest bit that is set. One must be."""
    return (bits & -bits).bit_length() - 1


@primitive
def float_at(address: int) -> float:
    return ctypes.c_float.from_address(address).value


@primitive
def store_float(address: int, number: float) -> None:
    ctypes.c_float.from_address(address).value = number


@primitive
def larger(first: Vector, second: Vector) -> Vector:
    return np.maximum(first, second).view(Vector)


@primitive
def sum_of(lanes: Vector) -> float:
    """Adds the second half to the first, until one number is left."""
    left = np.asarray(lanes)
    while len(left) > 1:
        left = left[: len(left) // 2] + left[len(left) // 2 :]
    return float(left[0])
