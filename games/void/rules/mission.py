"""What a mission can do to a void fight."""

from ....rules.core import Log, compiled, emit
from ....rules.missions.referee import Referee
from .codes import PLAYER, Critical, Ending, EventKind, Fate
from .damage import take_damage
from .endings import finish
from .facts import HOUSE_RULES, ShipStat
from .records import Setup, State


@compiled
def arrive(setup: Setup, state: State, index: int, log: Log) -> None:
    state.ships[index].fate = Fate.FIGHTING


@compiled
def harm(setup: Setup, state: State, index: int, hull: int, log: Log) -> None:
    """Past Shields, Armour and any brace."""
    take_damage(state, index, 0, hull, log)


@compiled
def read(setup: Setup, state: State, index: int, stat: int) -> int:
    ship = state.ships[index]
    return ship.hull if stat == ShipStat.HULL else ship.shields


@compiled
def change(setup: Setup, state: State, index: int, stat: int, amount: int, log: Log) -> None:
    """Unlike damage, a change never causes a Critical."""
    ship, design = state.ships[index], setup.designs[index]
    if stat == ShipStat.HULL:
        ship.hull = max(0, min(design.hull, ship.hull + amount))
    elif amount < 0 and ship.shields > 0:
        take_damage(state, index, min(-amount, ship.shields), 0, log)
    elif (
        amount > 0
        and ship.shields < design.shields
        and (index != PLAYER or not state.command.criticals[Critical.SHIELD_GENERATOR])
    ):
        ship.shields, ship.shields_down = min(design.shields, ship.shields + amount), False
        emit(log, EventKind.SHIELDS_RESTORED, index, ship.shields)


@compiled
def end_by_goals(setup: Setup, state: State, log: Log) -> None:
    finish(state, Ending.GOALS_SETTLED, log)


REFEREE = Referee(HOUSE_RULES, arrive, harm, change, read, end_by_goals)
attend = REFEREE.attend
