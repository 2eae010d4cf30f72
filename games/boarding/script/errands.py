"""Where a unit should go in a fight with goals, and the places that house rules make unsafe."""

import math
from enum import IntEnum

from ....rules.core import Record, compiled
from ....rules.missions.codes import GoalKind, GoalState, RuleEffect
from ....rules.missions.facts import has_bit
from ....rules.missions.goals import all_points
from ....rules.missions.records import Goal
from ..features.objectives import chance_among
from ..features.prospects import PACE
from ..rules.codes import TOKENS, Ground, Phase
from ..rules.leaving import EITHER_EDGE, to_exit, ways_out
from ..rules.moving.movement import own_edge
from ..rules.records import FAR, Setup, State
from ..rules.tokens import is_aboard, is_real, listing_of, side_of

# Inches' walk.
BESIDE, NEXT_MOVE = 4, 9
DETOUR, BARRED = 4, 24  # an enemy so near to a way out adds so much to it
# Against going for an enemy that a goal names, which is 1.
ESCORTING, BARRING_THE_WAY, HIDING = 0.6, 0.5, 0.5
CROWDING = 0.5  # for each friend that is in a place already
FEW = 2  # units, which hide if a goal is about them. More than that have to fight
BOUNTY = 3.0  # on a unit that all the goals' points are about
DAMAGE, MOST_DAMAGE = 0.25, 0.8  # a point of it, and any amount


class Destination(IntEnum):
    NONE = 0
    ZONE = 1
    EXIT = 2
    UNIT = 3  # beside the one on a square
    ENTRANCE = 4


class Errand(Record):
    to: Destination
    mark: int  # a zone from 0, a set of edges or a square
    worth: float
    is_escaping: bool
    is_hiding: bool
    escapees: int  # a bit for each of its side's other tokens that is making for a way out


@compiled
def inches_to_go(setup: Setup, to: Destination, mark: int, square: int) -> int:
    if to == Destination.ZONE:
        return setup.to_zone[mark][square]
    if to == Destination.EXIT:
        return to_exit(setup.deck.squares[square], mark)
    return max(0, setup.deck.walk[mark][square] - BESIDE * (to == Destination.UNIT))


@compiled
def inches_from_outside(setup: Setup, edge: int, to: Destination, mark: int) -> int:
    deck, nearest = setup.deck, FAR
    for place in range(deck.entrance_count):
        if deck.squares[deck.entrances[place]].entrance == edge:
            nearest = min(nearest, inches_to_go(setup, to, mark, deck.entrances[place]))
    return nearest


@compiled
def _consider(
    setup: Setup, state: State, token: int, to: Destination, mark: int, worth: float, best: Errand
) -> None:
    inches = 0
    if is_aboard(state, token):
        inches = inches_to_go(setup, to, mark, state.tokens[token].square)
    elif state.phase != Phase.DEPLOY:
        inches = inches_from_outside(setup, own_edge(state, side_of(token)), to, mark)
    worth /= 1.0 + inches / (3 * PACE)
    if worth > best.worth:
        best.to, best.mark, best.worth = to, mark, worth


@compiled
def _consider_units(
    setup: Setup, state: State, token: int, pieces: int, worth: float, best: Errand
) -> None:
    """An enemy blip counts by the chance that it is one of them."""
    for other in range(2 * TOKENS):
        if other != token and is_aboard(state, other):
            if side_of(other) == side_of(token):
                chance = 1.0 if has_bit(pieces, listing_of(state, other)) else 0.0
            else:
                chance = chance_among(state, other, pieces)
            if chance > 0.0:
                square, share = state.tokens[other].square, 0.4 + 0.6 * chance
                _consider(setup, state, token, Destination.UNIT, square, worth * share, best)


@compiled
def _consider_holding(setup: Setup, state: State, token: int, goal: Goal, best: Errand) -> None:
    """Of those in the place, the first in the list stay and the later ones may go elsewhere."""
    walks, friends, first = setup.to_zone[goal.zone - 1], 0, side_of(token) * TOKENS
    is_inside = is_aboard(state, token) and walks[state.tokens[token].square] == 0
    for other in range(first, token if is_inside else first + TOKENS):
        is_there = is_aboard(state, other) and walks[state.tokens[other].square] == 0
        friends += is_there and is_real(state, other)
    worth = goal.points / (1.0 + CROWDING * friends)
    _consider(setup, state, token, Destination.ZONE, goal.zone - 1, worth, best)


@compiled
def _count(pieces: int) -> int:
    count = 0
    while pieces:
        pieces, count = pieces & pieces - 1, count + 1
    return count


