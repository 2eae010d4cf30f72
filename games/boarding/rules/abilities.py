"""Which models and units have a special rule's ability. The dead no longer count."""

from ....rules.core import compiled
from .codes import TOKENS, Ability
from .records import Group, Setup, Squad, State, Unit


@compiled
def has(model: Group, ability: Ability) -> bool:
    return model.abilities >> ability & 1 == 1


@compiled
def any_has(unit: Unit, squad: Squad, ability: Ability) -> bool:
    for group in range(unit.group_count if unit.abilities >> ability & 1 else 0):
        if squad.models[group] and has(unit.groups[group], ability):
            return True
    return False


@compiled
def all_have(unit: Unit, squad: Squad, ability: Ability) -> bool:
    if not unit.abilities >> ability & 1:
        return False
    for group in range(unit.group_count):
        if squad.models[group] and not has(unit.groups[group], ability):
            return False
    return True


@compiled
def units_with(setup: Setup, state: State, side: int, ability: Ability) -> int:
    """The mask of an army's units whose models all have it."""
    mask = 0
    for place in range(setup.unit_counts[side]):
        listing = side * TOKENS + place
        mask |= all_have(setup.units[listing], state.squads[listing], ability) << place
    return mask


@compiled
def kill_points(unit: Unit, squad: Squad) -> int:
    """What a unit can still give away: 1 for each leader who has joined it, and 1 for the rest."""
    if not unit.abilities >> Ability.LEADER & 1:
        return 1
    leaders = others = 0
    for group in range(unit.group_count):
        if has(unit.groups[group], Ability.LEADER):
            leaders += squad.models[group]
        else:
            others += squad.models[group]
    return max(1, leaders + (others > 0))
