"""The order of play: from one settled step to the next that needs a choice or a roll."""

from ....rules.core import Dice, Log, clear, compiled, emit, total
from .acting import next_to_act
from .bays import squadrons_ready
from .blast_markers import clear_away, oldest_loose
from .boarding import has_enemy_alongside, is_held
from .bracing import offer_brace
from .codes import (
    BAYS,
    TUBES,
    WEAPONS,
    EventKind,
    MarkerProgress,
    Ordnance,
    Phase,
    Priority,
    Side,
    Source,
    SpecialOrder,
    Step,
)
from .damage import strike
from .endings import PERCENT, has_ships, result, victory_points
from .flights import next_wave
from .gunnery import has_a_target
from .hits import allocate_hits
from .markers import remove_marker
from .movement import call_to_move
from .ordnance import next_marker, run_marker, spring_crossed_marker
from .records import Setup, Ship, State
from .repairs import needs_repair
from .ships import (
    end_of,
    first_of,
    is_among,
    nth_ship,
    shields_of,
    ship_count,
    side_of,
)
from .strikes import press_attack
from .tasks import done, due, due_for
from .tubes import can_launch
from .waves import remove_wave

DRAW = 2
MOST_TOLD = 32_000  # points, which is all that an event can hold


@compiled
def roll_off(state: State, dice: Dice, log: Log) -> None:
    state.first = state.side = Side(total(dice, Step.ROLL_OFF, 1, 2) - 1)
    state.phase = Phase.MOVEMENT
    emit(log, EventKind.TURN, state.round_number, state.side)
    done(state)


@compiled
def proceed(setup: Setup, state: State, log: Log) -> None:
    while state.task.step == Step.NONE and state.phase != Phase.OVER:
        if state.spare_hits.count:
            allocate_hits(setup, state, log)
        elif _settle_a_ship(setup, state, log) or _settle_a_wave(setup, state, log):
            continue
        elif not (has_ships(setup, state, 0) and has_ships(setup, state, 1)):
            finish(setup, state, log)
        elif state.phase == Phase.ROLL_OFF:
            due(state, Step.ROLL_OFF)
        elif state.phase == Phase.MOVEMENT:
            _move_on(setup, state, log)
        elif state.phase == Phase.SHOOTING:
            _shoot_on(setup, state)
        elif state.phase == Phase.ORDNANCE:
            _run_on(setup, state, log)
        else:
            _wind_up(setup, state, log)


@compiled
def _settle_a_ship(setup: Setup, state: State, log: Log) -> bool:
    """Begin on something that is due to one, if anything is."""
    for number in range(ship_count(setup)):
        index = nth_ship(setup, number)
        ship = state.ships[index]
        owed = ship.due
        if not (owed.damage | owed.shell | owed.blast | owed.critical_roll | owed.hazard):
            continue
        if owed.damage:
            damage, owed.damage = owed.damage, 0
            strike(setup, state, index, damage, 0, log)
        elif owed.shell:
            due(state, Step.SHELL, index)
        elif owed.blast:
            due(state, Step.BLAST, index)
            offer_brace(state, Source.BLAST, owed.blast > shields_of(setup.designs[index], ship))
        else:
            due(state, Step.HAZARD if owed.hazard else Step.BOARDING_CRITICAL, index)
        return True
    return False


@compiled
def _settle_a_wave(setup: Setup, state: State, log: Log) -> bool:
    for place in range(state.wave_count):
        if state.waves[place].downed:
            due(state, Step.CRAFT_SAVES).wave = place
            return True
    for place in range(state.wave_count):
        if state.waves[place].attacking:
            press_attack(setup, state, place, log)
            return True
    return False


@compiled
def _enter(setup: Setup, state: State, phase: Phase) -> None:
    for number in range(ship_count(setup)):
        ship = state.ships[nth_ship(setup, number)]
        ship.acted, ship.fought, ship.turrets_on = False, False, Ordnance.NONE
    for place in range(state.wave_count):
        wave = state.waves[place]
        wave.moved = wave.tested = wave.saved = False
    state.phase, state.orders_over, state.chosen, state.fresh_blasts = phase, False, 0, 0


@compiled
def _move_on(setup: Setup, state: State, log: Log) -> None:
    if spring_crossed_marker(setup, state, log) or _finish_a_move(setup, state):
        return
    index = next_to_act(setup, state)
    if index < 0:
        _enter(setup, state, Phase.SHOOTING)
    elif setup.rulings.boarding_actions and is_held(setup, state, index):
        ship, state.chosen = state.ships[index], 0
        ship.acted = ship.silent = ship.stationary = True
        ship.follows, ship.surge, ship.disengaging = False, 0, False
    else:
        call_to_move(setup, state, index)


@compiled
def _finish_a_move(setup: Setup, state: State) -> bool:
    for index in range(first_of(state.side), end_of(setup, state.side)):
        ship = state.ships[index]
        ship.alongside = ship.alongside and has_enemy_alongside(setup, state, index)
        if ship.alongside or (ship.acted and ship.disengaging):
            due_for(state, Step.BOARD if ship.alongside else Step.DISENGAGE_TEST, index)
            return True
    return False


@compiled
def _shoot_on(setup: Setup, state: State) -> None:
    index = next_to_act(setup, state)
    while index >= 0:
        if not state.ships[index].silent and _ready_a_weapon(setup, state, index):
            return
        stand_down(state.ships[index])
        state.ships[index].acted, state.chosen = True, 0
        squadron, index = setup.designs[index].squadron, next_to_act(setup, state)
        if index < 0 or not is_among(squadron, index):
            _change_attacker(setup, state)
    _enter(setup, state, Phase.ORDNANCE)


