"""Launching torpedoes, and steering those that can turn."""

from ....rules.core import Moves, compiled, overwrite
from .actions import (
    FREE_BITS,
    LAUNCH_BEARINGS,
    SHIP_BEARINGS,
    STEERS,
    ActionKind,
    allow,
    is_free,
    parts_of,
)
from .codes import FLEET, MARKER_PHASES, MAX_MARKERS, TURN_STEP, MarkerProgress, ShipType, Side
from .geometry import bearing_to, is_within, turned
from .markers import is_boarding
from .records import Design, Marker, Setup, State
from .ships import end_of, first_of, is_fighting, salvo_strength, side_of
from .tasks import done

_ALL_BEARINGS = len(LAUNCH_BEARINGS)
_ASTERN = 180


@compiled
def can_launch(setup: Setup, state: State, index: int) -> bool:
    ship, has_room = state.ships[index], state.marker_count < MAX_MARKERS
    return ship.loaded and salvo_strength(setup.designs[index], ship) > 0 and has_room


@compiled
def widest_launch(design: Design) -> int:
    return _ASTERN if design.type == ShipType.DEFENCE else TURN_STEP


@compiled
def offer_launches(setup: Setup, state: State, index: int, moves: Moves) -> None:
    """On the fixed bearings, and straight at any enemy within one run that lies between them."""
    design, pose, enemy = setup.designs[index], state.ships[index].pose, 1 - side_of(index)
    bearings = _ALL_BEARINGS if design.type == ShipType.DEFENCE else SHIP_BEARINGS
    for bearing in range(bearings):
        allow(moves, ActionKind.LAUNCH, 0, bearing)
    if not setup.rulings.aimed_launches:
        return
    for target in range(first_of(enemy), end_of(setup, enemy)):
        goal, reach = state.ships[target].pose, setup.rulings.torpedo_speed
        if is_fighting(state, target) and is_within(
            pose, goal, reach + setup.designs[target].radius
        ):
            degrees = bearing_to(pose, goal)
            is_new = abs(degrees) <= widest_launch(design) and degrees != -_ASTERN
            for bearing in range(bearings):
                is_new &= degrees != LAUNCH_BEARINGS[bearing]
            if is_new:
                allow(moves, ActionKind.AIM, 0, 0, target % FLEET)


@compiled
def free_bearing(kind: int, degrees: int) -> int:
    """A launch or a turn as an action."""
    return kind << FREE_BITS | degrees + _ASTERN


@compiled
def unpack_bearing(action: int) -> int:
    return (action & (1 << FREE_BITS) - 1) - _ASTERN


@compiled
def degrees_of(state: State, action: int) -> int:
    """How far to starboard a launch or a turn sends a salvo."""
    (kind, _, option, target), index = parts_of(action), state.task.ship
    if is_free(action):
        return unpack_bearing(action)
    if kind == ActionKind.AIM:
        goal = state.ships[first_of(1 - side_of(index)) + target].pose
        return bearing_to(state.ships[index].pose, goal)
    return STEERS[option] if kind == ActionKind.STEER else LAUNCH_BEARINGS[option]


@compiled
def marker_after(setup: Setup, state: State, action: int, marker: Marker) -> None:
    """Make `marker` the salvo as a launch or a turn would leave it."""
    index, degrees = state.task.ship, degrees_of(state, action)
    if parts_of(action)[0] == ActionKind.STEER:
        overwrite(marker, state.markers[state.task.marker])
        marker.progress, marker.turned = MarkerProgress.RUNNING, degrees != 0
    else:
        design, ship = setup.designs[index], state.ships[index]
        overwrite(marker.pose, ship.pose)
        marker.side, marker.torpedo = Side(side_of(index)), design.torpedo
        marker.strength, marker.phases_left = salvo_strength(design, ship), MARKER_PHASES
        marker.spared = 1 << index
        marker.raid_bonus = design.special.raids * is_boarding(design.torpedo)
    marker.pose.heading = turned(marker.pose.heading, degrees)


@compiled
def launch(setup: Setup, state: State, action: int) -> None:
    marker_after(setup, state, action, state.markers[state.marker_count])
    state.marker_count += 1
    state.ships[state.task.ship].loaded = False
    done(state)


@compiled
def steer(setup: Setup, state: State, action: int) -> None:
    marker = Marker()
    marker_after(setup, state, action, marker)
    overwrite(state.markers[state.task.marker], marker)
    done(state)
