"""Units' stats, under any house rules."""

from ....rules.core import compiled
from ....rules.missions.codes import RuleEffect
from ....rules.missions.conditions import has_effect
from .codes import MAX_STAT, Condition, DefenseRule
from .facts import RuleStat, piece_of, stat_change
from .records import Setup, State, UnitType

FREE = -1  # in place of an enemy element: the units that are in no melee


@compiled
def may_be_changed(setup: Setup) -> bool:
    """If not, an element's totals can be read as they are."""
    return has_effect(setup.mission, RuleEffect.STAT)


@compiled
def change_to(setup: Setup, state: State, side: int, element: int, stat: RuleStat) -> int:
    """For each of an element's units."""
    return stat_change(setup, state, stat, piece_of(side, element))


@compiled
def _changed(unit: UnitType, stat: RuleStat, change: int) -> int:
    if stat == RuleStat.DEFENSE:
        return max(1, min(MAX_STAT, unit.defense + change))
    own = unit.firepower if stat == RuleStat.FIREPOWER else unit.ew
    return max(0, min(MAX_STAT, (unit.mobility if stat == RuleStat.MOBILITY else own) + change))


@compiled
def summed(
    setup: Setup,
    state: State,
    side: int,
    element: int,
    stat: RuleStat,
    enemy: int,
    for_barrage: bool = False,
) -> int:
    """Over an element's active units that are FREE, or in the melee with one enemy element."""
    roster, formation = setup.rosters[side], state.fleets[side].elements[element]
    if (formation.totals.active if enemy == FREE else formation.totals.locked_with[enemy]) == 0:
        return 0
    change, found = change_to(setup, state, side, element, stat), 0
    for place in range(roster.slot_count):
        unit, stack = roster.types[roster.slots[place]], formation.stacks[roster.slots[place]]
        for condition in range(Condition.BROKEN if unit.barrage or not for_barrage else 0):
            count = stack.free[condition] if enemy == FREE else stack.locked[enemy][condition]
            found += count * _changed(unit, stat, change)
    return found


@compiled
def step_of(setup: Setup, state: State, side: int, element: int, slot: int) -> int:
    """The damage that drops such a unit one state."""
    unit = setup.rosters[side].types[slot]
    if not may_be_changed(setup) or setup.rulings.defense == DefenseRule.UNUSED:
        return unit.step
    return _changed(
        unit, RuleStat.DEFENSE, change_to(setup, state, side, element, RuleStat.DEFENSE)
    )


def stamina_of(setup: Setup, state: State, side: int, element: int) -> int:
    """The damage that would break all of an element's free units."""
    stacks = enumerate(state.fleets[side].elements[element].stacks)
    return sum(
        steps * step_of(setup, state, side, element, slot)
        for slot, stack in stacks
        if (steps := 2 * stack.free[Condition.READY] + stack.free[Condition.DISRUPTED])
    )
