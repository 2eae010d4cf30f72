"""The blips that a mission reveals, since it is about to settle something that depends on them.

Each is picked by where it stands and what it may be, so never by what it is.
"""

from ....rules.core import Log, compiled
from ....rules.missions.codes import GoalKind, GoalState, Moment
from ....rules.missions.facts import has_bit, is_in_plight
from ....rules.missions.moments import FIRST_RULE
from ....rules.missions.records import Arrival, PieceFacts, Situation
from .blips import reveal
from .codes import MAX_UNITS, TOKENS
from .facts import describe, look
from .house_rules import units_bound
from .records import Setup, State
from .tokens import is_aboard, side_of


@compiled
def _is_blip_aboard(state: State, token: int) -> bool:
    return is_aboard(state, token) and not state.tokens[token].revealed


@compiled
def _stands_in(setup: Setup, state: State, token: int, zone: int) -> bool:
    return setup.to_zone[zone - 1][state.tokens[token].square] == 0


@compiled
def _may_be_watched(setup: Setup, state: State, arrival: Arrival, token: int) -> bool:
    for unit in range(MAX_UNITS):
        listing = side_of(token) * TOKENS + unit
        if state.tokens[token].may_be >> unit & 1 and has_bit(arrival.watched, listing):
            piece = PieceFacts()
            describe(setup.units[listing], state.squads[listing], piece)
            if is_in_plight(piece, arrival.plight):
                return True
    return False


@compiled
def _show_intruders(setup: Setup, state: State, log: Log) -> bool:
    """Those that may be what an arrival is waiting for, in the place where it waits."""
    found = False
    for number in range(setup.mission.arrival_count):
        arrival = setup.mission.arrivals[number]
        is_watching = arrival.zone > 0 and not has_bit(state.progress.called, number)
        for token in range(2 * TOKENS if is_watching else 0):
            if (
                _is_blip_aboard(state, token)
                and _stands_in(setup, state, token, arrival.zone)
                and _may_be_watched(setup, state, arrival, token)
            ):
                reveal(state, token, log)
                found = True
    return found


@compiled
def _show_holders(setup: Setup, state: State, log: Log) -> bool:
    """Those in a place to hold, as a round ends in which holding it can count."""
    found = False
    for number in range(setup.mission.goal_count):
        goal = setup.mission.goals[number]
        is_open = goal.kind == GoalKind.HOLD and state.progress.goals[number] == GoalState.OPEN
        is_due = state.turn >= setup.rulings.turns or 0 < goal.deadline <= state.turn
        for token in range(2 * TOKENS if is_open and (is_due or goal.needed > 0) else 0):
            if _is_blip_aboard(state, token) and _stands_in(setup, state, token, goal.zone):
                reveal(state, token, log)
                found = True
    return found


@compiled
def _show_victims(setup: Setup, state: State, number: int, log: Log) -> bool:
    """Those that a rule may be about to strike."""
    progress, situation, found = state.progress, Situation(), False
    look(setup, state, situation)
    for token in range(2 * TOKENS):
        takes_part = progress.moment != Moment.TURN_END or progress.whose == side_of(token)
        if (
            takes_part
            and _is_blip_aboard(state, token)
            and units_bound(setup, state, situation, number, token)
        ):
            reveal(state, token, log)
            found = True
    return found


@compiled
def unmask(setup: Setup, state: State, log: Log) -> bool:
    """Returns whether it revealed any. That may bring others into a rule's range, so ask again."""
    mission, progress = setup.mission, state.progress
    if _show_intruders(setup, state, log):
        return True
    if progress.item == 0:
        return False
    for number in range(max(0, progress.item - FIRST_RULE), mission.rule_count):
        is_due = mission.rules[number].moment == progress.moment
        if is_due and _show_victims(setup, state, number, log):
            return True
    return progress.moment == Moment.ROUND_END and _show_holders(setup, state, log)
