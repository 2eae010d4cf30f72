"""Emergency repairs, and the turns that they take."""

from ....rules.core import Dice, Log, compiled, emit, total
from .codes import MAX_REPAIR_TURNS, EventKind, Step, Why
from .d100 import graded, passes
from .records import Setup, Ship, State
from .sets import first, only, rest


@compiled
def repairable(ship: Ship) -> int:
    return ship.out & ~ship.destroyed & ~ship.repairing


@compiled
def drop_repair(ship: Ship, part: int) -> None:
    ship.repairing &= ~only(part)
    ship.repair_turns[part] = 0


@compiled
def _restore(ship: Ship, part: int) -> None:
    drop_repair(ship, part)
    ship.out &= ~only(part)
    ship.disabled &= ~only(part)


@compiled
def roll_repair(setup: Setup, ship: Ship, part: int, test: int, dice: Dice) -> int:
    """The turns that it will take, this one included, or 0 if it fails."""
    if not setup.rulings.timed_repairs:
        is_done = passes(dice, Step.REPAIR_ROLL, test)
        if is_done:
            _restore(ship, part)
        return int(is_done)
    degrees = graded(dice, Step.REPAIR_ROLL, test, 1, MAX_REPAIR_TURNS) - 1
    if degrees < 0:
        return 0
    turns = 1
    if degrees < MAX_REPAIR_TURNS - 1:
        turns = max(1, total(dice, Why.REPAIR_TIME, 1, MAX_REPAIR_TURNS) - degrees)
    ship.repairing |= only(part)
    ship.repair_turns[part] = turns
    return turns


@compiled
def work_on_repairs(state: State, index: int, log: Log) -> None:
    """At the end of the ship's turn."""
    ship = state.ships[index]
    parts = ship.repairing
    while parts:
        part, parts = first(parts), rest(parts)
        ship.repair_turns[part] -= 1
        if ship.repair_turns[part] == 0:
            _restore(ship, part)
            emit(log, EventKind.REPAIRED, index, part)
