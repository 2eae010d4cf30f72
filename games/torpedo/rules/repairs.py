"""The end phase aboard one ship: repairs first, then any fire that still burns."""

from ....rules.core import Dice, Log, Moves, compiled, emit, successes
from .actions import ActionKind, allow
from .codes import REPAIRABLE, Critical, EventKind, Step
from .damage import lose_hits
from .records import Setup, Ship, State
from .ships import halved
from .tasks import done, due_for

REPAIR_ROLL = 6


@compiled
def needs_repair(ship: Ship) -> bool:
    for critical in range(REPAIRABLE):
        if ship.criticals[critical]:
            return True
    return False


@compiled
def roll_repairs(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    index = state.task.ship
    count = halved(state.ships[index].hits, state.ships[index].blast_markers > 0)
    sixes = successes(dice, Step.REPAIR_ROLL, count, 6, REPAIR_ROLL)
    emit(log, EventKind.REPAIR_ROLLED, index, count, sixes)
    state.ships[index].acted = True
    _carry_on(setup, state, index, sixes, log)


@compiled
def offer_repairs(ship: Ship, moves: Moves) -> None:
    for critical in range(REPAIRABLE):
        if ship.criticals[critical]:
            allow(moves, ActionKind.REPAIR, 0, critical)


@compiled
def repair(setup: Setup, state: State, critical: int, log: Log) -> None:
    index = state.task.ship
    state.ships[index].criticals[critical] -= 1
    emit(log, EventKind.REPAIRED, index, critical)
    _carry_on(setup, state, index, state.task.amount - 1, log)


@compiled
def _carry_on(setup: Setup, state: State, index: int, repairs: int, log: Log) -> None:
    ship = state.ships[index]
    if repairs and needs_repair(ship):
        due_for(state, Step.REPAIR, index).amount = repairs
        return
    done(state)
    fires = ship.criticals[Critical.FIRE]
    if fires > 0:
        emit(log, EventKind.BURNED, index, fires)
        lose_hits(setup, state, index, fires, log)
