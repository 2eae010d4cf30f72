"""Every change to a unit passes through here, so that an element's totals stay true."""

from ....rules.core import Log, clear, compiled, emit
from .codes import (
    FIRST_STAFF,
    IN_LINE,
    MAX_TYPES,
    MAX_UNITS,
    Condition,
    Element,
    EventKind,
    Presence,
)
from .officers import lose_officer
from .records import Formation, Setup, Stack, State, UnitType


@compiled
def add_free(formation: Formation, unit: UnitType, slot: int, condition: int, count: int) -> None:
    """Add units that aren't in a melee, or with a negative count remove them."""
    totals = formation.totals
    formation.stacks[slot].free[condition] += count
    if condition == Condition.BROKEN:
        totals.broken += count
        return
    totals.active += count
    totals.disrupted += count * (condition == Condition.DISRUPTED)
    totals.mobility += count * unit.mobility
    totals.firepower += count * unit.firepower
    totals.barrage += count * unit.firepower * unit.barrage
    totals.defense += count * unit.defense
    totals.ew += count * unit.ew
    totals.stamina += count * unit.step * (Condition.BROKEN - condition)


@compiled
def add_locked(formation: Formation, slot: int, enemy: int, condition: int, count: int) -> None:
    formation.stacks[slot].locked[enemy][condition] += count
    formation.totals.locked += count
    formation.totals.locked_with[enemy] += count


@compiled
def is_manned(formation: Formation) -> bool:
    """Locked units still count as active."""
    return formation.totals.active + formation.totals.locked > 0


@compiled
def collapse_if_empty(state: State, side: int, element: int, log: Log) -> None:
    """To be called when an element has lost an active unit. The Train never Collapses."""
    formation = state.fleets[side].elements[element]
    if element != Element.TRAIN and not is_manned(formation):
        formation.collapsed = formation.fell = True
        emit(log, EventKind.COLLAPSED, side, element)


@compiled
def mend(
    setup: Setup, state: State, side: int, element: int, slot: int, old: int, new: int
) -> None:
    """Raise a free unit's state, choosing one that could still move if there is one."""
    formation, unit = state.fleets[side].elements[element], setup.rosters[side].types[slot]
    stack = formation.stacks[slot]
    if stack.moved[old] == stack.free[old]:
        stack.moved[old] -= 1
        stack.moved[new] += 1
    add_free(formation, unit, slot, old, -1)
    add_free(formation, unit, slot, new, 1)


@compiled
def hit_free(
    setup: Setup, state: State, side: int, element: int, slot: int, old: int, log: Log
) -> None:
    """Drop a free unit one state."""
    formation, unit = state.fleets[side].elements[element], setup.rosters[side].types[slot]
    add_free(formation, unit, slot, old, -1)
    if old != Condition.BROKEN:
        add_free(formation, unit, slot, old + 1, 1)
    if setup.mission.is_set:
        stack = formation.stacks[slot]
        stack.destroyed = min(MAX_UNITS, stack.destroyed + (old == Condition.BROKEN))
        stack.moved[old] = min(stack.moved[old], stack.free[old])  # a house rule's, in Planning
    _dropped(setup, state, side, element, slot, Condition(old + 1), log)
    if old == Condition.DISRUPTED:
        collapse_if_empty(state, side, element, log)


@compiled
def hit_locked(
    setup: Setup, state: State, side: int, element: int, enemy: int, slot: int, old: int, log: Log
) -> None:
    """In a melee, a unit that would be Broken is Overrun."""
    formation = state.fleets[side].elements[element]
    add_locked(formation, slot, enemy, old, -1)
    if old == Condition.READY:
        add_locked(formation, slot, enemy, Condition.DISRUPTED, 1)
        _dropped(setup, state, side, element, slot, Condition.DISRUPTED, log)
    else:
        stack = formation.stacks[slot]
        stack.captured = min(MAX_UNITS, stack.captured + setup.mission.is_set)
        _dropped(setup, state, side, element, slot, Condition.OVERRUN, log)
        collapse_if_empty(state, side, element, log)


