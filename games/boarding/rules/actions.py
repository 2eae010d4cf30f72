"""The action space. A side picks a unit, then a square from those open to it.

Units are named by their place in an army, and no action names an enemy blip, so a number gives
nothing away. Squares are numbered within the list of those on offer, in reading order. Where that
list is too long, a zone of 8 by 8 squares is picked first.
"""

from collections.abc import Iterator
from enum import IntEnum

from ....rules.core.action_space import ActionSpace, Axis, Parts
from .codes import FALSE_BLIPS, MAX_DOORS, MAX_UNITS, TOKENS, DeckSide, Room, RoomJob

ZONE_SIDE = 8
SPOTS = ZONE_SIDE * ZONE_SIDE


class ActionKind(IntEnum):
    PASS = 0  # end the phase, or leave the unit as it is
    UNIT = 1  # pick it to deploy, move, shoot, run or charge
    ZONE = 2  # a block of squares, counted eight to a row
    SQUARE = 3  # one of the squares on offer
    DECLARE = 4  # what a blip with no identity is
    EDGE = 5  # the attacker's long side
    RESERVE = 6  # hold the unit back
    # What a chosen unit may do instead of picking a square.
    OPEN = 7  # open a door without going through; in the assault, charge it
    DEBRIS = 8  # roll to cross damaged squares
    DEEP_STRIKE = 9  # come aboard without walking
    RUN = 10  # roll to run, instead of shooting
    SHOOT = 11  # shoot at that enemy unit
    SHOOT_DOOR = 12  # shoot at that door
    SHOOT_REACTOR = 13  # shoot at the reactor
    WITHDRAW = 14  # break off from a foe that it can't hurt
    # The special rooms.
    CONTROL = 15  # switch that from the Control Room
    ENGINE = 16  # roll to do that from the Engine Room
    HEAL = 17  # heal the unit's wounded in the Medical Bay
    REVIVE = 18  # return one of its models to life there
    LOCK_OPEN = 19  # open a door from the Security Center
    LOCK_SHUT = 20  # close one from there
    TELEPORT = 21  # send the unit through the Teleporter
    SEARCH = 22  # search the Vault
    TOWER = 23  # fire the Weapon Tower
    # What special rules and weapons let a chosen unit do.
    BOOST = 24  # turbo-boost, instead of moving, shooting and charging
    SHOOT_ALTERNATIVE = 25  # shoot at that enemy unit, with its guns' second profiles


_REAL = Axis.numbered("unit", MAX_UNITS)
_OWN = Axis((*_REAL.labels, *Axis.numbered("false", FALSE_BLIPS).labels))
_DOOR = Axis.numbered("door", MAX_DOORS)
_SPOT = Axis.numbered("", SPOTS)
_ROOMS = {
    ActionKind.CONTROL: Room.CONTROL,
    ActionKind.ENGINE: Room.ENGINE,
    ActionKind.HEAL: Room.MEDICAL,
    ActionKind.REVIVE: Room.MEDICAL,
    ActionKind.LOCK_OPEN: Room.SECURITY,
    ActionKind.LOCK_SHUT: Room.SECURITY,
    ActionKind.TELEPORT: Room.TELEPORTER,
    ActionKind.SEARCH: Room.VAULT,
    ActionKind.TOWER: Room.TOWER,
    ActionKind.SHOOT_REACTOR: Room.REACTOR,
}
_PARTS = {
    ActionKind.UNIT: Parts(_OWN),
    ActionKind.DECLARE: Parts(_OWN),
    ActionKind.EDGE: Parts(option=Axis.of(DeckSide, DeckSide.TOP)),
    **dict.fromkeys((ActionKind.SHOOT, ActionKind.SHOOT_ALTERNATIVE), Parts(target=_REAL)),
    ActionKind.CONTROL: Parts(option=Axis(Axis.of(RoomJob).labels[: RoomJob.DETONATE])),
    ActionKind.ENGINE: Parts(option=Axis.of(RoomJob)),
    **dict.fromkeys((ActionKind.ZONE, ActionKind.SQUARE), Parts(option=_SPOT)),
    **dict.fromkeys(
        (ActionKind.OPEN, ActionKind.SHOOT_DOOR, ActionKind.LOCK_OPEN, ActionKind.LOCK_SHUT),
        Parts(target=_DOOR),
    ),
    **dict.fromkeys((ActionKind.HEAL, ActionKind.REVIVE), Parts(_REAL)),
    ActionKind.TELEPORT: Parts(_OWN),  # a blip with no identity may be standing in for a false one
}


def _points_at(code: IntEnum, actor: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    """The units table lists the observer's army, then the enemy's."""
    kind = ActionKind(code)
    parts = _PARTS.get(kind, Parts())
    if parts.actor:
        yield "units", actor
    if parts.option is _SPOT:
        yield "spots", option
    if parts.target:
        yield ("doors", target) if parts.target is _DOOR else ("units", TOKENS + target)
    if kind in _ROOMS:
        yield "rooms", _ROOMS[kind] - 1


_SPACE = ActionSpace(ActionKind, _PARTS, _points_at)
ACTIONS, action_for, parts_of, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow
