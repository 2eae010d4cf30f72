"""Small sets of ships, weapons, parts or arcs, each kept as the bits of one number."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ....rules.core import compiled

_SIZES: Any = np.array([each.bit_count() for each in range(256)], np.int8)


@compiled
def only(member: int) -> int:
    return 1 << member


@compiled
def has(members: int, member: int) -> bool:
    return (members >> member) & 1 == 1


@compiled
def size(members: int) -> int:
    """Of a set whose members are below 16."""
    return int(_SIZES[members & 255] + _SIZES[members >> 8])


@compiled
def first(members: int) -> int:
    """The lowest member of a set that isn't empty."""
    return size((members & -members) - 1)


@compiled
def rest(members: int) -> int:
    """All but the lowest member."""
    return members & (members - 1)


@compiled
def nth(members: int, place: int) -> int:
    for _ in range(place):
        members = rest(members)
    return first(members)


def set_of(members: Iterable[int]) -> int:
    return sum({1 << member for member in members})


def listed(members: int) -> list[int]:
    return [member for member in range(members.bit_length()) if has(members, member)]
