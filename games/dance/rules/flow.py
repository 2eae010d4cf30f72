"""The game contract's steps: who moves, what they may do, and doing it."""

from ....rules.core import CHANCE, OVER, Dice, Log, Moves, clear, compiled, emit, overwrite
from .actions import ActionKind, allow, is_close_attack, parts_of, ships_in
from .codes import MAX_ENGAGED, MAX_SHIPS, CriticalEffect, EventKind, Harm, Period, Phase, Step
from .combat.arcs import bearing_on_any
from .combat.blasts import roll_explosion
from .combat.boarding import (
    offer_close_actions,
    roll_boarding,
    roll_break,
    roll_grapple,
    roll_surrender,
)
from .combat.casualties import roll_casualties
from .combat.craft import roll_bombs, roll_strike
from .combat.criticals import lose_part, offer_components, roll_on_table, strike_component
from .combat.gunnery import (
    forfeit_volley,
    is_volley_at_stake,
    offer_shots,
    open_fire,
    roll_damage,
    roll_to_hit,
    weapons_fired,
    weapons_to_aim,
)
from .combat.ordnance import (
    roll_guidance,
    roll_nova,
    roll_shell,
    roll_torpedoes,
    roll_turrets,
    roll_warhead,
)
from .combat.raids import roll_approach, roll_raid
from .combat.ramming import close_in, roll_impact, roll_ram, roll_recoil
from .evasion import evade, roll_evasion
from .extended import action_of, begin_extended, offer_extended, roll_extended
from .helm import bear, engage, offer_bearings, offer_engagements, roll_piloting
from .leaving import (
    end_parting_fire,
    get_away,
    offer_chase,
    offer_ways_out,
    roll_chase,
    roll_disengage,
    run,
    slip_away,
)
from .records import Aftermath, Setup, State, Task
from .rounds import place_of, proceed, roll_initiative
from .sets import first, only, rest
from .ships import is_grappled, ready_weapons, side_of
from .tasks import wait_for

STAGES_PER_ROUND = 2 * MAX_SHIPS  # round 0 holds both the surprise round and the opening volley


@compiled
def mover(setup: Setup, state: State) -> int:
    if state.aftermath.step != Harm.NONE:
        is_choice = state.aftermath.step == Harm.PICK_COMPONENT
        return 1 - side_of(state.aftermath.ship) if is_choice else CHANCE
    if state.task.step > Step.GIVE_CHASE or state.period == Period.INITIATIVE:
        return CHANCE
    if state.task.step == Step.GIVE_CHASE:
        return 1 - side_of(state.turn.actor)
    return OVER if state.period == Period.OVER else side_of(state.turn.shooter)


@compiled
def stage(setup: Setup, state: State) -> int:
    """A plan runs to the end of one ship's turn."""
    if state.period <= Period.VOLLEY:
        return MAX_SHIPS * state.period + state.turn.actor
    place = MAX_SHIPS if state.period == Period.OVER else place_of(state, state.turn.actor)
    return STAGES_PER_ROUND * state.round_number + place


@compiled
def legal(setup: Setup, state: State, moves: Moves) -> None:
    if state.aftermath.step != Harm.NONE:
        offer_components(setup, state, state.aftermath.ship, moves)
    elif state.task.step == Step.BEAR:
        offer_bearings(setup, state, state.task, moves)
    elif state.task.step == Step.GIVE_CHASE:
        offer_chase(state, moves)
    else:
        _offer_orders(setup, state, moves)
    if moves.count == 0:
        allow(moves, ActionKind.PASS)


@compiled
def _offer_orders(setup: Setup, state: State, moves: Moves) -> None:
    turn, to_aim = state.turn, weapons_to_aim(setup, state)
    if to_aim:
        while to_aim:
            allow(moves, ActionKind.AIM, 0, first(to_aim))
            to_aim = rest(to_aim)
        return
    if turn.phase == Phase.WEAPONS or turn.phase == Phase.PARTING_FIRE:
        offer_shots(setup, state, moves)
        guns = bearing_on_any(setup, state) & ~setup.designs[turn.shooter].bays
        offer_extended(setup, state, guns != 0, moves)
        offer_close_actions(setup, state, moves)
    elif is_grappled(state.ships[turn.actor]):
        offer_extended(setup, state, False, moves)
        if not state.ships[turn.actor].faltered:
            allow(moves, ActionKind.BREAK_FREE)
    else:
        _offer_manoeuvres(setup, state, moves)
    allow(moves, ActionKind.PASS)


@compiled
def _offer_manoeuvres(setup: Setup, state: State, moves: Moves) -> None:
    design = setup.designs[state.turn.actor]
    ready = ready_weapons(design, state.ships[state.turn.actor])
    if state.turn.phase == Phase.CORNERED:
        if ready:
            offer_engagements(state, 1, moves)
        return
    if ready or setup.rulings.close_actions:
        offer_engagements(state, MAX_ENGAGED, moves)
    offer_extended(setup, state, ready & ~design.bays != 0, moves)
    offer_ways_out(setup, state, moves)
    if setup.rulings.evasion_step:
        allow(moves, ActionKind.EVADE)


