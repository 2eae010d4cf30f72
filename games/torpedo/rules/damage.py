"""Damage, saves, raids and criticals."""

from ....rules.core import Dice, Log, compiled, emit, successes, total
from .codes import (
    EXTRA_DAMAGE,
    LASTING,
    LOWEST_CRITICAL_ROLL,
    MAX_COUNT,
    REPAIRABLE,
    Critical,
    EventKind,
    Fate,
    ShipType,
    Step,
)
from .records import Design, Setup, Ship, State
from .rulings import Rulings
from .ships import is_crippled
from .tasks import due, due_if_any
from .wrecks import destroy

RAID_KILLS = 4  # the roll that destroys an escort


@compiled
def strike(setup: Setup, state: State, target: int, damage: int, bonus: int, log: Log) -> None:
    """Damage that has passed shields and armour. The bonus is on its rolls for criticals."""
    if damage and state.ships[target].braced:
        due(state, Step.SAVES, target, damage).bonus = bonus
    else:
        _wound(setup, state, target, damage, bonus, log)


@compiled
def raid(setup: Setup, state: State, target: int, raids: int, bonus: int) -> None:
    is_saved = state.ships[target].braced > 0 and setup.rulings.brace_stops_raids
    due_if_any(state, Step.RAID_SAVES if is_saved else Step.RAID, target, raids, bonus)


@compiled
def roll_saves(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    target, count, bonus = state.task.target, state.task.amount, state.task.bonus
    saved = successes(dice, Step.SAVES, count, 6, setup.rulings.brace_save)
    emit(log, EventKind.SAVED, target, count, saved)
    if state.task.step == Step.RAID_SAVES:
        due_if_any(state, Step.RAID, target, count - saved, bonus)
    else:
        _wound(setup, state, target, count - saved, bonus, log)


@compiled
def _wound(setup: Setup, state: State, target: int, damage: int, bonus: int, log: Log) -> None:
    due_if_any(state, Step.CRITICAL_CHECK, target, damage, bonus)
    lose_hits(setup, state, target, damage, log)


@compiled
def lose_hits(setup: Setup, state: State, target: int, damage: int, log: Log) -> None:
    """A ship that this finishes off has nothing more due to it but its wreck."""
    design, ship = setup.designs[target], state.ships[target]
    if damage == 0:
        return
    if ship.fate == Fate.FIGHTING:
        was_crippled, ship.hits = is_crippled(design, ship), max(0, ship.hits - damage)
        crippled = is_crippled(design, ship) and not was_crippled
        emit(log, EventKind.DAMAGED, target, damage, ship.hits, crippled)
    if ship.hits == 0:
        destroy(setup, state, target, log)


@compiled
def roll_critical_check(setup: Setup, state: State, dice: Dice) -> None:
    target, needed = state.task.target, setup.rulings.critical_roll - state.task.bonus
    criticals = successes(dice, Step.CRITICAL_CHECK, state.task.amount, 6, needed)
    due_if_any(state, Step.CRITICAL, target, criticals)


@compiled
def roll_critical(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    target = state.task.target
    if setup.rulings.criticals_kill_escorts and setup.designs[target].type == ShipType.ESCORT:
        destroy(setup, state, target, log)
        return
    rolled = total(dice, Step.CRITICAL, 2, 6)
    due_if_any(state, Step.CRITICAL, target, state.task.amount - 1)
    _suffer(setup, state, target, rolled, dice, log)


@compiled
def is_killed_by_raids(design: Design) -> bool:
    return design.type == ShipType.ESCORT or (design.type == ShipType.DEFENCE and design.hits == 1)


@compiled
def roll_raid(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    target, bonus, rolled = state.task.target, state.task.bonus, total(dice, Step.RAID, 1, 6)
    emit(log, EventKind.RAIDED, target, rolled, bonus)
    due_if_any(state, Step.RAID, target, state.task.amount - 1, bonus)
    if is_killed_by_raids(setup.designs[target]):
        if rolled + bonus >= RAID_KILLS:
            destroy(setup, state, target, log)
    elif rolled + bonus >= LOWEST_CRITICAL_ROLL:
        _suffer(setup, state, target, rolled + bonus, dice, log)


@compiled
def has_part(design: Design, critical: int) -> bool:
    """Whether a ship was built with what this critical harms."""
    if critical <= Critical.PROW:
        found = critical == Critical.PROW and design.torpedoes > 0
        for gun in range(design.gun_count):
            found |= design.guns[gun].mount == critical
        return found
    if critical == Critical.ENGINES or critical == Critical.THRUSTERS:
        return design.speed > 0
    return design.shields > 0 if critical == Critical.SHIELDS else True


@compiled
def can_repeat(rulings: Rulings, critical: int) -> bool:
    return critical == Critical.FIRE or (rulings.criticals_stack and critical < REPAIRABLE)


@compiled
def _applies(rulings: Rulings, design: Design, ship: Ship, critical: int) -> bool:
    if critical >= LASTING or (critical == Critical.PROW and design.special.ignores_prow_criticals):
        return True
    is_new = can_repeat(rulings, critical) or not ship.criticals[critical]
    return is_new and has_part(design, critical)


@compiled
def _suffer(setup: Setup, state: State, target: int, rolled: int, dice: Dice, log: Log) -> None:
    design, ship = setup.designs[target], state.ships[target]
    critical = rolled - LOWEST_CRITICAL_ROLL
    while not _applies(setup.rulings, design, ship, critical):
        critical += 1
    is_ignored = critical == Critical.PROW and design.special.ignores_prow_criticals
    emit(log, EventKind.CRITICAL, target, critical, rolled, is_ignored)
    if is_ignored:
        return
    if critical < LASTING:
        ship.criticals[critical] = min(MAX_COUNT, ship.criticals[critical] + 1)
        extra = int(critical == Critical.ENGINES or critical == Critical.THRUSTERS)
    else:
        extra = total(dice, EXTRA_DAMAGE, 1, 3 if critical == Critical.BREACH else 6)
    lose_hits(setup, state, target, extra, log)
