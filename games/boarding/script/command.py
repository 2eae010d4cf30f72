"""How the script rates what isn't one unit's order: rooms, the side to board from, whom to pick."""

from ....rules.core import Moves, compiled
from ....rules.missions.codes import GoalKind
from ..features.observation import NEAR_A_DOOR
from ..features.prospects import PACE, turns_to_score
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import INCH, TOKENS, Place, Room, RoomJob, Side
from ..rules.picking import is_idle_pick
from ..rules.records import Setup, State
from ..rules.ship.rooms import SCORING_ROOMS, holder_of
from ..rules.tokens import is_aboard, side_of, token_for, unit_of
from .errands import Destination, inches_from_outside
from .intel import BURN_PER_TURN, hundreds_of
from .weights import Weights


@compiled
def rate_command(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    """Units all rate alike, so they are picked in no order that an enemy could read."""
    for place in range(moves.count):
        kind, unit, option, door = parts_of(moves.actions[place])
        match kind:
            case ActionKind.PASS | ActionKind.DECLARE:
                rating = 0.0
            case ActionKind.UNIT if is_idle_pick(setup, state, token_for(state, state.side, unit)):
                rating = -5.0
            case ActionKind.EDGE:
                rating = _rate_edge(setup, state, option)
            case ActionKind.CONTROL | ActionKind.ENGINE:
                rating = _rate_job(setup, state, weights, option) * (
                    1.0 if kind == ActionKind.CONTROL else 0.5
                )
            case ActionKind.SEARCH if setup.mission.goal_count:
                rating = -5.0
            case ActionKind.SEARCH:
                behind = max(-5, min(5, state.points[1 - state.side] - state.points[state.side]))
                stake = hundreds_of(setup, state, holder_of(setup, state, Room.VAULT), True)
                rating = (
                    weights.search
                    + weights.search_when_behind * behind
                    - weights.search_stake * stake
                )
            case ActionKind.TELEPORT:
                to_room = setup.deck.squares[
                    state.tokens[token_for(state, state.side, unit)].square
                ].to_room
                rating = (
                    weights.teleport
                    + 0.3
                    * min(to_room[Room.CONTROL], to_room[Room.ENGINE], to_room[Room.SHRINE], 40)
                    / PACE
                )
            case ActionKind.LOCK_SHUT:
                rating = weights.lock * _pressure_on(setup, state, door) - 0.02
            case ActionKind.LOCK_OPEN:
                rating = -0.05
            case _:
                rating = 1.0
        moves.ratings[place] = rating


@compiled
def _rate_edge(setup: Setup, state: State, edge: int) -> float:
    if setup.mission.goal_count:
        return _rate_edge_for_goals(setup, edge)
    inches = 0
    for room in SCORING_ROOMS:
        if setup.deck.has_room[room] and not state.unused[room]:
            inches += setup.deck.room_to_entrance[room][edge]
    return -0.2 * inches / PACE


@compiled
def _rate_edge_for_goals(setup: Setup, edge: int) -> float:
    inches = 0
    for number in range(setup.mission.goal_count):
        goal = setup.mission.goals[number]
        if goal.kind == GoalKind.HOLD:
            inches += inches_from_outside(setup, edge, Destination.ZONE, goal.zone - 1)
        elif goal.edge and goal.side == Side.ATTACKER:
            inches += inches_from_outside(setup, edge, Destination.EXIT, goal.edge)
    return -0.4 * inches / PACE


@compiled
def _pressure_on(setup: Setup, state: State, door: int) -> float:
    """How much more the enemy seems to want to come through a door than we do."""
    square, pressure = setup.deck.door_squares[door][0], 0.0
    for token in range(2 * TOKENS):
        if is_aboard(state, token):
            here = state.tokens[token].square
            is_own = side_of(token) == state.side
            is_on_its_way = setup.deck.squares[here].room not in SCORING_ROOMS
            if is_on_its_way and setup.deck.walk[square][here] <= NEAR_A_DOOR:
                pressure += hundreds_of(setup, state, token, is_own) * (-1.0 if is_own else 1.0)
    return pressure


@compiled
def _rate_job(setup: Setup, state: State, weights: Weights, job: int) -> float:
    if job == RoomJob.DETONATE:
        return -5.0
    if job == RoomJob.DECAY:
        gain = weights.decay * _gain_from_burning(setup, state) - weights.decay_margin
        return -gain if state.decaying else gain
    waiting = 0
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        is_out = state.tokens[token].place in (Place.RESERVE, Place.ARRIVED)
        waiting += is_out and unit_of(setup, state, token).deep_strike
    return weights.shields * (1.0 if (waiting > 0) != state.shields_down else -1.0)


@compiled
def _gain_from_burning(setup: Setup, state: State) -> float:
    """What the enemy stands to lose at the front of the ship, less what we do."""
    turns, gain = turns_to_score(setup, state, state.side), 0.0
    for token in range(2 * TOKENS):
        if is_aboard(state, token):
            square, is_own = (
                setup.deck.squares[state.tokens[token].square],
                side_of(token) == state.side,
            )
            turns_lost = turns - (square.from_front / INCH - state.burned) / BURN_PER_TURN
            if turns_lost > 0:
                stake = 0.3 * hundreds_of(setup, state, token, is_own) + 0.5 * turns_lost * (
                    square.room in SCORING_ROOMS
                )
                gain += -stake if is_own else stake
    return gain
