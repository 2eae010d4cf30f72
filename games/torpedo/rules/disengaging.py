"""Slipping out of the fight, by a Leadership test at the end of a move."""

from ....rules.core import Dice, Log, compiled, emit, total
from .blast_markers import markers_near
from .codes import CM, EventKind, Fate, SpecialOrder, Step
from .geometry import is_within
from .leadership import BEST_LEADERSHIP
from .records import Pose, Setup, State
from .ships import end_of, first_of, is_fighting, leadership_of, side_of
from .tasks import done
from .wrecks import take_off_table

COVER, WATCH = 5 * CM, 15 * CM  # within which blast markers help, and the enemy hinders


@compiled
def may_disengage(setup: Setup, state: State, index: int) -> bool:
    ship = state.ships[index]
    is_free = ship.order == SpecialOrder.NONE and not ship.disengaging
    return setup.rulings.disengaging and is_free and setup.designs[index].speed > 0


@compiled
def disengage_roll(setup: Setup, state: State, index: int, pose: Pose) -> int:
    """What 2d6 must not exceed, for a ship that ends its move there."""
    enemy, watchers = 1 - side_of(index), 0
    for other in range(first_of(enemy), end_of(setup, enemy)):
        watchers += is_fighting(state, other) and is_within(pose, state.ships[other].pose, WATCH)
    for place in range(state.marker_count):
        marker = state.markers[place]
        watchers += marker.side == enemy and is_within(pose, marker.pose, WATCH)
    for place in range(state.wave_count):
        wave = state.waves[place]
        is_watching = wave.side == enemy and is_within(pose, wave.pose, WATCH)
        watchers += is_watching * (wave.strength + wave.escorts)
    leadership = leadership_of(setup.designs[index], state.ships[index])
    return min(BEST_LEADERSHIP, leadership + markers_near(state, pose, COVER) - watchers)


@compiled
def roll_disengage(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    index, rolled = state.task.ship, total(dice, Step.DISENGAGE_TEST, 2, 6)
    ship = state.ships[index]
    needed = disengage_roll(setup, state, index, ship.pose)
    emit(log, EventKind.DISENGAGE_TESTED, index, rolled, needed)
    ship.disengaging, ship.silent = False, True
    if rolled <= needed:
        take_off_table(setup, state, index, Fate.LEFT)
    done(state)
