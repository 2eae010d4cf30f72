"""The game contract's steps: who moves, and doing what they choose or what the dice say."""

from ....rules.core import CHANCE, OVER, Dice, Log, compiled
from .actions import ActionKind, parts_of
from .bays import add_escorts, scramble
from .boarding import declare_boarding, roll_boarding, roll_boarding_critical
from .bracing import let_fly, roll_brace
from .codes import BAYS, FIRST_ROLL, TUBES, SpecialOrder, Step
from .courses import Course, course_alongside, course_for
from .damage import roll_critical, roll_critical_check, roll_raid, roll_saves
from .disengaging import roll_disengage
from .flights import fly
from .gunnery import roll_gunnery, roll_intercept, roll_priority, take_aim
from .hits import roll_blast
from .movement import move, roll_drift, roll_hazard, roll_thrust
from .nova import roll_shell
from .orders import roll_order
from .ordnance import roll_salvo_hazard
from .ramming import roll_ram_test, roll_ramming
from .records import Setup, State
from .repairs import repair, roll_repairs
from .salvos import picker, roll_penetration, roll_straddle, roll_to_hit, roll_turrets, take_aspect
from .ships import first_of, side_of, speed_of
from .strikes import roll_attack_run, roll_bombs, roll_flak, roll_wave_hazard
from .tasks import done
from .tubes import launch, steer
from .turns import proceed, roll_clearing, roll_off
from .waves import remove_wave, roll_craft_saves
from .wrecks import roll_blast_radius, roll_wreck

STAGES_PER_ROUND = 2


@compiled
def mover(setup: Setup, state: State) -> int:
    task = state.task
    if task.step >= FIRST_ROLL:
        return CHANCE
    match task.step:
        case Step.NONE:
            return OVER
        case Step.STEER:
            return int(state.markers[task.marker].side)
        case Step.FLY:
            return int(state.waves[task.wave].side)
        case Step.TARGET_PICKS | Step.FIRER_PICKS:
            return picker(state, task.step)
        case Step.BRACE:
            return side_of(task.target)
        case _:
            return side_of(task.ship)


@compiled
def stage(setup: Setup, state: State) -> int:
    """A plan runs to the end of a side's turn."""
    return STAGES_PER_ROUND * state.round_number + (state.side != state.first)


@compiled
def apply(setup: Setup, state: State, action: int, log: Log) -> None:
    apply_step(setup, state, action, log)
    proceed(setup, state, log)


@compiled
def apply_step(setup: Setup, state: State, action: int, log: Log) -> None:
    task, index = state.task, state.task.ship
    kind, _, option, target = parts_of(action)
    enemy = first_of(1 - side_of(index)) + target
    if (task.step == Step.FIRE or task.step == Step.LAUNCH) and kind != ActionKind.NEXT:
        state.ships[index].fired[task.gun if task.step == Step.FIRE else TUBES] = True
    match kind:
        case ActionKind.ORDER:
            task.step, task.order = Step.ORDER_TEST, SpecialOrder(option)
        case ActionKind.MOVE | ActionKind.MOVE_AND_TURN | ActionKind.BOARD:
            _sail(setup, state, action, log)
        case ActionKind.NEXT:
            state.chosen = first_of(state.side) + target + 1
            done(state)
        case ActionKind.DISENGAGE:
            state.ships[index].disengaging = True
        case ActionKind.RAM:
            task.step, task.target = Step.RAM_TEST, enemy
        case ActionKind.FIRE:
            take_aim(setup, state, enemy)
        case ActionKind.INTERCEPT:
            task.step, task.marker = Step.INTERCEPT, target
        case ActionKind.INTERCEPT_WAVE:
            task.step, task.wave = Step.INTERCEPT_WAVE, target
        case ActionKind.LAUNCH | ActionKind.AIM:
            launch(setup, state, action)
        case ActionKind.SCRAMBLE:
            scramble(setup, state, option, target)
        case ActionKind.ESCORT:
            add_escorts(setup, state, target)
        case ActionKind.STEER:
            steer(setup, state, action)
        case ActionKind.FLY | ActionKind.GUARD | ActionKind.CHASE | ActionKind.CHASE_SALVO:
            fly(setup, state, action, log)
        case ActionKind.RECALL:
            remove_wave(state, task.wave)
            done(state)
        case ActionKind.ASPECT:
            take_aspect(setup, state, option)
        case ActionKind.BRACE:
            task.step = Step.BRACE_TEST
        case ActionKind.REPAIR:
            repair(setup, state, option, log)
        case _:
            _decline(state)


