"""Blast markers: where they fall, what touches or crosses them, and how they clear."""

import math

from ....rules.core import clear, compiled, overwrite
from .codes import CM, MAX_BLAST_MARKERS, Phase
from .geometry import NEVER, bearing_to, direction, run_to_circle, turned
from .records import BlastMarker, Pose, Setup, State
from .ships import is_on_the_table, nth_ship, ship_count

BLAST_RADIUS = CM
FAN = 50  # degrees between those around one base
SPIRAL = 137  # degrees between those of one explosion, which packs them evenly
HAZARD_ROLL = 6


@compiled
def is_near(marker: BlastMarker, pose: Pose, distance: int) -> bool:
    """Whether any of it lies so near."""
    return (marker.x - pose.x) ** 2 + (marker.y - pose.y) ** 2 <= (distance + BLAST_RADIUS) ** 2


@compiled
def markers_near(state: State, pose: Pose, distance: int) -> int:
    count = 0
    for place in range(state.blast_count):
        count += is_near(state.blast_markers[place], pose, distance)
    return count


@compiled
def count_touching(setup: Setup, state: State, index: int) -> None:
    ship = state.ships[index]
    if is_on_the_table(ship):
        ship.blast_markers = markers_near(state, ship.pose, setup.designs[index].radius)


@compiled
def _remove(state: State, place: int) -> None:
    state.blast_count -= 1
    for later in range(place, state.blast_count):
        overwrite(state.blast_markers[later], state.blast_markers[later + 1])
    clear(state.blast_markers[state.blast_count])


@compiled
def place_marker(setup: Setup, state: State, at: Pose, heading: int, distance: float) -> None:
    """So far from a point. If there are too many, the oldest goes."""
    if not setup.rulings.blast_markers:
        return
    if state.blast_count == MAX_BLAST_MARKERS:
        _remove(state, 0)
    (east, north), marker = direction(heading), state.blast_markers[state.blast_count]
    marker.x = max(0, min(setup.rulings.table_width, at.x + round(east * distance)))
    marker.y = max(0, min(setup.rulings.table_depth, at.y + round(north * distance)))
    state.blast_count += 1
    if state.phase == Phase.SHOOTING:
        state.fresh_blasts = min(state.blast_count, state.fresh_blasts + 1)
    for number in range(ship_count(setup)):
        count_touching(setup, state, nth_ship(setup, number))


@compiled
def place_against(setup: Setup, state: State, index: int, source: Pose) -> None:
    """Against a base: towards the source if it is the first, and then fanning out."""
    ship = state.ships[index]
    fan = FAN * ((ship.blast_markers + 1) // 2) * (1 if ship.blast_markers % 2 else -1)
    heading = (turned(ship.pose.heading, bearing_to(ship.pose, source)) + fan) % 360
    place_marker(setup, state, ship.pose, heading, setup.designs[index].radius + 0.9 * BLAST_RADIUS)


@compiled
def place_cloud(setup: Setup, state: State, centre: Pose, count: int) -> None:
    for number in range(count):
        place_marker(setup, state, centre, SPIRAL * number % 360, BLAST_RADIUS * math.sqrt(number))


@compiled
def run_to_blast(state: State, pose: Pose, half: float, radius: int, start: float) -> float:
    """How far ahead a salvo `half` wide, or a base of this radius, first touches one."""
    nearest = NEVER
    for place in range(state.blast_count):
        marker = state.blast_markers[place]
        run = run_to_circle(pose, half, marker.x, marker.y, radius + BLAST_RADIUS, start)
        nearest = min(nearest, run)
    return nearest


@compiled
def is_obscured(state: State, pose: Pose, radius: int, target: Pose, target_radius: int) -> bool:
    """Whether one touches either base or lies between them. A ship's or a squadron's guns all fire
    at once, so those that it has just made don't count."""
    east, north = target.x - pose.x, target.y - pose.y
    squared = max(1, east * east + north * north)
    for place in range(state.blast_count - state.fresh_blasts):
        marker = state.blast_markers[place]
        x, y = marker.x - pose.x, marker.y - pose.y
        is_between = 0 <= x * east + y * north <= squared
        if is_between and float(x * north - y * east) ** 2 <= BLAST_RADIUS**2 * squared:
            return True
        if is_near(marker, pose, radius) or is_near(marker, target, target_radius):
            return True
    return False


@compiled
def oldest_loose(setup: Setup, state: State) -> int:
    """The first that touches no base, or -1."""
    for place in range(state.blast_count):
        is_held = False
        for number in range(ship_count(setup)):
            index = nth_ship(setup, number)
            if state.ships[index].blast_markers:
                pose, radius = state.ships[index].pose, setup.designs[index].radius
                is_held |= is_near(state.blast_markers[place], pose, radius)
        if not is_held:
            return place
    return -1


@compiled
def clear_away(setup: Setup, state: State, most: int) -> int:
    """Gives how many went."""
    for count in range(most):
        place = oldest_loose(setup, state)
        if place < 0:
            return count
        _remove(state, place)
    return most
