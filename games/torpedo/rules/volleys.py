"""The dice that a gun rolls at a target, and what each needs."""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from .blast_markers import is_obscured
from .codes import MAX_BLAST, Aspect, GunKind, ShipType, SpecialOrder
from .geometry import arcs_holding, aspect_to, offset, squared_range
from .nova import LEAST_RANGE
from .records import Design, Gun, Pose, Setup, Ship, State
from .rulings import Rulings
from .ships import (
    armour_of,
    gun_strength,
    halved,
    halves_guns,
    is_crippled,
    is_on_the_table,
    side_of,
    working_strength,
)
from .squadrons import first_among, formation_of

# The share of its firepower that a battery rolls as dice, from the easiest target to the hardest.
COLUMNS = (90, 70, 50, 35, 20)
ORDNANCE_COLUMN = len(COLUMNS) - 1
ORDNANCE_ROLL = 6
BOMBARDMENT_ROLL = 4
BOMBARDMENT_BONUS = 2  # on its rolls for criticals


class _Firepower(Record):
    by_column: Annotated[list[int], Length(len(COLUMNS))]


@compiled
def column_for(rulings: Rulings, design: Design, stationary: bool, aspect: Aspect) -> int:
    if design.type == ShipType.DEFENCE or (stationary and rulings.stationary_as_defence):
        return 0
    by_aspect = 1 if aspect == Aspect.CLOSING else 2 if aspect == Aspect.AWAY else 3
    return by_aspect + (design.type == ShipType.ESCORT)


@compiled
def shifted(rulings: Rulings, column: int, squared: int) -> int:
    """For the range, and kept within the table."""
    column += squared > rulings.long_range * rulings.long_range
    column -= squared <= rulings.close_range * rulings.close_range
    return max(0, min(ORDNANCE_COLUMN, column))


@compiled
def dice_for(kind: GunKind, strength: int, column: int) -> int:
    return strength if kind == GunKind.LANCE else (strength * COLUMNS[column] + 50) // 100


@compiled
def hit_roll(rulings: Rulings, kind: GunKind, armour: int) -> int:
    if kind == GunKind.BATTERY:
        return armour
    return rulings.lance_roll if kind == GunKind.LANCE else BOMBARDMENT_ROLL


@compiled
def is_in_range(gun: Gun, squared: int) -> bool:
    is_too_near = gun.kind == GunKind.NOVA_CANNON and squared < LEAST_RANGE**2
    return squared <= gun.range * gun.range and not is_too_near


@compiled
def can_reach(gun: Gun, pose: Pose, target: Pose) -> bool:
    if not is_in_range(gun, squared_range(pose, target)):
        return False
    ahead, starboard = offset(pose, target.x, target.y)
    return gun.arcs & arcs_holding(ahead, starboard) != 0


@compiled
def _column(
    setup: Setup, state: State, index: int, kind: GunKind, column: int, target: Pose, radius: int
) -> int:
    if kind == GunKind.LANCE:
        return 0
    design, pose = setup.designs[index], state.ships[index].pose
    column += is_obscured(state, pose, design.radius, target, radius) - design.special.gunnery
    return shifted(setup.rulings, column, squared_range(pose, target))


@compiled
def _aim(setup: Setup, state: State, index: int, kind: GunKind, target: int) -> tuple[int, int]:
    """The column, and the roll needed."""
    design, ship = setup.designs[target], state.ships[target]
    aspect = aspect_to(ship.pose, state.ships[index].pose)
    column = column_for(setup.rulings, design, ship.stationary, aspect)
    column = _column(setup, state, index, kind, column, ship.pose, design.radius)
    return column, hit_roll(setup.rulings, kind, armour_of(design, aspect))


@compiled
def shot_at_ship(setup: Setup, state: State, index: int, gun: int, target: int) -> tuple[int, int]:
    """The dice, 0 if it can't fire, and what each needs. A nova cannon has one, and needs 0."""
    design, ship = setup.designs[index], state.ships[index]
    kind, victim = design.guns[gun].kind, state.ships[target]
    if not (is_on_the_table(victim) and can_reach(design.guns[gun], ship.pose, victim.pose)):
        return 0, 0
    strength = gun_strength(design, ship, gun)
    if strength == 0 or kind == GunKind.NOVA_CANNON:
        return min(1, strength), 0
    column, needed = _aim(setup, state, index, kind, target)
    if design.squadron:
        return combine_fire(setup, state, index, gun, target, False), needed
    return dice_for(kind, strength, column), needed


@compiled
def _fires_with(ship: Ship, other: Ship) -> bool:
    """Whether one of its formation has yet to shoot, and is under the same orders."""
    is_locked_alike = (ship.order == SpecialOrder.LOCK_ON) == (other.order == SpecialOrder.LOCK_ON)
    is_halved_alike = halves_guns(ship.order) == halves_guns(other.order)
    is_braced_alike = (ship.braced > 0) == (other.braced > 0)
    is_ready = not other.acted and not other.silent
    return is_ready and is_locked_alike and is_halved_alike and is_braced_alike


@compiled
def combine_fire(
    setup: Setup, state: State, index: int, gun: int, target: int, is_spent: bool
) -> int:
    """The dice of a squadron's volley. Every gun of that kind which bears and needs the same roll
    joins in, and is marked as fired if `is_spent`. Escorts add up their strength before it is
    halved."""
    kind, ship, pooled = setup.designs[index].guns[gun].kind, state.ships[index], _Firepower()
    _, needed = _aim(setup, state, index, kind, target)
    ships = formation_of(setup, state, index)
    are_escorts, pose = setup.designs[index].type == ShipType.ESCORT, state.ships[target].pose
    while ships:
        mate, ships = first_among(ships), ships & (ships - 1)
        design, other = setup.designs[mate], state.ships[mate]
        column, own = _aim(setup, state, mate, kind, target)
        joins = mate == index or (own == needed and _fires_with(ship, other))
        for number in range(design.gun_count if joins else 0):
            each, is_leading = design.guns[number], mate == index and number == gun
            is_loaded = is_leading or not other.fired[number]
            if each.kind == kind and is_loaded and can_reach(each, other.pose, pose):
                strength = halved(working_strength(each, other), is_crippled(design, other))
                strength = strength if are_escorts else gun_strength(design, other, number)
                pooled.by_column[column] += strength
                other.fired[number] |= is_spent
    count = 0
    for column in range(ORDNANCE_COLUMN + 1):
        strength = halved(pooled.by_column[column], are_escorts and ship.braced > 0)
        count += dice_for(kind, halved(strength, are_escorts and halves_guns(ship.order)), column)
    return min(MAX_BLAST, count)


@compiled
def _dice_at_ordnance(setup: Setup, state: State, index: int, gun: int, target: Pose) -> int:
    design, ship = setup.designs[index], state.ships[index]
    kind = design.guns[gun].kind
    if kind == GunKind.NOVA_CANNON or not can_reach(design.guns[gun], ship.pose, target):
        return 0
    column = _column(setup, state, index, kind, ORDNANCE_COLUMN, target, 0)
    return dice_for(kind, gun_strength(design, ship, gun), column)


@compiled
def dice_at_marker(setup: Setup, state: State, index: int, gun: int, place: int) -> int:
    marker = state.markers[place]
    if marker.side == side_of(index):
        return 0
    return _dice_at_ordnance(setup, state, index, gun, marker.pose)


@compiled
def dice_at_wave(setup: Setup, state: State, index: int, gun: int, place: int) -> int:
    wave = state.waves[place]
    if wave.side == side_of(index):
        return 0
    return _dice_at_ordnance(setup, state, index, gun, wave.pose)
