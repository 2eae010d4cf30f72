"""How the script picks units, targets and officers within a step."""

from ....rules.core import Moves, compiled
from ..rules.actions import ActionKind, parts_of
from ..rules.choices import chooser
from ..rules.codes import MAX_TYPES, Condition, Step
from ..rules.melee import locking_party
from ..rules.planning import restore_cost
from ..rules.records import Setup, State
from .appraisal import Fire, add_order, harm
from .goals import sparing_worth
from .plans import move_gain
from .posture import Posture, gain_from_mending, take_posture
from .weights import Weights


@compiled
def rate_picks(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    task, posture = state.task, Posture()
    if task.step == Step.MOVE_UNITS or task.step == Step.RESTORE:
        take_posture(setup, state, weights, posture)
    for place in range(moves.count):
        kind, actor, slot, target = parts_of(moves.actions[place])
        match kind:
            case ActionKind.MOVE:
                rating = (
                    move_gain(
                        setup, state, weights, posture, task.element, task.target, slot, target
                    )
                    - 0.001
                )
            case ActionKind.MOVE_ALL:
                rating = -2.0
            case ActionKind.RESTORE:
                gain = gain_from_mending(
                    setup, state, weights, posture, actor, slot, target, Condition.READY
                )
                rating = max(0.001, gain / restore_cost(target))
            case ActionKind.ASSIGN:
                # Advice needs no dice, so it goes to the weakest hand.
                is_advice = parts_of(task.action)[0] == ActionKind.ADVISE
                rating = setup.rosters[task.side].dice[actor] * (-0.05 if is_advice else 0.05)
            case ActionKind.AIM:
                fire = Fire()
                add_order(setup, state, task.side, task.element, task.order, 1.0, fire)
                rating = harm(setup, state, weights, 1 - task.side, target, fire)
            case ActionKind.HIT:
                rating = _ease_of_hit(setup, state, weights, slot, target)
                rating *= 1.0 if chooser(setup, state) == task.side else -1.0
            case ActionKind.LOCK:
                rating = _fitness_for_melee(
                    setup, state, weights, locking_party(state)[0], slot, target
                )
            case ActionKind.FREE:
                rating = -_fitness_for_melee(setup, state, weights, task.side, slot, target)
            case _:
                rating = 0.0
        moves.ratings[place] = rating


@compiled
def _ease_of_hit(setup: Setup, state: State, weights: Weights, slot: int, condition: int) -> float:
    """To its owner. A Ready unit loses no dice, and Support mends big and small at one price."""
    side = state.task.side
    unit = setup.rosters[side].types[slot]
    is_flag = slot == MAX_TYPES + state.fleets[side].flag
    ease = weights.soak_defense * unit.step - weights.spare_flagship * (slot >= MAX_TYPES) * (
        1 + 2 * is_flag
    ) * (condition + 0.1)
    if setup.mission.goal_count:
        ease -= sparing_worth(setup, state, side, slot) * (condition + 0.1)
    if condition == Condition.READY:
        return ease + weights.soak_ready
    lost = (
        weights.spare_firepower * unit.firepower
        + weights.spare_barrage * unit.barrage
        + weights.spare_ew * unit.ew
    )
    return ease - lost + (weights.soak_broken * unit.step if condition == Condition.BROKEN else 0.0)


@compiled
def _fitness_for_melee(
    setup: Setup, state: State, weights: Weights, side: int, slot: int, condition: int
) -> float:
    unit = setup.rosters[side].types[slot]
    fitness = weights.lock_firepower * unit.firepower + weights.lock_defense * unit.step
    fitness += weights.lock_barrage * unit.barrage + weights.lock_ready * (
        condition == Condition.READY
    )
    if setup.mission.goal_count:
        fitness -= sparing_worth(setup, state, side, slot)
    return fitness + weights.lock_flagship * (slot >= MAX_TYPES)
