"""Leaving the battle, which only a mission gives a reason for."""

from ....rules.core import Log, compiled, emit
from ....rules.missions.codes import DoctrineKind
from ....rules.missions.facts import has_bit, is_in_plight, must_get_away
from ....rules.missions.records import Situation
from .codes import FIRST_STAFF, IN_LINE, VACANT, Element, ElementOrder, EventKind, Presence
from .facts import look, piece_of
from .records import Formation, Setup, State
from .units import is_manned, set_presence


@compiled
def is_offensive(order: int) -> bool:
    """An element can't both withdraw and carry out such an order."""
    return ElementOrder.BARRAGE <= order <= ElementOrder.CHARGE


@compiled
def can_withdraw(formation: Formation) -> bool:
    """Broken units can still be moved, so a Collapsed element can."""
    for order in range(ElementOrder.DEFEND):
        if is_offensive(order) and formation.orders[order]:
            return False
    return not formation.withdrawing and (is_manned(formation) or formation.totals.broken > 0)


@compiled
def is_told_to_withdraw(setup: Setup, state: State, side: int, element: int) -> bool:
    """By a doctrine."""
    mission, piece = setup.mission, piece_of(side, element)
    for number in range(mission.doctrine_count):
        doctrine = mission.doctrines[number]
        if doctrine.kind == DoctrineKind.WITHDRAW and has_bit(doctrine.pieces, piece):
            situation = Situation()
            look(setup, state, situation)
            if is_in_plight(situation.pieces[piece], doctrine.plight):
                return True
    return False


@compiled
def may_withdraw(setup: Setup, state: State, side: int, element: int) -> bool:
    """It needs a reason: a doctrine, or its side's open goal to escape."""
    if not can_withdraw(state.fleets[side].elements[element]):
        return False
    has_goal = must_get_away(setup.mission, state.progress, side)
    return has_goal or is_told_to_withdraw(setup, state, side, element)


@compiled
def _leave(setup: Setup, state: State, side: int, element: int, log: Log) -> None:
    fleet = state.fleets[side]
    was_here = fleet.flag < FIRST_STAFF and not fleet.officers[fleet.flag].away
    set_presence(setup, state, side, element, Presence.WITHDRAWN)
    emit(log, EventKind.WITHDREW, side, element, True)
    if was_here and fleet.officers[fleet.flag].away:
        fleet.flag = VACANT


@compiled
def withdraw(setup: Setup, state: State, side: int, log: Log) -> None:
    """After the melees, each element that is withdrawing gets away unless it has a unit locked.
    The Train goes with the last of the line."""
    any_left = any_stay = False
    for element in range(IN_LINE):
        formation = state.fleets[side].elements[element]
        if formation.withdrawing and formation.totals.locked:
            emit(log, EventKind.WITHDREW, side, element, False)
        elif formation.withdrawing and formation.totals.active + formation.totals.broken:
            _leave(setup, state, side, element, log)
            any_left = True
        formation.withdrawing = False
        any_stay |= is_manned(formation) or formation.presence == Presence.AWAITED
    if any_left and not any_stay:
        _leave(setup, state, side, Element.TRAIN, log)
