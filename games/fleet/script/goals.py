"""What the script makes of a mission's goals. Each worth is for all of the mission's points."""

from ....rules.core import compiled
from ..features.stakes import ANY_GOAL, CAPTURING, ESCAPING, HARMING, element_stake, slot_stake
from ..rules.codes import Condition, Element, ElementOrder
from ..rules.records import Setup, State
from ..rules.units import active_in

COLLAPSE = 4.0  # of an element that they ride on
DAMAGE = 0.4  # a point, to such an element
TRAIN_DAMAGE = 1.5
PIN = 5.0  # locking in melee what would get away, or is to be captured
COVER = 2.0  # an order that helps an element to get away
SHELTER = 5.0  # having one of the units that are named with the Train
SPARING = 1.5  # keeping one of them from a hit or a melee
WITHDRAWAL = 20.0  # above any order that would rule it out


@compiled
def escape_stake(setup: Setup, state: State, side: int, element: int) -> float:
    """The Train gets away only with the whole line."""
    own = element_stake(setup, state, side, element, ESCAPING)
    return max(own, element_stake(setup, state, side, Element.TRAIN, ESCAPING))


@compiled
def withdrawal_worth(setup: Setup, state: State, element: int) -> float:
    formation = state.fleets[state.side].elements[element]
    is_held = formation.totals.locked > 0 and not formation.orders[ElementOrder.BREAK_CONTACT]
    is_wanted = escape_stake(setup, state, state.side, element) > 0.0
    return WITHDRAWAL if is_wanted and not is_held else -1.0


@compiled
def order_worth(setup: Setup, state: State, element: int, order: int, target: int) -> float:
    """Beyond the damage that an order deals or saves."""
    side = state.side
    if order == ElementOrder.BREAK_CONTACT:
        return WITHDRAWAL * escape_stake(setup, state, side, element)
    if order == ElementOrder.DEFEND:
        return COVER * state.fleets[side].elements[element].withdrawing
    if order != ElementOrder.CHARGE or target < 0:
        return 0.0
    prize = element_stake(setup, state, 1 - side, target, CAPTURING)
    pinned = escape_stake(setup, state, 1 - side, target) + prize
    return PIN * (pinned - element_stake(setup, state, side, element, CAPTURING | ESCAPING))


@compiled
def shelter_worth(setup: Setup, state: State, slot: int, condition: int, count: int) -> float:
    """Of units joining the Train, or with a negative count leaving it. One there is enough."""
    there = active_in(state.fleets[state.side].elements[Element.TRAIN].stacks[slot])
    change = 0 if condition == Condition.BROKEN else min(1, there + count) - min(1, there)
    return SHELTER * change * slot_stake(setup, state, state.side, slot, HARMING)


@compiled
def sparing_worth(setup: Setup, state: State, side: int, slot: int) -> float:
    return SPARING * slot_stake(setup, state, side, slot, ANY_GOAL)
