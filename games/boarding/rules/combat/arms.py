"""What a group fights with in close combat: its weapon or grenades, how often, and when."""

from .....rules.core import compiled
from ..abilities import has
from ..codes import BARE_HANDS, MAX_STAT, Ability
from ..records import Group, Setup, Squad, Unit, Weapon
from .tables import armour_dice, chance_on, chance_to_reach, melee_strength, to_hit_in_melee

GRENADES = 1  # as a task's `gun`


@compiled
def blade_of(setup: Setup, unit: Unit, squad: Squad, group: int) -> Weapon:
    """A walker loses its guns first, and then its fist."""
    model = unit.groups[group]
    return setup.weapons[BARE_HANDS] if squad.weapons_lost > model.gun_count else model.blade


@compiled
def strikes_at(setup: Setup, unit: Unit, squad: Squad, group: int) -> int:
    """The Initiative of its blows. No weapon is too heavy for a walker."""
    model, is_unwieldy = unit.groups[group], blade_of(setup, unit, squad, group).unwieldy
    if is_unwieldy and setup.rulings.fists_strike_last:
        return 0
    is_slowed = squad.slowed and not has(model, Ability.ASSAULT_GRENADES)
    if is_slowed or (is_unwieldy and unit.armour == 0):
        return 1
    fury = squad.charged and has(model, Ability.FURIOUS_CHARGE)
    return min(MAX_STAT, max(1, model.initiative + squad.haste) + fury)


@compiled
def to_hit_with_grenades(model: Group, walker: Group, squad: Squad) -> int:
    is_still = squad.immobilised or squad.stunned
    return to_hit_in_melee(model.ws, walker.ws) if is_still else 6


@compiled
def chance_to_score(model: Group, blade: Weapon, charging: bool, score: int) -> float:
    """That a hit comes to so much against armour."""
    needed = score - melee_strength(model, blade, charging)
    return chance_to_reach(needed, armour_dice(blade, 0.0), blade.rending)


@compiled
def grenades_do_more(
    model: Group, blade: Weapon, charging: bool, score: int, hits: float, grenade_hits: float
) -> bool:
    """Against armour, a model makes its attacks or one with a grenade, whichever does more."""
    if model.grenades.strength == 0:
        return False
    with_grenade = grenade_hits * chance_to_score(model, model.grenades, charging, score)
    return with_grenade > hits * chance_to_score(model, blade, charging, score)


@compiled
def uses_grenades(model: Group, blade: Weapon, charging: bool, foe: Unit, theirs: Squad) -> bool:
    if foe.armour == 0:
        return False
    hits = (model.attacks + charging) * chance_on(to_hit_in_melee(model.ws, foe.groups[0].ws))
    grenade_hits = chance_on(to_hit_with_grenades(model, foe.groups[0], theirs))
    return grenades_do_more(model, blade, charging, foe.armour, hits, grenade_hits)
