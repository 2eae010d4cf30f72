"""The action space: every order that either side can give. Ships, weapons and officers count from 1
in the order that the scenario lists them. A fight never ends in a draw."""

from collections.abc import Iterator
from enum import IntEnum

from ....rules.core import compiled
from ....rules.core.action_space import ActionSpace, Axis, Parts
from .codes import (
    CREW,
    FIRST_ALLY,
    FIRST_NPC,
    MAX_SHIPS,
    MAX_WEAPONS,
    Aspect,
    Critical,
    HeadingChange,
)


class ActionKind(IntEnum):
    PASS = 0  # hold course, hold fire, or turn down an option
    # The players' moves.
    WIDE_TURN = 1  # order a wide turn
    FIRE = 2  # bring fire into the void, or the broadside after a ram
    BOARD = 3  # a boarding action aboard that ship
    REPEL = 4  # a boarding action against boarders
    THRUSTERS = 5  # fire thrusters
    BRACE = 6  # brace for impact
    HEADING = 7  # come to a new heading
    LOCK = 8  # lock on target
    SWEEP = 9  # make an augury sweep
    REFIT = 10  # refit and reload
    REPAIR = 11  # order emergency repairs
    # The options that follow a move, and the allies' shots.
    OFFICER = 12  # who makes the move
    SPEND_LOCK = 13  # spend a hold on a shot that hit
    SPEND_BRACE = 14  # spend a hold to negate a hit
    INFLICT_CRITICAL = 15  # take the Critical that a shot or a boarding action earned
    BEACHHEAD = 16  # take the beachhead that a boarding action earned
    STOP = 17  # thrusters: stop for this round
    POWER_PAST = 18  # thrusters: put that ship aft
    CLOSE = 19  # thrusters: close one range band
    OPEN = 20  # thrusters: open one range band
    RAM = 21  # thrusters: ram that ship
    COME_TO = 22  # the new heading
    RELOAD = 23  # refit: reload a tube or prepare a squadron
    FEED_ENGINE = 24  # refit: remove 1 fuel penalty
    RESTORE_SHIELDS = 25  # repair: restore Shields
    RESTORE_HULL = 26  # repair: restore 1 Hull
    UNDO_CRITICAL = 27  # repair: undo that Critical
    UNDO_OFFLINE = 28  # repair: bring that weapon back
    ALLY_FIRE = 29  # an ally's shot
    # The NPC side's actions.
    NPC_FIRE = 30  # a shot in its turn, as a hard move or in reply
    TURN = 31  # turn one step, to that aspect
    CIRCLE = 32  # move one bearing round the players
    SEND_BOARDERS = 33  # a hard move
    BREAK_COVER = 34  # come out of hiding, in place of firing or manoeuvring
    RUN_SILENT = 35  # hide a disarmed ship, likewise
    NPC_REPAIR = 36  # roll for a silent ship's weapons, likewise
    REIGNITE = 37  # restore Shields, likewise
    WARP = 38  # jump a drifting ship to warp, likewise
    BURN = 39  # a hard move: the fire does damage
    MARK_CRITICAL = 40  # the Critical that the players suffer
    MARK_OFFLINE = 41  # the weapon that they lose, as their Critical


WAYS = (HeadingChange.STARBOARD, HeadingChange.PORT)  # of a wide turn, or round the players' ship

_ALLY = Axis.numbered("ally", FIRST_NPC - FIRST_ALLY, FIRST_ALLY)
_FRIEND = Axis(("players", *_ALLY.labels))
_NPC = Axis.numbered("npc", MAX_SHIPS - FIRST_NPC, FIRST_NPC)
_WEAPON = Axis.numbered("weapon", MAX_WEAPONS)

_ON_A_SHIP = (
    ActionKind.BOARD,
    ActionKind.LOCK,
    ActionKind.POWER_PAST,
    ActionKind.CLOSE,
    ActionKind.OPEN,
    ActionKind.RAM,
)
_ON_A_WEAPON = ActionKind.RELOAD, ActionKind.UNDO_OFFLINE, ActionKind.MARK_OFFLINE
_BY_AN_NPC = map(ActionKind, range(ActionKind.SEND_BOARDERS, ActionKind.WARP + 1))
_PARTS = {
    ActionKind.WIDE_TURN: Parts(option=Axis(("starboard", "port"))),
    ActionKind.FIRE: Parts(option=_WEAPON, target=_NPC),
    ActionKind.OFFICER: Parts(option=Axis((*Axis.numbered("officer", CREW).labels, "crew"))),
    ActionKind.COME_TO: Parts(option=Axis.of(HeadingChange, HeadingChange.STARBOARD)),
    ActionKind.UNDO_CRITICAL: Parts(option=Axis.of(Critical)),
    ActionKind.ALLY_FIRE: Parts(_ALLY, _WEAPON, _NPC),
    ActionKind.NPC_FIRE: Parts(_NPC, _WEAPON, _FRIEND),
    ActionKind.TURN: Parts(_NPC, Axis.of(Aspect)),
    ActionKind.CIRCLE: Parts(_NPC, Axis(("clockwise", "anticlockwise"))),
    ActionKind.MARK_CRITICAL: Parts(option=Axis.of(Critical)),
    **dict.fromkeys(_ON_A_SHIP, Parts(target=_NPC)),
    **dict.fromkeys(_ON_A_WEAPON, Parts(option=_WEAPON)),
    **dict.fromkeys(_BY_AN_NPC, Parts(_NPC)),
}


CREW_ROW = 6  # of the observation's officers. Stored networks know the crew by this place


@compiled
def officer_row(officer: int) -> int:
    return CREW_ROW if officer == CREW else officer + (officer >= CREW_ROW)


def _points_at(kind: IntEnum, ship: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    parts = _PARTS.get(ActionKind(kind), Parts())
    if parts.actor:
        yield "ships", ship
    if parts.option is _WEAPON:
        yield "weapons", ship * MAX_WEAPONS + option
    if kind == ActionKind.OFFICER:
        yield "officers", officer_row(option)
    if parts.target:
        yield "ships", target


_SPACE = ActionSpace(ActionKind, _PARTS, _points_at)
ACTIONS, action_for, parts_of, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow
