"""What one unit makes of the fight: its enemies, and the room that it should make for.

An enemy blip is judged by the average of what it may be, never by what it is.
"""

from typing import Annotated

from ....rules.core import Length, Record, clear, compiled
from ..features.averages import FAR, NEAR, melee_toll, shooting_toll
from ..features.prospects import PACE, turns_to_score, worth_of
from ..rules.abilities import all_have, kill_points
from ..rules.codes import INCH, NO_SAVE, ROOMS, TOKENS, Ability, Ground, Phase, Room, Step
from ..rules.combat.assault import best_initiative, gives_cover
from ..rules.combat.breaching import can_break_doors
from ..rules.moving.movement import own_edge
from ..rules.records import Setup, State, Task
from ..rules.ship.rooms import SCORING_ROOMS
from ..rules.tokens import is_aboard, is_real, model_count, room_at, side_of, squad_of, unit_of
from .weights import Weights

NOTICED_WITHIN = 40  # inches' walk
AT_A_ROOM = 10
BURN_PER_TURN = 7


class Enemy(Record):
    square: int
    hundreds: float  # of points
    is_known: bool
    can_be_shot: bool
    near_shot: float  # what shooting it would gain, after moving
    far_shot: float
    near_shot_if_still: float
    far_shot_if_still: float
    their_near_shot: float
    their_far_shot: float
    assault: float  # the gain from charging it, less the cost
    their_assault: float


class Victim(Record):
    """What a unit's side has at stake in it."""

    token: int
    models: int
    worth: float
    holding: float  # of a scoring room
    kill_points: int


class Friend(Record):
    token: int
    square: int
    nearest: int  # inches' walk to any prize
    help: float


class Intel(Record):
    token: int
    is_fleet: bool
    goal: Room
    stake: float  # what the goal is worth, from 0 to about 1
    count: int
    contacts: Annotated[list[Enemy], Length(TOKENS, zeroed=False)]
    friend_count: int
    friends: Annotated[list[Friend], Length(TOKENS, zeroed=False)]


@compiled
def hundreds_of(setup: Setup, state: State, token: int, is_own: bool) -> float:
    counter = state.tokens[token]
    if counter.revealed or is_own:
        return worth_of(unit_of(setup, state, token), squad_of(state, token)) / 100
    points, count = 0.0, 0
    for unit in range(TOKENS):
        if counter.may_be >> unit & 1:
            listing = side_of(token) * TOKENS + unit
            points, count = (
                points + worth_of(setup.units[listing], state.squads[listing]),
                count + 1,
            )
    return points / (100 * max(1, count))


@compiled
def take_stock(setup: Setup, state: State, weights: Weights, token: int, victim: Victim) -> None:
    holds = (
        is_aboard(state, token)
        and room_at(setup, state, state.tokens[token].square) in SCORING_ROOMS
    )
    victim.token, victim.models = token, max(1, model_count(squad_of(state, token)))
    victim.worth = weights.per_hundred_points * hundreds_of(setup, state, token, True)
    victim.kill_points = kill_points(unit_of(setup, state, token), squad_of(state, token))
    victim.holding = weights.in_a_room * holds


@compiled
def loss(weights: Weights, victim: Victim, toll: float) -> float:
    """What it costs a unit's side to lose so many of its models."""
    share = min(1.0, toll / victim.models)
    return share * (victim.worth + weights.kill * victim.kill_points * share + victim.holding)


@compiled
def gather(setup: Setup, state: State, weights: Weights, task: Task, intel: Intel) -> None:
    token, own = task.token, Victim()
    enemy, here = 1 - side_of(token), state.tokens[token].square
    intel.token, may_be, hundreds = token, -1, 0.0
    intel.is_fleet = all_have(unit_of(setup, state, token), squad_of(state, token), Ability.FLEET)
    take_stock(setup, state, weights, token, own)
    for other in range(enemy * TOKENS, (enemy + 1) * TOKENS):
        if is_aboard(state, other):
            contact = intel.contacts[intel.count]
            intel.count += 1
            clear(contact)
            counter = state.tokens[other]
            if counter.revealed:
                contact.hundreds = hundreds_of(setup, state, other, False)
            else:
                if counter.may_be != may_be:  # most blips are worth the same as the last one
                    may_be, hundreds = counter.may_be, hundreds_of(setup, state, other, False)
                contact.hundreds = hundreds
            contact.square = counter.square
            is_close = (
                not is_aboard(state, token)
                or setup.deck.walk[here][contact.square] <= NOTICED_WITHIN
            )
            if state.tokens[other].revealed and is_real(state, token) and is_close:
                _size_up(setup, state, weights, task.step, own, other, contact)
    if task.step != Step.CHARGE or can_break_doors(setup, state, token):
        _find_friends(setup, state, intel)
        _choose_goal(setup, state, weights, intel)