@compiled
def apply(setup: Setup, state: State, action: int, log: Log) -> None:
    kind, _, option, target = parts_of(action)
    if state.aftermath.step != Harm.NONE:
        victim, effect = state.aftermath.ship, state.aftermath.effect
        clear(state.aftermath)
        if kind == ActionKind.KNOCK_OUT:
            lose_part(state, victim, option, False, log)
        if effect == CriticalEffect.TWO_COMPONENTS:
            strike_component(setup, state, victim, CriticalEffect.PLAIN)
    elif state.task.step != Step.NONE:
        _answer(setup, state, kind, option, target, log)
    else:
        _give_order(setup, state, kind, option, target, log)
    proceed(setup, state, log)


@compiled
def _answer(setup: Setup, state: State, kind: int, option: int, target: int, log: Log) -> None:
    task = Task()
    overwrite(task, state.task)
    clear(state.task)
    if kind == ActionKind.CHASE:
        wait_for(state, Step.CHASE_ROLL, target, 0, setup.rulings.chase_tests)
    elif task.step == Step.GIVE_CHASE:
        get_away(setup, state, log)
    elif kind != ActionKind.PASS:
        bear(setup, state, task, kind, option, log)


@compiled
def _give_order(setup: Setup, state: State, kind: int, option: int, target: int, log: Log) -> None:
    turn = state.turn
    if is_close_attack(kind) and is_volley_at_stake(setup, state):
        forfeit_volley(setup, state, target, True, log)
    match kind:
        case ActionKind.FIRE | ActionKind.SALVO:
            open_fire(setup, state, weapons_fired(setup, state, kind, option, target), target, log)
        case ActionKind.ENGAGE:
            engage(state, ships_in(option))
        case ActionKind.RUN:
            run(setup, state)
        case ActionKind.SLIP_AWAY:
            slip_away(state)
        case ActionKind.EVADE:
            evade(state)
        case ActionKind.BREAK_FREE:
            wait_for(state, Step.BREAK_ROLL)
        case ActionKind.RAM:
            close_in(state, Step.RAM_ROLL, target)
        case ActionKind.BOARD:
            close_in(state, Step.GRAPPLE_ROLL, target)
        case ActionKind.AIM:
            turn.locked = only(option)
            emit(log, EventKind.AIMED, turn.actor, option)
        case ActionKind.PASS if turn.phase == Phase.PARTING_FIRE:
            end_parting_fire(state)
        case ActionKind.PASS:
            turn.phase = Phase.WEAPONS if turn.phase == Phase.CORNERED else Phase.ENDING
        case _:
            begin_extended(setup, state, action_of(kind), option, target)


@compiled
def roll(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    if state.aftermath.step != Harm.NONE:
        _roll_aftermath(setup, state, dice, log)
    elif state.task.step != Step.NONE:
        roll_task(setup, state, dice, log)
    else:
        roll_initiative(setup, state, dice, log)
    proceed(setup, state, log)


@compiled
def _roll_aftermath(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    due = Aftermath()
    overwrite(due, state.aftermath)
    clear(state.aftermath)
    if due.step >= Harm.CATASTROPHE_ROLL:
        roll_explosion(setup, state, due, dice, log)
    elif due.step >= Harm.BREACH_ROLL:
        roll_casualties(setup, state, due, dice, log)
    else:
        roll_on_table(setup, state, due, dice, log)


@compiled
def roll_task(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task = Task()
    overwrite(task, state.task)
    clear(state.task)
    match task.step:
        case Step.PILOT_ROLL:
            roll_piloting(setup, state, task, dice, log)
        case Step.HIT_ROLL:
            roll_to_hit(setup, state, task, dice, log)
        case Step.DAMAGE_ROLL:
            roll_damage(setup, state, task, dice, log)
        case Step.RUN_ROLL | Step.SLIP_ROLL:
            roll_disengage(setup, state, task.step, dice, log)
        case Step.CHASE_ROLL:
            roll_chase(setup, state, task, dice, log)
        case Step.GUIDANCE_ROLL:
            roll_guidance(setup, state, task, dice, log)
        case Step.TURRET_ROLL:
            roll_turrets(setup, state, task, dice, log)
        case Step.TORPEDO_ROLL:
            roll_torpedoes(setup, state, task, dice, log)
        case Step.WARHEAD_ROLL:
            roll_warhead(setup, state, task, dice, log)
        case Step.NOVA_ROLL:
            roll_nova(setup, state, task, dice, log)
        case Step.SHELL_ROLL:
            roll_shell(setup, state, task, dice, log)
        case Step.STRIKE_ROLL:
            roll_strike(setup, state, task, dice, log)
        case Step.BOMB_ROLL:
            roll_bombs(setup, state, task, dice, log)
        case Step.EVASION_ROLL:
            roll_evasion(setup, state, dice, log)
        case Step.APPROACH_ROLL:
            roll_approach(setup, state, task, dice, log)
        case Step.RAID_ROLL:
            roll_raid(setup, state, task, dice, log)
        case Step.RAM_ROLL:
            roll_ram(setup, state, task, dice, log)
        case Step.IMPACT_ROLL:
            roll_impact(setup, state, task, dice, log)
        case Step.RECOIL_ROLL:
            roll_recoil(setup, state, task, dice, log)
        case Step.GRAPPLE_ROLL:
            roll_grapple(setup, state, task, dice, log)
        case Step.BREAK_ROLL:
            roll_break(setup, state, dice, log)
        case Step.BOARDING_ROLL:
            roll_boarding(setup, state, task, dice, log)
        case Step.SURRENDER_ROLL:
            roll_surrender(setup, state, task, dice, log)
        case _:
            roll_extended(setup, state, task, dice, log)
