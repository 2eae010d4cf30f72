"""Carrying out what the players choose."""

from ....rules.core import Dice, Log, compiled, emit, lowest, successes
from .actions import WAYS, ActionKind
from .attacks import open_fire, ram
from .codes import (
    FIRST_NPC,
    PLAYER,
    Bearing,
    Critical,
    Ending,
    EventKind,
    Fate,
    HeadingChange,
    Move,
    Step,
)
from .damage import earn_critical, take_damage
from .endings import finish
from .geometry import is_fighting, shift_range, turn_players
from .records import Setup, State, Task
from .tasks import push
from .void_moves import assign_officer, declare, exchange_fire

SHIELD_DIE = 5


@compiled
def move_of(kind: int) -> Move:
    """The void move that an action of this kind rolls."""
    if kind == ActionKind.FIRE:
        return Move.FIRE
    if kind == ActionKind.BOARD or kind == ActionKind.REPEL:
        return Move.BOARD
    return Move(kind - ActionKind.THRUSTERS + Move.THRUSTERS)


@compiled
def make_move(setup: Setup, state: State, kind: int, option: int, target: int) -> None:
    state.round.moves_left -= 1
    if kind == ActionKind.WIDE_TURN:
        state.round.wide_turn = WAYS[option]
    elif kind != ActionKind.PASS:
        declare(setup, state, move_of(kind), option, target)


@compiled
def take_option(
    setup: Setup, state: State, task: Task, kind: int, option: int, target: int, log: Log
) -> None:
    """Settle one of the players' pending steps."""
    match task.step:
        case Step.OFFICER:
            assign_officer(state, task, option)
        case Step.SPEND_LOCK:
            spend = kind == ActionKind.SPEND_LOCK
            exchange_fire(setup, state, task.weapon, task.target, task.full, spend, log)
        case Step.SPEND_BRACE:
            if kind == ActionKind.SPEND_BRACE:
                state.command.brace -= 1
                emit(log, EventKind.BRACED)
            else:
                take_damage(state, PLAYER, task.shield_loss, task.amount, log)
        case Step.ENEMY_CRITICAL | Step.PUSH_ONWARD | Step.HARRY:
            if kind == ActionKind.INFLICT_CRITICAL:
                earn_critical(setup, state, task.target, log)
            elif kind == ActionKind.BEACHHEAD:
                push(state, Step.BEACHHEAD_ROLL, target=task.target)
        case Step.THRUSTERS:
            _thrust(state, kind, target, log)
        case Step.RAM_BROADSIDE:
            if kind == ActionKind.FIRE:
                open_fire(setup, state, PLAYER, option, target, log)
        case Step.HEADING:
            _come_to(setup, state, HeadingChange(option), log)
        case _:
            _refit_or_repair(state, kind, option)


@compiled
def _thrust(state: State, kind: int, target: int, log: Log) -> None:
    if kind == ActionKind.STOP:
        state.round.stopped = True
    elif kind == ActionKind.POWER_PAST:
        state.ships[target].bearing = Bearing.AFT
    elif kind == ActionKind.RAM:
        ram(state, target)
    else:
        shift_range(state, target, 1 if kind == ActionKind.CLOSE else -1, log)


@compiled
def _come_to(setup: Setup, state: State, turn: HeadingChange, log: Log) -> None:
    turn_players(setup, state, turn)
    for index in range(FIRST_NPC, setup.npc_end):
        state.ships[index].surprised = is_fighting(state.ships[index])
    emit(log, EventKind.TURNED, turn, False)


@compiled
def _refit_or_repair(state: State, kind: int, option: int) -> None:
    match kind:
        case ActionKind.RELOAD:
            state.ships[PLAYER].shots[option] = 1
        case ActionKind.FEED_ENGINE:
            state.command.fuel_penalty -= 1
        case ActionKind.RESTORE_SHIELDS:
            push(state, Step.SHIELD_ROLL, ship=PLAYER)
        case ActionKind.RESTORE_HULL:
            state.ships[PLAYER].hull += 1
        case ActionKind.UNDO_CRITICAL:
            state.command.criticals[option] = False
        case ActionKind.UNDO_OFFLINE:
            state.command.offline[option] = False


@compiled
def roll_shields(setup: Setup, state: State, index: int, dice: Dice, log: Log) -> None:
    ship, most = state.ships[index], setup.designs[index].shields
    if index == PLAYER and state.command.criticals[Critical.SHIELD_GENERATOR]:
        return
    ship.shields = min(most, ship.shields + lowest(dice, Step.SHIELD_ROLL, 2, SHIELD_DIE))
    ship.shields_down &= ship.shields == 0
    emit(log, EventKind.SHIELDS_RESTORED, index, ship.shields)


@compiled
def roll_beachhead(setup: Setup, state: State, target: int, dice: Dice, log: Log) -> None:
    won = successes(dice, Step.BEACHHEAD_ROLL, 1, 100, 101 - setup.rulings.beachhead_odds)
    if won and setup.mission.goal_count:  # which may be about other ships too
        state.ships[target].fate = Fate.CAPTURED
        emit(log, EventKind.CAPTURED, target)
        return
    state.boarded = target
    finish(state, Ending.BEACHHEAD_WON if won else Ending.BEACHHEAD_LOST, log)
