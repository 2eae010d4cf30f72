"""The nine void moves: declaring one, rolling it, and what each result does."""

from ....rules.core import Dice, Log, compiled, emit
from ....rules.missions.codes import NOBODY
from .attacks import open_fire, spend_shot
from .codes import (
    CREW,
    FIRST_NPC,
    MAX_POINTS,
    PLAYER,
    REROLL,
    Band,
    Cover,
    Critical,
    EventKind,
    Move,
    Range,
    ReturnFire,
    Step,
    SweepBonus,
)
from .damage import earn_critical
from .facts import extra_dice, take_rerolls
from .facts import modifier as house_modifier
from .geometry import is_armed, is_fighting, reveal
from .player_options import has_lock
from .records import Setup, State, Task
from .tasks import push
from .weapons import throw

PARTIAL_SUCCESS = 10
FULL_SUCCESS = 15
LOCK_DAMAGE = 2


@compiled
def declare(setup: Setup, state: State, move: Move, weapon: int, target: int) -> None:
    state.round.has_rolled = True
    step = Step.OFFICER if setup.officer_count > 0 else Step.MOVE_ROLL
    task = push(state, step, weapon=weapon, target=target)
    task.move, task.officer = move, CREW


@compiled
def assign_officer(state: State, declared: Task, officer: int) -> None:
    if officer != CREW:
        state.round.has_acted[officer] = True
    task = push(state, Step.MOVE_ROLL, weapon=declared.weapon, target=declared.target)
    task.move, task.officer = declared.move, officer


@compiled
def move_modifier(
    setup: Setup, state: State, move: Move, officer: int, target: int = NOBODY
) -> int:
    command = state.command
    modifier = setup.stats[officer][move] + house_modifier(setup, state, move, PLAYER, target)
    if command.criticals[Critical.BRIDGE]:
        modifier -= 1
    if command.brace > 0 and move != Move.BRACE:
        modifier -= 1
    if command.sweep_bonus and move != Move.SWEEP:
        modifier += 1
    if move == Move.THRUSTERS or move == Move.HEADING:
        modifier -= command.fuel_penalty
    if move == Move.HEADING and command.criticals[Critical.THRUSTERS]:
        modifier -= setup.rulings.poor_handling
    return modifier


@compiled
def band_of(result: int) -> Band:
    if result >= FULL_SUCCESS:
        return Band.FULL
    return Band.PARTIAL if result >= PARTIAL_SUCCESS else Band.MISS


@compiled
def target_of(declared: Task) -> int:
    return declared.target if declared.target != PLAYER else NOBODY


@compiled
def roll_band(
    setup: Setup, state: State, task: Task, dice: Dice, log: Log, is_again: bool = False
) -> Band:
    """One throw for a move. The state is left alone."""
    modifier = move_modifier(setup, state, task.move, task.officer, target_of(task))
    extra = extra_dice(setup, state, task.move, PLAYER, target_of(task))
    rolled = throw(dice, REROLL if is_again else Step.MOVE_ROLL, setup.rulings.move_dice, extra)
    band = band_of(rolled + modifier)
    emit(log, EventKind.MOVE_ROLLED, task.move, task.officer, rolled, modifier, band)
    return band


@compiled
def roll_move(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    band = roll_band(setup, state, task, dice, log)
    if take_rerolls(setup, state, task.move, PLAYER, target_of(task), band == Band.MISS, log):
        band = roll_band(setup, state, task, dice, log, True)
    if task.move != Move.SWEEP and setup.rulings.sweep_bonus == SweepBonus.NEXT_ROLL:
        state.command.sweep_bonus = False
    if band != Band.MISS:
        _succeed(setup, state, task, band == Band.FULL, log)
        return
    if task.move == Move.FIRE and setup.rulings.miss_spends_shot:
        spend_shot(setup, state, PLAYER, task.weapon)
    grant_hard_move(state, False, log)


@compiled
def grant_hard_move(state: State, for_idling: bool, log: Log) -> None:
    emit(log, EventKind.HARD_MOVE, for_idling)
    push(state, Step.HARD_MOVE)


@compiled
def _succeed(setup: Setup, state: State, task: Task, full: bool, log: Log) -> None:
    command, holds = state.command, 2 if full else 1
    match task.move:
        case Move.BOARD:
            _fight_boarding_action(setup, state, task.target, full, log)
        case Move.FIRE:
            if has_lock(state, task.target):
                push(state, Step.SPEND_LOCK, weapon=task.weapon, target=task.target).full = full
            else:
                exchange_fire(setup, state, task.weapon, task.target, full, False, log)
        case Move.THRUSTERS | Move.HEADING:
            push(state, Step.THRUSTERS if task.move == Move.THRUSTERS else Step.HEADING)
            if not full:
                command.fuel_penalty = min(command.fuel_penalty + 1, MAX_POINTS)
                emit(log, EventKind.FUEL_BURNED, command.fuel_penalty)
        case Move.BRACE:
            command.brace = max(command.brace, holds)
            emit(log, EventKind.BRACE_HELD, command.brace)
        case Move.LOCK:
            command.lock = max(command.lock, holds) if has_lock(state, task.target) else holds
            command.lock_target = task.target
            emit(log, EventKind.LOCK_HELD, task.target, command.lock)
        case Move.SWEEP:
            _sweep(setup, state, full, log)
        case _:
            for _ in range(holds):
                push(state, Step.REFIT if task.move == Move.REFIT else Step.REPAIR)


@compiled
def exchange_fire(
    setup: Setup, state: State, weapon: int, target: int, full: bool, spend_lock: bool, log: Log
) -> None:
    """The players' damage, then any Critical from the roll or the lock, then the enemy's answer."""
    if spend_lock:
        state.command.lock -= 1
    if is_armed(state.ships[target]):
        push(state, Step.RETURN_FIRE, ship=target)
    if full or spend_lock:
        push(state, Step.ENEMY_CRITICAL, target=target).full = full
    shot = open_fire(setup, state, PLAYER, weapon, target, log)
    shot.amount = LOCK_DAMAGE if full and spend_lock else 0


@compiled
def still_answers(setup: Setup, state: State, ship: int) -> bool:
    """Whether a ship that was armed when the players fired gets its return shot."""
    return setup.rulings.return_fire == ReturnFire.SIMULTANEOUS or is_armed(state.ships[ship])


@compiled
def _fight_boarding_action(setup: Setup, state: State, target: int, full: bool, log: Log) -> None:
    """A fight aboard the players' own ship repels boarders."""
    command = state.command
    if target != PLAYER:
        if setup.rulings.boarding_reply and is_armed(state.ships[target]):
            push(state, Step.RETURN_FIRE, ship=target)
        if full:
            push(state, Step.PUSH_ONWARD, target=target)
        else:
            earn_critical(setup, state, target, log)
    elif command.boarders_due > 0:
        if full:
            push(state, Step.HARRY, target=command.boarders_from)
        command.boarders_due, command.boarders_from = 0, 0
        emit(log, EventKind.BOARDERS_REPELLED)


@compiled
def _sweep(setup: Setup, state: State, full: bool, log: Log) -> None:
    """It tells whether anything is hidden within augury range, but not what or where."""
    found = False
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        if is_fighting(ship) and ship.cover != Cover.NONE and ship.range <= Range.AUGURY:
            found = True
            if setup.rulings.sweep_reveals:
                reveal(state, index, log)
    state.command.sweep_bonus |= full
    emit(log, EventKind.SWEPT, found, full)
