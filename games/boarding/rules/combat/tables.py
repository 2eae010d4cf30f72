"""The base game's tables: what a die must show to hit, to wound and to save."""

from .....rules.core import compiled
from ..abilities import has
from ..codes import MAX_STAT, NO_SAVE, Ability, Pattern
from ..records import Group, Weapon

IMPOSSIBLE = 7
IGNORES_ARMOUR = 2  # as an AP


@compiled
def chance_on(needed: int) -> float:
    return max(0, min(6, 7 - needed)) / 6


@compiled
def to_hit(bs: int) -> int:
    return max(2, 7 - bs)


@compiled
def to_hit_in_melee(ws: int, their_ws: int) -> int:
    if ws > their_ws:
        return 3
    return 5 if their_ws > 2 * ws else 4


@compiled
def to_wound(strength: int, toughness: int) -> int:
    lead = strength - toughness
    return IMPOSSIBLE if lead < -3 else max(2, min(6, 4 - lead))


@compiled
def to_wound_with(weapon: Weapon, strength: int, toughness: int) -> int:
    """A rending 6 wounds anything."""
    needed = weapon.wounds_on if weapon.wounds_on else to_wound(strength, toughness)
    return min(needed, 6) if weapon.rending else needed


@compiled
def rerolls_wounds(weapon: Weapon, strength: int, toughness: int) -> bool:
    """So do a twin-linked template, and a poisoned blade that is as strong as its victim."""
    is_poisoned_blade = weapon.shots == 0 and weapon.wounds_on > 0 and strength >= toughness
    return weapon.rerolls_wounds or is_poisoned_blade or is_linked_template(weapon)


@compiled
def is_linked_template(weapon: Weapon) -> bool:
    return weapon.rerolls_hits and weapon.pattern == Pattern.TEMPLATE


@compiled
def best_save(model: Group, ap: int, cover: int) -> int:
    """AP at or below the armour save cancels it."""
    if cover != NO_SAVE and has(model, Ability.STEALTH):
        cover = max(2, cover - 1)
    return min(NO_SAVE if ap <= model.save else model.save, cover, model.invulnerable)


@compiled
def kills_outright(strength: int, model: Group) -> bool:
    return strength >= 2 * model.toughness and not has(model, Ability.NO_INSTANT_DEATH)


@compiled
def to_ignore(model: Group, strength: int, ap: int) -> int:
    """Feel no pain is no use against twice the Toughness, or what no armour could stop."""
    is_mortal = strength >= 2 * model.toughness or ap <= IGNORES_ARMOUR
    return NO_SAVE if is_mortal or model.feel_no_pain == 0 else model.feel_no_pain


@compiled
def melee_strength(model: Group, blade: Weapon, charging: bool) -> int:
    own = model.strength * (1 + blade.doubles_strength) + blade.strength_bonus
    fury = charging and not blade.grenade and has(model, Ability.FURIOUS_CHARGE)
    return min(MAX_STAT, (blade.strength if blade.strength else own) + fury)


@compiled
def armour_dice(weapon: Weapon, inches: float) -> int:
    return 2 if weapon.extra_armour_die or (weapon.melta and 2 * inches <= weapon.range) else 1


@compiled
def best_armour_roll(count: int, rending: bool) -> int:
    """A rending 6 adds a D3."""
    return count * (9 if rending else 6)


@compiled
def _one_die_reaches(needed: int, rending: bool) -> float:
    return max(0, 10 - needed) / 18 if rending and needed > 6 else chance_on(needed)


@compiled
def chance_to_reach(needed: int, count: int, rending: bool) -> float:
    """That one or two dice against armour come to so much."""
    if count == 1:
        return _one_die_reaches(needed, rending)
    chance = 0.0
    for first in range(1, best_armour_roll(1, rending) + 1):
        exactly = _one_die_reaches(first, rending) - _one_die_reaches(first + 1, rending)
        chance += exactly * _one_die_reaches(needed - first, rending)
    return chance
