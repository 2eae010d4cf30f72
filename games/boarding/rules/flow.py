"""The game contract's steps: who moves, what they may do, and doing it."""

from ....rules.core import CHANCE, OVER, Dice, Log, Moves, Stream, compiled, overwrite
from .actions import ActionKind, allow, parts_of
from .arrivals import roll_deep_strike, roll_mishap, roll_reserve
from .blips import could_be, declare, exposed_token, is_hidden, redeal
from .codes import FIRST_ROLL, NOWHERE, TOKENS, Aim, DeckSide, Fate, Phase, Step
from .combat.armour import roll_armour, roll_wreck
from .combat.assault import engage, roll_melee, roll_sweep
from .combat.breaching import strike_door
from .combat.casualties import remove
from .combat.morale import (
    pass_tests_on,
    roll_fall_back,
    roll_morale,
    roll_pinning,
    roll_regroup,
    roll_trapped,
)
from .combat.shooting import (
    burst,
    fire_next_gun,
    roll_blast,
    roll_corridor,
    roll_hits,
    roll_overheating,
)
from .combat.wounding import (
    pass_hazard_on,
    roll_danger,
    roll_explosion,
    roll_pain,
    roll_rending,
    roll_saves,
    roll_wounds,
)
from .orders import give_order, offer_orders, roll_debris, roll_run
from .picking import is_idle_pick, man_the_tower, offer_units, pick_unit
from .records import Setup, State, Task
from .ship.room_uses import (
    offer_rooms,
    roll_decay,
    roll_engine,
    roll_leak,
    roll_reactor,
    roll_vault,
    use_room,
)
from .ship.rooms import roll_for_room
from .tasks import pop, top
from .tokens import is_aboard, side_of, token_for
from .turns import choose_edge, pass_phase, proceed, rally_next, roll_length

_PHASES = len(Phase)
STAGES_PER_ROUND = 2 * _PHASES


@compiled
def mover(setup: Setup, state: State) -> int:
    if exposed_token(state) != NOWHERE:
        return side_of(exposed_token(state))
    if state.task_count == 0:
        return OVER if state.phase == Phase.OVER else state.side
    task = top(state)
    if task.step >= FIRST_ROLL:
        return CHANCE
    return side_of(task.token) ^ (task.step == Step.MISPLACE)


@compiled
def stage(setup: Setup, state: State) -> int:
    """One for each phase of each side's turn."""
    return _PHASES * (2 * state.turn + state.side if state.turn else 1) + state.phase


@compiled
def legal(setup: Setup, state: State, moves: Moves) -> None:
    exposed = exposed_token(state)
    if exposed != NOWHERE:
        for unit in range(TOKENS):
            if state.tokens[exposed].may_be >> unit & 1 and could_be(state, exposed, 1 << unit):
                allow(moves, ActionKind.DECLARE, unit)
    elif state.task_count > 0:
        offer_orders(setup, state, top(state), moves)
    elif state.phase == Phase.CHOOSE_EDGE:
        allow(moves, ActionKind.EDGE, option=DeckSide.TOP)
        allow(moves, ActionKind.EDGE, option=DeckSide.BOTTOM)
    elif state.phase == Phase.ROOMS:
        offer_rooms(setup, state, moves)
    else:
        offer_units(setup, state, moves)


@compiled
def may_choose(setup: Setup, state: State) -> bool:
    """Tries each of the mover's blips as each unit that the enemy could take it for.

    Only the pause at a phase needs hiding: the enemy isn't shown that a blip has been picked.
    """
    if state.task_count > 0 or exposed_token(state) != NOWHERE:
        return False
    side, world, moves = mover(setup, state), State(), Moves()
    for token in range(side * TOKENS, (side + 1) * TOKENS):
        for unit in range(TOKENS if is_hidden(state, token) else 0):
            overwrite(world, state)
            world.tokens[token].may_be &= 1 << unit
            if world.tokens[token].may_be and redeal(world, side, False, Stream()):
                world.tokens[token].may_be, moves.count = state.tokens[token].may_be, 0
                legal(setup, world, moves)
                if moves.count > 1:
                    return True
    return False


@compiled
def apply(setup: Setup, state: State, action: int, log: Log) -> None:
    kind, unit, option, target = parts_of(action)
    if kind == ActionKind.DECLARE:
        _declare(setup, state, exposed_token(state), unit, log)
    elif state.task_count > 0:
        task = Task()
        pop(state, task)
        give_order(setup, state, task, kind, option, target, log)
    elif kind == ActionKind.PASS:
        pass_phase(setup, state, log)
    elif kind == ActionKind.UNIT:
        pick_unit(setup, state, unit)
    elif kind == ActionKind.EDGE:
        choose_edge(state, DeckSide(option), log)
    elif kind == ActionKind.TOWER:
        man_the_tower(setup, state, log)
    else:
        use_room(setup, state, kind, unit, option, target, log)
    proceed(setup, state, log)


