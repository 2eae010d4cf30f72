"""Ships that act as one while they keep formation."""

from ....rules.core import compiled
from ....rules.jit.simd import lowest_bit
from .codes import CM
from .geometry import is_within
from .records import Setup, State
from .ships import end_of, first_of, is_among, is_fighting, side_of

FORMATION = 15 * CM  # the longest link in a squadron's chain


@compiled
def formation_of(setup: Setup, state: State, index: int) -> int:
    """The ship, and those of its squadron that a chain of short links joins to it."""
    found, squadron = 1 << index, setup.designs[index].squadron
    first, end = first_of(side_of(index)), end_of(setup, side_of(index))
    unlinked = found if squadron and is_fighting(state, index) else 0
    while unlinked:
        links, unlinked = unlinked, 0
        for mate in range(first, end):
            if is_among(squadron & ~found, mate) and is_fighting(state, mate):
                for link in range(first, end):
                    pose = state.ships[link].pose
                    if is_among(links, link) and is_within(pose, state.ships[mate].pose, FORMATION):
                        unlinked |= 1 << mate
        found |= unlinked
    return found


@compiled
def size_of(ships: int) -> int:
    count = 0
    while ships:
        ships, count = ships & (ships - 1), count + 1
    return count


@compiled
def first_among(ships: int) -> int:
    """The lowest index in a set that isn't empty. `ships &= ships - 1` then drops it."""
    return lowest_bit(ships)
