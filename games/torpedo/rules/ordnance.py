"""Running salvos across the table."""

from ....rules.core import Dice, Log, compiled, emit, successes
from .blast_markers import HAZARD_ROLL, run_to_blast
from .codes import MARKER_PHASES, EventKind, MarkerProgress, Step
from .geometry import (
    NEVER,
    advance,
    angle_between,
    aspects_to,
    is_on_table,
    run_to_base,
    run_to_marker,
)
from .markers import half_width, is_boarding, is_spared, may_attack, remove_marker, spare
from .records import Marker, Setup, State
from .rulings import Rulings
from .salvos import meet
from .ships import end_of, first_of, is_on_the_table
from .tasks import done, due
from .waves import WAVE_RADIUS, down_salvo, fighters_in, patrol_of


@compiled
def next_marker(state: State) -> int:
    """The one that is running, or else the oldest waiting, this turn's side first; or -1."""
    found, rank = -1, 3
    for place in range(state.marker_count):
        marker = state.markers[place]
        if marker.progress != MarkerProgress.DONE:
            own = (
                0 if marker.progress == MarkerProgress.RUNNING else 1 + (marker.side != state.side)
            )
            if own < rank:
                found, rank = place, own
    return found


@compiled
def next_ship_met(setup: Setup, state: State, marker: Marker) -> tuple[int, float]:
    """The nearest ship in a marker's way, and how far from the marker's pose the two meet."""
    found, nearest, half = 0, NEVER, half_width(setup.rulings, marker)
    for side in range(2):
        for index in range(first_of(side), end_of(setup, side)):
            ship, radius = state.ships[index], setup.designs[index].radius
            if is_on_the_table(ship) and may_attack(setup.rulings, state, marker, index):
                run = run_to_base(marker.pose, half, ship.pose, radius, marker.travelled)
                if run < nearest:
                    found, nearest = index, run
    return found, nearest


@compiled
def fly_together(rulings: Rulings, marker: Marker, other: Marker) -> bool:
    """Markers move one at a time, which mustn't let a salvo run down its own side's."""
    apart = angle_between(marker.pose.heading, other.pose.heading)
    are_boarders = is_boarding(marker.torpedo) and is_boarding(other.torpedo)
    pass_by = apart <= rulings.flying_together or (are_boarders and rulings.boarders_spare_friends)
    return marker.side == other.side and pass_by


@compiled
def next_marker_met(rulings: Rulings, state: State, marker: Marker) -> tuple[int, float]:
    found, nearest, half = 0, NEVER, half_width(rulings, marker)
    for place in range(state.marker_count):
        other = state.markers[place]
        if not fly_together(rulings, marker, other):
            other_half = half_width(rulings, other)
            run = run_to_marker(marker.pose, half, other.pose, other_half, marker.travelled)
            if run < nearest:
                found, nearest = place, run
    return found, nearest


@compiled
def next_fighters_met(rulings: Rulings, state: State, marker: Marker) -> tuple[int, float]:
    found, nearest, half = 0, NEVER, half_width(rulings, marker)
    for place in range(state.wave_count):
        wave = state.waves[place]
        if wave.side != marker.side and fighters_in(wave):
            run = run_to_base(marker.pose, half, wave.pose, WAVE_RADIUS, marker.travelled)
            if run < nearest:
                found, nearest = place, run
    return found, nearest


@compiled
def _may_steer(rulings: Rulings, marker: Marker) -> bool:
    is_under_way = rulings.steer_at_launch or marker.phases_left < MARKER_PHASES
    return (
        marker.progress == MarkerProgress.WAITING and is_boarding(marker.torpedo) and is_under_way
    )