@compiled
def _declare(setup: Setup, state: State, token: int, unit: int, log: Log) -> None:
    declare(state, token, unit, log)
    doom, state.tokens[token].doom = state.tokens[token].doom, 0
    if doom:
        remove(setup, state, token, Fate(doom - 1), log)


@compiled
def roll(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task = Task()
    pop(state, task)
    if task.step < Step.VOLLEY:
        _roll_for_the_ship(setup, state, task, dice, log)
    elif task.step < Step.NERVE or task.step >= Step.REND_ROLL:
        _roll_for_an_attack(setup, state, task, dice, log)
    else:
        _roll_for_a_unit(setup, state, task, dice, log)
    proceed(setup, state, log)


@compiled
def _roll_for_the_ship(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    match task.step:
        case Step.ROOM_ROLL:
            roll_for_room(setup, state, task, dice, log)
        case Step.DECAY_ROLL:
            roll_decay(setup, state, task, dice, log)
        case Step.RESERVE_ROLL:
            roll_reserve(state, task, dice, log)
        case Step.ENGINE_ROLL:
            roll_engine(state, task, dice, log)
        case Step.REACTOR_ROLL:
            roll_reactor(setup, state, task, dice, log)
        case Step.VAULT_ROLL:
            roll_vault(setup, state, task, dice, log)
        case Step.DEBRIS_ROLL:
            roll_debris(state, task, dice, log)
        case Step.RUN_ROLL:
            roll_run(state, task, dice, log)
        case Step.SCATTER_ROLL:
            roll_deep_strike(setup, state, task, dice, log)
        case Step.MISHAP_ROLL:
            roll_mishap(setup, state, task, dice, log)
        case Step.DANGER_ROLL:
            roll_danger(setup, state, task, dice, log)
        case _:
            roll_length(setup, state, task, dice, log)


@compiled
def _roll_for_an_attack(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    match task.step:
        case Step.VOLLEY:
            fire_next_gun(setup, state, task)
        case Step.HIT_ROLL:
            roll_hits(setup, state, task, dice, log)
        case Step.HOT_ROLL:
            roll_overheating(setup, state, task, dice, log)
        case Step.BLAST_ROLL:
            roll_blast(setup, state, task, dice, log)
        case Step.BURST:
            burst(state, task)
        case Step.CORRIDOR_ROLL:
            roll_corridor(state, task, dice, log)
        case Step.WOUND_ROLL:
            roll_wounds(setup, state, task, dice, log)
        case Step.REND_ROLL:
            roll_rending(setup, state, task, dice, log)
        case Step.PAIN_ROLL:
            roll_pain(setup, state, task, dice, log)
        case Step.SAVE_ROLL:
            roll_saves(setup, state, task, dice, log)
        case Step.ARMOUR_ROLL:
            roll_armour(setup, state, task, dice, log)
        case Step.WRECK_ROLL:
            roll_wreck(setup, state, task, dice, log)
        case Step.EXPLOSION_ROLL:
            roll_explosion(setup, state, task, dice, log)
        case Step.HAZARD:
            pass_hazard_on(setup, state, task)
        case _:
            roll_leak(setup, state, task, dice, log)


@compiled
def _roll_for_a_unit(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    match task.step:
        case Step.NERVE:
            pass_tests_on(setup, state, task)
        case Step.PINNING_ROLL:
            roll_pinning(setup, state, task, dice, log)
        case Step.MORALE_ROLL:
            roll_morale(setup, state, task, dice, log)
        case Step.RALLY:
            rally_next(state, task)
        case Step.REGROUP_ROLL:
            roll_regroup(setup, state, task, dice, log)
        case Step.FALL_BACK_ROLL:
            roll_fall_back(setup, state, task, dice, log)
        case Step.TRAPPED_ROLL:
            roll_trapped(setup, state, task, dice, log)
        case Step.CONTACT if task.aim == Aim.DOOR:
            strike_door(setup, state, task, log)
        case Step.CONTACT:
            engage(setup, state, task, log)
        case Step.MELEE_ROLL:
            roll_melee(setup, state, task, dice, log)
        case _:
            roll_sweep(setup, state, task, dice, log)


@compiled
def candidates(setup: Setup, state: State, moves: Moves) -> None:
    """The order of units seldom matters, and each can still decline to act, so take the first.

    It does matter for units off the ship, where a fixed order would tell the enemy which is which.
    """
    legal(setup, state, moves)
    has_tower, only_idle = parts_of(moves.actions[moves.count - 1])[0] == ActionKind.TOWER, False
    for place in range(0 if has_tower else moves.count):
        kind, unit, _, _ = parts_of(moves.actions[place])
        token = token_for(state, state.side, unit) if kind == ActionKind.UNIT else NOWHERE
        is_pick = token != NOWHERE and is_aboard(state, token)
        if (only_idle and kind == ActionKind.PASS) or (
            is_pick and not is_idle_pick(setup, state, token)
        ):
            moves.actions[0] = moves.actions[place]
            moves.count = 1
            return
        only_idle |= is_pick
