"""Who commands what, and what becomes of them."""

from ....rules.core import Log, clear, compiled, emit
from .codes import (
    DUTIES,
    FIRST_LINE,
    FIRST_STAFF,
    MAX_OFFICERS,
    MAX_STRESS,
    NAMELESS,
    VACANT,
    Duty,
    EventKind,
)
from .records import Fleet, Roster, Setup, State

STAFF_ACTIONS = 2


@compiled
def add_stress(state: State, side: int, change: int, log: Log) -> None:
    fleet = state.fleets[side]
    if change:
        fleet.stress = max(0, min(MAX_STRESS, fleet.stress + change))
        emit(log, EventKind.STRESS, side, change, fleet.stress)


@compiled
def is_serving(roster: Roster, fleet: Fleet, officer: int) -> bool:
    return roster.dice[officer] > 0 and not (
        fleet.officers[officer].lost or fleet.officers[officer].away
    )


@compiled
def is_at_post(roster: Roster, fleet: Fleet, officer: int) -> bool:
    """Whether a Line or Staff Officer is doing that job: serving, not out, and without the flag."""
    return (
        is_serving(roster, fleet, officer)
        and fleet.flag != officer
        and not fleet.officers[officer].out
    )


@compiled
def flag_dice(setup: Setup, state: State, side: int) -> int:
    """What the Flag Officer rolls; 0 while no one can."""
    fleet = state.fleets[side]
    if fleet.flag == NAMELESS:
        return setup.rulings.nameless_dice
    if fleet.flag == VACANT or fleet.officers[fleet.flag].out or fleet.officers[fleet.flag].away:
        return 0
    return setup.rosters[side].dice[fleet.flag]


@compiled
def line_officer_in(roster: Roster, fleet: Fleet, element: int, unspent: bool = False) -> int:
    """A Line Officer at their post in an element, if asked one who has yet to act; or -1."""
    for officer in range(FIRST_LINE, FIRST_STAFF):
        here = is_at_post(roster, fleet, officer) and fleet.officers[officer].element == element
        if here and not (unspent and fleet.officers[officer].has_acted):
            return officer
    return -1


@compiled
def may_take(setup: Setup, fleet: Fleet, roster: Roster, officer: int, duty: Duty) -> bool:
    """Whether a Staff Officer has an action left for this kind of work."""
    if not is_at_post(roster, fleet, officer):
        return False
    duties, taken = fleet.officers[officer].duties, 0
    for each in range(DUTIES):
        taken += duties[each]
    return taken < STAFF_ACTIONS and (setup.rulings.staff_repeat or duties[duty] == 0)


@compiled
def best_staff(setup: Setup, state: State, side: int, duty: Duty) -> int:
    """The most dice among the Staff who may take a duty; 0 if none may."""
    roster, most = setup.rosters[side], 0
    for officer in range(FIRST_STAFF, MAX_OFFICERS):
        if may_take(setup, state.fleets[side], roster, officer, duty):
            most = max(most, roster.dice[officer])
    return most


@compiled
def lose_officer(setup: Setup, state: State, side: int, officer: int, log: Log) -> None:
    fleet = state.fleets[side]
    clear(fleet.officers[officer])
    fleet.officers[officer].lost = True
    emit(log, EventKind.OFFICER_LOST, side, officer, fleet.flag == officer)
    if fleet.flag == officer:
        fleet.flag = VACANT
        add_stress(state, side, setup.rulings.flag_loss_stress, log)
