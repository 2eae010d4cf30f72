"""Ramming, which takes the place of a ship's fire at short range."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..codes import EventKind, Period, Phase, Range, RollKind, Step
from ..facts import modifier
from ..house_rules import dice_thrown, modifier_at, passes_test
from ..records import Setup, State, Task
from ..sets import first, only, rest
from ..ships import armour_of, enemies_of, piloting
from ..tasks import reset_turn, wait_for
from .arcs import engagement_with
from .damage import take_damage

RECOIL_SIDES = 5


@compiled
def within_reach(setup: Setup, state: State) -> int:
    """The enemies that the acting ship could ram or grapple."""
    turn, found = state.turn, 0
    may_close = setup.rulings.close_actions and state.period != Period.VOLLEY
    if not may_close or turn.phase != Phase.WEAPONS or turn.fired:
        return 0
    enemies = enemies_of(state, turn.actor)
    while enemies:
        target, enemies = first(enemies), rest(enemies)
        found |= only(target) if engagement_with(state, target).range == Range.SHORT else 0
    return found


@compiled
def close_test(setup: Setup, state: State, kind: RollKind, target: int) -> int:
    """For the acting ship to ram, grapple or break free."""
    ship = state.turn.actor
    bonus = modifier_at(setup, state, kind, ship, target, Range.SHORT)
    return piloting(setup, state, ship) + bonus - setup.rulings.close_penalty


@compiled
def roll_close_test(
    setup: Setup, state: State, kind: RollKind, target: int, why: int, dice: Dice, log: Log
) -> tuple[int, bool]:
    """That test, and whether it is passed."""
    test = close_test(setup, state, kind, target)
    return test, passes_test(setup, state, kind, state.turn.actor, target, dice, why, test, log)


@compiled
def close_in(state: State, step: Step, target: int) -> None:
    """Whatever comes of it, the ship's guns stay silent."""
    reset_turn(state, state.turn.actor, Phase.ENDING)
    wait_for(state, step, target)


@compiled
def prow_armour(setup: Setup, state: State, ship: int) -> int:
    return armour_of(setup, state, ship) + setup.designs[ship].fittings.prow_armour


@compiled
def ram_damage(setup: Setup, state: State, ship: int, target: int) -> tuple[int, int, int]:
    """Its d10s, its d5s, and what is added. Extra dice are d10s unless it has only d5s."""
    fittings, kind = setup.designs[ship].fittings, RollKind.RAM_DAMAGE
    d10s, d5s = fittings.ram_d10s, fittings.ram_d5s
    if d10s:
        d10s = dice_thrown(setup, state, kind, ship, target, d10s)
    else:
        d5s = dice_thrown(setup, state, kind, ship, target, d5s)
    return d10s, d5s, prow_armour(setup, state, ship) + modifier(setup, state, kind, ship, target)


@compiled
def roll_ram(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test, strikes = roll_close_test(setup, state, RollKind.RAM, task.target, task.step, dice, log)
    emit(log, EventKind.RAMMED, state.turn.actor, task.target, test, strikes)
    if strikes:
        wait_for(state, Step.IMPACT_ROLL, task.target)


@compiled
def roll_impact(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    d10s, d5s, damage = ram_damage(setup, state, state.turn.actor, task.target)
    damage += total(dice, Step.IMPACT_ROLL, d10s, 10) + total(dice, Step.IMPACT_ROLL, d5s, 5)
    armour = armour_of(setup, state, task.target)
    wait_for(state, Step.RECOIL_ROLL).amount = armour
    take_damage(setup, state, task.target, max(0, damage), armour, False, log)


@compiled
def roll_recoil(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """The task's `amount` is the Armour of the ship that was rammed."""
    ship = state.turn.actor
    damage = task.amount + total(dice, Step.RECOIL_ROLL, 1, RECOIL_SIDES)
    take_damage(setup, state, ship, damage, prow_armour(setup, state, ship), False, log)
