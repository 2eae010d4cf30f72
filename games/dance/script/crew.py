"""What each extended action would gain."""

from ....rules.core import compiled
from ..features.averages import chance, mean_grade
from ..rules.actions import ActionKind
from ..rules.codes import MAX_COUNT, MAX_DEGREES, Extended, Grapple, LockHelps, Part
from ..rules.combat.gunnery import URGING
from ..rules.extended import MAX_STEPS, MORALE_SIDES, REPEL_STEP, STRAIN, action_of, extended_test
from ..rules.officers import actions_left
from ..rules.records import Setup, State
from ..rules.repairs import repairable
from ..rules.rounds import place_of
from ..rules.sets import first, has, rest
from ..rules.ships import enemies_of, is_grappled, ready_weapons, speed
from .appraisal import part_worth, threat
from .weights import Weights


@compiled
def mean_bonus(setup: Setup, state: State, action: int) -> float:
    """From locking on, or from aid."""
    each = setup.rulings.lock_bonus if action == Extended.LOCK_ON else setup.rulings.aid_bonus
    return each * mean_grade(extended_test(setup, state, action), 2, MAX_STEPS)


@compiled
def chance_to_gain_speed(setup: Setup, state: State, gain: int) -> float:
    return chance(extended_test(setup, state, Extended.FLANK_SPEED), gain - 1) if gain > 0 else 0.0


@compiled
def lock_gain(setup: Setup, state: State, weights: Weights, attack: float, guns: int) -> float:
    """For an attack of that worth, by so many guns."""
    share = 1.0 if setup.rulings.lock_helps == LockHelps.EVERY_WEAPON else 1.2 / (guns + 0.2)
    return weights.lock * mean_bonus(setup, state, Extended.LOCK_ON) * attack * min(1.0, share)


@compiled
def urging_gain(setup: Setup, state: State, weights: Weights, attack: float, guns: int) -> float:
    test = extended_test(setup, state, Extended.BACKS_INTO_IT)
    helped = mean_grade(test, 3, min(guns, MAX_COUNT)) / max(1, guns)
    return weights.lock * URGING * helped * attack


@compiled
def _defence_gain(setup: Setup, state: State, weights: Weights, kind: int) -> float:
    """Against the enemies that have yet to act in this round."""
    ship, gain = state.turn.actor, 0.0
    enemies = enemies_of(state, ship)
    while enemies:
        enemy, enemies = first(enemies), rest(enemies)
        if place_of(state, enemy) > place_of(state, ship):
            if kind == ActionKind.AID:
                edge = weights.aid_defence * mean_bonus(setup, state, Extended.AID)
            else:
                behind = speed(setup, state, enemy) - speed(setup, state, ship)
                edge = weights.flank_defence * chance_to_gain_speed(setup, state, behind + 1)
            gain += edge * threat(setup, state, enemy)
    return 0.25 * gain


@compiled
def _strain_cost(setup: Setup, state: State, weights: Weights) -> float:
    if not setup.rulings.flank_strain:
        return 0.0
    strains = 1.0 - chance(extended_test(setup, state, Extended.FLANK_SPEED) + STRAIN - 1)
    return (
        weights.strain * strains * part_worth(setup, state, weights, state.turn.actor, Part.ENGINES)
    )


@compiled
def _crew_gain(setup: Setup, state: State, weights: Weights, action: int, test: int) -> float:
    """A point of Morale or Population is worth more as it runs out, and in a boarding action."""
    ship = state.ships[state.turn.actor]
    if action == Extended.TRIAGE:
        points, left = (
            weights.triage * mean_grade(test, 1, ship.population_lost - 1),
            ship.population,
        )
    elif action == Extended.HOLD_FAST:
        points, left = weights.morale * mean_grade(test, 1, ship.morale_lost - 1), ship.morale
    else:
        room = setup.designs[state.turn.actor].morale - ship.morale
        rolled = mean_grade(test, 1, MAX_DEGREES) * (MORALE_SIDES + 1) / 2
        points, left = weights.morale * min(rolled, chance(test) * room), ship.morale
    return points * max(0.1, (110 - left) / 40) * (4.0 if is_grappled(ship) else 1.0)


@compiled
def _work_gain(setup: Setup, state: State, weights: Weights, action: int, part: int) -> float:
    """Of a repair or of fighting the fire, if it succeeds."""
    rounds_left = min(setup.rulings.round_limit - state.round_number, 4)
    if action == Extended.FIGHT_FIRE:
        return weights.firefight * rounds_left / 4
    worth = part_worth(setup, state, weights, state.turn.actor, part)
    return weights.repair * worth * (rounds_left + (not setup.rulings.timed_repairs)) / 5


@compiled
def _urged_work_gain(setup: Setup, state: State, weights: Weights, works: float) -> float:
    """Of backs into it. With actions to spare it is rated above the work, which it must precede."""
    ship, used, left = state.ships[state.turn.actor], state.turn.used, actions_left(setup, state)
    best, parts = 0.0, 0 if has(used, Extended.REPAIR) else repairable(ship)
    while parts:
        best = max(best, _work_gain(setup, state, weights, Extended.REPAIR, first(parts)))
        parts = rest(parts)
    if ship.burning and not has(used, Extended.FIGHT_FIRE):
        best = max(best, _work_gain(setup, state, weights, Extended.FIGHT_FIRE, 0))
    if left > 3 or (left > 1 and ready_weapons(setup.designs[state.turn.actor], ship) == 0):
        return best
    return best * works * (left > 1) * URGING / 100


@compiled
def upkeep_gain(setup: Setup, state: State, weights: Weights, kind: int, part: int) -> float:
    """Of any action but a lock or a raid, leaving aside what it does for this turn's attack."""
    if kind == ActionKind.AID:
        return _defence_gain(setup, state, weights, kind)
    if kind == ActionKind.FLANK_SPEED:
        return _defence_gain(setup, state, weights, kind) - _strain_cost(setup, state, weights)
    test = extended_test(setup, state, action_of(kind))
    match kind:
        case ActionKind.FIGHT_FIRE | ActionKind.REPAIR:
            return chance(test) * _work_gain(setup, state, weights, action_of(kind), part)
        case ActionKind.BACKS_INTO_IT:
            return _urged_work_gain(setup, state, weights, chance(test))
        case ActionKind.REPEL_BOARDERS:
            is_boarded = state.ships[state.turn.actor].grapple == Grapple.BOARDED
            bonus = REPEL_STEP * (chance(test) + mean_grade(test, 1, MAX_DEGREES))
            return bonus * (weights.repel_boarded if is_boarded else weights.repel)
    return _crew_gain(setup, state, weights, action_of(kind), test)
