"""Ramming, which takes the place of a ship's fire at short range."""

from .....rules.core import Dice, Log, compiled, emit, total
from ..codes import EventKind, Period, Phase, Range, Step
from ..d100 import passes
from ..records import Design, Setup, State, Task
from ..sets import first, only, rest
from ..ships import enemies_of, piloting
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
def close_test(setup: Setup, state: State) -> int:
    """For the acting ship to ram, grapple or break free."""
    return piloting(setup, state, state.turn.actor) - setup.rulings.close_penalty


@compiled
def close_in(state: State, step: Step, target: int) -> None:
    """Whatever comes of it, the ship's guns stay silent."""
    reset_turn(state, state.turn.actor, Phase.ENDING)
    wait_for(state, step, target)


@compiled
def prow_armour(design: Design) -> int:
    return design.armour + design.fittings.prow_armour


@compiled
def roll_ram(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    test = close_test(setup, state)
    strikes = passes(dice, Step.RAM_ROLL, test)
    emit(log, EventKind.RAMMED, state.turn.actor, task.target, test, strikes)
    if strikes:
        wait_for(state, Step.IMPACT_ROLL, task.target)


@compiled
def roll_impact(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    design, armour = setup.designs[state.turn.actor], setup.designs[task.target].armour
    damage = prow_armour(design) + total(dice, Step.IMPACT_ROLL, design.fittings.ram_d10s, 10)
    damage += total(dice, Step.IMPACT_ROLL, design.fittings.ram_d5s, 5)
    wait_for(state, Step.RECOIL_ROLL).amount = armour
    take_damage(setup, state, task.target, damage, armour, False, log)


@compiled
def roll_recoil(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """The task's `amount` is the Armour of the ship that was rammed."""
    ship = state.turn.actor
    damage = task.amount + total(dice, Step.RECOIL_ROLL, 1, RECOIL_SIDES)
    take_damage(setup, state, ship, damage, prow_armour(setup.designs[ship]), False, log)