@compiled
def run_marker(setup: Setup, state: State, place: int, log: Log) -> None:
    """Take a marker as far as the next thing in its way."""
    marker, rulings = state.markers[place], setup.rulings
    if _may_steer(rulings, marker):
        due(state, Step.STEER).marker = place
        return
    marker.progress, half = MarkerProgress.RUNNING, half_width(rulings, marker)
    target, to_ship = next_ship_met(setup, state, marker)
    rival, to_rival = next_marker_met(rulings, state, marker)
    wave, to_wave = next_fighters_met(rulings, state, marker)
    to_blast = (
        NEVER if marker.tested else run_to_blast(state, marker.pose, half, 0, marker.travelled)
    )
    if state.ships[target].blast_markers and not marker.tested:  # they count as all round it
        to_blast = min(to_blast, to_ship)
    nearest = min(to_ship, to_rival, to_wave, to_blast)
    if nearest > rulings.torpedo_speed:
        _come_to_rest(setup, state, place, log)
    elif to_blast == nearest:
        due(state, Step.SALVO_HAZARD).marker = place
    elif to_ship == nearest:
        marker.travelled = int(to_ship)
        spare(marker, target, True)
        _reach(
            setup,
            state,
            place,
            target,
            aspects_to(state.ships[target].pose, marker.pose, half),
            log,
        )
    elif to_wave == nearest:
        down_salvo(state, wave, place, log)
    else:
        other = state.markers[rival]
        emit(log, EventKind.MARKERS_MET, marker.side, marker.strength, other.side, other.strength)
        remove_marker(state, max(place, rival))
        remove_marker(state, min(place, rival))


@compiled
def _reach(setup: Setup, state: State, place: int, target: int, aspects: int, log: Log) -> None:
    marker, was_crossed = state.markers[place], state.markers[place].crossed > 0
    marker.crossed = marker.crossed_by = 0
    emit(log, EventKind.CONTACT, marker.side, marker.strength, marker.torpedo, target, was_crossed)
    patrol = patrol_of(state, target, marker.side)
    if patrol >= 0:
        down_salvo(state, patrol, place, log)
    else:
        meet(setup, state, place, target, aspects)


@compiled
def roll_salvo_hazard(state: State, dice: Dice, log: Log) -> None:
    """Once in a run, however many blast markers it crosses."""
    marker = state.markers[state.task.marker]
    is_lost, marker.tested = successes(dice, Step.SALVO_HAZARD, 1, 6, HAZARD_ROLL) > 0, True
    emit(log, EventKind.ORDNANCE_HAZARD, marker.side, False, is_lost)
    if is_lost:
        remove_marker(state, state.task.marker)
    done(state)


@compiled
def _come_to_rest(setup: Setup, state: State, place: int, log: Log) -> None:
    marker, rulings = state.markers[place], setup.rulings
    advance(marker.pose, rulings.torpedo_speed)
    marker.progress, marker.travelled, marker.turned = MarkerProgress.DONE, 0, False
    marker.phases_left, marker.tested = marker.phases_left - 1, False
    if marker.phases_left == 0 or not is_on_table(rulings, marker.pose):
        is_spent = is_on_table(rulings, marker.pose)
        emit(log, EventKind.MARKER_GONE, marker.side, marker.strength, marker.torpedo, is_spent)
        remove_marker(state, place)
        return
    x, y, half = marker.pose.x // 10, marker.pose.y // 10, half_width(rulings, marker)
    emit(log, EventKind.RAN, marker.side, marker.strength, marker.torpedo, x, y)
    for side in range(2 if marker.spared else 0):
        for index in range(first_of(side), end_of(setup, side)):
            if is_spared(marker, index):
                pose, radius = state.ships[index].pose, setup.designs[index].radius
                spare(marker, index, run_to_base(marker.pose, half, pose, radius, 0.0) < NEVER)


@compiled
def spring_crossed_marker(setup: Setup, state: State, log: Log) -> bool:
    """Begin the attack of a marker that a ship has just run into, if there is one."""
    for place in range(state.marker_count):
        marker = state.markers[place]
        if marker.crossed:
            _reach(setup, state, place, marker.crossed_by, marker.crossed, log)
            return True
    return False
