"""What a ship's goals add at the helm, in its own points. `minding_goals` sees to its targets."""

from ....rules.core import Record, clear, compiled
from ....rules.missions.codes import NOBODY, GoalKind, GoalState
from ....rules.missions.facts import awaits_help
from ....rules.missions.goals import all_points
from ....rules.missions.records import Intent
from ....rules.missions.restrictions import reset
from ..features.averages import boarding_edge, pass_chance
from ..features.errands import Errand, find_errand, is_done_by, way_to
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import CM, Edge, MoveKind
from ..rules.disengaging import disengage_roll
from ..rules.edges import detour
from ..rules.facts import may
from ..rules.geometry import is_within, range_to
from ..rules.intents import intend
from ..rules.records import Pose, Setup, State
from ..rules.ships import end_of, first_of, is_among, is_crippled, is_fighting, side_of, speed_of
from ..rules.stakes import is_prize

# Each is for a goal that holds all the points.
PULL = 0.05 / CM  # of an edge or a zone
CHASE = 0.4  # of that, for an enemy
HOLDING = 0.5
LEAVING = 8.0
CAPTURING = 4.0
WARINESS = 2.0  # added to the fear of a ship that must be kept
SETTLING = 20 * CM  # within which a ship cares less and less which way its errand lies


class Aims(Record):
    errand: Errand
    kept: float  # the share of all the goals' points that its loss would cost
    start: float  # its `_passage` before it moves


@compiled
def _is_alone(setup: Setup, state: State, index: int) -> bool:
    side = side_of(index)
    for friend in range(first_of(side), end_of(setup, side)):
        if friend != index and is_fighting(state, friend):
            return False
    return not awaits_help(setup.mission, state.progress, side)


@compiled
def _is_in_peril(setup: Setup, state: State, index: int) -> bool:
    """It is hurt, or one hit would finish it and an enemy's guns may soon be in range."""
    design, ship, enemy = setup.designs[index], state.ships[index], 1 - side_of(index)
    found = ship.hits < design.hits
    for other in range(first_of(enemy), end_of(setup, enemy) if ship.hits == 1 else 0):
        theirs, foe = setup.designs[other], state.ships[other]
        reach = theirs.gun_range + speed_of(theirs, foe)
        found |= is_fighting(state, other) and is_within(ship.pose, foe.pose, reach)
    return found


@compiled
def find_aims(setup: Setup, state: State, index: int, aims: Aims) -> None:
    """A ship that must be kept drops its errand once it is in peril, and runs if it may. The last
    of a fleet stays, if by leaving it would give up more than it gains."""
    mission, errand, named, others = setup.mission, aims.errand, 0.0, 0.0
    find_errand(setup, state, index, errand)
    for number in range(mission.goal_count):
        goal = mission.goals[number]
        share = goal.points / all_points(mission) * (state.progress.goals[number] == GoalState.OPEN)
        is_named = is_among(goal.pieces, index)
        named, others = named + share * is_named, others + share * (not is_named)
        must_last = goal.kind == GoalKind.LAST_UNTIL and goal.side == side_of(index)
        aims.kept += share * (is_named or must_last)
    if (
        named > 0
        and 2 * named >= errand.share
        and not errand.leaves
        and _is_in_peril(setup, state, index)
    ):
        clear(errand)
        errand.leaves = may(setup, state, MoveKind.LEAVE, index)
        errand.share = named * errand.leaves
    if errand.leaves and others > named and _is_alone(setup, state, index):
        clear(errand)
    aims.start = _passage(setup, state, index, errand, state.ships[index].pose)


@compiled
def _passage(setup: Setup, state: State, index: int, errand: Errand, pose: Pose) -> float:
    """How far there is to go, with turning. Inside a zone, it is best to keep near the middle."""
    gap, angle = way_to(setup, state, index, errand, pose)
    if errand.holds:
        gap += min(range_to(pose, errand.at), errand.radius) / 4
    turning = detour(setup.designs[index], state.ships[index], angle)
    return gap + turning * (1.0 if errand.leaves else min(1.0, gap / SETTLING))


@compiled
def for_course(setup: Setup, state: State, index: int, aims: Aims, end: Pose) -> float:
    errand = aims.errand
    gained = PULL * (aims.start - _passage(setup, state, index, errand, end))
    if errand.holds:
        return errand.share * (gained + HOLDING * is_within(end, errand.at, errand.radius))
    return errand.share * gained * (1.0 if errand.leaves else CHASE)


@compiled
def for_leaving(aims: Aims, edge: int) -> float:
    """By that edge, or for NONE by disengaging."""
    stake = LEAVING * aims.errand.share
    return 1.0 + stake if is_done_by(aims.errand, edge) else -1.0 - stake


@compiled
def for_disengaging(setup: Setup, state: State, index: int, aims: Aims) -> float:
    """A ship stays while it has an errand, or is all that keeps its side in the fight."""
    if aims.errand.share == 0 and not _is_alone(setup, state, index):
        return 0.0
    passes = pass_chance(disengage_roll(setup, state, index, state.ships[index].pose))
    return passes * for_leaving(aims, Edge.NONE)


@compiled
def for_boarding(setup: Setup, state: State, index: int, target: int) -> float:
    """By the chance of taking a prize outright, with something for wearing it down."""
    if not is_prize(setup, state, target):
        return 0.0
    edge, found = boarding_edge(setup, state, index, target), 0.0
    for gap in range(-5, 6):
        lead = max(-1.0, min(1.0, (edge + gap) / state.ships[target].hits))
        found += (6 - abs(gap)) / 36 * (lead if lead == 1.0 else lead / 2)
    return CAPTURING * found


@compiled
def spoils_a_prize(setup: Setup, state: State, action: int) -> bool:
    """Whether an attack may well destroy a ship that must be taken by boarding."""
    intent = Intent()
    reset(intent)
    intend(setup, state, action, intent)
    target = intent.target
    if target == NOBODY or parts_of(action)[0] == ActionKind.BOARD:
        return False
    ship = state.ships[target]
    is_frail = ship.hits == 1 or is_crippled(setup.designs[target], ship)
    return is_frail and is_prize(setup, state, target)