@compiled
def course_taken(setup: Setup, state: State, action: int, course: Course) -> None:
    """Fill a zeroed course with that of a move, or of closing to board."""
    (kind, _, _, target), index = parts_of(action), state.task.ship
    if kind == ActionKind.BOARD:
        course_alongside(setup, state, index, first_of(1 - side_of(index)) + target, course)
    else:
        course_for(setup, state, action, course)


@compiled
def _sail(setup: Setup, state: State, action: int, log: Log) -> None:
    (kind, _, _, target), index = parts_of(action), state.task.ship
    if state.task.step == Step.HELM:
        course = Course()
        course_taken(setup, state, action, course)
        move(setup, state, index, course, speed_of(setup.designs[index], state.ships[index]), log)
    if kind == ActionKind.BOARD:
        declare_boarding(setup, state, index, first_of(1 - side_of(index)) + target)


@compiled
def _decline(state: State) -> None:
    task = state.task
    match task.step:
        case Step.BRACE:
            let_fly(state)
            return
        case Step.RAM:
            task.step = Step.THRUST
            return
        case Step.BOARD:
            state.ships[task.ship].alongside = False
        case Step.SCRAMBLE:
            state.ships[task.ship].fired[BAYS] = True
        case Step.FLY:
            state.waves[task.wave].moved = True
    done(state)


@compiled
def roll(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    roll_step(setup, state, dice, log)
    proceed(setup, state, log)


@compiled
def roll_step(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    match state.task.step:
        case Step.ROLL_OFF:
            roll_off(state, dice, log)
        case Step.ORDER_TEST:
            roll_order(setup, state, dice, log)
        case Step.RAM_TEST:
            roll_ram_test(setup, state, dice, log)
        case Step.THRUST:
            roll_thrust(setup, state, dice, log)
        case Step.RAMMING:
            roll_ramming(setup, state, dice, log)
        case Step.DRIFT:
            roll_drift(setup, state, dice, log)
        case Step.HAZARD:
            roll_hazard(setup, state, dice, log)
        case Step.DISENGAGE_TEST:
            roll_disengage(setup, state, dice, log)
        case Step.PRIORITY_TEST:
            roll_priority(setup, state, dice, log)
        case Step.GUNNERY:
            roll_gunnery(setup, state, dice, log)
        case Step.SHELL:
            roll_shell(setup, state, dice, log)
        case Step.INTERCEPT | Step.INTERCEPT_WAVE:
            roll_intercept(setup, state, dice, log)
        case Step.SALVO_HAZARD:
            roll_salvo_hazard(state, dice, log)
        case Step.STRADDLE:
            roll_straddle(state, dice, log)
        case Step.BRACE_TEST:
            roll_brace(setup, state, dice, log)
        case Step.TURRETS:
            roll_turrets(setup, state, dice, log)
        case Step.TO_HIT:
            roll_to_hit(setup, state, dice, log)
        case Step.PENETRATION:
            roll_penetration(setup, state, dice, log)
        case Step.WAVE_HAZARD:
            roll_wave_hazard(state, dice, log)
        case Step.CRAFT_SAVES:
            roll_craft_saves(state, dice, log)
        case Step.FLAK:
            roll_flak(setup, state, dice, log)
        case Step.ATTACK_RUN:
            roll_attack_run(setup, state, dice, log)
        case Step.BOMBS:
            roll_bombs(setup, state, dice, log)
        case Step.SAVES | Step.RAID_SAVES:
            roll_saves(setup, state, dice, log)
        case Step.RAID:
            roll_raid(setup, state, dice, log)
        case Step.CRITICAL_CHECK:
            roll_critical_check(setup, state, dice)
        case Step.CRITICAL:
            roll_critical(setup, state, dice, log)
        case Step.WRECK:
            roll_wreck(setup, state, dice, log)
        case Step.BLAST_RADIUS:
            roll_blast_radius(setup, state, dice, log)
        case Step.BLAST:
            roll_blast(setup, state, dice, log)
        case Step.BOARDING:
            roll_boarding(setup, state, dice, log)
        case Step.BOARDING_CRITICAL:
            roll_boarding_critical(state, dice)
        case Step.CLEARING:
            roll_clearing(setup, state, dice, log)
        case _:
            roll_repairs(setup, state, dice, log)
