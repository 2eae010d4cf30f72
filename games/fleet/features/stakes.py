"""How much of a mission rides on an element or a slot, as a share of all the goals' points."""

from ....rules.core import compiled
from ....rules.missions.codes import GoalKind, GoalState
from ....rules.missions.facts import has_bit
from ....rules.missions.goals import all_points
from ..rules.codes import Element
from ..rules.facts import carried_by, piece_of, piece_of_slot
from ..rules.records import Setup, State

# Sets of kinds of goal.
ESCAPING = 1 << GoalKind.ESCAPE
CAPTURING = 1 << GoalKind.CAPTURE
HARMING = 1 << GoalKind.PROTECT | 1 << GoalKind.DESTROY | 1 << GoalKind.DISABLE | CAPTURING
ANY_GOAL = HARMING | ESCAPING | 1 << GoalKind.HOLD


@compiled
def _share(setup: Setup, state: State, kinds: int, pieces: int, place: int) -> float:
    mission, points = setup.mission, 0
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        if state.progress.goals[number] == GoalState.OPEN and has_bit(kinds, goal.kind):
            is_there = goal.zone > 0 and mission.zones[goal.zone - 1].place == place
            points += goal.points * (is_there or goal.pieces & pieces != 0)
    return points / all_points(mission)


@compiled
def slot_stake(setup: Setup, state: State, side: int, slot: int, kinds: int) -> float:
    if setup.mission.goal_count == 0:
        return 0.0
    return _share(setup, state, kinds, 1 << piece_of_slot(side, slot), 0)


@compiled
def element_stake(setup: Setup, state: State, side: int, element: int, kinds: int) -> float:
    """With its place and what it carries. Those that wait with the Train can't be hit."""
    if setup.mission.goal_count == 0:
        return 0.0
    carried = 0 if element == Element.TRAIN else carried_by(setup, state, side, element)
    return _share(setup, state, kinds, 1 << piece_of(side, element) | carried, element + 1)
