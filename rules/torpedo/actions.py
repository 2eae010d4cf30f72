"""The action space. The ship or marker that acts is the one whose step is due."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import product

from ..core import compiled
from ..core.action_space import ActionSpace, Axis, Parts, slug
from .codes import (
    FLEET,
    MAX_MARKERS,
    MAX_TURN,
    REPAIRABLE,
    TURN_STEP,
    Aspect,
    Critical,
    Order,
    Pace,
)


class Kind(IntEnum):
    PASS = 0  # hold fire, or don't brace
    ORDER = 1
    MOVE = 2  # straight ahead
    MOVE_AND_TURN = 3
    FIRE = 4
    INTERCEPT = 5
    LAUNCH = 6
    STEER = 7
    ASPECT = 8
    BRACE = 9
    REPAIR = 10


# Degrees to starboard of the heading. Ships launch within 45 of it, and defences any way.
LAUNCH_BEARINGS = (0, 22, -22, 45, -45, 68, -68, 90, -90, 112, -112, 135, -135, 158, -158, 180)
SHIP_BEARINGS = 5
STEERS = (0, TURN_STEP, -TURN_STEP)

_TURNS = range(-MAX_TURN, MAX_TURN + 1)
_STRAIGHT = MAX_TURN * len(_TURNS) + MAX_TURN  # the place that no turn at all would have
_TURN_COUNT = len(_TURNS)
COURSES = len(Pace) * _TURN_COUNT**2


def _way(degrees: int) -> str:
    if degrees in (0, 180):
        return "astern" if degrees else "ahead"
    return f"{'starboard' if degrees > 0 else 'port'}-{abs(degrees)}"


def _turns(early: int, late: int) -> str:
    made = ("early", early), ("late", late)
    return " ".join(f"{when}-{_way(TURN_STEP * steps)}" for when, steps in made if steps)


_PARTS = {
    Kind.ORDER: Parts(option=Axis.of(Order, Order.FULL_AHEAD)),
    Kind.MOVE: Parts(option=Axis.of(Pace)),
    Kind.MOVE_AND_TURN: Parts(
        option=Axis.of(Pace),
        target=Axis(tuple(filter(None, (_turns(*pair) for pair in product(_TURNS, _TURNS))))),
    ),
    Kind.FIRE: Parts(target=Axis.numbered("enemy", FLEET)),
    Kind.INTERCEPT: Parts(target=Axis.numbered("salvo", MAX_MARKERS)),
    Kind.LAUNCH: Parts(option=Axis(tuple(map(_way, LAUNCH_BEARINGS)))),
    Kind.STEER: Parts(option=Axis(tuple(map(_way, STEERS)))),
    Kind.ASPECT: Parts(option=Axis.of(Aspect)),
    Kind.REPAIR: Parts(option=Axis(tuple(map(slug, Critical))[:REPAIRABLE])),
}


def _points_at(kind: IntEnum, actor: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    if kind == Kind.FIRE:
        yield "ships", FLEET + target
    if kind == Kind.INTERCEPT:
        yield "markers", target
    if kind == Kind.MOVE:
        yield "courses", option
    if kind == Kind.MOVE_AND_TURN:
        yield "courses", len(Pace) + option * (_TURN_COUNT**2 - 1) + target
    if kind in (Kind.LAUNCH, Kind.STEER):
        yield "runs", option + len(LAUNCH_BEARINGS) * (kind == Kind.STEER)


_SPACE = ActionSpace(Kind, _PARTS, _points_at)
ACTIONS, action_for, parts_of, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow


@compiled
def course_action(pace: int, early: int, late: int) -> int:
    """A move with these turns, in steps to starboard: one as soon as allowed, one at its end."""
    place = (early + MAX_TURN) * _TURN_COUNT + late + MAX_TURN
    if place == _STRAIGHT:
        return action_for(Kind.MOVE, 0, pace, 0)
    return action_for(Kind.MOVE_AND_TURN, 0, pace, place - (place > _STRAIGHT))


@compiled
def course_row(action: int) -> int:
    """The row of the observation that a move points at."""
    return action - action_for(Kind.MOVE, 0, 0, 0)


@compiled
def course_of(action: int) -> tuple[int, int, int]:
    """The inverse of `course_action`."""
    kind, _, pace, turns = parts_of(action)
    place = _STRAIGHT if kind == Kind.MOVE else turns + (turns >= _STRAIGHT)
    return pace, place // _TURN_COUNT - MAX_TURN, place % _TURN_COUNT - MAX_TURN
