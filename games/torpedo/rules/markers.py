"""The list of torpedo markers in flight."""

from ....rules.core import clear, compiled, overwrite
from .codes import Torpedo
from .records import Marker, State
from .rulings import Rulings
from .ships import is_fighting, side_of


@compiled
def half_width_at(rulings: Rulings, strength: int) -> float:
    return (rulings.marker_width + rulings.width_per_strength * strength) / 2


@compiled
def half_width(rulings: Rulings, marker: Marker) -> float:
    return half_width_at(rulings, marker.strength)


@compiled
def is_guided(torpedo: Torpedo) -> bool:
    return torpedo == Torpedo.GUIDED or torpedo == Torpedo.GUIDED_BOARDING


@compiled
def is_boarding(torpedo: Torpedo) -> bool:
    return torpedo == Torpedo.BOARDING or torpedo == Torpedo.GUIDED_BOARDING


@compiled
def is_spared(marker: Marker, ship: int) -> bool:
    return marker.spared >> ship & 1 == 1


@compiled
def may_attack(rulings: Rulings, state: State, marker: Marker, ship: int) -> bool:
    is_choosy = rulings.boarders_spare_friends and is_boarding(marker.torpedo)
    is_prize = side_of(ship) != marker.side and is_fighting(state, ship)
    return not is_spared(marker, ship) and (is_prize or not is_choosy)


@compiled
def spare(marker: Marker, ship: int, spared: bool) -> None:
    marker.spared = marker.spared & ~(1 << ship) | int(spared) << ship


@compiled
def remove_marker(state: State, place: int) -> None:
    state.marker_count -= 1
    for later in range(place, state.marker_count):
        overwrite(state.markers[later], state.markers[later + 1])
    clear(state.markers[state.marker_count])
