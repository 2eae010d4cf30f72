"""Execution: giving the elements their orders, in the open."""

from ....rules.core import Log, Moves, compiled
from .actions import DEFIANT, ActionKind, allow
from .codes import FIRST_LINE, FIRST_STAFF, IN_LINE, ORDERS, Element, ElementOrder, Presence
from .officers import add_stress, is_at_post, is_serving, line_officer_in
from .planning import cohesion_of, spend_cohesion
from .pools import unit_dice
from .records import Fleet, Setup, State
from .withdrawal import is_offensive, may_withdraw


@compiled
def open_wings(fleet: Fleet) -> int:
    """One that has yet to arrive leaves no gap."""
    count = 0
    for wing in range(Element.WING1, Element.TRAIN):
        count += (
            fleet.elements[wing].collapsed and fleet.elements[wing].presence != Presence.AWAITED
        )
    return count


@compiled
def offer_orders(setup: Setup, state: State, moves: Moves) -> None:
    side = state.side
    fleet = state.fleets[side]
    allow(moves, ActionKind.PASS)
    for element in range(IN_LINE):
        may_defy = line_officer_in(setup.rosters[side], fleet, element, True) >= 0
        for order in range(ORDERS if may_defy or cohesion_of(fleet) > 0 else 0):
            if fleet.elements[element].withdrawing and is_offensive(order):
                continue
            if not fleet.elements[element].orders[order] and unit_dice(
                setup, state, side, element, ElementOrder(order)
            ):
                if cohesion_of(fleet) > 0:
                    _offer_order(state, element, order, 0, moves)
                if may_defy:
                    _offer_order(state, element, order, DEFIANT, moves)
    _offer_duels(setup, state, moves)
    for element in range(IN_LINE if setup.mission.is_set else 0):
        if may_withdraw(setup, state, side, element):
            allow(moves, ActionKind.WITHDRAW, element)


@compiled
def _offer_order(state: State, element: int, order: int, by: int, moves: Moves) -> None:
    if order != ElementOrder.BARRAGE:
        allow(moves, ActionKind.BREAK_CONTACT + order, element, by)
        return
    enemy = state.fleets[1 - state.side]
    for target in range(IN_LINE):
        totals = enemy.elements[target].totals
        if totals.active + totals.broken + totals.locked > 0:
            allow(moves, ActionKind.BARRAGE, element, by, target)
    if open_wings(enemy) > 0 and enemy.train > 0:
        allow(moves, ActionKind.BARRAGE, element, by, Element.TRAIN)


@compiled
def _offer_duels(setup: Setup, state: State, moves: Moves) -> None:
    side = state.side
    fleet, enemy = state.fleets[side], state.fleets[1 - side]
    for index in range(FIRST_LINE, FIRST_STAFF):
        officer = fleet.officers[index]
        if is_at_post(setup.rosters[side], fleet, index) and not officer.has_acted:
            for rival in range(FIRST_STAFF):
                facing = enemy.officers[rival].element == officer.element != Element.TRAIN
                fit = (
                    is_serving(setup.rosters[1 - side], enemy, rival)
                    and not enemy.officers[rival].out
                )
                if facing and fit:
                    allow(moves, ActionKind.DUEL, index, target=rival)


@compiled
def give_order(
    setup: Setup, state: State, kind: int, actor: int, by: int, target: int, log: Log
) -> None:
    side = state.side
    fleet = state.fleets[side]
    if kind == ActionKind.WITHDRAW:
        fleet.elements[actor].withdrawing = True
        return
    if kind == ActionKind.DUEL:
        officer = fleet.officers[actor]
        officer.has_acted, officer.duelling, officer.rival = True, True, target
        return
    fleet.elements[actor].orders[kind - ActionKind.BREAK_CONTACT] = True
    if kind == ActionKind.BARRAGE:
        fleet.elements[actor].barrage_target = Element(target)
    if by == DEFIANT:
        fleet.officers[line_officer_in(setup.rosters[side], fleet, actor, True)].has_acted = True
        add_stress(state, side, setup.rulings.defiance_stress, log)
    else:
        spend_cohesion(fleet, 1)


@compiled
def end_execution(fleet: Fleet) -> None:
    fleet.cohesion = 0
    for officer in fleet.officers:
        officer.has_acted = False