@compiled
def _safest_exit(setup: Setup, state: State, token: int, edges: int) -> int:
    """The nearest entrance on these edges, allowing for the enemy counters on the way to it."""
    deck, enemy, here = setup.deck, 1 - side_of(token), state.tokens[token].square
    best, least = deck.entrances[0], math.inf
    for place in range(deck.entrance_count):
        way_out = deck.entrances[place]
        if not deck.squares[way_out].entrance & edges or state.ground[way_out] == Ground.DESTROYED:
            continue
        inches = 1.0 * deck.walk[here][way_out]
        for other in range(enemy * TOKENS, (enemy + 1) * TOKENS):
            there = state.tokens[other].square
            by_it = deck.walk[here][there] + deck.walk[there][way_out]
            if is_aboard(state, other) and by_it <= deck.walk[here][way_out] + DETOUR:
                inches += BARRED * chance_among(state, other, setup.mission.sides[enemy])
        if inches < least:
            best, least = way_out, inches
    return best


@compiled
def is_in_the_way(setup: Setup, state: State, errand: Errand, square: int) -> bool:
    """On a square that a friend who is escaping needs next, and so can't stop on."""
    for token in range(2 * TOKENS if errand.escapees else 0):
        if has_bit(errand.escapees, token):
            edges, here = (
                ways_out(setup, state, listing_of(state, token)),
                state.tokens[token].square,
            )
            walk = setup.deck.walk
            way_out = _safest_exit(setup, state, token, edges)
            by_it = walk[here][square] + walk[square][way_out]
            if walk[here][square] <= NEXT_MOVE and by_it <= walk[here][way_out] + 1:
                return True
    return False


@compiled
def choose_errand(setup: Setup, state: State, token: int, best: Errand) -> None:
    """Fill a zeroed `best`. Foiling the enemy's goal is worth as much as meeting one's own."""
    mission, side, listing = setup.mission, side_of(token), listing_of(state, token)
    edges, at_stake = ways_out(setup, state, listing), 0
    if edges:
        best.to, best.mark, best.is_escaping = Destination.EXIT, edges, True
        if is_aboard(state, token):
            best.to, best.mark = Destination.ENTRANCE, _safest_exit(setup, state, token, edges)
        return
    for other in range(side * TOKENS, (side + 1) * TOKENS):
        if is_aboard(state, other) and ways_out(setup, state, listing_of(state, other)):
            best.escapees |= 1 << other
    for number in range(mission.goal_count):
        goal, points = mission.goals[number], 1.0 * mission.goals[number].points
        if state.progress.goals[number] != GoalState.OPEN:
            continue
        if goal.kind == GoalKind.HOLD:
            _consider_holding(setup, state, token, goal, best)
        elif goal.kind == GoalKind.LAST_UNTIL and goal.side != side:
            _consider_units(setup, state, token, mission.sides[goal.side], points, best)
        elif goal.pieces & mission.sides[1 - side]:
            _consider_units(setup, state, token, goal.pieces, points, best)
            if goal.kind == GoalKind.ESCAPE:
                way = goal.edge if goal.edge else EITHER_EDGE
                _consider(
                    setup, state, token, Destination.EXIT, way, BARRING_THE_WAY * points, best
                )
        elif goal.kind == GoalKind.LAST_UNTIL:
            at_stake += goal.points
        elif not has_bit(goal.pieces, listing):
            _consider_units(setup, state, token, goal.pieces, ESCORTING * points, best)
        elif _count(goal.pieces) <= FEW:
            at_stake += goal.points
    if HIDING * at_stake > best.worth:
        best.to, best.is_hiding = Destination.NONE, True
    elif best.to == Destination.NONE:
        _consider_units(setup, state, token, mission.sides[1 - side], 1.0, best)


@compiled
def bounty_on(setup: Setup, state: State, listing: int) -> float:
    points = 0.0
    for number in range(setup.mission.goal_count):
        goal = setup.mission.goals[number]
        if state.progress.goals[number] == GoalState.OPEN and has_bit(goal.pieces, listing):
            points += goal.points / goal.needed
    return BOUNTY * points / all_points(setup.mission)


@compiled
def peril_at(setup: Setup, state: State, token: int, square: int) -> float:
    """From the house rules that deal damage in a place."""
    damage = 0.0
    for number in range(setup.mission.rule_count):
        rule = setup.mission.rules[number]
        if (
            rule.effect == RuleEffect.DAMAGE
            and rule.zone > 0
            and setup.to_zone[rule.zone - 1][square] == 0
            and has_bit(rule.pieces, listing_of(state, token))
            and rule.first_round <= max(1, state.turn) <= rule.last_round
        ):
            chance = (7 - max(1, rule.needed)) / 6
            damage += chance * max(0.0, rule.amount + rule.dice * (rule.sides + 1) / 2)
    return min(MOST_DAMAGE, DAMAGE * damage)
