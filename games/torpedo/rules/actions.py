"""The action space. The ship, marker or wave that acts is the one whose step is due. Ships
count from 1 in the order that the scenario lists them, and markers and waves from the oldest.

A person may also give a *free order*: a move, a launch, a turn or a flight that isn't on this menu.
Its number holds its kind in the top bits, and its figures in the rest.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import product

from ....rules.core import compiled
from ....rules.core.action_space import ActionSpace, Axis, Parts, slug
from .codes import (
    FLEET,
    MAX_MARKERS,
    MAX_TURN,
    MAX_WAVE,
    MAX_WAVES,
    REPAIRABLE,
    TURN_STEP,
    Aspect,
    Craft,
    Critical,
    Pace,
    SpecialOrder,
)


class ActionKind(IntEnum):
    PASS = 0  # hold fire, keep ordnance or a wave where it is, or don't brace, ram or board
    ORDER = 1  # try a special order
    MOVE = 2  # move straight ahead, at that pace
    MOVE_AND_TURN = 3  # move with an early turn, a late one or both, each of 45° or 90°
    FIRE = 4  # fire the gun in use at a ship
    INTERCEPT = 5  # fire it at a marker
    LAUNCH = 6  # launch torpedoes that many degrees off the heading; only defences go past 45
    STEER = 7  # steer boarding torpedoes
    ASPECT = 8  # pick a straddled facing
    BRACE = 9  # try to brace
    REPAIR = 10  # spend a repair on that critical
    NEXT = 11  # have that ship act first
    DISENGAGE = 12  # try to leave the fight, once it has moved
    RAM = 13  # try to ram that enemy
    BOARD = 14  # board that enemy, after moving alongside if it is yet to move
    AIM = 15  # launch torpedoes straight at that enemy
    SCRAMBLE = 16  # launch a wave of so many squadrons
    ESCORT = 17  # add so many squadrons of fighters to that wave
    FLY = 18  # fly at that enemy, and attack it if it is in reach
    GUARD = 19  # fly to that friend, and patrol with it if it is in reach
    CHASE = 20  # fly at that wave
    CHASE_SALVO = 21  # fly at that salvo
    RECALL = 22  # land the wave, to free its bays
    INTERCEPT_WAVE = 23  # fire the gun in use at a wave


# Degrees to starboard of the heading. Ships launch within 45 of it, and defences any way.
LAUNCH_BEARINGS = (0, 22, -22, 45, -45, 68, -68, 90, -90, 112, -112, 135, -135, 158, -158, 180)
SHIP_BEARINGS = 5
STEERS = (0, TURN_STEP, -TURN_STEP)
FIRST_STEER = len(LAUNCH_BEARINGS)  # among the observation's `runs`, as is the next
FIRST_AIM = FIRST_STEER + len(STEERS)
FREE_BITS = 56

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


_ENEMY, _FRIEND = (Parts(target=Axis.numbered(stem, FLEET)) for stem in ("enemy", "ship"))
_SALVO = Parts(target=Axis.numbered("salvo", MAX_MARKERS))
_WAVE = Parts(target=Axis.numbered("wave", MAX_WAVES))
_SQUADRONS = Axis.numbered("", MAX_WAVE, first=1)
_PARTS = {
    ActionKind.ORDER: Parts(option=Axis.of(SpecialOrder, SpecialOrder.FULL_AHEAD)),
    ActionKind.MOVE: Parts(option=Axis.of(Pace)),
    ActionKind.MOVE_AND_TURN: Parts(
        option=Axis.of(Pace),
        target=Axis(tuple(filter(None, (_turns(*pair) for pair in product(_TURNS, _TURNS))))),
    ),
    ActionKind.FIRE: _ENEMY,
    ActionKind.INTERCEPT: _SALVO,
    ActionKind.LAUNCH: Parts(option=Axis(tuple(map(_way, LAUNCH_BEARINGS)))),
    ActionKind.STEER: Parts(option=Axis(tuple(map(_way, STEERS)))),
    ActionKind.ASPECT: Parts(option=Axis.of(Aspect)),
    ActionKind.REPAIR: Parts(option=Axis(tuple(map(slug, Critical))[:REPAIRABLE])),
    ActionKind.NEXT: _FRIEND,
    ActionKind.RAM: _ENEMY,
    ActionKind.BOARD: _ENEMY,
    ActionKind.AIM: _ENEMY,
    ActionKind.SCRAMBLE: Parts(option=Axis.of(Craft), target=_SQUADRONS),
    ActionKind.ESCORT: Parts(target=_SQUADRONS),
    ActionKind.FLY: _ENEMY,
    ActionKind.GUARD: _FRIEND,
    ActionKind.CHASE: _WAVE,
    ActionKind.CHASE_SALVO: _SALVO,
    ActionKind.INTERCEPT_WAVE: _WAVE,
}


def _points_at(kind: IntEnum, actor: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    parts = _PARTS.get(ActionKind(kind))
    if parts in (_ENEMY, _FRIEND):
        yield "ships", FLEET * (parts == _ENEMY) + target
    if parts in (_SALVO, _WAVE):
        yield "markers" if parts == _SALVO else "waves", target
    if kind == ActionKind.AIM:
        yield "runs", FIRST_AIM + target
    if kind == ActionKind.MOVE:
        yield "courses", option
    if kind == ActionKind.MOVE_AND_TURN:
        yield "courses", len(Pace) + option * (_TURN_COUNT**2 - 1) + target
    if kind in (ActionKind.LAUNCH, ActionKind.STEER):
        yield "runs", option + FIRST_STEER * (kind == ActionKind.STEER)


_SPACE = ActionSpace(ActionKind, _PARTS, _points_at)
ACTIONS, action_for, _on_menu, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow


@compiled
def is_free(action: int) -> bool:
    return action >> FREE_BITS > 0


@compiled
def parts_of(action: int) -> tuple[int, int, int, int]:
    """The kind, actor, option and target. A free order has only its kind."""
    return (action >> FREE_BITS, 0, 0, 0) if is_free(action) else _on_menu(action)


@compiled
def is_course(kind: int) -> bool:
    return kind == ActionKind.MOVE or kind == ActionKind.MOVE_AND_TURN


@compiled
def course_action(pace: int, early: int, late: int) -> int:
    """A move with these turns, in steps to starboard: one as soon as allowed, one at its end."""
    place = (early + MAX_TURN) * _TURN_COUNT + late + MAX_TURN
    if place == _STRAIGHT:
        return action_for(ActionKind.MOVE, 0, pace, 0)
    return action_for(ActionKind.MOVE_AND_TURN, 0, pace, place - (place > _STRAIGHT))


@compiled
def course_row(action: int) -> int:
    """The row of the observation that a move points at."""
    return action - action_for(ActionKind.MOVE, 0, 0, 0)


@compiled
def course_of(action: int) -> tuple[int, int, int]:
    """The inverse of `course_action`."""
    kind, _, pace, turns = parts_of(action)
    place = _STRAIGHT if kind == ActionKind.MOVE else turns + (turns >= _STRAIGHT)
    return pace, place // _TURN_COUNT - MAX_TURN, place % _TURN_COUNT - MAX_TURN
