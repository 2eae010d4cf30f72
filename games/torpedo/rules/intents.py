"""What each legal move or free order is for, as doctrine, house rules and the script read it."""

from ....rules.core import compiled
from ....rules.missions.codes import MAX_DISTANCE, NOBODY
from ....rules.missions.records import Intent
from .actions import ActionKind, is_free, parts_of
from .codes import CM, Edge, Step
from .courses import is_sailing, where_bound
from .edges import way_out
from .flights import goal_of, ship_touched
from .markers import launcher_of, spare
from .ordnance import next_ship_met
from .records import Marker, Pose, Setup, State
from .ships import first_of, is_fighting, side_of
from .stakes import exit_of
from .tubes import degrees_of, marker_after

# How well each serves a retreat. Sailing off the table is 1, and any other course is below these.
DISENGAGING, SURGING_OFF, NEARLY_OFF = 0.9, 0.85, 0.8
HALF_WAY = 50 * CM  # from the edge, at which a course serves half as well


@compiled
def intend(setup: Setup, state: State, action: int, intent: Intent) -> None:
    (kind, _, _, target), task = parts_of(action), state.task
    if kind == ActionKind.NEXT or kind == ActionKind.ASPECT:
        return
    intent.actor, victim = _actor(state), NOBODY
    if kind == ActionKind.LAUNCH or (kind == ActionKind.STEER and degrees_of(state, action) != 0):
        victim = _first_in_the_way(setup, state, action)
    elif kind == ActionKind.FLY:
        victim = _flown_at(setup, state, action)
    elif kind in (ActionKind.FIRE, ActionKind.AIM, ActionKind.RAM, ActionKind.BOARD):
        victim = first_of(1 - side_of(task.ship)) + target
    if victim != NOBODY and is_fighting(state, victim):
        intent.target = victim
    if task.step == Step.HELM:
        _intend_helm(setup, state, action, intent)


@compiled
def _actor(state: State) -> int:
    """Ordnance whose ship has gone takes its orders from no one."""
    task = state.task
    match task.step:
        case Step.BRACE:
            return task.target
        case Step.STEER:
            launcher = launcher_of(state, task.marker)
        case Step.FLY:
            launcher = state.waves[task.wave].launcher - 1
        case _:
            return task.ship
    return launcher if launcher != NOBODY and is_fighting(state, launcher) else NOBODY


@compiled
def _first_in_the_way(setup: Setup, state: State, action: int) -> int:
    """The first enemy that the salvo would reach in one run."""
    marker = Marker()
    marker_after(setup, state, action, marker)
    while True:
        index, run = next_ship_met(setup, state, marker)
        if run > setup.rulings.torpedo_speed:
            return NOBODY
        if side_of(index) != marker.side and is_fighting(state, index):
            return index
        spare(marker, index, True)


@compiled
def _flown_at(setup: Setup, state: State, action: int) -> int:
    wave, goal = state.waves[state.task.wave], Pose()
    if not is_free(action):
        return first_of(1 - wave.side) + parts_of(action)[3]
    goal_of(setup, state, action, goal)
    return ship_touched(setup, state, wave, goal)


@compiled
def _intend_helm(setup: Setup, state: State, action: int, intent: Intent) -> None:
    """A ship that must escape by one edge retreats by no other way."""
    index, kind, end = state.task.ship, parts_of(action)[0], Pose()
    is_disengaging, wanted = kind == ActionKind.DISENGAGE, exit_of(setup, state, index)
    if not (is_disengaging or is_sailing(action)):
        return
    intent.is_move, intent.edge = (
        True,
        0 if is_disengaging else where_bound(setup, state, action, end),
    )
    if is_disengaging or intent.edge:
        intent.x = intent.y = -MAX_DISTANCE  # far from any friend or zone
        surety = DISENGAGING if is_disengaging else SURGING_OFF if kind == ActionKind.ORDER else 1.0
        intent.retreat = surety if wanted == Edge.NONE or wanted == intent.edge else 0.0
        return
    edge, distance = way_out(setup.rulings, setup.designs[index], state.ships[index], end, wanted)
    intent.x, intent.y, intent.edge = end.x, end.y, edge
    intent.retreat = NEARLY_OFF / (1.0 + distance / HALF_WAY) * (kind != ActionKind.BOARD)