@compiled
def _ready_a_weapon(setup: Setup, state: State, index: int) -> bool:
    ship = state.ships[index]
    for gun in range(setup.designs[index].gun_count):
        if not ship.fired[gun] and has_a_target(setup, state, index, gun):
            due_for(state, Step.FIRE, index).gun = gun
            return True
    squadrons = 0 if ship.fired[BAYS] else squadrons_ready(setup, state, index)
    if not ship.fired[TUBES] and can_launch(setup, state, index):
        due_for(state, Step.LAUNCH, index)
    elif squadrons:
        due_for(state, Step.SCRAMBLE, index).amount = squadrons
    return state.task.step != Step.NONE


@compiled
def _change_attacker(setup: Setup, state: State) -> None:
    state.fresh_blasts = 0
    if setup.rulings.brace_retry and setup.rulings.brace_once_per_attacker:
        for index in range(first_of(1 - state.side), end_of(setup, 1 - state.side)):
            state.ships[index].failed_brace = False


@compiled
def stand_down(ship: Ship) -> None:
    ship.order, ship.priority, ship.silent = SpecialOrder.NONE, Priority.UNTESTED, False
    for weapon in range(WEAPONS):
        ship.fired[weapon] = False


@compiled
def _run_on(setup: Setup, state: State, log: Log) -> None:
    """The side whose turn it is goes first, and each side's salvos before its waves."""
    place, wave = next_marker(state), next_wave(state, state.side)
    if place >= 0:
        marker = state.markers[place]
        if wave < 0 or marker.side == state.side or marker.progress == MarkerProgress.RUNNING:
            run_marker(setup, state, place, log)
            return
    wave = wave if wave >= 0 else next_wave(state, 1 - state.side)
    if wave >= 0:
        due(state, Step.FLY).wave = wave
        return
    for place in range(state.marker_count):
        state.markers[place].progress = MarkerProgress.WAITING
    _enter(setup, state, Phase.END)


@compiled
def _is_last_turn(setup: Setup, state: State) -> bool:
    return state.side != state.first and state.round_number >= setup.rulings.round_limit


@compiled
def _wind_up(setup: Setup, state: State, log: Log) -> None:
    """The end phase: boarding actions, repairs, and clearing blast markers."""
    for number in range(ship_count(setup)):
        index = nth_ship(setup, number)
        ship = state.ships[index]
        if ship.boarding and not ship.fought:
            due_for(state, Step.BOARDING, index)
            return
    for turn in range(1 + setup.rulings.both_sides_repair):
        side = state.side ^ turn
        for index in range(first_of(side), end_of(setup, side)):
            if not state.ships[index].acted and needs_repair(state.ships[index]):
                due_for(state, Step.REPAIR_ROLL, index)
                return
    if oldest_loose(setup, state) >= 0 and not _is_last_turn(setup, state):
        due(state, Step.CLEARING)
    else:
        _end_turn(setup, state, log)


@compiled
def roll_clearing(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    rolled = total(dice, Step.CLEARING, 1, 6)
    emit(log, EventKind.CLEARED, rolled, clear_away(setup, state, rolled))
    done(state)
    _end_turn(setup, state, log)


@compiled
def _end_turn(setup: Setup, state: State, log: Log) -> None:
    _enter(setup, state, Phase.MOVEMENT)
    for number in range(ship_count(setup)):
        index = nth_ship(setup, number)
        ship = state.ships[index]
        ship.shields_used, ship.failed_brace = 0, False
        ship.braced -= ship.braced > 0 and side_of(index) == state.side
        ship.on_orders &= side_of(index) == state.side
    if _is_last_turn(setup, state):
        finish(setup, state, log)
        return
    state.round_number += state.side != state.first
    state.side = Side(1 - state.side)
    emit(log, EventKind.TURN, state.round_number, state.side)


@compiled
def finish(setup: Setup, state: State, log: Log) -> None:
    done(state)
    _enter(setup, state, Phase.OVER)
    clear(state.spare_hits)
    while state.marker_count:
        remove_marker(state, state.marker_count - 1)
    while state.wave_count:
        remove_wave(state, state.wave_count - 1)
    for number in range(ship_count(setup)):
        ship = state.ships[nth_ship(setup, number)]
        stand_down(ship)
        clear(ship.due)
        ship.shields_used = ship.braced = ship.surge = ship.boarding = 0
        ship.failed_brace = ship.on_orders = ship.grappled = False
        ship.follows = ship.disengaging = ship.alongside = False
    if log.wanted:
        _tell_ending(setup, state, log)


@compiled
def _tell_ending(setup: Setup, state: State, log: Log) -> None:
    blue, red = victory_points(setup, state, 0), victory_points(setup, state, 1)
    score, hundredths = result(setup, state), blue % PERCENT * PERCENT + red % PERCENT
    is_rout = not (has_ships(setup, state, 0) and has_ships(setup, state, 1))
    winner = DRAW if score == 0.5 else int(score == 0)
    blue, red = min(MOST_TOLD, blue // PERCENT), min(MOST_TOLD, red // PERCENT)
    emit(log, EventKind.ENDED, blue, red, winner, is_rout, hundredths)
