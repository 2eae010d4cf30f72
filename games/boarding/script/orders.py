"""How the script rates what a chosen unit can do. Leaving it as it is counts as 0."""

import math
from typing import Annotated

from ....rules.core import Length, Moves, Record, compiled, overwrite
from ....rules.missions.facts import is_wanted_alive
from ..features.averages import CHARGE_REACH, volley_toll
from ..rules.actions import SPOTS, ActionKind, parts_of
from ..rules.codes import Ammunition, Step
from ..rules.combat.blows import cover_from
from ..rules.combat.shooting import forfeits_the_charge
from ..rules.combat.targets import loaded
from ..rules.records import Setup, State, Task
from ..rules.sight import inches_between
from ..rules.spots import Spots, find_spots, zone_of
from ..rules.tokens import has_enemy, is_aboard, is_real, listing_of, side_of, token_for, unit_of
from .intel import Intel, Victim, gather, has_goal, loss, take_stock, way_to_goal
from .squares import rate_square
from .weights import Weights

NEVER = -5.0
FLEET_REACH = CHARGE_REACH + 6  # with the best of runs
OFF_THE_SHIP = -20.0  # so that any square is better than staying outside
GETTING_AWAY = 5.0


class Ratings(Record):
    by_spot: Annotated[list[float], Length(SPOTS)]  # a zone is as good as its best square
    best: float


@compiled
def rate_orders(setup: Setup, state: State, weights: Weights, task: Task, moves: Moves) -> None:
    intel, ratings = Intel(), Ratings()
    if task.step != Step.MISPLACE and task.step != Step.TOWER:
        gather(setup, state, weights, task, intel)
    _rate_spots(setup, state, weights, intel, task, ratings)
    for place in range(moves.count):
        kind, _, option, target = parts_of(moves.actions[place])
        if kind == ActionKind.SQUARE or kind == ActionKind.ZONE:
            moves.ratings[place] = ratings.by_spot[option]
        else:
            moves.ratings[place] = _rate_other(
                setup, state, weights, intel, task, kind, target, ratings.best
            )


@compiled
def _rate_spots(
    setup: Setup, state: State, weights: Weights, intel: Intel, task: Task, ratings: Ratings
) -> None:
    spots, counter, standing = Spots(), state.tokens[task.token], 0.0
    find_spots(setup, state, task, spots)
    if is_aboard(state, task.token) and task.step in (Step.MOVE, Step.RUN):
        standing = rate_square(
            setup, state, weights, intel, task, counter.square, not counter.moved
        )
    ratings.best = -math.inf
    for spot in range(SPOTS if spots.by_zone else spots.count):
        ratings.by_spot[spot] = -math.inf
    for place in range(spots.count):
        square = spots.squares[place]
        spot = zone_of(setup.deck, square) if spots.by_zone else place
        rating = rate_square(setup, state, weights, intel, task, square, False) - standing
        ratings.by_spot[spot], ratings.best = (
            max(ratings.by_spot[spot], rating),
            max(ratings.best, rating),
        )


@compiled
def _rate_other(
    setup: Setup,
    state: State,
    weights: Weights,
    intel: Intel,
    task: Task,
    kind: int,
    target: int,
    best_square: float,
) -> float:
    token = task.token
    is_outside, best = not is_aboard(state, token), max(best_square, NEVER)
    match kind:
        case ActionKind.PASS:
            return OFF_THE_SHIP if is_outside else 0.0
        case ActionKind.RESERVE:
            # With no room to come aboard, waiting a turn is surer than a reserve's roll.
            return max(best_square, OFF_THE_SHIP) + weights.reserve
        case ActionKind.DEEP_STRIKE:
            return best + weights.deep_strike
        case ActionKind.OPEN if task.step == Step.CHARGE:
            return _rate_breach(setup, state, weights, intel, target)
        case ActionKind.OPEN:
            return _rate_door(setup, state, weights, intel, target, best_square)
        case ActionKind.DEBRIS:
            # Worth the risk only when nothing else gets the unit on.
            is_wanted = task.step == Step.CHARGE or _is_away(setup, state, intel)
            return weights.debris if is_wanted and is_real(state, token) else NEVER
        case ActionKind.BOOST:
            return _rate_boost(setup, state, weights, intel, task)
        case ActionKind.RUN:
            return _rate_run(setup, state, weights, intel)
        case ActionKind.SHOOT | ActionKind.SHOOT_ALTERNATIVE:
            victim = token_for(state, 1 - side_of(token), target)
            ammunition = Ammunition.USUAL if kind == ActionKind.SHOOT else Ammunition.ALTERNATIVE
            return _rate_shot(setup, state, weights, intel, victim, ammunition)
        case ActionKind.WITHDRAW:
            return -0.3
        case ActionKind.LEAVE:
            return max(0.0, best) + GETTING_AWAY
        case _:
            return NEVER