@compiled
def _size_up(
    setup: Setup,
    state: State,
    weights: Weights,
    step: Step,
    own: Victim,
    other: int,
    contact: Enemy,
) -> None:
    """Only as far as this step's ratings need."""
    token, theirs, foe = own.token, squad_of(state, other), Victim()
    take_stock(setup, state, weights, other, foe)
    contact.is_known, contact.can_be_shot = True, not theirs.engaged
    blows = melee_toll(setup, state, token, other, True)
    reply = melee_toll(setup, state, other, token, False)
    if _loses_the_first_blow(setup, state, token, other):
        blows *= 1.0 - min(1.0, reply / own.models)
    dealt, taken = loss(weights, foe, blows), loss(weights, own, reply)
    contact.assault = dealt - weights.assault_risk * taken * (0.4 if theirs.engaged else 1.0)
    if step in (Step.FIRE, Step.CHARGE, Step.OPEN_DOOR):
        return
    contact.near_shot = _volley(setup, state, weights, token, foe, NEAR, True)
    if theirs.engaged:
        return
    contact.their_near_shot = _volley(setup, state, weights, other, own, NEAR, False)
    contact.their_far_shot = _volley(setup, state, weights, other, own, FAR, False)
    contact.their_assault = 0.0 if theirs.falling_back else max(0.0, 1.4 * taken - 0.7 * dealt)
    if step == Step.MOVE:
        contact.far_shot = _volley(setup, state, weights, token, foe, FAR, True)
        contact.near_shot_if_still = _volley(setup, state, weights, token, foe, NEAR, False)
        contact.far_shot_if_still = _volley(setup, state, weights, token, foe, FAR, False)


@compiled
def _loses_the_first_blow(setup: Setup, state: State, token: int, other: int) -> bool:
    """By charging into cover."""
    return (
        setup.rulings.cover_slows_charges
        and gives_cover(setup, state, state.tokens[other].square)
        and not squad_of(state, other).engaged
        and not all_have(
            unit_of(setup, state, token), squad_of(state, token), Ability.ASSAULT_GRENADES
        )
        and best_initiative(setup, state, token) >= best_initiative(setup, state, other)
    )


@compiled
def _volley(
    setup: Setup,
    state: State,
    weights: Weights,
    token: int,
    victim: Victim,
    inches: float,
    moved: bool,
) -> float:
    toll = shooting_toll(setup, state, token, victim.token, inches, moved, NO_SAVE)
    return loss(weights, victim, toll)


@compiled
def will_burn(setup: Setup, state: State, square: int, turns: float) -> bool:
    reach = (state.burned + BURN_PER_TURN * turns) * INCH
    return state.decaying and setup.deck.squares[square].from_front <= reach


@compiled
def _inches_to(setup: Setup, state: State, token: int, room: int) -> int:
    if is_aboard(state, token):
        return setup.deck.squares[state.tokens[token].square].to_room[room]
    if state.phase == Phase.DEPLOY:
        return 0
    return setup.deck.room_to_entrance[room][own_edge(state, side_of(token))] + 3


@compiled
def _find_friends(setup: Setup, state: State, intel: Intel) -> None:
    side = side_of(intel.token)
    for token in range(side * TOKENS, (side + 1) * TOKENS):
        if token != intel.token and is_aboard(state, token) and is_real(state, token):
            friend = intel.friends[intel.friend_count]
            intel.friend_count += 1
            friend.token, friend.square = token, state.tokens[token].square
            to_room = setup.deck.squares[friend.square].to_room
            friend.nearest = min(
                to_room[Room.CONTROL],
                to_room[Room.ENGINE],
                to_room[Room.SHRINE],
                to_room[Room.VAULT],
            )
            friend.help = 0.3 + hundreds_of(setup, state, token, True)


@compiled
def _help_at(setup: Setup, state: State, intel: Intel, room: int, inches: int) -> float:
    """Hundreds of points of friends that are nearer to a room, and have none much nearer still."""
    found, own_way = 0.0, inches + 3 * (not is_aboard(state, intel.token))
    for place in range(intel.friend_count):
        friend = intel.friends[place]
        way = setup.deck.squares[friend.square].to_room[room]
        if way < own_way + (friend.token < intel.token) and way <= friend.nearest + 6:
            found += friend.help
    return found


@compiled
def _choose_goal(setup: Setup, state: State, weights: Weights, intel: Intel) -> None:
    token, deck = intel.token, setup.deck
    turns, best = turns_to_score(setup, state, side_of(token)), -1.0
    own = hundreds_of(setup, state, token, True) + 0.1
    for room in range(Room.CONTROL, ROOMS - 1):
        rearmost = deck.room_squares[room]
        stands = (
            deck.has_room[room]
            and not state.unused[room]
            and state.ground[rearmost] != Ground.DESTROYED
        )
        if not stands or weights.rooms[room] <= 0.0:
            continue
        inches, held_by = _inches_to(setup, state, token, room), 0.0
        for place in range(intel.count):
            if deck.squares[intel.contacts[place].square].to_room[room] <= AT_A_ROOM:
                held_by += intel.contacts[place].hundreds
        helped = _help_at(setup, state, intel, room, inches)
        useful = 0.2 if will_burn(setup, state, rearmost, 1.5) else 1.0
        useful *= max(0.3 / (1.0 + inches / PACE), turns - weights.lateness * inches / PACE)
        needed = 1.0 / (
            1.0 + abs(weights.crowding) * helped / (abs(weights.garrison) + held_by + 0.01)
        )
        winnable = (own + helped) / (own + helped + abs(weights.fear) * held_by)
        worth = (
            weights.rooms[room]
            * useful
            * needed
            * winnable
            * (1.0 + weights.stay_put * (inches == 0))
        )
        if worth > best:
            best, intel.goal, intel.stake = worth, Room(room), (worth / (1.0 + turns) + 0.3) / 1.3
