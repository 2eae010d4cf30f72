"""Rough sums that the whole fleet script rests on: what a pool scores, and what damage is worth."""

import math

from ....rules.core import Record, compiled
from ..features.stakes import ANY_GOAL, element_stake
from ..rules.codes import FIRST_STAFF, Element, ElementOrder
from ..rules.endings import stress_to_spare
from ..rules.pools import TARGET_NUMBER, Pool, order_pool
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
    pool = order_pool(setup, state, side, element, order, element, Pool())
    count, chance, edge = pool.count, die_chance(setup, pool.target), pool.edge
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
def collapse_cost(setup: Setup, state: State, weights: Weights, side: int, element: int) -> float:
    """To a side, of one of its elements Collapsing."""
    rulings = setup.rulings
    if element == Element.SCREEN:
        cost = weights.screen_collapse * rulings.collapse_stress
    else:
        cost = weights.collapse * (rulings.collapse_stress + rulings.open_wing_stress) / 2
    cost *= 1.0 + weights.endgame / (1.0 + max(0, stress_to_spare(setup, state, side)))
    if setup.mission.goal_count:
        cost += COLLAPSE * element_stake(setup, state, side, element, ANY_GOAL)
    return cost


@compiled
def harm(
    setup: Setup, state: State, weights: Weights, side: int, element: int, fire: Fire
) -> float:
    """To a side, of this much fire landing on one of its elements."""
    fleet = state.fleets[side]
    formation, mean = fleet.elements[element], max(0.0, fire.mean)
    totals = formation.totals
    stake = (
        element_stake(setup, state, side, element, ANY_GOAL) if setup.mission.goal_count else 0.0
    )
    if element == Element.TRAIN:
        return (weights.train_damage + TRAIN_DAMAGE * stake) * min(mean, fleet.train)
    dealt = min(mean, totals.stamina)
    found = (weights.screen_damage if element == Element.SCREEN else weights.damage) * dealt
    found += weights.lasting_damage * max(0.0, dealt - (totals.stamina - totals.defense))
    found += weights.overrun * min(mean - dealt, totals.broken + totals.active)
    found += DAMAGE * stake * min(mean, totals.stamina + totals.defense + totals.broken)
    if totals.active and not totals.locked:
        chance = reaches(weights, fire.mean, fire.variance, totals.stamina - formation.damage)
        found += collapse_cost(setup, state, weights, side, element) * chance
    if (
        fleet.flag < FIRST_STAFF
        and fleet.officers[fleet.flag].element == element
        and not totals.locked
    ):
        wiped_out = totals.stamina + totals.defense + totals.broken
        found += weights.flagship * reaches(weights, fire.mean, fire.variance, wiped_out)
    return found
