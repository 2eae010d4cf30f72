"""Which ship acts next: the one that its side chose, the rest of a squadron, or else as listed."""

from ....rules.core import Moves, compiled
from .actions import ActionKind, allow
from .codes import FLEET, WEAPONS, Phase, Priority, ShipOrder, SpecialOrder
from .geometry import is_within
from .orders import may_take_orders
from .records import Setup, State
from .ships import bays_of, end_of, first_of, is_fighting, is_on_the_table, salvo_strength
from .squadrons import first_among

BAY_WORTH = 2  # in torpedoes


@compiled
def next_to_act(setup: Setup, state: State) -> int:
    """Its index, or -1 once the side is done. Hulks only move."""
    if state.chosen:
        return state.chosen - 1
    waiting = under_way = 0
    for index in range(first_of(state.side), end_of(setup, state.side)):
        ship = state.ships[index]
        acts = is_on_the_table(ship) if state.phase == Phase.MOVEMENT else is_fighting(state, index)
        waiting |= int(acts and not ship.acted) << index
        under_way |= setup.designs[index].squadron if ship.acted else 0
    return first_among(waiting & under_way or waiting) if waiting else -1


@compiled
def _has_begun(state: State, index: int) -> bool:
    ship = state.ships[index]
    if state.phase == Phase.MOVEMENT:
        return ship.disengaging or (ship.order != SpecialOrder.NONE and not ship.follows)
    begun = ship.priority == Priority.FAILED
    for weapon in range(WEAPONS):
        begun |= ship.fired[weapon]
    return begun


@compiled
def _may_have_a_shot(setup: Setup, state: State, index: int) -> bool:
    ship, reach, enemy = state.ships[index], setup.designs[index].gun_range, 1 - state.side
    found = ship.loaded or ship.craft_ready
    for other in range(first_of(enemy), end_of(setup, enemy)):
        found |= is_fighting(state, other) and is_within(ship.pose, state.ships[other].pose, reach)
    return found and not ship.silent


@compiled
def _can_choose(setup: Setup, state: State) -> bool:
    """Once for each ship, so that the choosing ends."""
    is_open = setup.rulings.ship_order == ShipOrder.CHOSEN and not state.chosen
    return is_open and not _has_begun(state, state.task.ship)


@compiled
def offer_others(setup: Setup, state: State, moves: Moves) -> None:
    """A ship that has no choice to make doesn't hold up play for this one."""
    if moves.count > 1 and _can_choose(setup, state):
        for index in range(first_of(state.side), end_of(setup, state.side)):
            is_waiting = is_fighting(state, index) and not state.ships[index].acted
            if not is_waiting or index == state.task.ship:
                continue
            if state.phase == Phase.MOVEMENT or _may_have_a_shot(setup, state, index):
                allow(moves, ActionKind.NEXT, 0, 0, index % FLEET)


@compiled
def reload_worth(setup: Setup, state: State, index: int) -> int:
    """In torpedoes."""
    design, ship = setup.designs[index], state.ships[index]
    tubes = 0 if ship.loaded else salvo_strength(design, ship)
    return tubes + (0 if ship.craft_ready else BAY_WORTH * bays_of(design, ship))


@compiled
def neediest(setup: Setup, state: State) -> int:
    """A ship with more to reload than the one that is due, which had best test for its order
    before another's failure ends them all; or -1."""
    found, most = -1, reload_worth(setup, state, state.task.ship)
    if state.orders_over or not _can_choose(setup, state):
        return found
    for index in range(first_of(state.side), end_of(setup, state.side)):
        ship = state.ships[index]
        is_open = is_fighting(state, index) and not ship.acted and may_take_orders(state, ship)
        worth = reload_worth(setup, state, index)
        if is_open and worth > most:
            found, most = index, worth
    return found
