"""How the script rates a square for a unit, a false blip, a charge or the Weapon Tower."""

from ....rules.core import compiled
from ..features.averages import CHARGE_REACH
from ..features.averages import ENEMY_REACH as THEIR_REACH
from ..features.prospects import PACE
from ..rules.codes import NO_SAVE, NOWHERE, Room, Step
from ..rules.combat.assault import foe_beside
from ..rules.combat.blows import cover_at
from ..rules.combat.targets import RAPID_FIRE_RANGE
from ..rules.records import Setup, State, Task
from ..rules.ship.rooms import SCORING_ROOMS
from ..rules.sight import inches_between, sees
from ..rules.spots import is_boosting
from ..rules.tokens import is_real, occupant, room_at, side_of, squad_of
from .intel import Intel, hundreds_of, will_burn
from .weights import Weights

LONG_RANGE = 24


@compiled
def rate_square(
    setup: Setup,
    state: State,
    weights: Weights,
    intel: Intel,
    task: Task,
    square: int,
    is_still: bool,
) -> float:
    if task.step == Step.TOWER:
        return _as_a_target(setup, state, side_of(task.token), square)
    if task.step == Step.MISPLACE:
        return min(3.0, _to_nearest_prize(setup, square) / PACE)
    if task.step == Step.CHARGE:
        return _as_a_charge(setup, state, weights, intel, square)
    rating = -weights.burning * (
        will_burn(setup, state, square, 1.0) + will_burn(setup, state, square, 1.8)
    )
    if task.step == Step.DEEP_STRIKE:
        for beside in setup.deck.squares[square].steps:
            rating += weights.open_ground * (beside != NOWHERE)
    if not is_real(state, intel.token):
        return rating + _as_a_bluff(setup, state, weights, intel, square)
    rating += _as_ground(setup, state, weights, intel, square)
    can_shoot = task.step == Step.MOVE and (is_still or not is_boosting(task))
    has_charge = intel.is_fleet and not state.tokens[intel.token].no_charge
    reach = CHARGE_REACH if can_shoot or (task.step == Step.RUN and has_charge) else 0
    return rating + _under_fire(setup, state, weights, intel, square, can_shoot, reach, is_still)


@compiled
def _to_nearest_prize(setup: Setup, square: int) -> int:
    to_room = setup.deck.squares[square].to_room
    return min(to_room[Room.CONTROL], to_room[Room.ENGINE], to_room[Room.SHRINE])


@compiled
def _as_ground(setup: Setup, state: State, weights: Weights, intel: Intel, square: int) -> float:
    here, room = setup.deck.squares[square], room_at(setup, state, square)
    rating = weights.corridor * here.corridor + weights.any_scoring_room * (room in SCORING_ROOMS)
    if intel.goal == Room.NONE:
        return rating
    if room == intel.goal:
        return (
            rating
            + weights.inside * intel.stake
            - weights.guard_the_door * here.to_entrance[0] / PACE
        )
    return rating - weights.progress * intel.stake * here.to_room[intel.goal] / PACE


@compiled
def _under_fire(
    setup: Setup,
    state: State,
    weights: Weights,
    intel: Intel,
    square: int,
    can_shoot: bool,
    charge_reach: int,
    is_still: bool,
) -> float:
    deck, sheltered = setup.deck, cover_at(setup, state, square) != NO_SAVE
    shot = charge = hunt = risk = 0.0
    is_seen = False
    for place in range(intel.count):
        contact = intel.contacts[place]
        walk = deck.walk[square][contact.square]
        if contact.is_known:
            hunt = max(hunt, max(contact.assault, contact.near_shot) / (1.0 + walk / PACE))
            charge = max(charge, contact.assault if walk <= charge_reach else 0.0)
            risk += weights.ambushed * contact.their_assault * (walk <= THEIR_REACH)
        else:
            hunt = max(hunt, 0.2 / (1.0 + walk / PACE))
            risk += weights.blip_threat * contact.hundreds * (walk <= THEIR_REACH)
        if sees(deck, state, square, contact.square):
            is_seen, inches = True, inches_between(deck, square, contact.square)
            is_near = inches <= RAPID_FIRE_RANGE
            incoming = contact.their_near_shot if is_near else contact.their_far_shot
            risk += weights.exposure * incoming * (1.0 - weights.cover * sheltered)
            if is_near and contact.can_be_shot:
                shot = max(shot, contact.near_shot_if_still if is_still else contact.near_shot)
            elif inches <= LONG_RANGE and contact.can_be_shot:
                shot = max(shot, contact.far_shot_if_still if is_still else contact.far_shot)
    attack = max(weights.shot * shot * can_shoot, weights.charge * charge)
    unmasked = weights.stay_hidden * (is_seen and not state.tokens[intel.token].revealed)
    return attack + weights.hunt * hunt - risk - unmasked + 0.1 * weights.cover * sheltered


@compiled
def _as_a_bluff(setup: Setup, state: State, weights: Weights, intel: Intel, square: int) -> float:
    """It goes where a real unit would, and lurks near the enemy, but keeps out of sight and out of
    the rooms that would unmask it."""
    deck, menace = setup.deck, 0.0
    rating = -weights.bluff_in_a_room * (room_at(setup, state, square) in SCORING_ROOMS)
    if intel.goal != Room.NONE:
        rating -= weights.bluff_progress * deck.squares[square].to_room[intel.goal] / PACE
    for place in range(intel.count):
        contact = intel.contacts[place]
        if sees(deck, state, square, contact.square):
            return rating - weights.bluff_seen
        menace = max(menace, contact.hundreds * (deck.walk[square][contact.square] <= THEIR_REACH))
    return rating + weights.bluff_menace * menace


@compiled
def _as_a_charge(setup: Setup, state: State, weights: Weights, intel: Intel, square: int) -> float:
    """Its blows fall on one enemy, while every enemy that it touches strikes back."""
    best, extra = -9.0, -1
    for direction in range(8):
        foe = foe_beside(setup, state, side_of(intel.token), square, direction)
        for place in range(intel.count if foe != NOWHERE else 0):
            if intel.contacts[place].square == state.tokens[foe].square:
                best, extra = (
                    max(best, intel.contacts[place].assault),
                    extra + (not squad_of(state, foe).engaged),
                )
    was_in = room_at(setup, state, state.tokens[intel.token].square) in SCORING_ROOMS
    gained = (room_at(setup, state, square) in SCORING_ROOMS) - was_in
    return weights.assault + best + weights.assault_room * gained - 0.3 * max(0, extra)


@compiled
def _as_a_target(setup: Setup, state: State, side: int, square: int) -> float:
    token = occupant(state, square)
    if token == NOWHERE:
        return 0.0
    if side_of(token) == side:
        return -1.0
    is_fighting = state.tokens[token].revealed and squad_of(state, token).engaged
    return 0.2 + hundreds_of(setup, state, token, False) * (0.5 if is_fighting else 1.0)
