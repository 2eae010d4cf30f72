"""Where a mission's goals lie on the deck, and whom they name."""

from ....rules.core import compiled
from ....rules.missions.codes import GoalState
from ....rules.missions.facts import has_bit, named_by_open_goals
from ..rules.codes import TOKENS
from ..rules.records import FAR, Setup, State
from ..rules.ship.rooms import SCORING_ROOMS
from ..rules.tokens import room_at, side_of


@compiled
def to_hold(setup: Setup, state: State, square: int) -> int:
    """The walk in inches to the nearest place that an open goal, of either side, is to hold."""
    nearest = FAR
    for number in range(setup.mission.goal_count):
        zone = setup.mission.goals[number].zone
        if zone and state.progress.goals[number] == GoalState.OPEN:
            nearest = min(nearest, setup.to_zone[zone - 1][square])
    return nearest


@compiled
def is_prize(setup: Setup, state: State, square: int) -> bool:
    """In a room that scores or, with goals, in a place to hold."""
    if setup.mission.goal_count:
        return to_hold(setup, state, square) == 0
    return room_at(setup, state, square) in SCORING_ROOMS


@compiled
def named_units(setup: Setup, state: State) -> int:
    """Those that any open goal is about."""
    return named_by_open_goals(setup.mission, state.progress, -1)


@compiled
def chance_among(state: State, token: int, pieces: int) -> float:
    """The share of what a token may be, by its public history, that is among these units."""
    among = count = 0
    for unit in range(TOKENS):
        if state.tokens[token].may_be >> unit & 1:
            among += has_bit(pieces, side_of(token) * TOKENS + unit)
            count += 1
    return among / max(1, count)
