"""What lapses when a phase ends, and when the fight does."""

from ....rules.core import Log, clear, compiled, emit
from .codes import WEAPONS, EventKind, Ordnance, Phase, Priority, SpecialOrder
from .endings import PERCENT, has_ships, result, victory_points
from .markers import remove_marker
from .records import Setup, Ship, State
from .ships import nth_ship, ship_count
from .tasks import done
from .waves import remove_wave

DRAW, BY_GOALS = 2, 3  # in place of a winner
MOST_TOLD = 32_000  # points, which is all that an event can hold


@compiled
def enter_phase(setup: Setup, state: State, phase: Phase) -> None:
    for number in range(ship_count(setup)):
        ship = state.ships[nth_ship(setup, number)]
        ship.acted, ship.fought, ship.turrets_on = False, False, Ordnance.NONE
    for place in range(state.wave_count):
        wave = state.waves[place]
        wave.moved = wave.tested = wave.saved = False
    state.phase, state.orders_over, state.chosen, state.fresh_blasts = phase, False, 0, 0


@compiled
def stand_down(ship: Ship) -> None:
    ship.order, ship.priority, ship.silent = SpecialOrder.NONE, Priority.UNTESTED, False
    for weapon in range(WEAPONS):
        ship.fired[weapon] = False


@compiled
def finish(setup: Setup, state: State, log: Log) -> None:
    done(state)
    enter_phase(setup, state, Phase.OVER)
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
    winner = BY_GOALS if setup.mission.goal_count else DRAW if score == 0.5 else int(score == 0)
    blue, red = min(MOST_TOLD, blue // PERCENT), min(MOST_TOLD, red // PERCENT)
    emit(log, EventKind.ENDED, blue, red, winner, is_rout, hundredths)
