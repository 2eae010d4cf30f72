"""What a weapon's damage roll does to a target."""

from ....rules.core import Dice, compiled, draw
from .codes import Aspect, CruiserBonus, Range, ShieldLoss, ShipClass, Splash, WeaponKind
from .records import Design, Weapon
from .rulings import Rulings
from .throws import Throw

MAX_THROWN = 6


@compiled
def throw(dice: Dice, why: int, thrown: Throw, extra: int = 0) -> int:
    """The dice alone, without their bonus. A house rule's `extra` dice leave at least one."""
    return draw(
        dice, thrown.draw, why, max(1, min(MAX_THROWN, thrown.count + extra)), thrown.sides, 0
    )


@compiled
def size_modifier(rulings: Rulings, target: ShipClass) -> int:
    if target == ShipClass.RAIDER:
        return -1
    if target == ShipClass.CRUISER or target == ShipClass.BATTLESHIP:
        return 1
    counts_as_cruiser = rulings.cruiser_bonus == CruiserBonus.ALL_CRUISERS
    return 1 if target != ShipClass.FRIGATE and counts_as_cruiser else 0


@compiled
def aspect_modifier(aspect: Aspect) -> int:
    if aspect == Aspect.CLOSING:
        return 1
    return -1 if aspect == Aspect.PARALLEL else 0


@compiled
def range_modifier(distance: Range) -> int:
    if distance == Range.BOARDING:
        return 1
    return 0 if distance == Range.ARTILLERY else -1


@compiled
def damage_modifier(
    rulings: Rulings, kind: WeaponKind, target: ShipClass, distance: Range, aspect: Aspect
) -> int:
    """`aspect` is how the target moves, as the shooter sees it."""
    if kind == WeaponKind.LANCE or kind == WeaponKind.HANGAR:
        return 0
    modifier = size_modifier(rulings, target) + aspect_modifier(aspect)
    return modifier + range_modifier(distance) if kind == WeaponKind.MACROBATTERY else modifier


@compiled
def shields_met(weapon: Weapon, shields: int) -> int:
    is_gun = weapon.kind == WeaponKind.MACROBATTERY or weapon.kind == WeaponKind.LANCE
    return max(0, shields - weapon.special.ignores_shields) if is_gun else 0


@compiled
def _armour_met(weapon: Weapon, target: Design) -> int:
    counts = weapon.kind == WeaponKind.MACROBATTERY or weapon.kind == WeaponKind.TORPEDO
    return max(0, target.armour - weapon.special.ignores_armour) if counts else 0


@compiled
def _turrets_met(weapon: Weapon, target: Design) -> int:
    flies = weapon.kind == WeaponKind.TORPEDO or weapon.kind == WeaponKind.HANGAR
    counts = flies or weapon.special.interceptable
    return max(0, target.turrets - weapon.special.ignores_turrets) if counts else 0


@compiled
def protection(weapon: Weapon, target: Design, shields: int) -> int:
    """How much of a weapon's damage is stopped short of the Hull."""
    return shields_met(weapon, shields) + _armour_met(weapon, target) + _turrets_met(weapon, target)


@compiled
def shields_drained(weapon: Weapon) -> int:
    """By any hit, whatever its damage."""
    return weapon.special.drains_shields + (weapon.kind == WeaponKind.LANCE)


@compiled
def shield_loss(rulings: Rulings, weapon: Weapon, shields: int, damage: int) -> int:
    lost = shields_drained(weapon)
    if weapon.kind == WeaponKind.MACROBATTERY:
        met = shields_met(weapon, shields)
        lost += met if rulings.shield_loss == ShieldLoss.ALL else min(met, max(damage, 0))
    return min(shields, lost)


@compiled
def hull_damage(weapon: Weapon, target: Design, shields: int, damage: int) -> int:
    return max(0, damage - protection(weapon, target, shields))


@compiled
def impact_damage(target: Design, damage: int) -> int:
    """Rams and warp blasts pass through Shields."""
    return max(0, damage - target.armour)


@compiled
def runs_on(weapon: Weapon) -> bool:
    return weapon.kind == WeaponKind.TORPEDO or weapon.special.runs_on


@compiled
def overshoot(rulings: Rulings, weapon: Weapon, first: int, second: int, target: Design) -> int:
    """The damage that runs on past `target`. A bonus is in both rolls, so it cancels out."""
    turrets = _turrets_met(weapon, target)
    if rulings.splash == Splash.MINUS_TURRETS:
        return second - first - turrets
    return second - (first - turrets)
