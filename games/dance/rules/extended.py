"""Extended actions: what the officers do before the piloting or before the guns."""

from ....rules.core import Dice, Log, Moves, compiled, emit, total
from .actions import ActionKind, allow
from .codes import (
    MAX_COUNT,
    MAX_DEGREES,
    MAX_SPEED,
    PARTS,
    EventKind,
    Extended,
    Grapple,
    Part,
    Skill,
    Step,
    Why,
)
from .combat.criticals import cripple_engines
from .combat.gunnery import urging
from .combat.raids import offer_raids
from .d100 import DEGREE, SIDES, graded, passes
from .officers import actions_left, free_officer, skill_of
from .records import Setup, State, Task
from .repairs import repairable, roll_repair
from .sets import first, has, only, rest
from .ships import detection, is_grappled
from .tasks import wait_for
from .thresholds import labour_penalty

MAX_STEPS = 8  # of a bonus that grows with every two degrees
DIFFICULT = 10  # the penalty to triage and disinformation
STRAIN = 2 * DEGREE  # the failure that cripples the engines
REPEL_STEP = 5  # twice for a success, and once a degree
MORALE_SIDES = 5


@compiled
def _usable(setup: Setup, state: State, can_fire: bool) -> int:
    """The set of actions that could do something for the acting ship."""
    design, ship = setup.designs[state.turn.actor], state.ships[state.turn.actor]
    usable = only(Extended.AID) | can_fire << Extended.LOCK_ON
    usable |= (not has(ship.out, Part.ENGINES) and not is_grappled(ship)) << Extended.FLANK_SPEED
    usable |= ship.burning << Extended.FIGHT_FIRE | (repairable(ship) != 0) << Extended.REPAIR
    if setup.rulings.crew_orders:
        helped = only(Extended.FIGHT_FIRE) | only(Extended.REPAIR)
        usable |= (can_fire or usable & helped & ~state.turn.used != 0) << Extended.BACKS_INTO_IT
        usable |= (ship.population_lost > 1) << Extended.TRIAGE
        usable |= (_morale_to_hold(setup, state) > 0) << Extended.HOLD_FAST
        usable |= (ship.morale < design.morale) << Extended.DISINFORMATION
    if setup.rulings.close_actions:
        usable |= (ship.grapple != Grapple.BOARDING) << Extended.REPEL_BOARDERS
        usable |= only(Extended.HIT_AND_RUN)
    return usable


@compiled
def _morale_to_hold(setup: Setup, state: State) -> int:
    """All but one of the points just lost. It takes an officer's authority."""
    design, ship = setup.designs[state.turn.actor], state.ships[state.turn.actor]
    return min(ship.morale_lost - 1, design.morale - ship.morale) if design.officer_count else 0


@compiled
def offer_extended(setup: Setup, state: State, can_fire: bool, moves: Moves) -> None:
    if actions_left(setup, state) <= 0:
        return
    actions = _usable(setup, state, can_fire) & ~state.turn.used
    while actions:
        action, actions = first(actions), rest(actions)
        if action == Extended.REPAIR:
            parts = repairable(state.ships[state.turn.actor])
            while parts:
                allow(moves, ActionKind.REPAIR, 0, first(parts))
                parts = rest(parts)
        elif action == Extended.HIT_AND_RUN:
            offer_raids(setup, state, moves)
        else:
            allow(moves, ActionKind.LOCK_ON + action)


@compiled
def action_of(kind: int) -> int:
    return kind - ActionKind.LOCK_ON


@compiled
def step_for(action: int) -> Step:
    """The steps are in the order of `Extended`, in two runs."""
    if action <= Extended.REPAIR:
        return Step(Step.LOCK_ROLL + action)
    return Step(Step.BACKS_ROLL + action - Extended.BACKS_INTO_IT)


@compiled
def action_for_step(step: int) -> int:
    if step <= Step.REPAIR_ROLL:
        return step - Step.LOCK_ROLL
    return Extended.BACKS_INTO_IT + step - Step.BACKS_ROLL


@compiled
def skill_for(action: int) -> Skill:
    match action:
        case Extended.LOCK_ON:
            return Skill.SCRUTINY
        case Extended.AID | Extended.FLANK_SPEED | Extended.REPAIR:
            return Skill.TECH_USE
        case Extended.BACKS_INTO_IT:
            return Skill.CHARM
        case Extended.TRIAGE:
            return Skill.MEDICAE
        case Extended.HOLD_FAST:
            return Skill.WILLPOWER
        case Extended.DISINFORMATION:
            return Skill.DECEIVE
        case _:
            return Skill.COMMAND


