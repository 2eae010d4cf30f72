"""Attack craft from landing bays. Like torpedoes, they are resolved as soon as they launch."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..codes import Craft, EventKind, Step
from ..d100 import graded
from ..records import Setup, State, Task
from ..sets import first, rest
from ..ships import is_grappled, strength
from ..tasks import wait_for
from .gunnery import inflict, test_for

WING_BONUS = 5  # for each squadron after the first
BOMBER_HITS = 2  # the most that a wave scores, beyond one a squadron


@compiled
def patrol_bonus(setup: Setup, state: State, index: int) -> int:
    """What a ship's fighters add to its test against torpedoes and craft."""
    design, ship, bonus = setup.designs[index], state.ships[index], 0
    bays = 0 if is_grappled(ship) else design.patrols & ~ship.out
    while bays:
        bay, bays = first(bays), rest(bays)
        bonus += design.weapons[bay].rating * strength(setup, state, index, bay)
    return bonus


@compiled
def wave_bonus(squadrons: int) -> int:
    return WING_BONUS * (squadrons - 1)


@compiled
def roll_strike(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """The task's `count` is the squadrons that the turrets have left."""
    ship, number, target = state.turn.shooter, first(task.weapons), task.target
    bay = setup.designs[ship].weapons[number]
    test = test_for(setup, state, number, target) + wave_bonus(task.count)
    are_bombers = bay.craft == Craft.BOMBERS
    most = task.count + BOMBER_HITS * are_bombers
    grade = graded(dice, Step.STRIKE_ROLL, test, 1, max(most, bay.crit + 1))
    hits, is_critical = min(most, grade), are_bombers and 0 < bay.crit < grade
    emit(log, EventKind.SHOT, ship, number, test, hits, is_critical)
    if hits:
        step = Step.BOMB_ROLL if are_bombers else Step.RAID_ROLL
        wait_for(state, step, target, task.weapons, hits).critical = is_critical


@compiled
def roll_bombs(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """They pass the shields, and meet Armour once."""
    bay = setup.designs[state.turn.shooter].weapons[first(task.weapons)]
    damage = total(dice, Step.BOMB_ROLL, task.count * bay.dice, bay.sides) + task.count * bay.bonus
    inflict(setup, state, task.target, damage, bay.penetration, task.critical, bay.effect, log)
