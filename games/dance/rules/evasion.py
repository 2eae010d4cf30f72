"""Evasive manoeuvres, which spoil the aim of the enemy and of the ship itself."""

from ....rules.core import Dice, Log, compiled, emit
from .codes import MAX_POINTS, EventKind, Phase, Step
from .d100 import graded
from .records import Setup, State
from .ships import piloting
from .tasks import wait_for

EVASION_PENALTY = 10  # to the test


@compiled
def evade(state: State) -> None:
    """It gives up the opposed test, and is left with one arc at long range."""
    state.turn.phase = Phase.CORNERED
    wait_for(state, Step.EVASION_ROLL)


@compiled
def evasion_test(setup: Setup, state: State) -> int:
    return piloting(setup, state, state.turn.actor) - EVASION_PENALTY


@compiled
def roll_evasion(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    step, test = setup.rulings.evasion_step, evasion_test(setup, state)
    penalty = step * graded(dice, Step.EVASION_ROLL, test, 1, MAX_POINTS // max(1, step))
    state.ships[state.turn.actor].evasion = penalty
    emit(log, EventKind.EVASION, state.turn.actor, test, penalty)