@compiled
def officer_for(setup: Setup, state: State, action: int) -> int:
    return free_officer(setup, state, skill_for(action))


@compiled
def begin_extended(setup: Setup, state: State, action: int, part: int, target: int) -> None:
    officer = officer_for(setup, state, action)
    state.turn.used |= only(action)
    state.turn.busy |= only(officer) >> 1
    task = wait_for(state, step_for(action), target)
    task.part, task.officer = part, officer


@compiled
def _test(setup: Setup, state: State, action: int, officer: int) -> int:
    actor, rulings = state.turn.actor, setup.rulings
    test = skill_of(setup, state, officer, skill_for(action))
    if action == Extended.LOCK_ON:
        return test + detection(setup, state, actor)
    if action == Extended.FIGHT_FIRE or action == Extended.REPAIR:
        test += urging(state, 0) - labour_penalty(rulings, state.ships[actor])
        if action == Extended.FIGHT_FIRE:
            return test - rulings.firefight_penalty
        return test - rulings.repair_penalty + setup.designs[actor].fittings.repairing
    return test - DIFFICULT * (action == Extended.TRIAGE or action == Extended.DISINFORMATION)


@compiled
def extended_test(setup: Setup, state: State, action: int) -> int:
    """For any action but a hit and run, were it taken now."""
    return _test(setup, state, action, officer_for(setup, state, action))


@compiled
def _roll_flank(setup: Setup, test: int, dice: Dice) -> int:
    """The Speed gained, or -1 if the engines are strained."""
    if not setup.rulings.flank_strain or test + STRAIN > SIDES:
        return graded(dice, Step.FLANK_ROLL, test, 1, MAX_SPEED)
    face = total(dice, Step.FLANK_ROLL, 1, SIDES)
    return 1 + (test - face) // DEGREE if face <= test else -int(face >= test + STRAIN)


@compiled
def _roll_crew_order(setup: Setup, state: State, step: Step, test: int, dice: Dice) -> int:
    design, ship = setup.designs[state.turn.actor], state.ships[state.turn.actor]
    match step:
        case Step.BACKS_ROLL:
            gain = state.turn.urged = graded(dice, step, test, 3, MAX_COUNT)
        case Step.TRIAGE_ROLL:
            gain = graded(dice, step, test, 1, max(0, ship.population_lost - 1))
            ship.population += gain
            ship.population_lost -= gain
        case Step.HOLD_FAST_ROLL:
            gain = graded(dice, step, test, 1, max(0, _morale_to_hold(setup, state)))
            ship.morale += gain
            ship.morale_lost -= gain
        case Step.DISINFORMATION_ROLL:
            rolled = total(dice, Why.MORALE, graded(dice, step, test, 1, MAX_DEGREES), MORALE_SIDES)
            gain = min(rolled, design.morale - ship.morale)
            ship.morale += gain
        case _:
            grade = graded(dice, step, test, 1, MAX_DEGREES)
            gain = ship.repelling = REPEL_STEP * (grade + 1) if grade else 0
    return gain


@compiled
def roll_extended(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    turn, step, action = state.turn, task.step, action_for_step(task.step)
    ship, test = state.ships[turn.actor], _test(setup, state, action, task.officer)
    match step:
        case Step.LOCK_ROLL:
            gain = turn.lock = setup.rulings.lock_bonus * graded(dice, step, test, 2, MAX_STEPS)
        case Step.AID_ROLL:
            gain = ship.aid = setup.rulings.aid_bonus * graded(dice, step, test, 2, MAX_STEPS)
        case Step.FLANK_ROLL:
            gain = _roll_flank(setup, test, dice)
            ship.flank = max(0, gain)
        case Step.FIREFIGHT_ROLL:
            gain = int(passes(dice, step, test))
            ship.burning, turn.urged = gain == 0, max(0, turn.urged - 1)
        case Step.REPAIR_ROLL:
            gain, turn.urged = (
                roll_repair(setup, ship, task.part, test, dice),
                max(0, turn.urged - 1),
            )
        case _:
            gain = _roll_crew_order(setup, state, step, test, dice)
    detail = task.officer * PARTS + task.part
    emit(log, EventKind.EXTENDED, turn.actor, action, test, max(0, gain), detail)
    if gain < 0:
        emit(log, EventKind.STRAINED, turn.actor)
        cripple_engines(setup, state, turn.actor, log)
