"""Hits on armour: walkers and their damage, doors and the reactor."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..codes import BARE_HANDS, MAX_AMOUNT, Aim, Cause, DoorState, EventKind, Fate, Step, Wreck
from ..facts import RollKind
from ..house_rules import bonus
from ..moving.movement import set_door
from ..records import Setup, State, Task
from ..tasks import follow, push
from ..tokens import is_aboard, squad_of, unit_of, who
from .blows import Blow, striker_of, victim_of, weapon_of, weigh_blow
from .casualties import overpower, remove
from .tables import best_armour_roll, is_linked_template
from .wounding import purpose

DOOR_ARMOUR = 12
REACTOR_ARMOUR = 14


@compiled
def armour_of(setup: Setup, state: State, task: Task) -> int:
    """0 once there is nothing left to hit."""
    if task.aim == Aim.DOOR:
        return DOOR_ARMOUR if state.doors[task.target].state == DoorState.CLOSED else 0
    if task.aim == Aim.REACTOR:
        return 0 if state.reactor_blown else REACTOR_ARMOUR
    return unit_of(setup, state, task.target).armour if is_aboard(state, task.target) else 0


@compiled
def _roll_penetration(why: int, count: int, rending: bool, dice: Dice) -> int:
    if not rending:
        return total(dice, why, count, 6)
    rolled = 0
    for _ in range(count):
        face = total(dice, why, 1, 6)
        rolled += face + (total(dice, why, 1, 3) if face == 6 else 0)
    return rolled


@compiled
def roll_armour(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """One hit at a time. Only a penetrating hit harms a door or the reactor."""
    armour, blow = armour_of(setup, state, task), Blow()
    weigh_blow(setup, state, task, blow)
    weapon, count = weapon_of(setup, state, task), blow.armour_dice
    strength = blow.strength + bonus(
        setup, state, RollKind.PENETRATION, striker_of(task), victim_of(task)
    )
    needed = armour + (task.aim != Aim.UNIT) - strength
    if armour == 0 or best_armour_roll(count, weapon.rending) < needed:
        return
    if task.amount > 1:
        follow(state, task, Step.ARMOUR_ROLL, task.amount - 1)
    rolled = _roll_penetration(purpose(task), count, weapon.rending, dice)
    if rolled < needed and is_linked_template(weapon):
        emit(log, EventKind.REROLLED, who(state, task.token), task.step, weapon.number, count)
        rolled = _roll_penetration(purpose(task), count, weapon.rending, dice)
    scored = strength + rolled
    emit(log, EventKind.ARMOUR, task.aim, scored, armour)
    if task.aim == Aim.UNIT and scored >= armour:
        follow(state, task, Step.WRECK_ROLL, 1).flag = scored == armour
    elif task.aim == Aim.DOOR and scored > armour:
        state.doors[task.target].locked_by = 0
        set_door(setup, state, task.target, DoorState.DESTROYED, log)
    elif task.aim == Aim.REACTOR and scored > armour:
        push(state, Step.REACTOR_ROLL, task.token)


@compiled
def roll_wreck(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """`flag` marks a glancing hit. A result with nothing left to take becomes the next that has."""
    if not is_aboard(state, task.target):
        return
    if task.amount > 1:
        follow(state, task, Step.WRECK_ROLL, task.amount - 1)
    walker, squad, blow = (
        unit_of(setup, state, task.target).groups[0],
        squad_of(state, task.target),
        Blow(),
    )
    weigh_blow(setup, state, task, blow)
    rolled = total(dice, purpose(task), 1, 6) + blow.armour_modifier - 2 * task.flag
    rolled += bonus(setup, state, RollKind.WALKER_DAMAGE, striker_of(task), task.target)
    result = Wreck(max(1, min(6, rolled)) - 1)
    is_armed = squad.weapons_lost < walker.gun_count + (walker.blade.number != BARE_HANDS)
    if result == Wreck.WEAPON_LOST and not is_armed:
        result = Wreck.IMMOBILISED
    if result == Wreck.IMMOBILISED and squad.immobilised:
        result = Wreck.WEAPON_LOST if is_armed else Wreck.WRECKED
    emit(log, EventKind.WRECK, who(state, task.target), rolled, result)
    squad.suffered = min(MAX_AMOUNT, squad.suffered + (squad.combat > 0))
    squad.shaken |= result <= Wreck.STUNNED
    squad.stunned |= result == Wreck.STUNNED
    squad.weapons_lost += result == Wreck.WEAPON_LOST
    squad.immobilised |= result == Wreck.IMMOBILISED
    if result == Wreck.EXPLODES:
        push(state, Step.EXPLOSION_ROLL).square = state.tokens[task.target].square
    if result == Wreck.WRECKED and task.cause == Cause.MELEE:
        overpower(setup, state, task.target, Fate.KILLED, log)
    elif result >= Wreck.WRECKED:
        remove(setup, state, task.target, Fate.KILLED, log)
