"""What the acting unit stands to deal and to suffer, for the observation.

Harm is an average, in points. Nothing here reads what a blip is.
"""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from ..rules.codes import NO_SAVE, TOKENS
from ..rules.combat.targets import RAPID_FIRE_RANGE
from ..rules.records import Setup, State
from ..rules.sight import inches_between, sees
from ..rules.tokens import is_aboard, is_real, model_count, side_of, squad_of, unit_of
from .averages import CHARGE_REACH, ENEMY_REACH, FAR, NEAR, melee_toll, shooting_toll
from .prospects import worth_of

UNKNOWN = 255


class Contact(Record):
    """An enemy counter. Its figures are 0 if it is a blip, or if the acting unit is false."""

    token: int
    square: int
    is_known: bool
    near_shot: float
    far_shot: float
    their_near_shot: float
    their_far_shot: float
    blows: float  # if the acting unit charges it
    their_blows: float


class Contacts(Record):
    count: int
    each: Annotated[list[Contact], Length(TOKENS)]


class Exposure(Record):
    """Of one square."""

    in_sight: int
    nearest: int
    shot: float  # the best one
    charge: float  # the best one's gain
    incoming: float
    charged: float
    blips_near: int


@compiled
def harm_of(setup: Setup, state: State, victim: int, toll: float) -> float:
    squad = squad_of(state, victim)
    share = min(1.0, toll / max(1, model_count(squad)))
    return share * worth_of(unit_of(setup, state, victim), squad)


@compiled
def shot_harm(
    setup: Setup, state: State, token: int, victim: int, inches: float, moved: bool, cover: int
) -> float:
    toll = shooting_toll(setup, state, token, victim, inches, moved, cover)
    return harm_of(setup, state, victim, toll)


@compiled
def find_contacts(setup: Setup, state: State, viewer: int, token: int, found: Contacts) -> None:
    can_fight = side_of(token) == viewer and is_real(state, token)
    for other in range((1 - viewer) * TOKENS, (2 - viewer) * TOKENS):
        if is_aboard(state, other):
            contact = found.each[found.count]
            found.count += 1
            contact.token, contact.square = other, state.tokens[other].square
            contact.is_known = state.tokens[other].revealed
            if contact.is_known and can_fight:
                _size_up(setup, state, token, other, contact)


@compiled
def _size_up(setup: Setup, state: State, token: int, other: int, contact: Contact) -> None:
    contact.blows = harm_of(setup, state, other, melee_toll(setup, state, token, other, True))
    struck = melee_toll(setup, state, other, token, False)
    contact.their_blows = harm_of(setup, state, token, struck)
    if not squad_of(state, other).engaged:
        contact.near_shot = shot_harm(setup, state, token, other, NEAR, True, NO_SAVE)
        contact.far_shot = shot_harm(setup, state, token, other, FAR, True, NO_SAVE)
        contact.their_near_shot = shot_harm(setup, state, other, token, NEAR, False, NO_SAVE)
        contact.their_far_shot = shot_harm(setup, state, other, token, FAR, False, NO_SAVE)


@compiled
def expose(setup: Setup, state: State, contacts: Contacts, square: int, found: Exposure) -> None:
    """Fill a zeroed `found`."""
    deck, found.nearest = setup.deck, UNKNOWN
    for place in range(contacts.count):
        contact = contacts.each[place]
        walk = deck.walk[contact.square][square]
        found.nearest = min(found.nearest, walk)
        if walk <= CHARGE_REACH:
            found.charge = max(found.charge, contact.blows - contact.their_blows / 2)
        if walk <= ENEMY_REACH:
            found.charged += contact.their_blows
            found.blips_near += not contact.is_known
        if sees(deck, state, contact.square, square):
            is_near = inches_between(deck, square, contact.square) <= RAPID_FIRE_RANGE
            found.in_sight += 1
            found.shot = max(found.shot, contact.near_shot if is_near else contact.far_shot)
            found.incoming += contact.their_near_shot if is_near else contact.their_far_shot
