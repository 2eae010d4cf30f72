"""The action space. Elements and units are those of the side to move, unless they are targets."""

from collections.abc import Iterator
from enum import IntEnum

from ..core.action_space import ActionSpace, Axis, Parts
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


class Kind(IntEnum):
    PASS = 0  # end the phase, a transfer or Support
    # Planning.
    APPOINT = 1
    TRANSFER = 2
    REFORM = 3
    TACTIC = 4
    SUPPORT = 5
    # Staff actions.
    ADVISE = 6
    ORGANISE = 7
    CALM = 8
    IDENTIFY = 9
    OVERCOME = 10
    NEUTRALISE = 11
    RALLY = 12
    REGROUP = 13
    # Execution; the first five are in the order of `Order`.
    BREAK_CONTACT = 14
    BARRAGE = 15
    ATTACK = 16
    CHARGE = 17
    DEFEND = 18
    DUEL = 19
    # Choices within one of those.
    MOVE = 20
    MOVE_ALL = 21
    RESTORE = 22
    ASSIGN = 23
    AIM = 24
    HIT = 25
    LOCK = 26
    FREE = 27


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

_EDGES = Kind.IDENTIFY, Kind.OVERCOME, Kind.NEUTRALISE
_PARTS = {
    Kind.APPOINT: Parts(Axis((*_LINE.labels, *_STAFF.labels, "nameless"), FIRST_LINE)),
    Kind.TRANSFER: Parts(_ELEMENT, target=_ELEMENT),
    Kind.REFORM: Parts(_IN_LINE),
    Kind.TACTIC: Parts(_SCOPE, Axis.numbered("tactic", MAX_TACTICS)),
    **dict.fromkeys(_EDGES, Parts(_SCOPE, Axis.of(Span))),
    Kind.RALLY: Parts(_ELEMENT, _SLOT),
    Kind.REGROUP: Parts(_IN_LINE),
    **dict.fromkeys(
        (Kind.BREAK_CONTACT, Kind.ATTACK, Kind.CHARGE, Kind.DEFEND), Parts(_IN_LINE, _BY)
    ),
    Kind.BARRAGE: Parts(_WING, _BY, _ELEMENT),
    Kind.DUEL: Parts(_LINE, target=_ABOARD),
    Kind.MOVE: Parts(option=_SLOT, target=_CONDITION),
    Kind.RESTORE: Parts(_ELEMENT, _SLOT, _DAMAGED),
    Kind.ASSIGN: Parts(_STAFF),
    Kind.AIM: Parts(target=_WING),
    Kind.HIT: Parts(option=_SLOT, target=_CONDITION),
    Kind.LOCK: Parts(option=_SLOT, target=_ACTIVE),
    Kind.FREE: Parts(_IN_LINE, _SLOT, _ACTIVE),  # from the melee with that enemy element
}


def _points_at(code: IntEnum, actor: int, option: int, target: int) -> Iterator[tuple[str, int]]:
    """Each table lists the observer's rows, then the enemy's."""
    kind = Kind(code)
    parts = _PARTS.get(kind, Parts())
    if kind in (Kind.APPOINT, Kind.ASSIGN, Kind.DUEL):
        yield ("fleets", 0) if actor == NAMELESS else ("officers", actor)
    elif parts.actor:
        theirs = kind in (Kind.NEUTRALISE, Kind.FREE)
        whole = parts.actor is _SCOPE and actor == WHOLE_FLEET
        yield ("fleets", theirs * 1) if whole else ("elements", theirs * ELEMENTS + actor)
    if kind == Kind.TACTIC:
        yield "tactics", option
    elif parts.option is _SLOT:
        named = kind in (Kind.RALLY, Kind.RESTORE)
        yield ("units", actor * SLOTS + option) if named else ("choice", option)
    if kind == Kind.DUEL:
        yield "officers", MAX_OFFICERS + target
    elif kind in (Kind.TRANSFER, Kind.BARRAGE, Kind.AIM):
        yield "elements", target + (kind != Kind.TRANSFER) * ELEMENTS


_SPACE = ActionSpace(Kind, _PARTS, _points_at)
ACTIONS, action_for, parts_of, allow = _SPACE.actions, _SPACE.number, _SPACE.parts, _SPACE.allow
