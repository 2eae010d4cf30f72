"""What the open goals ask of one ship."""

from ....rules.core import compiled
from ....rules.missions.codes import GoalState
from ....rules.missions.facts import is_wanted_alive
from .codes import Edge
from .records import Setup, State
from .ships import is_among


@compiled
def exit_of(setup: Setup, state: State, index: int) -> int:
    """The edge that it must escape by, or NONE. Only a goal to escape has one."""
    for number in range(setup.mission.goal_count):
        goal, is_open = setup.mission.goals[number], state.progress.goals[number] == GoalState.OPEN
        if is_open and goal.edge and is_among(goal.pieces, index):
            return goal.edge
    return int(Edge.NONE)


@compiled
def is_prize(setup: Setup, state: State, index: int) -> bool:
    """Whether its enemy wants to capture it."""
    return is_wanted_alive(setup.mission, state.progress, index)
