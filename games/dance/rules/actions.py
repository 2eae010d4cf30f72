"""The action space: every order that either side can give. Ships and weapons count from 1 in the
order that the scenario lists them."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

import numpy as np

from ....rules.core import compiled
from ....rules.core.action_space import ActionSpace, Axis, Parts, slug
from .codes import ALL_ARCS, COMPONENTS, MAX_ENGAGED, MAX_WEAPONS, PER_SIDE, Arc, Part, Side
from .sets import listed


class ActionKind(IntEnum):
    """The extended actions are in the order of `Extended`."""

    PASS = 0  # engage no one, cease fire, let a ship go, or stay in a boarding action
    # The extended actions.
    LOCK_ON = 1  # try for a bonus to hit
    AID = 2  # try for a bonus to Manoeuvrability
    FLANK_SPEED = 3  # try for more Speed
    FIGHT_FIRE = 4  # try to put out a fire
    REPAIR = 5  # try to repair that part
    BACKS_INTO_IT = 6  # try for a bonus to the next shots, repair or firefighting
    TRIAGE = 7  # try to win back Population that was just lost
    HOLD_FAST = 8  # try to win back Morale that was just lost
    DISINFORMATION = 9  # try to raise Morale
    REPEL_BOARDERS = 10  # try for a bonus against boarders and raiders
    HIT_AND_RUN = 11  # raid that ship
    # The helm.
    ENGAGE = 12  # declare the turn's enemies: one to four ships of a side
    RUN = 13  # accept any parting fire, then make the routine test to disengage
    SLIP_AWAY = 14  # disengage by the opposed test; offered only when outranged
    CHASE = 15  # the pursuer in a stern chase
    BEAR = 16  # bring one or more arcs to bear
    BEAR_SHORT = 17  # the same, and spend a benefit on short range
    EVADE = 18  # take evasive manoeuvres, in place of the opposed test
    BREAK_FREE = 19  # try to leave a boarding action
    # The guns.
    FIRE = 20  # fire one weapon at that ship, or launch one bay's craft
    SALVO = 21  # merge every unfired battery that bears on that ship
    KNOCK_OUT = 22  # the component that a critical puts out
    AIM = 23  # the weapon that a lock helps
    # In place of the guns, at short range.
    RAM = 24  # try to ram that ship
    BOARD = 25  # try to grapple and board that ship


# The sets of one side's ships that can be engaged together, in ascending order.
_GROUPS: Any = np.array([n for n in range(1, 1 << PER_SIDE) if n.bit_count() <= MAX_ENGAGED])
GROUPS = len(_GROUPS)
SHOTS_AT_A_SHIP = MAX_WEAPONS + 1  # each weapon, and a salvo


@compiled
def ships_in(group: int) -> int:
    """The set of ships that an engage action's option stands for."""
    return int(_GROUPS[group % GROUPS]) << (PER_SIDE * (group // GROUPS))


@compiled
def is_extended(kind: int) -> bool:
    return ActionKind.LOCK_ON <= kind <= ActionKind.HIT_AND_RUN


@compiled
def is_close_attack(kind: int) -> bool:
    return kind == ActionKind.HIT_AND_RUN or kind == ActionKind.RAM or kind == ActionKind.BOARD


_SHIP = Axis(tuple(f"{slug(side)}{n + 1}" for side in Side for n in range(PER_SIDE)))
_WEAPON = Axis.numbered("weapon", MAX_WEAPONS)
_PART = Axis((*_WEAPON.labels, *map(slug, Part)))
_GROUP = Axis(
    tuple("+".join(_SHIP.labels[n] for n in listed(ships_in(each))) for each in range(2 * GROUPS))
)
_ARCS = Axis(
    tuple("+".join(slug(Arc(n)) for n in listed(arcs)) for arcs in range(1, ALL_ARCS + 1)), 1
)
_PARTS = {
    ActionKind.REPAIR: Parts(option=_PART),
    ActionKind.HIT_AND_RUN: Parts(target=_SHIP),
    ActionKind.ENGAGE: Parts(option=_GROUP),
    ActionKind.CHASE: Parts(target=_SHIP),
    ActionKind.BEAR: Parts(option=_ARCS),
    ActionKind.BEAR_SHORT: Parts(option=_ARCS),
    ActionKind.FIRE: Parts(option=_WEAPON, target=_SHIP),
    ActionKind.SALVO: Parts(target=_SHIP),
    ActionKind.KNOCK_OUT: Parts(option=Axis(_PART.labels[:COMPONENTS])),
    ActionKind.AIM: Parts(option=_WEAPON),
    ActionKind.RAM: Parts(target=_SHIP),
    ActionKind.BOARD: Parts(target=_SHIP),
}
_OF_A_GUN = ActionKind.FIRE, ActionKind.REPAIR, ActionKind.KNOCK_OUT, ActionKind.AIM


def _points_at(kind: IntEnum, _: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    if kind == ActionKind.ENGAGE:
        yield from (("ships", ship) for ship in listed(ships_in(option)))
    if kind in _OF_A_GUN and option < MAX_WEAPONS:
        yield "guns", option
    if _PARTS.get(ActionKind(kind), Parts()).target:
        yield "ships", target
    if kind in (ActionKind.FIRE, ActionKind.SALVO):
        shot = option if kind == ActionKind.FIRE else MAX_WEAPONS
        yield "shots", target % PER_SIDE * SHOTS_AT_A_SHIP + shot
    if kind in (ActionKind.BEAR, ActionKind.BEAR_SHORT):
        yield "bearings", (kind == ActionKind.BEAR_SHORT) * ALL_ARCS + option - 1


_SPACE = ActionSpace(ActionKind, _PARTS, _points_at)
ACTIONS, action_for, parts_of, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow
