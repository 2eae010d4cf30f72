"""The action space. Elements and units are those of the side to move, unless they are targets.
Identical units give one action, which names their slot."""

from collections.abc import Iterator
from enum import IntEnum

from ....rules.core.action_space import ActionSpace, Axis, Parts
from .codes import (
    ELEMENTS,
    FIRST_LINE,
    FIRST_STAFF,
    IN_LINE,
    MAX_OFFICERS,
    MAX_TACTICS,
    MAX_TYPES,
    NAMELESS,
    SLOTS,
    WHOLE_FLEET,
    Condition,
    Element,
    Span,
)


class ActionKind(IntEnum):
    """The five orders are in the sequence of `ElementOrder`."""

    PASS = 0  # end the phase, a transfer or Support
    # Planning.
    APPOINT = 1  # who takes a vacant flag
    TRANSFER = 2  # start a transfer from the first element to the second
    REFORM = 3  # reform an element for one Cohesion
    TACTIC = 4  # try it there; the stock ones are `tactic1` to `tactic4`
    SUPPORT = 5  # start Support
    # Staff actions.
    ADVISE = 6  # help this round's Tactic
    ORGANISE = 7  # gain free Cohesion
    CALM = 8  # clear Stress
    IDENTIFY = 9  # gain an Advantage there, for that long
    OVERCOME = 10  # remove a Disadvantage, likewise
    NEUTRALISE = 11  # remove an enemy Advantage, likewise
    RALLY = 12  # raise a Broken unit to Disrupted
    REGROUP = 13  # reform an element for free
    # Execution. With `against-orders`, a Line Officer gives the order unasked.
    BREAK_CONTACT = 14  # order an element to leave its melees
    BARRAGE = 15  # order a Wing to fire on that enemy element
    ATTACK = 16  # order an Attack
    CHARGE = 17  # order a Charge
    DEFEND = 18  # order an element to Defend
    DUEL = 19  # a Line Officer challenges that enemy officer
    # Choices within one of those.
    MOVE = 20  # transfer one unit
    MOVE_ALL = 21  # transfer all that can move
    RESTORE = 22  # Support one unit
    ASSIGN = 23  # who takes the Staff action
    AIM = 24  # the enemy Wing that an Attack or Charge goes at
    HIT = 25  # the unit that drops a state
    LOCK = 26  # the unit that joins a melee
    FREE = 27  # the unit that breaks contact with that enemy element
    # Execution, in a mission.
    WITHDRAW = 28  # order an element out of the battle


DEFIANT = 1  # the option of an order that a Line Officer gives unasked

_ELEMENT = Axis.of(Element)
_IN_LINE = Axis(_ELEMENT.labels[:IN_LINE])
_WING = Axis(_IN_LINE.labels[Element.WING1 :], Element.WING1)
_SCOPE = Axis((*_IN_LINE.labels, "fleet"))
_LINE = Axis.numbered("line", FIRST_STAFF - FIRST_LINE, FIRST_LINE)
_STAFF = Axis.numbered("staff", MAX_OFFICERS - FIRST_STAFF, FIRST_STAFF)
_ABOARD = Axis(("flag", *_LINE.labels))
_SLOT = Axis((*Axis.numbered("type", MAX_TYPES).labels, *(f"{x}-ship" for x in _ABOARD.labels)))
_CONDITION = Axis(Axis.of(Condition).labels[: Condition.OVERRUN])
_ACTIVE = Axis(_CONDITION.labels[: Condition.BROKEN])
_DAMAGED = Axis(_CONDITION.labels[Condition.DISRUPTED :], Condition.DISRUPTED)
_BY = Axis(("", "against-orders"))

_EDGES = ActionKind.IDENTIFY, ActionKind.OVERCOME, ActionKind.NEUTRALISE
_PARTS = {
    ActionKind.APPOINT: Parts(Axis((*_LINE.labels, *_STAFF.labels, "nameless"), FIRST_LINE)),
    ActionKind.TRANSFER: Parts(_ELEMENT, target=_ELEMENT),
    ActionKind.REFORM: Parts(_IN_LINE),
    ActionKind.TACTIC: Parts(_SCOPE, Axis.numbered("tactic", MAX_TACTICS)),
    **dict.fromkeys(_EDGES, Parts(_SCOPE, Axis.of(Span))),
    ActionKind.RALLY: Parts(_ELEMENT, _SLOT),
    ActionKind.REGROUP: Parts(_IN_LINE),
    ActionKind.WITHDRAW: Parts(_IN_LINE),
    **dict.fromkeys(
        (ActionKind.BREAK_CONTACT, ActionKind.ATTACK, ActionKind.CHARGE, ActionKind.DEFEND),
        Parts(_IN_LINE, _BY),
    ),
    ActionKind.BARRAGE: Parts(_WING, _BY, _ELEMENT),
    ActionKind.DUEL: Parts(_LINE, target=_ABOARD),
    ActionKind.MOVE: Parts(option=_SLOT, target=_CONDITION),
    ActionKind.RESTORE: Parts(_ELEMENT, _SLOT, _DAMAGED),
    ActionKind.ASSIGN: Parts(_STAFF),
    ActionKind.AIM: Parts(target=_WING),
    ActionKind.HIT: Parts(option=_SLOT, target=_CONDITION),
    ActionKind.LOCK: Parts(option=_SLOT, target=_ACTIVE),
    ActionKind.FREE: Parts(_IN_LINE, _SLOT, _ACTIVE),  # from the melee with that enemy element
}


def _points_at(code: IntEnum, actor: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    """Each table lists the observer's rows, then the enemy's."""
    kind = ActionKind(code)
    parts = _PARTS.get(kind, Parts())
    if kind in (ActionKind.APPOINT, ActionKind.ASSIGN, ActionKind.DUEL):
        yield ("fleets", 0) if actor == NAMELESS else ("officers", actor)
    elif parts.actor:
        theirs = kind in (ActionKind.NEUTRALISE, ActionKind.FREE)
        whole = parts.actor is _SCOPE and actor == WHOLE_FLEET
        yield ("fleets", theirs * 1) if whole else ("elements", theirs * ELEMENTS + actor)
    if kind == ActionKind.TACTIC:
        yield "tactics", option
    elif parts.option is _SLOT:
        named = kind in (ActionKind.RALLY, ActionKind.RESTORE)
        yield ("units", actor * SLOTS + option) if named else ("choice", option)
    if kind == ActionKind.DUEL:
        yield "officers", MAX_OFFICERS + target
    elif kind in (ActionKind.TRANSFER, ActionKind.BARRAGE, ActionKind.AIM):
        yield "elements", target + (kind != ActionKind.TRANSFER) * ELEMENTS


_SPACE = ActionSpace(ActionKind, _PARTS, _points_at)
ACTIONS, action_for, parts_of, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow
