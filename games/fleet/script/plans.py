"""How the script rates Planning: each plan's gain, less what its Cohesion could do in Execution."""

import math

from ....rules.core import Moves, compiled
from ..features.stakes import HARMING, slot_stake
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import (
    ELEMENTS,
    FIRST_STAFF,
    IN_LINE,
    NAMELESS,
    WHOLE_FLEET,
    Condition,
    Effect,
    Element,
    ElementOrder,
    Span,
)
from ..rules.officers import best_staff, flag_dice
from ..rules.planning import cohesion_of, least_mobility, restore_cost, transfer_cost, unmoved
from ..rules.pools import is_in_force, unit_dice
from ..rules.records import Setup, State
from ..rules.staff import difficulty_of, duty_of, edge_at_stake
from .appraisal import passes, reaches
from .posture import Posture, gain_from, gain_from_mending, take_posture
from .weights import Weights

LAST = 0.25  # scales the Tactic's rating, since nothing is lost by trying it after the rest


@compiled
def rate_plans(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    posture = Posture()
    take_posture(setup, state, weights, posture)
    for place in range(moves.count):
        kind, actor, option, target = parts_of(moves.actions[place])
        if kind == ActionKind.PASS:
            rating = 0.0
        elif kind == ActionKind.TACTIC:
            advice = state.fleets[state.side].advice
            rating = LAST * _tactic_worth(setup, state, weights, posture, actor, option, advice)
        elif kind >= ActionKind.ADVISE:
            rating = weights.staff_first + _staff_worth(
                setup, state, weights, posture, kind, actor, option
            )
        else:
            rating = _plan_worth(setup, state, weights, posture, kind, actor, target)
        moves.ratings[place] = rating


@compiled
def _price(state: State, weights: Weights, cost: int) -> float:
    left = cohesion_of(state.fleets[state.side])
    return cost * (weights.cohesion + weights.scarce_cohesion / max(1.0, left - cost / 2))


@compiled
def _plan_worth(
    setup: Setup,
    state: State,
    weights: Weights,
    posture: Posture,
    kind: int,
    actor: int,
    target: int,
) -> float:
    fleet = state.fleets[state.side]
    match kind:
        case ActionKind.APPOINT:
            # The Staff are worth more where they are.
            dice = (
                setup.rulings.nameless_dice
                if actor == NAMELESS
                else setup.rosters[state.side].dice[actor]
            )
            return 0.05 * dice - (
                0.0 if actor == NAMELESS else 0.5 if actor >= FIRST_STAFF else 0.05
            )
        case ActionKind.TRANSFER:
            gain = weights.transfer + _transfer_gain(setup, state, weights, posture, actor, target)
            return gain - _price(state, weights, transfer_cost(fleet.elements[target]))
        case ActionKind.REFORM:
            if cohesion_of(fleet) < 2:
                return -1.0
            gain = _revival(setup, state, weights, posture, actor)
            # Support has to come after this, so this outranks it whenever it is worth doing.
            return 3.0 * (gain - _price(state, weights, 1))
        case _:
            return weights.support * _support_gain(setup, state, weights, posture) - _price(
                state, weights, 1
            )


@compiled
def _revival(setup: Setup, state: State, weights: Weights, posture: Posture, element: int) -> float:
    """What Support could make of a Collapsed element, once it is reformed."""
    fleet, roster = state.fleets[state.side], setup.rosters[state.side]
    best = 0.0
    for place in range(0 if fleet.has_supported else roster.slot_count):
        slot = roster.slots[place]
        broken = fleet.elements[element].stacks[slot].free[Condition.BROKEN]
        count = min(broken, fleet.train // restore_cost(Condition.BROKEN))
        if count:
            best = max(
                best,
                gain_from(setup, state, weights, posture, element, slot, Condition.READY, count),
            )
    return best


@compiled
def move_gain(
    setup: Setup,
    state: State,
    weights: Weights,
    posture: Posture,
    source: int,
    target: int,
    slot: int,
    condition: int,
) -> float:
    """The best from moving one, half or all of a stack."""
    there = unmoved(state.fleets[state.side].elements[source], slot, condition)
    best, count = -math.inf, 1
    while count <= there:
        gain = gain_from(setup, state, weights, posture, source, slot, condition, -count)
        best = max(
            best, gain + gain_from(setup, state, weights, posture, target, slot, condition, count)
        )
        count = there // 2 if count < there // 2 else there if count < there else there + 1
    return best


@compiled
def _transfer_gain(
    setup: Setup, state: State, weights: Weights, posture: Posture, source: int, target: int
) -> float:
    roster, formation = setup.rosters[state.side], state.fleets[state.side].elements[source]
    if target == Element.TRAIN and setup.mission.goal_count == 0:
        return -1.0
    best, rest, least = -1.0, 0.0, least_mobility(setup, state, source, target)
    for place in range(roster.slot_count):
        slot = roster.slots[place]
        is_named = (
            target != Element.TRAIN or slot_stake(setup, state, state.side, slot, HARMING) > 0.0
        )
        if is_named and roster.types[slot].mobility >= least:
            condition = (
                Condition.READY
                if unmoved(formation, slot, Condition.READY)
                else Condition.DISRUPTED
            )
            gain = move_gain(setup, state, weights, posture, source, target, slot, condition)
            best, rest = max(best, gain), rest + max(0.0, min(best, gain))
    return best + weights.other_stacks * rest


@compiled
def _support_gain(setup: Setup, state: State, weights: Weights, posture: Posture) -> float:
    """The best single unit, and the rest of the Train's points at the going rate."""
    fleet, roster = state.fleets[state.side], setup.rosters[state.side]
    best, whole, points = 0.0, 0.0, 0
    for element in range(ELEMENTS):
        formation = fleet.elements[element]
        damaged = (
            not formation.collapsed and formation.totals.disrupted + formation.totals.broken > 0
        )
        for place in range(roster.slot_count if damaged else 0):
            slot = roster.slots[place]
            for old in range(Condition.DISRUPTED, Condition.OVERRUN):
                count = formation.stacks[slot].free[old]
                if count and restore_cost(old) <= fleet.train:
                    gain = gain_from_mending(
                        setup, state, weights, posture, element, slot, old, Condition.READY
                    )
                    best, whole, points = (
                        max(best, gain),
                        whole + count * gain,
                        points + count * restore_cost(old),
                    )
    return max(best, whole * min(1.0, fleet.train / max(1, points)))


@compiled
def _tactic_worth(
    setup: Setup,
    state: State,
    weights: Weights,
    posture: Posture,
    element: int,
    number: int,
    advice: int,
) -> float:
    tactic = setup.tactics[number]
    chance = passes(setup, flag_dice(setup, state, state.side), tactic.difficulty - advice)
    if tactic.effect == Effect.STRESS:
        return chance * weights.tactic_stress * tactic.amount
    count = unit_dice(setup, state, state.side, element, ElementOrder(tactic.effect))
    if count == 0:
        return 0.0
    # Extra dice count most where a Collapse hangs in the balance.
    if tactic.effect == Effect.DEFEND:
        mean, needed = (
            posture.threat[element],
            float(state.fleets[state.side].elements[element].totals.stamina),
        )
        stake = posture.fall[element]
    else:
        mean, needed = posture.chance * count + posture.barrage, posture.enemy_stamina[element]
        stake = posture.prize[element]
    close = reaches(weights, mean, mean / 2, needed)
    focus = 1.0 + weights.tactic_focus * stake * 4.0 * close * (1.0 - close)
    return chance * tactic.amount * weights.tactic_dice[tactic.effect] * focus * count / (count + 3)


@compiled
def _advice_gain(setup: Setup, state: State, weights: Weights, posture: Posture) -> float:
    advice, now, advised = state.fleets[state.side].advice, 0.0, 0.0
    for number in range(setup.tactic_count):
        # The Second Wing stands in for whichever element would get the dice.
        now = max(now, _tactic_worth(setup, state, weights, posture, Element.WING2, number, advice))
        helped = advice + setup.rulings.advice_bonus
        advised = max(
            advised, _tactic_worth(setup, state, weights, posture, Element.WING2, number, helped)
        )
    return advised - now


@compiled
def _staff_worth(
    setup: Setup,
    state: State,
    weights: Weights,
    posture: Posture,
    kind: int,
    actor: int,
    option: int,
) -> float:
    if kind == ActionKind.ADVISE:
        return weights.advise * _advice_gain(setup, state, weights, posture)
    count = best_staff(setup, state, state.side, duty_of(kind))
    chance = passes(setup, count, difficulty_of(setup.rulings, kind, actor, option))
    match kind:
        case ActionKind.ORGANISE:
            return chance * weights.organise
        case ActionKind.CALM:
            return chance * weights.calm
        case ActionKind.RALLY:
            gain = gain_from_mending(
                setup, state, weights, posture, actor, option, Condition.BROKEN, Condition.DISRUPTED
            )
            return chance * weights.rally * gain
        case ActionKind.REGROUP:
            # It has to come before a paid reform, to be of any use.
            saved = weights.regroup * _price(state, weights, 1)
            return chance * saved * (0.3 if actor == Element.SCREEN else 1.0)
        case _:
            return chance * _edge_gain(state, weights, posture, kind, actor, option)


@compiled
def _edge_gain(
    state: State, weights: Weights, posture: Posture, kind: int, scope: int, span: int
) -> float:
    fleet, gain = state.fleets[state.side if kind != ActionKind.NEUTRALISE else 1 - state.side], 0.0
    for element in range(IN_LINE):
        if scope in (element, WHOLE_FLEET):
            totals = fleet.elements[element].totals
            changes_now = is_in_force(edge_at_stake(state, state.side, kind, element)) != (
                kind == ActionKind.IDENTIFY
            )
            lasting = weights.edge_battle * posture.rounds / 4 if span == Span.BATTLE else 0.0
            size = math.sqrt((totals.firepower + totals.barrage) / 8)
            size *= weights.edge_screen if element == Element.SCREEN else 1.0
            gain += size * (weights.edge_round * changes_now + lasting)
    return gain * (weights.neutralise if kind == ActionKind.NEUTRALISE else 1.0)
