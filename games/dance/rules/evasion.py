"""Evasive manoeuvres, which spoil the aim of the enemy and of the ship itself."""

from ....rules.core import Dice, Log, compiled, emit
from ....rules.missions.codes import NOBODY
from .codes import MAX_POINTS, EventKind, Phase, RollKind, Step
from .facts import modifier
from .house_rules import make_test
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
    ship = state.turn.actor
    bonus = modifier(setup, state, RollKind.EVADE, ship, NOBODY)
    return piloting(setup, state, ship) + bonus - EVASION_PENALTY


@compiled
def roll_evasion(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    step, test = setup.rulings.evasion_step, evasion_test(setup, state)
    ship, why, best = state.turn.actor, Step.EVASION_ROLL, MAX_POINTS // max(1, step)
    grade = make_test(setup, state, RollKind.EVADE, ship, NOBODY, dice, why, test, 1, best, log)
    penalty = state.ships[ship].evasion = step * grade
    emit(log, EventKind.EVASION, ship, test, penalty)
