"""Where the open goals most want a ship to go: off the table, into a zone, or after an enemy."""

from ....rules.core import Record, compiled, overwrite
from ....rules.missions.codes import GoalKind, GoalState
from ....rules.missions.goals import all_points
from ..rules.codes import CM, Edge
from ..rules.edges import angle_to_edge, gap_to_edge, way_out
from ..rules.geometry import bearing_to, range_to
from ..rules.records import Pose, Setup, State
from ..rules.ships import end_of, first_of, is_among, is_fighting, side_of
from .averages import lead_into

GUN_RANGE, BOARDING_RANGE = 22 * CM, 6 * CM  # to which a ship closes on its quarry
FAR = 100 * CM  # at which an errand is half as inviting


class Errand(Record):
    share: float  # of all the goals' points that ride on it; 0 if there is no errand
    appeal: float
    leaves: bool
    edge: Edge  # that it must leave by
    holds: bool
    at: Pose  # the middle of the zone, or where the quarry is expected
    radius: int


@compiled
def _weigh(best: Errand, other: Errand, pose: Pose) -> None:
    """A ship that must escape does that before anything else."""
    gap = max(0.0, range_to(pose, other.at) - other.radius)
    other.appeal = 1.0 + other.share if other.leaves else other.share / (1.0 + gap / FAR)
    if other.appeal > best.appeal:
        overwrite(best, other)


@compiled
def find_errand(setup: Setup, state: State, index: int, errand: Errand) -> None:
    """Fill a zeroed errand. Foiling an enemy's goal is worth as much as meeting one's own."""
    mission, pose, enemy = setup.mission, state.ships[index].pose, 1 - side_of(index)
    for number in range(mission.goal_count):
        if state.progress.goals[number] != GoalState.OPEN:
            continue
        goal, other = mission.goals[number], Errand()
        other.share = goal.points / all_points(mission)
        if goal.kind == GoalKind.ESCAPE and is_among(goal.pieces, index):
            other.leaves, other.edge = True, Edge(goal.edge)
            _weigh(errand, other, pose)
        elif goal.zone:
            zone = mission.zones[goal.zone - 1]
            other.holds, other.at.x, other.at.y, other.radius = True, zone.x, zone.y, zone.radius
            _weigh(errand, other, pose)
        for quarry in range(first_of(enemy), end_of(setup, enemy)):
            if is_among(goal.pieces, quarry) and is_fighting(state, quarry):
                lead_into(other.at, setup.designs[quarry], state.ships[quarry], 0.75)
                other.radius = BOARDING_RANGE if goal.kind == GoalKind.CAPTURE else GUN_RANGE
                _weigh(errand, other, pose)


@compiled
def way_to(setup: Setup, state: State, index: int, errand: Errand, pose: Pose) -> tuple[float, int]:
    """How far the ship would have to go from there, and the degrees off its heading."""
    if errand.leaves:
        rulings, design = setup.rulings, setup.designs[index]
        edge, _ = way_out(rulings, design, state.ships[index], pose, errand.edge)
        return gap_to_edge(rulings, pose.x, pose.y, edge), angle_to_edge(pose, edge)
    return max(0.0, range_to(pose, errand.at) - errand.radius), abs(bearing_to(pose, errand.at))


@compiled
def is_done_by(errand: Errand, edge: int) -> bool:
    """Leaving by that edge, or for NONE by disengaging."""
    return errand.leaves and (errand.edge == Edge.NONE or errand.edge == edge)
