"""The few operations on raw memory and 64-bit words that plain Python can't express."""

import ctypes
from typing import Any

from .marks import primitive
from .records import Record, size_of

# SplitMix64 (Steele, Lea and Flood, 2014): the stride, then each round's shift and factor.
STRIDE = 0x9E3779B97F4A7C15
ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
LAST_SHIFT = 31
SALTS = (STRIDE, ROUNDS[0][1])
_WORD = (1 << 64) - 1


@primitive
def random_bits(key: int, counter: int) -> int:
    """63 well-mixed bits that depend only on the two arguments."""
    word = (key + counter * STRIDE) & _WORD
    for shift, factor in ROUNDS:
        word = ((word ^ (word >> shift)) * factor) & _WORD
    return (word ^ (word >> LAST_SHIFT)) >> 1


@primitive
def mix_words(first: int, second: int, counter: int) -> int:
    """63 bits of a hash from two words and their place, above 0: the two halves of one wide
    product, as in wyhash. It costs a quarter of what `random_bits` does for each word."""
    product = ((first ^ counter * SALTS[0]) & _WORD) * ((second ^ counter * SALTS[1]) & _WORD)
    return ((product ^ (product >> 64)) & _WORD) >> 1


@primitive
def address_of(record: Record) -> int:
    """Where a record lies. The caller must keep the record alive."""
    struct: Any = record
    return ctypes.addressof(struct)


@primitive
def word_at(address: int) -> int:
    return ctypes.c_int64.from_address(address).value


@primitive
def byte_at(address: int) -> int:
    return ctypes.c_uint8.from_address(address).value


@primitive
def copy_bytes(target: int, source: int, size: int) -> None:
    ctypes.memmove(target, source, size)


@primitive
def clear_bytes(target: int, size: int) -> None:
    ctypes.memset(target, 0, size)


@primitive
def prefetch(address: int) -> None:
    """Start to bring its cache line in. Any address is safe."""


@primitive
def clear(record: Record) -> None:
    """Set every field to zero."""
    clear_bytes(address_of(record), size_of(type(record)))


@primitive
def overwrite(target: Record, source: Record) -> None:
    """Make `target` a copy of `source`, a record of the same class."""
    if type(target) is not type(source):
        raise TypeError(f"can't overwrite a {type(target).__name__} with a {type(source).__name__}")
    copy_bytes(address_of(target), address_of(source), size_of(type(target)))
