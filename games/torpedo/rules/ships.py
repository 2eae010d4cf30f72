"""What a ship can still do, given its damage and orders."""

from ....rules.core import compiled
from .codes import CM, FLEET, Aspect, Critical, Fate, GunKind, Mount, SpecialOrder
from .records import Design, Gun, Setup, Ship, State

CRIPPLED_SPEED = 5 * CM  # lost
THRUSTER_SPEED = 10 * CM
BRIDGE_LEADERSHIP = 3


@compiled
def side_of(index: int) -> int:
    return index // FLEET


@compiled
def first_of(side: int) -> int:
    return side * FLEET


@compiled
def end_of(setup: Setup, side: int) -> int:
    """One past the index of a side's last ship."""
    return side * FLEET + setup.counts[side]


@compiled
def ship_count(setup: Setup) -> int:
    return setup.counts[0] + setup.counts[1]


@compiled
def nth_ship(setup: Setup, number: int) -> int:
    """An index, counting through Blue's ships and then Red's."""
    return number if number < setup.counts[0] else FLEET + number - setup.counts[0]


@compiled
def is_among(ships: int, index: int) -> bool:
    """A set of ships has a bit for each index."""
    return ships >> index & 1 == 1


@compiled
def is_fighting(state: State, index: int) -> bool:
    return state.ships[index].fate == Fate.FIGHTING


@compiled
def is_on_the_table(ship: Ship) -> bool:
    return ship.fate == Fate.FIGHTING or ship.fate == Fate.HULK


@compiled
def is_crippled(design: Design, ship: Ship) -> bool:
    return 2 * ship.hits <= design.hits


@compiled
def halved(amount: int, when: bool) -> int:
    return (amount + 1) >> 1 if when else amount


@compiled
def speed_of(design: Design, ship: Ship) -> int:
    lost = CRIPPLED_SPEED * is_crippled(design, ship)
    return max(0, design.speed - lost - THRUSTER_SPEED * (ship.criticals[Critical.THRUSTERS] > 0))


@compiled
def turn_of(design: Design, ship: Ship) -> int:
    return 0 if ship.criticals[Critical.ENGINES] else design.turn


@compiled
def leadership_of(design: Design, ship: Ship) -> int:
    return design.leadership - BRIDGE_LEADERSHIP * ship.criticals[Critical.BRIDGE]


@compiled
def turrets_of(design: Design, ship: Ship) -> int:
    return halved(design.turrets, is_crippled(design, ship)) if ship.fate == Fate.FIGHTING else 0


@compiled
def shields_of(design: Design, ship: Ship) -> int:
    """Those that are still up."""
    if ship.fate != Fate.FIGHTING or ship.criticals[Critical.SHIELDS]:
        return 0
    down = ship.shields_used + ship.blast_markers
    return max(0, halved(design.shields, is_crippled(design, ship)) - down)


@compiled
def armour_of(design: Design, aspect: int) -> int:
    if aspect == Aspect.ABEAM:
        return design.armour
    return design.prow_armour if aspect == Aspect.CLOSING else design.rear_armour


@compiled
def lowest_armour(design: Design) -> int:
    return min(design.armour, design.prow_armour, design.rear_armour)


@compiled
def _weakened(design: Design, ship: Ship, strength: int) -> int:
    return halved(halved(strength, is_crippled(design, ship)), ship.braced > 0)


@compiled
def halves_guns(order: SpecialOrder) -> bool:
    return (
        order == SpecialOrder.FULL_AHEAD
        or order == SpecialOrder.NEW_HEADING
        or order == SpecialOrder.RETROS
    )


@compiled
def working_strength(gun: Gun, ship: Ship) -> int:
    return 0 if gun.mount <= Mount.PROW and ship.criticals[gun.mount] > 0 else gun.strength


@compiled
def gun_strength(design: Design, ship: Ship, gun: int) -> int:
    """What it fires with. Whatever would halve another gun silences a nova cannon."""
    kind, strength = design.guns[gun].kind, working_strength(design.guns[gun], ship)
    if kind == GunKind.NOVA_CANNON:
        is_silent = is_crippled(design, ship) or ship.braced > 0 or halves_guns(ship.order)
        return 0 if is_silent else strength
    if kind == GunKind.BAYS:
        return 0
    return halved(_weakened(design, ship, strength), halves_guns(ship.order))


@compiled
def bays_of(design: Design, ship: Ship) -> int:
    """The squadrons that it can keep in flight."""
    bays = 0
    for gun in range(design.gun_count if design.has_bays else 0):
        if design.guns[gun].kind == GunKind.BAYS:
            bays += working_strength(design.guns[gun], ship)
    return halved(bays, is_crippled(design, ship))


@compiled
def needs_reloading(design: Design, ship: Ship) -> bool:
    return (design.torpedoes > 0 and not ship.loaded) or (design.has_bays and not ship.craft_ready)


@compiled
def salvo_strength(design: Design, ship: Ship) -> int:
    """What its tubes launch when they are loaded."""
    return 0 if ship.criticals[Critical.PROW] else _weakened(design, ship, design.torpedoes)
