"""The nova cannon: a shell that is aimed at a ship, scatters, and strikes all that it touches."""

from ....rules.core import Dice, Log, compiled, emit, overwrite, successes, total
from .blast_markers import place_cloud
from .codes import CM, SCATTER_DISTANCE, SCATTER_WAY, EventKind, Shell, Step
from .geometry import advance, bearing_to, is_on_table, is_within, touches
from .hits import hit
from .markers import half_width, remove_marker
from .records import Pose, Setup, State
from .ships import is_on_the_table, nth_ship, ship_count
from .tasks import done
from .waves import WAVE_RADIUS, remove_wave

LEAST_RANGE = 30 * CM
SHELL_RADIUS, CENTRE_RADIUS = 250, 60
ON_TARGET = 5  # two faces of a scatter die are hits
HOURS = 12  # the ways that it can point, as on a clock whose 12 lies along the line of fire


@compiled
def scatter_dice(squared_range: int) -> int:
    return 1 + (squared_range > (45 * CM) ** 2) + (squared_range > (60 * CM) ** 2)


@compiled
def shell_at(gap: int, radius: int) -> Shell:
    """For a base whose centre is this far, squared, from the shell's."""
    if gap <= (radius + CENTRE_RADIUS) ** 2:
        return Shell.STRUCK
    return Shell.GRAZED if gap <= (radius + SHELL_RADIUS) ** 2 else Shell.NONE


@compiled
def roll_scatter(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    target, firer, burst = state.task.target, state.ships[state.task.ship].pose, Pose()
    overwrite(burst, state.ships[target].pose)
    hour = distance = caught = 0
    if not successes(dice, Step.GUNNERY, 1, 6, ON_TARGET):
        hour = total(dice, SCATTER_WAY, 1, HOURS)
        count = scatter_dice((firer.x - burst.x) ** 2 + (firer.y - burst.y) ** 2)
        distance = total(dice, SCATTER_DISTANCE, count, 6)
        burst.heading = (firer.heading + bearing_to(firer, burst) + 360 // HOURS * hour) % 360
        advance(burst, CM * distance)
    for number in range(ship_count(setup)):
        index = nth_ship(setup, number)
        ship = state.ships[index]
        if is_on_the_table(ship):
            gap = (ship.pose.x - burst.x) ** 2 + (ship.pose.y - burst.y) ** 2
            ship.due.shell = shell_at(gap, setup.designs[index].radius)
            caught += ship.due.shell != Shell.NONE
    destroyed = _destroy_ordnance(setup, state, burst)
    emit(log, EventKind.SCATTERED, target, distance, hour, caught, destroyed)
    if caught + destroyed == 0 and is_on_table(setup.rulings, burst):
        place_cloud(setup, state, burst, 1)
    done(state)


@compiled
def _destroy_ordnance(setup: Setup, state: State, burst: Pose) -> int:
    before = state.marker_count + state.wave_count
    for place in range(state.marker_count - 1, -1, -1):
        marker = state.markers[place]
        if touches(marker.pose, half_width(setup.rulings, marker), burst, SHELL_RADIUS):
            remove_marker(state, place)
    for place in range(state.wave_count - 1, -1, -1):
        if is_within(state.waves[place].pose, burst, SHELL_RADIUS + WAVE_RADIUS):
            remove_wave(state, place)
    return before - state.marker_count - state.wave_count


@compiled
def roll_shell(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """Its hits ignore Armour, but not shields."""
    target = state.task.target
    ship = state.ships[target]
    is_struck, ship.due.shell = ship.due.shell == Shell.STRUCK, Shell.NONE
    hits = total(dice, Step.SHELL, 1, 6) if is_struck else 1
    emit(log, EventKind.SHELLED, target, hits, is_struck)
    hit(setup, state, target, hits, 0, ship.pose, log)
