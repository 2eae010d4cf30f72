"""Disengaging, either way, and the stern chase."""

from ....rules.core import Dice, Log, Moves, clear, compiled, emit
from .actions import ActionKind, allow
from .codes import EventKind, Fate, Phase, ShipClass, Skill, Step
from .combat.arcs import engagement_with, outranging
from .combat.damage import take_out
from .d100 import DEGREE, graded, passes, wins_opposed
from .records import Setup, State, Task
from .sets import first, only, rest
from .ships import enemies_of, is_grappled, longest_range, piloting, ready_weapons, skill, speed
from .tasks import reset_turn, wait_for


@compiled
def parting_weapons(setup: Setup, state: State, pursuer: int, ship: int) -> int:
    design, reach = setup.designs[pursuer], longest_range(setup.designs[ship], state.ships[ship])
    return ready_weapons(design, state.ships[pursuer]) & outranging(design, reach)


@compiled
def pursuers_in_range(setup: Setup, state: State, ship: int) -> int:
    found, enemies = 0, enemies_of(state, ship)
    while enemies:
        enemy, enemies = first(enemies), rest(enemies)
        found |= only(enemy) if parting_weapons(setup, state, enemy, ship) else 0
    return found


@compiled
def offer_ways_out(setup: Setup, state: State, moves: Moves) -> None:
    """With no fire to dodge, the routine test is all that a ship needs."""
    allow(moves, ActionKind.RUN)
    if pursuers_in_range(setup, state, state.turn.actor):
        allow(moves, ActionKind.SLIP_AWAY)


@compiled
def run(setup: Setup, state: State) -> None:
    turn = state.turn
    turn.phase, turn.waiting = Phase.PARTING_FIRE, pursuers_in_range(setup, state, turn.actor)


@compiled
def slip_away(state: State) -> None:
    state.turn.phase = Phase.LEAVING
    wait_for(state, Step.SLIP_ROLL)


@compiled
def end_parting_fire(state: State) -> None:
    turn = state.turn
    turn.shooter, turn.fired = turn.actor, 0
    clear(engagement_with(state, turn.actor))


@compiled
def next_pursuer(state: State) -> None:
    turn = state.turn
    end_parting_fire(state)
    if turn.waiting:
        turn.shooter, turn.waiting = first(turn.waiting), rest(turn.waiting)
        wait_for(state, Step.BEAR, turn.actor)
    else:
        turn.phase = Phase.LEAVING
        wait_for(state, Step.RUN_ROLL)


@compiled
def best_pilot(setup: Setup, state: State, ships: int) -> int:
    best = first(ships)
    while ships:
        if piloting(setup, state, first(ships)) > piloting(setup, state, best):
            best = first(ships)
        ships = rest(ships)
    return best


@compiled
def roll_disengage(setup: Setup, state: State, step: Step, dice: Dice, log: Log) -> None:
    ship = state.turn.actor
    test, rival, rival_test = piloting(setup, state, ship), -1, 0
    if step == Step.RUN_ROLL:
        test += setup.rulings.routine
        is_away = passes(dice, step, test)
    else:
        rival = best_pilot(setup, state, enemies_of(state, ship))
        rival_test = piloting(setup, state, rival)
        is_away = wins_opposed(dice, step, test, rival_test) == 1
    emit(log, EventKind.DISENGAGED, ship, test, is_away, rival, rival_test)
    if is_away:
        reset_turn(state, ship, Phase.LEAVING)
        wait_for(state, Step.GIVE_CHASE)
    else:
        state.turn.phase = Phase.CORNERED


@compiled
def free_to_chase(state: State, ship: int) -> int:
    found = enemies = enemies_of(state, ship)
    while enemies:
        enemy, enemies = first(enemies), rest(enemies)
        found &= ~only(enemy) if is_grappled(state.ships[enemy]) else found
    return found


@compiled
def offer_chase(state: State, moves: Moves) -> None:
    allow(moves, ActionKind.PASS)
    enemies = free_to_chase(state, state.turn.actor)
    while enemies:
        allow(moves, ActionKind.CHASE, 0, 0, first(enemies))
        enemies = rest(enemies)


@compiled
def degrees_to_catch(setup: Setup, state: State, pursuer: int, ship: int) -> int:
    rulings, ship_class = setup.rulings, setup.designs[ship].ship_class
    needed = rulings.chase_escort
    if ship_class == ShipClass.RAIDER:
        needed = rulings.chase_raider
    elif ship_class == ShipClass.TRANSPORT or ship_class >= ShipClass.CRUISER:
        needed = rulings.chase_heavy
    lead = speed(setup, state, ship) - speed(setup, state, pursuer)
    return max(1, needed + rulings.chase_speed * max(-1, min(1, lead)))


@compiled
def get_away(setup: Setup, state: State, log: Log) -> None:
    emit(log, EventKind.CHASE_ENDED, state.turn.actor, True)
    take_out(setup, state, state.turn.actor, Fate.GONE)


@compiled
def roll_chase(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    ship, pursuer = state.turn.actor, task.target
    needed = degrees_to_catch(setup, state, pursuer, ship)
    test, short_by = skill(setup, state, pursuer, Skill.CREW), max(0, needed - task.amount)
    degrees = task.amount + max(0, graded(dice, Step.CHASE_ROLL, test, 1, short_by + 1) - 1)
    emit(log, EventKind.CHASED, pursuer, test, degrees, needed)
    if degrees >= needed:
        emit(log, EventKind.CHASE_ENDED, ship, False)
    elif degrees + (task.count - 1) * (max(0, test - 1) // DEGREE) >= needed:  # it still could
        wait_for(state, Step.CHASE_ROLL, pursuer, 0, task.count - 1).amount = degrees
    else:
        get_away(setup, state, log)
