"""The rolls of torpedoes and the nova cannon."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..codes import MAX_DEGREES, EventKind, Range, Skill, Step, Why
from ..d100 import graded
from ..records import Setup, State, Task
from ..sets import first, has
from ..ships import detection, skill
from ..tasks import wait_for
from .arcs import engagement_with
from .craft import patrol_bonus
from .damage import past_own_shields, take_damage
from .gunnery import inflict, past_shields, take_aim

SHELL_SIDES = 5  # the die for a nova shell's hits
DIRECT_HITS = 2  # added with two degrees


@compiled
def guidance_test(setup: Setup, state: State, ship: int) -> int:
    return skill(setup, state, ship, Skill.TECH_USE) + detection(setup, state, ship)


@compiled
def roll_guidance(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test = guidance_test(setup, state, state.turn.shooter)
    degrees = max(0, graded(dice, Step.GUIDANCE_ROLL, test, 1, MAX_DEGREES) - 1)
    bonus = degrees * setup.rulings.guidance_bonus
    emit(log, EventKind.GUIDED, state.turn.shooter, test, bonus)
    wait_for(state, Step.TURRET_ROLL, task.target, task.weapons, task.count).amount = bonus


@compiled
def turret_test(setup: Setup, state: State, ship: int) -> int:
    """A ship with neither turrets nor fighters can't pass it."""
    turrets, patrol = setup.designs[ship].turrets, patrol_bonus(setup, state, ship)
    test = skill(setup, state, ship, Skill.CREW) + setup.rulings.turret_bonus * turrets + patrol
    return test if turrets or patrol else 0


@compiled
def roll_turrets(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """Against torpedoes or attack craft. A squadron that is shot down is lost for good."""
    ship, number, target = state.turn.shooter, first(task.weapons), task.target
    are_craft, has_patrol = (
        has(setup.designs[ship].bays, number),
        patrol_bonus(setup, state, target) > 0,
    )
    test = turret_test(setup, state, target)
    killed = graded(dice, Step.TURRET_ROLL, test, 2, task.count)
    if setup.designs[target].turrets or has_patrol:
        emit(log, EventKind.TURRETS, target, test, killed, are_craft, has_patrol)
    if are_craft:
        state.ships[ship].salvoes[number] -= killed
    if killed < task.count:
        step = Step.STRIKE_ROLL if are_craft else Step.TORPEDO_ROLL
        wait_for(state, step, target, task.weapons, task.count - killed).amount = task.amount


@compiled
def roll_torpedoes(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test = take_aim(setup, state, first(task.weapons), task.target) + task.amount
    hits = graded(dice, Step.TORPEDO_ROLL, test, 1, task.count)
    emit(log, EventKind.SHOT, state.turn.shooter, first(task.weapons), test, hits)
    if hits:
        wait_for(state, Step.WARHEAD_ROLL, task.target, task.weapons, hits)


@compiled
def roll_warhead(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """One torpedo's damage, a die at a time, since any of them can make it critical."""
    weapon = setup.designs[state.turn.shooter].weapons[first(task.weapons)]
    damage, critical = weapon.bonus, False
    for _ in range(weapon.dice):
        face = total(dice, Step.WARHEAD_ROLL, 1, weapon.sides)
        damage, critical = damage + face, critical or 0 < weapon.crit <= face
    if task.count > 1:
        wait_for(state, Step.WARHEAD_ROLL, task.target, task.weapons, task.count - 1)
    inflict(setup, state, task.target, damage, weapon.penetration, critical, weapon.effect, log)


@compiled
def _share_the_blast(state: State, task: Task) -> None:
    """At short range the firing ship is within the shell's blast, hit or miss."""
    if engagement_with(state, task.target).range == Range.SHORT:
        wait_for(state, Step.SHELL_ROLL, state.turn.shooter, task.weapons)


@compiled
def roll_nova(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test = take_aim(setup, state, first(task.weapons), task.target)
    grade = graded(dice, Step.NOVA_ROLL, test, 2, 2)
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
        damage = (
            total(dice, Step.SHELL_ROLL, hits * weapon.dice, weapon.sides) + hits * weapon.bonus
        )
        take_damage(setup, state, target, damage, 0, False, log)
