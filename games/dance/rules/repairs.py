"""Emergency repairs, and the turns that they take."""

from ....rules.core import Dice, Log, compiled, emit, total
from .codes import MAX_REPAIR_TURNS, EventKind, Why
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
def best_repair_grade(setup: Setup) -> int:
    """Degrees matter only to a repair that takes time."""
    return MAX_REPAIR_TURNS if setup.rulings.timed_repairs else 1


@compiled
def begin_repair(setup: Setup, ship: Ship, part: int, degrees: int, dice: Dice) -> int:
    """After a success. The turns that it will take, this one included."""
    if not setup.rulings.timed_repairs:
        _restore(ship, part)
        return 1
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
