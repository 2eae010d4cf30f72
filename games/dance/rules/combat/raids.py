"""Hit and run: a party crosses to an enemy ship, wrecks what it can, and leaves."""

from .....rules.core import Dice, Log, Moves, compiled, emit
from ..actions import ActionKind, allow
from ..codes import EventKind, Phase, Range, Skill, Step
from ..d100 import contest, passes
from ..officers import skill_of
from ..records import Setup, State, Task
from ..sets import first, rest
from ..ships import enemies_of, shields, skill
from ..tasks import wait_for
from ..thresholds import labour_penalty, will_board
from .arcs import engagement_with
from .damage import take_damage

TURRET_PENALTY = 10  # to the approach, for each
RAID_BONUS = 10  # to both sides' Command


@compiled
def offer_raids(setup: Setup, state: State, moves: Moves) -> None:
    """Against each enemy that the ship has outflown."""
    actor = state.turn.actor
    if state.turn.phase != Phase.WEAPONS or not will_board(setup.rulings, state.ships[actor]):
        return
    enemies = enemies_of(state, actor)
    while enemies:
        target, enemies = first(enemies), rest(enemies)
        distance = engagement_with(state, target).range
        if distance == Range.NORMAL or distance == Range.SHORT:
            allow(moves, ActionKind.HIT_AND_RUN, 0, 0, target)


@compiled
def can_teleport(setup: Setup, state: State, target: int) -> bool:
    is_shielded = shields(setup.designs[target], state.ships[target]) > 0
    return setup.designs[state.turn.actor].fittings.teleports and not is_shielded


@compiled
def approach_test(setup: Setup, state: State, officer: int, target: int) -> int:
    turrets = setup.designs[target].turrets
    return skill_of(setup, state, officer, Skill.PILOT) - TURRET_PENALTY * turrets


@compiled
def roll_approach(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test, arrives = -1, True
    if not can_teleport(setup, state, task.target):
        test = max(0, approach_test(setup, state, task.officer, task.target))
        arrives = passes(dice, Step.APPROACH_ROLL, test)
    emit(log, EventKind.APPROACHED, state.turn.actor, task.target, test, arrives, task.officer)
    if arrives:
        wait_for(state, Step.RAID_ROLL, task.target, 0, 1).officer = task.officer


@compiled
def raid_test(setup: Setup, ship: int, command: int) -> int:
    return command + RAID_BONUS + setup.designs[ship].fittings.raiding


@compiled
def repelling_bonus(setup: Setup, state: State, index: int) -> int:
    return setup.designs[index].fittings.repelling + state.ships[index].repelling


@compiled
def raid_defence(setup: Setup, state: State, target: int) -> int:
    test = skill(setup, state, target, Skill.COMMAND) + RAID_BONUS
    test += repelling_bonus(setup, state, target)
    return test - labour_penalty(setup.rulings, state.ships[target])


@compiled
def boat_raid_test(setup: Setup, state: State, ship: int) -> int:
    """Assault boats have the bonus twice."""
    return raid_test(setup, ship, skill(setup, state, ship, Skill.COMMAND)) + RAID_BONUS


@compiled
def roll_raid(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """One of the task's `count` raids. Its `weapons` are the bay that they came from, if any."""
    ship, target = state.turn.shooter, task.target
    if task.weapons:
        test = boat_raid_test(setup, state, ship)
    else:
        test = raid_test(setup, ship, skill_of(setup, state, task.officer, Skill.COMMAND))
    rival = raid_defence(setup, state, target)
    lead = max(0, contest(dice, Step.RAID_ROLL, test, rival))
    emit(log, EventKind.RAIDED, ship, target, test, rival, lead)
    if task.count > 1:
        wait_for(state, Step.RAID_ROLL, target, task.weapons, task.count - 1)
    if lead:
        take_damage(setup, state, target, lead - 1, 0, True, log)
