"""How well each element stands during Planning, and how units arriving or leaving change that."""

from typing import Annotated

from ....rules.core import Length, Record, compiled
from ..rules.codes import ELEMENTS, FIRST_STAFF, IN_LINE, MAX_TYPES, SLOTS, Condition, Element
from ..rules.endings import stress_to_spare
from ..rules.pools import BARRAGE_TARGET_NUMBER
from ..rules.records import Setup, State
from .appraisal import collapse_cost, die_chance, reaches
from .goals import shelter_worth
from .orders import likely_target
from .weights import Weights

PerElement = Annotated[list[float], Length(ELEMENTS)]


GAINS_KEPT = 127


class Posture(Record):
    chance: float  # of a die
    barrage: float  # successes from all of ours
    fleet_weight: float  # Firepower and half the stamina of the whole line
    rounds: float  # about how many are left
    threat: PerElement  # successes to expect on each of our elements
    fall: PerElement  # what its Collapse would cost
    enemy_stamina: PerElement  # of the element that it would Attack
    prize: PerElement  # what that one's Collapse would cost the enemy
    standing: PerElement  # of those in `weighed`
    weighed: int  # a bit for each element
    # What `gain_from` has found, since transfers share their sources and targets.
    questions: Annotated[list[Annotated[int, "i4"]], Length(GAINS_KEPT)]
    gains: Annotated[list[float], Length(GAINS_KEPT, zeroed=False)]


class Reinforcement(Record):
    """Added to an element."""

    active: int
    firepower: int
    barrage: int
    ew: int
    stamina: int
    flag: int


@compiled
def take_posture(setup: Setup, state: State, weights: Weights, posture: Posture) -> None:
    side, chance = state.side, die_chance(setup)
    fleet, enemy = state.fleets[side], state.fleets[1 - side]
    posture.chance, theirs = chance, 0.0
    spare = min(stress_to_spare(setup, state, side), stress_to_spare(setup, state, 1 - side))
    posture.rounds = max(0.0, min(0.7 * spare, setup.rulings.round_limit - state.round_number))
    for wing in range(Element.WING1, Element.TRAIN):
        theirs += die_chance(setup, BARRAGE_TARGET_NUMBER) * enemy.elements[wing].totals.barrage
        posture.barrage += (
            die_chance(setup, BARRAGE_TARGET_NUMBER) * fleet.elements[wing].totals.barrage
        )
    for element in range(IN_LINE):
        own = fleet.elements[element].totals
        posture.fleet_weight += own.firepower + own.stamina / 2 + 0.1
        facing = chance * enemy.elements[element].totals.firepower
        posture.threat[element] = weights.plan_threat * facing + weights.plan_barrage * theirs
        posture.fall[element] = collapse_cost(setup, state, weights, side, element)
        target = likely_target(state, side, element)
        if target >= 0 and enemy.elements[target].totals.locked == 0:
            posture.enemy_stamina[element] = enemy.elements[target].totals.stamina
            posture.prize[element] = collapse_cost(setup, state, weights, 1 - side, target)


@compiled
def _standings(
    state: State, weights: Weights, posture: Posture, element: int, change: Reinforcement
) -> tuple[float, float]:
    """An element's standing after a change, and before it."""
    if not posture.weighed >> element & 1:
        posture.weighed |= 1 << element
        posture.standing[element] = _standing(state, weights, posture, element, Reinforcement())
    return _standing(state, weights, posture, element, change), posture.standing[element]


@compiled
def _standing(
    state: State, weights: Weights, posture: Posture, element: int, change: Reinforcement
) -> float:
    fleet = state.fleets[state.side]
    formation = fleet.elements[element]
    totals = formation.totals
    stamina, firepower = totals.stamina + change.stamina, totals.firepower + change.firepower
    if element == Element.TRAIN:
        return -weights.plan_reserve * stamina
    is_wing = element != Element.SCREEN
    if totals.active + totals.locked + change.active == 0:
        newly = posture.fall[element] if totals.active else 0.0
        return -newly - (weights.open_wing if is_wing else weights.open_screen)
    threat = posture.threat[element]
    falls = 0.0 if totals.locked else reaches(weights, threat, threat / 2, stamina)
    has_flag = (
        fleet.flag < FIRST_STAFF and fleet.officers[fleet.flag].element == element
    ) + change.flag
    standing = -falls * (
        weights.plan_risk * posture.fall[element] + weights.plan_flagship * has_flag
    )
    ours = posture.chance * firepower + posture.barrage
    wins = reaches(weights, ours, ours / 2, posture.enemy_stamina[element])
    standing += weights.plan_offence * posture.prize[element] * wins
    # One point of Cohesion fires a whole element, so massed guns are cheaper to use.
    guns = weights.plan_firepower * firepower + weights.plan_massed_fire * firepower * firepower / (
        firepower + 8
    )
    if is_wing:
        barrage = totals.barrage + change.barrage
        # A Wing that outweighs what faces it can fire, Charge and win the melee in one round.
        weight = (firepower + stamina / 2) / posture.fleet_weight
        lead = (
            weights.plan_anvil
            * (stamina - posture.enemy_stamina[element])
            / (stamina + posture.enemy_stamina[element] + 1)
        )
        guns += weight * (weights.plan_hammer * weight + lead)
        return standing + guns + weights.plan_massed_barrage * barrage * barrage / (barrage + 4)
    rival = state.fleets[1 - state.side].elements[Element.SCREEN].totals.ew
    ew = totals.ew + change.ew
    first = reaches(weights, posture.chance * ew, (ew + rival) / 4, posture.chance * rival + 0.5)
    return (
        standing
        + weights.plan_screen_fire * guns
        + weights.plan_ew * first * min(3.0, posture.rounds)
    )


@compiled
def gain_from(
    setup: Setup,
    state: State,
    weights: Weights,
    posture: Posture,
    element: int,
    slot: int,
    condition: int,
    count: int,
) -> float:
    """From this many such units, never 0, joining an element; a negative count leaves it."""
    question = ((count * Condition.OVERRUN + condition) * SLOTS + slot) * ELEMENTS + element
    place = question % GAINS_KEPT
    if posture.questions[place] == question:
        return posture.gains[place]
    unit, change = setup.rosters[state.side].types[slot], Reinforcement()
    change.flag = count * (slot == MAX_TYPES + state.fleets[state.side].flag)
    if condition != Condition.BROKEN:
        change.active, change.ew = count, count * unit.ew
        change.firepower, change.barrage = (
            count * unit.firepower,
            count * unit.firepower * unit.barrage,
        )
        change.stamina = count * unit.step * (Condition.BROKEN - condition)
    after, before = _standings(state, weights, posture, element, change)
    if setup.mission.goal_count and element == Element.TRAIN:
        after += shelter_worth(setup, state, slot, condition, count)
    posture.questions[place], posture.gains[place] = question, after - before
    return after - before


@compiled
def gain_from_mending(
    setup: Setup,
    state: State,
    weights: Weights,
    posture: Posture,
    element: int,
    slot: int,
    old: int,
    new: int,
) -> float:
    unit, change = setup.rosters[state.side].types[slot], Reinforcement()
    change.stamina = unit.step * (old - new)
    gain = weights.restore * change.stamina
    if old == Condition.BROKEN:
        change.active, change.ew = 1, unit.ew
        change.firepower, change.barrage = unit.firepower, unit.firepower * unit.barrage
        gain += weights.restore_broken * (change.firepower + change.barrage)
    if element == Element.TRAIN:
        return gain / 4
    after, before = _standings(state, weights, posture, element, change)
    return gain + after - before
