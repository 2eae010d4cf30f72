"""The game contract's steps: who moves, what they may do, and doing it."""

from ....rules.core import CHANCE, OVER, Dice, Log, Moves, compiled
from .actions import ActionKind, allow, parts_of
from .attacks import open_fire, roll_blast, roll_damage, roll_fire, roll_ram, roll_splash
from .codes import Phase, Side, Step
from .npc import (
    give_order,
    offer_criticals,
    offer_hard_moves,
    offer_orders,
    offer_return_fire,
    return_fire,
    roll_repair,
)
from .player_options import offer_ally_fire, offer_moves, offer_options
from .player_orders import make_move, roll_beachhead, roll_shields, take_option
from .records import Setup, State, Task
from .rounds import pass_turn, proceed
from .tasks import pop, top
from .void_moves import roll_move

STAGES_PER_ROUND = 2


@compiled
def decider(step: Step) -> int:
    if step >= Step.MOVE_ROLL:
        return CHANCE
    return Side.NPC if step >= Step.HARD_MOVE else Side.PLAYERS


@compiled
def mover(setup: Setup, state: State) -> int:
    if state.task_count > 0:
        return decider(top(state).step)
    if state.round.phase == Phase.OVER:
        return OVER
    return Side.NPC if state.round.phase == Phase.NPC else Side.PLAYERS


@compiled
def stage(setup: Setup, state: State) -> int:
    """A plan runs to the end of a phase; the allies fire as part of the players' plan."""
    return STAGES_PER_ROUND * state.round_number + (state.round.phase >= Phase.NPC)


@compiled
def legal(setup: Setup, state: State, moves: Moves) -> None:
    if state.task_count > 0:
        _offer_for_task(setup, state, top(state), moves)
    elif state.round.phase == Phase.PLAYERS:
        offer_moves(setup, state, moves)
    elif state.round.phase == Phase.ALLIES:
        offer_ally_fire(setup, state, state.round.actor, moves)
    else:
        offer_orders(setup, state, state.round.actor, moves)


@compiled
def _offer_for_task(setup: Setup, state: State, task: Task, moves: Moves) -> None:
    match task.step:
        case Step.HARD_MOVE:
            offer_hard_moves(setup, state, moves)
        case Step.RETURN_FIRE:
            offer_return_fire(setup, state, task.ship, moves)
        case Step.CRITICAL:
            offer_criticals(setup, state, moves)
        case _:
            offer_options(setup, state, task, moves)
    if moves.count == 0:
        allow(moves, ActionKind.PASS)


@compiled
def apply(setup: Setup, state: State, action: int, log: Log) -> None:
    kind, ship, option, target = parts_of(action)
    if state.task_count > 0:
        task = Task()
        pop(state, task)
        if decider(task.step) == Side.PLAYERS:
            take_option(setup, state, task, kind, option, target, log)
        elif task.step == Step.RETURN_FIRE and kind == ActionKind.NPC_FIRE:
            return_fire(setup, state, ship, option, log)
        else:
            give_order(setup, state, kind, ship, option, target, log)
    elif state.round.phase == Phase.PLAYERS:
        make_move(setup, state, kind, option, target)
    else:
        pass_turn(setup, state)
        if kind == ActionKind.ALLY_FIRE:
            open_fire(setup, state, ship, option, target, log)
        else:
            give_order(setup, state, kind, ship, option, target, log)
    proceed(setup, state, log)


@compiled
def roll(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task = Task()
    pop(state, task)
    match task.step:
        case Step.MOVE_ROLL:
            roll_move(setup, state, task, dice, log)
        case Step.DAMAGE_ROLL:
            roll_damage(setup, state, task, dice, log)
        case Step.SPLASH_ROLL:
            roll_splash(setup, state, task, dice, log)
        case Step.RAM_ROLL:
            roll_ram(setup, state, task, dice, log)
        case Step.FIRE_ROLL:
            roll_fire(state, dice, log)
        case Step.BLAST_ROLL:
            roll_blast(setup, state, task.target, dice, log)
        case Step.SHIELD_ROLL:
            roll_shields(setup, state, task.ship, dice, log)
        case Step.REPAIR_ROLL:
            roll_repair(setup, state, task.ship, dice, log)
        case _:
            roll_beachhead(setup, state, task.target, dice, log)
    proceed(setup, state, log)
