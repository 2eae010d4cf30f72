"""The rolls of torpedoes and the nova cannon."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..codes import MAX_DEGREES, EventKind, Range, RollKind, Skill, Step, Why
from ..facts import modifier
from ..house_rules import make_test
from ..records import Setup, State, Task
from ..sets import first, has
from ..ships import detection, skill, turrets_of
from ..tasks import wait_for
from .arcs import engagement_with
from .craft import patrol_bonus
from .damage import past_own_shields, take_damage
from .gunnery import (
    damage_dice,
    damage_modifier,
    inflict,
    past_shields,
    roll_hit,
    take_aim,
    throw_damage,
)

SHELL_SIDES = 5  # the die for a nova shell's hits
DIRECT_HITS = 2  # added with two degrees
MAX_WARHEAD_DICE = 4  # under any house rules, since each of their faces is an outcome


@compiled
def guidance_test(setup: Setup, state: State, ship: int, target: int) -> int:
    test = skill(setup, state, ship, Skill.TECH_USE) + detection(setup, state, ship)
    return test + modifier(setup, state, RollKind.GUIDANCE, ship, target)


@compiled
def roll_guidance(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    ship, target, kind = state.turn.shooter, task.target, RollKind.GUIDANCE
    test = guidance_test(setup, state, ship, target)
    grade = make_test(setup, state, kind, ship, target, dice, task.step, test, 1, MAX_DEGREES, log)
    bonus = max(0, grade - 1) * setup.rulings.guidance_bonus
    emit(log, EventKind.GUIDED, ship, test, bonus)
    wait_for(state, Step.TURRET_ROLL, target, task.weapons, task.count).amount = bonus


@compiled
def turret_test(setup: Setup, state: State, ship: int, attacker: int) -> int:
    """A ship with neither turrets nor fighters can't pass it."""
    turrets, patrol = turrets_of(setup, state, ship), patrol_bonus(setup, state, ship)
    test = skill(setup, state, ship, Skill.CREW) + setup.rulings.turret_bonus * turrets + patrol
    test += modifier(setup, state, RollKind.TURRETS, ship, attacker)
    return test if turrets or patrol else 0


@compiled
def roll_turrets(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """Against torpedoes or attack craft. A squadron that is shot down is lost for good."""
    ship, number, target = state.turn.shooter, first(task.weapons), task.target
    are_craft, has_patrol = (
        has(setup.designs[ship].bays, number),
        patrol_bonus(setup, state, target) > 0,
    )
    test, kind = turret_test(setup, state, target, ship), RollKind.TURRETS
    killed = make_test(setup, state, kind, target, ship, dice, task.step, test, 2, task.count, log)
    if turrets_of(setup, state, target) or has_patrol:
        emit(log, EventKind.TURRETS, target, test, killed, are_craft, has_patrol)
    if are_craft:
        state.ships[ship].salvoes[number] -= killed
    if killed < task.count:
        step = Step.STRIKE_ROLL if are_craft else Step.TORPEDO_ROLL
        wait_for(state, step, target, task.weapons, task.count - killed).amount = task.amount


@compiled
def roll_torpedoes(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test = take_aim(setup, state, first(task.weapons), task.target) + task.amount
    hits = roll_hit(setup, state, task, test, 1, task.count, dice, log)
    emit(log, EventKind.SHOT, state.turn.shooter, first(task.weapons), test, hits)
    if hits:
        wait_for(state, Step.WARHEAD_ROLL, task.target, task.weapons, hits)


@compiled
def roll_warhead(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """One torpedo's damage, a die at a time, since any of them can make it critical."""
    weapon = setup.designs[state.turn.shooter].weapons[first(task.weapons)]
    damage, critical = weapon.bonus + damage_modifier(setup, state, task.target), False
    for _ in range(min(MAX_WARHEAD_DICE, damage_dice(setup, state, task.target, weapon.dice))):
        face = total(dice, Step.WARHEAD_ROLL, 1, weapon.sides)
        damage, critical = damage + face, critical or 0 < weapon.crit <= face
    if task.count > 1:
        wait_for(state, Step.WARHEAD_ROLL, task.target, task.weapons, task.count - 1)
    damage = max(0, damage)
    inflict(setup, state, task.target, damage, weapon.penetration, critical, weapon.effect, log)


@compiled
def _share_the_blast(state: State, task: Task) -> None:
    """At short range the firing ship is within the shell's blast, hit or miss."""
    if engagement_with(state, task.target).range == Range.SHORT:
        wait_for(state, Step.SHELL_ROLL, state.turn.shooter, task.weapons)


@compiled
def roll_nova(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test = take_aim(setup, state, first(task.weapons), task.target)
    grade = roll_hit(setup, state, task, test, 2, 2, dice, log)
    emit(log, EventKind.SHOT, state.turn.shooter, first(task.weapons), test, grade)
    if grade:
        wait_for(state, Step.SHELL_ROLL, task.target, task.weapons, DIRECT_HITS * (grade - 1))
    else:
        _share_the_blast(state, task)


@compiled
def roll_shell(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    ship, target = state.turn.shooter, task.target
    weapon = setup.designs[ship].weapons[first(task.weapons)]
    hits = total(dice, Why.HITS, 1, SHELL_SIDES) + task.count
    emit(log, EventKind.SHELL, target, hits, target == ship)
    if target == ship:
        hits = past_own_shields(setup, state, ship, hits, log)
    else:
        hits = past_shields(setup, state, target, hits, log)
        _share_the_blast(state, task)
    if hits:
        damage = throw_damage(setup, state, task, weapon, hits, hits * weapon.bonus, dice)
        take_damage(setup, state, target, damage, 0, False, log)
