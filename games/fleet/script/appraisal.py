"""Rough sums that the whole fleet script rests on: what a pool scores, and what damage is worth."""

import math

from ....rules.core import Record, compiled
from ..features.stakes import ANY_GOAL, element_stake
from ..rules.codes import FIRST_STAFF, Element, ElementOrder
from ..rules.endings import stress_to_spare
from ..rules.pools import (
    TARGET_NUMBER,
    Pool,
    net_edge,
    order_pool,
    pool_from,
    target_number,
    total_dice,
)
from ..rules.records import Setup, State
from .goals import COLLAPSE, DAMAGE, TRAIN_DAMAGE
from .weights import Weights

EDGE_GAIN = 0.56  # the better of two rolls is about this many standard deviations above one


class Fire(Record):
    """Successes to be expected."""

    mean: float
    variance: float


@compiled
def die_chance(setup: Setup, target: int = TARGET_NUMBER) -> float:
    return (setup.rulings.die_sides - target + 1) / setup.rulings.die_sides


@compiled
def add_order(
    setup: Setup,
    state: State,
    side: int,
    element: int,
    order: ElementOrder,
    share: float,
    fire: Fire,
) -> None:
    """Add a share of what an order would score. A negative share takes away, yet adds doubt.
    House rules are taken as they hold against the element opposite."""
    if setup.mission.rule_count:
        pool = order_pool(setup, state, side, element, order, element, Pool())
        count, target = pool.count, pool.target
    else:  # the same, without the calls, since this is the script's inner loop
        count = total_dice(setup, state, side, element, order)
        count, target = pool_from(setup, state, side, element, order, count), target_number(order)
    chance, edge = die_chance(setup, target), net_edge(state.fleets[side].elements[element])
    variance = count * chance * (1.0 - chance)
    fire.mean += share * (
        count * chance + (EDGE_GAIN * edge * math.sqrt(variance) if edge else 0.0)
    )
    fire.variance += abs(share) * variance


@compiled
def reaches(weights: Weights, mean: float, variance: float, needed: float) -> float:
    """About the chance of scoring enough, by a curve that is cheaper than the normal one."""
    gap = mean - needed + 0.5
    return 0.5 + 0.5 * gap / math.sqrt(gap * gap + 1.2 * variance + abs(weights.doubt) + 0.01)


@compiled
def passes(setup: Setup, count: int, needed: int) -> float:
    """The chance that a character's dice score enough."""
    chance = die_chance(setup)
    term, short = (1.0 - chance) ** count, 0.0
    for scored in range(min(needed, count + 1)):
        short += term
        term *= chance / (1.0 - chance) * (count - scored) / (scored + 1)
    return max(0.0, 1.0 - short)


@compiled
def _stress_cost(setup: Setup, state: State, weights: Weights, side: int, element: int) -> float:
    rulings = setup.rulings
    if element == Element.SCREEN:
        cost = weights.screen_collapse * rulings.collapse_stress
    else:
        cost = weights.collapse * (rulings.collapse_stress + rulings.open_wing_stress) / 2
    return cost * (1.0 + weights.endgame / (1.0 + max(0, stress_to_spare(setup, state, side))))


@compiled
def collapse_cost(setup: Setup, state: State, weights: Weights, side: int, element: int) -> float:
    """To a side, of one of its elements Collapsing."""
    cost = _stress_cost(setup, state, weights, side, element)
    if setup.mission.goal_count:
        cost += COLLAPSE * element_stake(setup, state, side, element, ANY_GOAL)
    return cost


@compiled
def harm(
    setup: Setup, state: State, weights: Weights, side: int, element: int, fire: Fire
) -> float:
    """To a side, of this much fire landing on one of its elements."""
    found = _harm_to_fleet(setup, state, weights, side, element, fire)
    if setup.mission.goal_count:
        stake = element_stake(setup, state, side, element, ANY_GOAL)
        found += stake * _harm_to_goals(state, weights, side, element, fire)
    return found


@compiled
def _harm_to_goals(state: State, weights: Weights, side: int, element: int, fire: Fire) -> float:
    """If they all ride on the element."""
    formation, mean = state.fleets[side].elements[element], max(0.0, fire.mean)
    totals = formation.totals
    if element == Element.TRAIN:
        return TRAIN_DAMAGE * min(mean, state.fleets[side].train)
    found = DAMAGE * min(mean, totals.stamina + totals.defense + totals.broken)
    if totals.active and not totals.locked:
        found += COLLAPSE * reaches(
            weights, fire.mean, fire.variance, totals.stamina - formation.damage
        )
    return found


@compiled
def _harm_to_fleet(
    setup: Setup, state: State, weights: Weights, side: int, element: int, fire: Fire
) -> float:
    fleet = state.fleets[side]
    formation, mean = fleet.elements[element], max(0.0, fire.mean)
    totals = formation.totals
    if element == Element.TRAIN:
        return weights.train_damage * min(mean, fleet.train)
    dealt = min(mean, totals.stamina)
    found = (weights.screen_damage if element == Element.SCREEN else weights.damage) * dealt
    found += weights.lasting_damage * max(0.0, dealt - (totals.stamina - totals.defense))
    found += weights.overrun * min(mean - dealt, totals.broken + totals.active)
    if totals.active and not totals.locked:
        chance = reaches(weights, fire.mean, fire.variance, totals.stamina - formation.damage)
        found += _stress_cost(setup, state, weights, side, element) * chance
    if (
        fleet.flag < FIRST_STAFF
        and fleet.officers[fleet.flag].element == element
        and not totals.locked
    ):
        wiped_out = totals.stamina + totals.defense + totals.broken
        found += weights.flagship * reaches(weights, fire.mean, fire.variance, wiped_out)
    return found
