"""The table of critical hits, short of the explosions that top it."""

from .....rules.core import Dice, Log, Moves, compiled, emit, successes, total
from ..actions import ActionKind, allow
from ..codes import (
    COMPONENTS,
    ComponentPick,
    CriticalEffect,
    CriticalTable,
    EventKind,
    Harm,
    Part,
    Why,
)
from ..records import Aftermath, Setup, State
from ..repairs import drop_repair
from ..sets import has, nth, only, size
from ..tasks import suffer

CRITICAL_SIDES = 5
FIRE = 5
DISABLED_FROM = 8  # on the d10 for thrusters or engines
CATASTROPHE = 11  # and above


@compiled
def working_components(setup: Setup, state: State, index: int) -> int:
    return setup.designs[index].components & ~state.ships[index].out


@compiled
def is_full_table(setup: Setup) -> bool:
    return setup.rulings.critical_table == CriticalTable.FULL


@compiled
def exposed_components(setup: Setup, state: State, index: int) -> int:
    """Those that a 2 can put out. The drives lie too deep."""
    deep = only(Part.ENGINES) if is_full_table(setup) else 0
    return working_components(setup, state, index) & ~deep


@compiled
def surviving_components(setup: Setup, state: State, index: int) -> int:
    return setup.designs[index].components & ~state.ships[index].destroyed


@compiled
def lose_part(state: State, index: int, part: int, for_good: bool, log: Log) -> None:
    ship = state.ships[index]
    ship.out |= only(part)
    drop_repair(ship, part)
    if for_good:
        ship.destroyed |= only(part)
    emit(log, EventKind.PART_LOST, index, part, for_good)


@compiled
def cripple_engines(setup: Setup, state: State, index: int, log: Log) -> None:
    lose_part(state, index, Part.ENGINES, False, log)
    if is_full_table(setup):
        suffer(state, Harm.ENGINES_ROLL, index)


@compiled
def strike_component(setup: Setup, state: State, index: int, effect: CriticalEffect) -> None:
    is_picked = setup.rulings.component_pick == ComponentPick.ATTACKER
    if exposed_components(setup, state, index):
        step = Harm.PICK_COMPONENT if is_picked else Harm.COMPONENT_ROLL
        suffer(state, step, index).effect = effect


@compiled
def read_table(
    setup: Setup, state: State, index: int, result: int, effect: CriticalEffect, log: Log
) -> None:
    emit(log, EventKind.CRITICAL, index, result)
    match result:
        case 1 if is_full_table(setup):
            suffer(state, Harm.BREACH_ROLL, index).effect = effect
        case 1 | 2:
            strike_component(setup, state, index, effect)
        case 3:
            lose_part(state, index, Part.SENSORS, False, log)
        case 4:
            lose_part(state, index, Part.THRUSTERS, False, log)
            if is_full_table(setup):
                suffer(state, Harm.THRUSTERS_ROLL, index)
        case 5:
            state.ships[index].burning = True
            if is_full_table(setup):
                suffer(state, Harm.BLAZE_ROLL, index)
        case 6:
            cripple_engines(setup, state, index, log)
        case 7:
            suffer(state, Harm.SYSTEMS_ROLL, index)
        case 8:
            lose_part(state, index, Part.BRIDGE, False, log)
        case 9 | 10:
            suffer(state, Harm.WRECKAGE_ROLL, index)
        case _:
            suffer(state, Harm.CATASTROPHE_ROLL, index)


@compiled
def offer_components(setup: Setup, state: State, index: int, moves: Moves) -> None:
    for part in range(COMPONENTS):
        if has(exposed_components(setup, state, index), part):
            allow(moves, ActionKind.KNOCK_OUT, 0, part)


@compiled
def _lose_one_of(
    state: State, index: int, parts: int, for_good: bool, dice: Dice, log: Log
) -> None:
    if parts:
        place = total(dice, Why.COMPONENT, 1, size(parts)) - 1 if size(parts) > 1 else 0
        lose_part(state, index, nth(parts, place), for_good, log)


@compiled
def spread_fire(setup: Setup, state: State, index: int, log: Log) -> None:
    if setup.rulings.fire_destroys and surviving_components(setup, state, index):
        suffer(state, Harm.DESTRUCTION_ROLL, index, 1)
    elif exposed_components(setup, state, index):
        suffer(state, Harm.COMPONENT_ROLL, index)
    else:
        return
    emit(log, EventKind.FIRE_SPREADS, index)


@compiled
def _roll_critical(setup: Setup, state: State, due: Aftermath, dice: Dice, log: Log) -> None:
    if due.effect == CriticalEffect.FIRE:
        read_table(setup, state, due.ship, FIRE, CriticalEffect.PLAIN, log)
    elif due.effect == CriticalEffect.HEAVY:
        result = total(dice, Why.CRITICAL, 1, CRITICAL_SIDES) + 1
        read_table(setup, state, due.ship, result, CriticalEffect.PLAIN, log)
    else:
        result = total(dice, Why.CRITICAL, 1, CRITICAL_SIDES)
        read_table(setup, state, due.ship, result, due.effect, log)


@compiled
def _roll_severity(state: State, index: int, part: int, dice: Dice, log: Log) -> None:
    if successes(dice, Why.SEVERITY, 1, 10, DISABLED_FROM):
        state.ships[index].disabled |= only(part)
        emit(log, EventKind.DISABLED, index, part)


@compiled
def roll_on_table(setup: Setup, state: State, due: Aftermath, dice: Dice, log: Log) -> None:
    index, working = due.ship, working_components(setup, state, due.ship)
    match due.step:
        case Harm.CRITICAL_ROLL:
            _roll_critical(setup, state, due, dice, log)
        case Harm.COMPONENT_ROLL:
            _lose_one_of(state, index, exposed_components(setup, state, index), False, dice, log)
            if due.effect == CriticalEffect.TWO_COMPONENTS:
                strike_component(setup, state, index, CriticalEffect.PLAIN)
        case Harm.THRUSTERS_ROLL:
            _roll_severity(state, index, Part.THRUSTERS, dice, log)
        case Harm.ENGINES_ROLL:
            _roll_severity(state, index, Part.ENGINES, dice, log)
        case Harm.SYSTEMS_ROLL:
            fails_on = setup.rulings.systems_fail_on
            for part in range(COMPONENTS):
                if has(working, part) and successes(dice, Why.SYSTEM + part, 1, 10, fails_on):
                    lose_part(state, index, part, False, log)
        case Harm.WRECKAGE_ROLL:
            suffer(state, Harm.DESTRUCTION_ROLL, index, total(dice, Why.WRECKAGE, 1, 5))
        case _:
            _lose_one_of(state, index, surviving_components(setup, state, index), True, dice, log)
            if due.count > 1 and surviving_components(setup, state, index):
                suffer(state, Harm.DESTRUCTION_ROLL, index, due.count - 1)
