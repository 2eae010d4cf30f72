"""What the open goals ask of one ship."""

from ....rules.core import compiled
from ....rules.missions.codes import GoalKind, GoalState
from .codes import Edge
from .records import Setup, State
from .ships import is_among


@compiled
def _is_named(setup: Setup, state: State, number: int, kind: GoalKind, index: int) -> bool:
    goal = setup.mission.goals[number]
    is_open = state.progress.goals[number] == GoalState.OPEN
    return is_open and goal.kind == kind and is_among(goal.pieces, index)


@compiled
def exit_of(setup: Setup, state: State, index: int) -> int:
    """The edge that it must escape by, or NONE."""
    for number in range(setup.mission.goal_count):
        edge = setup.mission.goals[number].edge
        if edge and _is_named(setup, state, number, GoalKind.ESCAPE, index):
            return edge
    return int(Edge.NONE)


@compiled
def is_prize(setup: Setup, state: State, index: int) -> bool:
    """Whether its enemy wants to capture it."""
    for number in range(setup.mission.goal_count):
        if _is_named(setup, state, number, GoalKind.CAPTURE, index):
            return True
    return False
