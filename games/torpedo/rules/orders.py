"""Special orders, which a squadron takes as one."""

from ....rules.core import Dice, Log, Moves, compiled, emit, total
from .actions import ActionKind, allow
from .codes import EventKind, SpecialOrder, Step
from .leadership import command_of
from .records import Design, Setup, Ship, State
from .rulings import Rulings
from .ships import needs_reloading, speed_of, turn_of
from .squadrons import first_among, formation_of, size_of
from .tasks import done


@compiled
def _is_of_use_to(design: Design, ship: Ship, order: int) -> bool:
    speed = speed_of(design, ship)
    match order:
        case SpecialOrder.FULL_AHEAD:
            return design.speed > 0
        case SpecialOrder.NEW_HEADING:
            can_turn_twice = turn_of(design, ship) > 0 and speed >= 2 * design.run
            return can_turn_twice and not design.special.ponderous
        case SpecialOrder.RETROS:
            return speed > 0
        case SpecialOrder.LOCK_ON:
            return design.gun_range > 0
        case _:
            return needs_reloading(design, ship)


@compiled
def may_take_orders(state: State, ship: Ship) -> bool:
    is_busy = ship.order != SpecialOrder.NONE or ship.braced > 0 or ship.disengaging
    return not (state.orders_over or is_busy or ship.follows)


@compiled
def taking_orders(setup: Setup, state: State, index: int) -> int:
    """The ships that an order given to this one would be for."""
    ships = left = formation_of(setup, state, index)
    while left:
        mate, left = first_among(left), left & (left - 1)
        if state.ships[mate].acted or not may_take_orders(state, state.ships[mate]):
            ships &= ~(1 << mate)
    return ships


@compiled
def is_of_use(setup: Setup, state: State, ships: int, order: int) -> bool:
    while ships:
        index, ships = first_among(ships), ships & (ships - 1)
        if _is_of_use_to(setup.designs[index], state.ships[index], order):
            return True
    return False


@compiled
def offer_orders(setup: Setup, state: State, index: int, moves: Moves) -> None:
    if may_take_orders(state, state.ships[index]):
        ships = taking_orders(setup, state, index)
        for order in range(SpecialOrder.FULL_AHEAD, SpecialOrder.RELOAD + 1):
            if is_of_use(setup, state, ships, order):
                allow(moves, ActionKind.ORDER, 0, order)


@compiled
def orders_are_felt(rulings: Rulings) -> bool:
    """Whether any rule asks if a ship is on special orders."""
    return rulings.command_modifiers or rulings.boarding_actions


@compiled
def roll_order(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    index, order, rolled = state.task.ship, state.task.order, total(dice, Step.ORDER_TEST, 2, 6)
    leadership, ships = command_of(setup, state, index), taking_orders(setup, state, index)
    emit(log, EventKind.ORDER_TESTED, index, order, rolled, leadership, size_of(ships))
    state.orders_over = rolled > leadership
    while ships and not state.orders_over:
        mate, ships = first_among(ships), ships & (ships - 1)
        design, ship = setup.designs[mate], state.ships[mate]
        if order == SpecialOrder.LOCK_ON or _is_of_use_to(design, ship, order):
            ship.order, ship.on_orders = order, orders_are_felt(setup.rulings)
            ship.loaded |= order == SpecialOrder.RELOAD and design.torpedoes > 0
            ship.craft_ready |= order == SpecialOrder.RELOAD and design.has_bays
        else:
            ship.follows = True
    done(state)


@compiled
def lead_off(setup: Setup, state: State, index: int) -> None:
    """Once one of a squadron moves, the rest have had their chance of an order."""
    ships = formation_of(setup, state, index) & ~(1 << index)
    while ships:
        ship, ships = state.ships[first_among(ships)], ships & (ships - 1)
        ship.follows = not ship.acted