@compiled
def _rate_boost(setup: Setup, state: State, weights: Weights, intel: Intel, task: Task) -> float:
    """Its best square, less the run that it gives up."""
    boost, ratings = Task(), Ratings()
    overwrite(boost, task)
    boost.flag = True
    _rate_spots(setup, state, weights, intel, boost, ratings)
    return max(OFF_THE_SHIP - 1, ratings.best - weights.run * intel.stake - 0.2)


@compiled
def _rate_run(setup: Setup, state: State, weights: Weights, intel: Intel) -> float:
    """It costs a charge, but brings one nearer for a fleet unit."""
    is_away = _is_away(setup, state, intel) or not is_real(state, intel.token)
    rating = weights.run * (intel.stake if is_away else 0.05)
    at_hand = _charge_within(setup, state, intel, CHARGE_REACH)
    if not intel.is_fleet:
        return rating - weights.keep_charge * at_hand
    return (
        rating + weights.charge * (_charge_within(setup, state, intel, FLEET_REACH) - at_hand) / 2
    )


@compiled
def _rate_door(
    setup: Setup, state: State, weights: Weights, intel: Intel, door: int, best_square: float
) -> float:
    """No move leads through a door with an enemy behind it, so only opening it gets a unit on."""
    token, sides = intel.token, setup.deck.door_squares[door]
    here = state.tokens[token].square
    beyond = sides[0] + sides[1] - here
    if not (is_real(state, token) and has_enemy(state, beyond, side_of(token))):
        return weights.open_door
    is_barred = _is_away(setup, state, intel) and (
        way_to_goal(setup, intel, beyond) < way_to_goal(setup, intel, here)
    )
    return max(0.0, best_square) + (weights.open_barred if is_barred else weights.open_on_a_foe)


@compiled
def _rate_breach(setup: Setup, state: State, weights: Weights, intel: Intel, door: int) -> float:
    """Only a door that the enemy has locked across the unit's way is worth breaking down."""
    deck, here = setup.deck, state.tokens[intel.token].square
    if state.doors[door].locked_by != 2 - side_of(intel.token) or not _is_away(setup, state, intel):
        return NEVER
    for square in deck.door_squares[door]:
        if way_to_goal(setup, intel, square) < way_to_goal(setup, intel, here):
            return weights.open_barred
    return NEVER


@compiled
def _is_away(setup: Setup, state: State, intel: Intel) -> bool:
    square = state.tokens[intel.token].square
    is_there = is_aboard(state, intel.token) and way_to_goal(setup, intel, square) == 0
    return has_goal(intel) and (intel.errand.is_escaping or not is_there)


@compiled
def _charge_within(setup: Setup, state: State, intel: Intel, inches: int) -> float:
    counter, best = state.tokens[intel.token], 0.0
    for place in range(0 if counter.no_charge else intel.count):
        contact = intel.contacts[place]
        if contact.is_known and setup.deck.walk[counter.square][contact.square] <= inches:
            best = max(best, contact.assault)
    return best


@compiled
def _rate_shot(
    setup: Setup, state: State, weights: Weights, intel: Intel, victim: int, ammunition: Ammunition
) -> float:
    token = intel.token
    origin, square = state.tokens[token].square, state.tokens[victim].square
    inches, cover = (
        inches_between(setup.deck, origin, square),
        cover_from(setup, state, origin, square),
    )
    moved = state.tokens[token].moved
    toll = volley_toll(setup, state, token, victim, inches, moved, cover, ammunition)
    forgone = (
        _charge_within(setup, state, intel, CHARGE_REACH)
        if _forfeits_the_charge(setup, state, token, ammunition)
        else 0.0
    )
    foe = Victim()
    take_stock(setup, state, weights, victim, foe)
    is_prize = is_wanted_alive(setup.mission, state.progress, listing_of(state, victim))
    if is_prize and 2 * toll >= foe.models:
        return NEVER
    return 0.01 + loss(weights, foe, toll) - weights.keep_charge * forgone


@compiled
def _forfeits_the_charge(setup: Setup, state: State, token: int, ammunition: Ammunition) -> bool:
    unit = unit_of(setup, state, token)
    for group in range(unit.group_count):
        for number in range(unit.groups[group].gun_count):
            model = unit.groups[group]
            if forfeits_the_charge(unit, group, model.guns[loaded(model, number, ammunition)]):
                return True
    return False