@compiled
def _dropped(
    setup: Setup, state: State, side: int, element: int, slot: int, new: Condition, log: Log
) -> None:
    emit(log, EventKind.UNIT, side, element, slot, new)
    if new == Condition.OVERRUN and slot >= MAX_TYPES:
        lose_officer(setup, state, side, slot - MAX_TYPES, log)


@compiled
def set_locked(
    setup: Setup,
    state: State,
    side: int,
    element: int,
    enemy: int,
    slot: int,
    condition: int,
    count: int,
) -> None:
    """Lock units in the melee with an enemy element, or with a negative count free them."""
    formation = state.fleets[side].elements[element]
    add_free(formation, setup.rosters[side].types[slot], slot, condition, -count)
    add_locked(formation, slot, enemy, condition, count)


@compiled
def count_of(stack: Stack, condition: int) -> int:
    """Locked or free."""
    count = stack.free[condition]
    for enemy in range(0 if condition == Condition.BROKEN else IN_LINE):
        count += stack.locked[enemy][condition]
    return count


@compiled
def active_in(stack: Stack) -> int:
    return count_of(stack, Condition.READY) + count_of(stack, Condition.DISRUPTED)


@compiled
def set_presence(setup: Setup, state: State, side: int, element: int, presence: Presence) -> None:
    """Take an element that has no locked unit out of the battle, or bring it in."""
    fleet, roster = state.fleets[side], setup.rosters[side]
    formation, is_here = fleet.elements[element], presence == Presence.HERE
    clear(formation.totals)
    for place in range(roster.slot_count if is_here else 0):
        slot = roster.slots[place]
        for condition in range(Condition.OVERRUN):
            count = formation.stacks[slot].free[condition]
            formation.stacks[slot].free[condition] = 0
            add_free(formation, roster.types[slot], slot, condition, count)
    formation.presence, formation.damage = presence, 0
    formation.collapsed = element != Element.TRAIN and not is_manned(formation)
    for index in range(FIRST_STAFF):
        officer = fleet.officers[index]
        if roster.dice[index] and not officer.lost and officer.element == element:
            officer.away = not is_here


@compiled
def locked_stats(
    setup: Setup, state: State, side: int, element: int, enemy: int
) -> tuple[int, int, int]:
    """The summed Mobility, Firepower and Defense of an element's units in one melee."""
    roster, formation = setup.rosters[side], state.fleets[side].elements[element]
    mobility = firepower = defense = 0
    for place in range(roster.slot_count if formation.totals.locked_with[enemy] else 0):
        unit, locked = (
            roster.types[roster.slots[place]],
            formation.stacks[roster.slots[place]].locked[enemy],
        )
        count = locked[Condition.READY] + locked[Condition.DISRUPTED]
        mobility += count * unit.mobility
        firepower += count * unit.firepower
        defense += count * unit.defense
    return mobility, firepower, defense


@compiled
def _strength_elsewhere(setup: Setup, state: State, side: int) -> int:
    roster, found = setup.rosters[side], 0
    for formation in state.fleets[side].elements:
        for place in range(0 if formation.presence == Presence.HERE else roster.slot_count):
            slot = roster.slots[place]
            found += active_in(formation.stacks[slot]) * roster.types[slot].defense
    return found


@compiled
def strength(setup: Setup, state: State, side: int) -> int:
    """The summed Defense of a fleet's active units, with those that are awaited or withdrawn."""
    found = state.fleets[side].elements[Element.TRAIN].totals.defense
    found += _strength_elsewhere(setup, state, side) if setup.mission.is_set else 0
    for element in range(IN_LINE):
        totals = state.fleets[side].elements[element].totals
        found += totals.defense
        for enemy in range(IN_LINE if totals.locked else 0):
            found += locked_stats(setup, state, side, element, enemy)[2]
    return found
