"""Blows landing on ships, and the Criticals that follow."""

from ....rules.core import Log, compiled, emit
from .codes import CRITICALS, MAX_WEAPONS, PLAYER, Cause, Condition, Critical, EventKind, Fate, Step
from .geometry import is_fighting
from .records import Command, Setup, Ship, State
from .tasks import push


@compiled
def strike(state: State, target: int, cause: Cause, shields: int, hull: int, log: Log) -> None:
    """Deal a blow, first asking the players about a brace hold if one could negate it."""
    braceable = cause != Cause.FIRE and cause != Cause.BLAST
    if target == PLAYER and braceable and state.command.brace > 0:
        blow = push(state, Step.SPEND_BRACE)
        blow.cause, blow.shield_loss, blow.amount = cause, shields, hull
    else:
        take_damage(state, target, shields, hull, log)


@compiled
def take_damage(state: State, target: int, shields: int, hull: int, log: Log) -> None:
    """In order: the damage, the mark for lost Shields, then a Critical for excess damage."""
    ship = state.ships[target]
    if not is_fighting(ship):
        return
    excess = hull > ship.hull
    ship.shields = max(0, ship.shields - shields)
    ship.hull = max(0, ship.hull - hull)
    emit(log, EventKind.DAMAGED, target, shields, hull, ship.shields, ship.hull)
    if target != PLAYER and shields > 0 and ship.shields == 0:
        ship.shields_down = True
        emit(log, EventKind.CONDITION, target, Condition.SHIELDS, True)
    if excess:
        inflict_critical(state, target, log)


@compiled
def next_condition(ship: Ship) -> Condition:
    if not ship.shields_down:
        return Condition.SHIELDS
    if not ship.disarmed:
        return Condition.WEAPONS
    return Condition.MELTDOWN if ship.drifting else Condition.ENGINARIUM


@compiled
def inflict_critical(state: State, target: int, log: Log) -> None:
    """The GM picks the players' Critical. Any other ship marks its first unmarked condition."""
    ship = state.ships[target]
    if target == PLAYER:
        push(state, Step.CRITICAL)
        return
    if not is_fighting(ship):
        return
    marked = next_condition(ship)
    if marked == Condition.SHIELDS:
        ship.shields_down, ship.shields = True, 0
    elif marked == Condition.WEAPONS:
        ship.disarmed = True
    elif marked == Condition.ENGINARIUM:
        ship.drifting = True
    else:
        ship.fate = Fate.DESTROYED
    emit(log, EventKind.CONDITION, target, marked)


@compiled
def is_soaked(setup: Setup, ship: Ship) -> bool:
    return 0 < setup.rulings.hull_soak < ship.hull


@compiled
def earn_critical(setup: Setup, state: State, target: int, log: Log) -> None:
    """From a 15+, a lock or a boarding action, and so whatever the damage."""
    if is_soaked(setup, state.ships[target]):
        take_damage(state, target, 0, setup.rulings.hull_soak, log)
    else:
        inflict_critical(state, target, log)


@compiled
def criticals_marked(command: Command) -> int:
    marked = 0
    for critical in range(CRITICALS):
        marked += command.criticals[critical]
    for weapon in range(MAX_WEAPONS):
        marked += command.offline[weapon]
    return marked


@compiled
def criticals_to_lose(setup: Setup) -> int:
    """A ship with few weapons may run out of conditions to mark before the ruling's number."""
    return min(setup.rulings.defeat_at_criticals, CRITICALS + setup.designs[PLAYER].weapon_count)


@compiled
def mark_critical(state: State, critical: Critical, log: Log) -> None:
    state.command.criticals[critical] = True
    if critical == Critical.SHIELD_GENERATOR:
        state.ships[PLAYER].shields = 0
    emit(log, EventKind.CRITICAL, critical, criticals_marked(state.command))


@compiled
def mark_weapon_offline(state: State, weapon: int, log: Log) -> None:
    state.command.offline[weapon] = True
    emit(log, EventKind.WEAPON_OFFLINE, weapon, criticals_marked(state.command))
