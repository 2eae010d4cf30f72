"""The action space. A side picks a unit, then a square from those open to it.

Units are named by their place in an army, and no action names a blip, so a number gives nothing
away. Squares are numbered within the list of those on offer, in reading order. Where that list is
too long, a zone of 8 by 8 squares is picked first.
"""

from collections.abc import Iterator
from enum import IntEnum

from ..core.action_space import ActionSpace, Axis, Parts
from .codes import FALSE_BLIPS, MAX_DOORS, MAX_UNITS, TOKENS, Edge, Job, Room

ZONE_SIDE = 8
SPOTS = ZONE_SIDE * ZONE_SIDE


class Kind(IntEnum):
    PASS = 0  # end the phase, or leave the unit as it is
    UNIT = 1
    ZONE = 2
    SQUARE = 3
    DECLARE = 4
    EDGE = 5
    RESERVE = 6
    # What a chosen unit may do instead of picking a square.
    OPEN = 7
    DEBRIS = 8
    DEEP_STRIKE = 9
    RUN = 10
    SHOOT = 11
    SHOOT_DOOR = 12
    SHOOT_REACTOR = 13
    WITHDRAW = 14
    # The special rooms.
    CONTROL = 15
    ENGINE = 16
    HEAL = 17
    REVIVE = 18
    LOCK_OPEN = 19
    LOCK_SHUT = 20
    TELEPORT = 21
    SEARCH = 22
    TOWER = 23


_REAL = Axis.numbered("unit", MAX_UNITS)
_OWN = Axis((*_REAL.labels, *Axis.numbered("false", FALSE_BLIPS).labels))
_DOOR = Axis.numbered("door", MAX_DOORS)
_SPOT = Axis.numbered("", SPOTS)
_ROOMS = {
    Kind.CONTROL: Room.CONTROL,
    Kind.ENGINE: Room.ENGINE,
    Kind.HEAL: Room.MEDICAL,
    Kind.REVIVE: Room.MEDICAL,
    Kind.LOCK_OPEN: Room.SECURITY,
    Kind.LOCK_SHUT: Room.SECURITY,
    Kind.TELEPORT: Room.TELEPORTER,
    Kind.SEARCH: Room.VAULT,
    Kind.TOWER: Room.TOWER,
    Kind.SHOOT_REACTOR: Room.REACTOR,
}
_PARTS = {
    Kind.UNIT: Parts(_OWN),
    Kind.DECLARE: Parts(_OWN),
    Kind.EDGE: Parts(option=Axis.of(Edge, Edge.TOP)),
    Kind.SHOOT: Parts(target=_REAL),
    Kind.CONTROL: Parts(option=Axis(Axis.of(Job).labels[: Job.DETONATE])),
    Kind.ENGINE: Parts(option=Axis.of(Job)),
    **dict.fromkeys((Kind.ZONE, Kind.SQUARE), Parts(option=_SPOT)),
    **dict.fromkeys(
        (Kind.OPEN, Kind.SHOOT_DOOR, Kind.LOCK_OPEN, Kind.LOCK_SHUT), Parts(target=_DOOR)
    ),
    **dict.fromkeys((Kind.HEAL, Kind.REVIVE), Parts(_REAL)),
    Kind.TELEPORT: Parts(_OWN),  # a blip with no identity may be standing in for a false one
}


def _points_at(code: IntEnum, actor: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    """The units table lists the observer's army, then the enemy's."""
    kind = Kind(code)
    parts = _PARTS.get(kind, Parts())
    if parts.actor:
        yield "units", actor
    if parts.option is _SPOT:
        yield "spots", option
    if parts.target:
        yield ("doors", target) if parts.target is _DOOR else ("units", TOKENS + target)
    if kind in _ROOMS:
        yield "rooms", _ROOMS[kind] - 1


_SPACE = ActionSpace(Kind, _PARTS, _points_at)
ACTIONS, action_for, parts_of, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow
