"""Observation rows for the courses and launches on offer: where each leads, and what it risks."""

import math
from typing import Annotated

from ....rules.core import Length, Moves, Record, compiled, overwrite
from ....rules.core.observations import MIDDLE, Byte, as_byte
from ..rules.actions import (
    FIRST_AIM,
    FIRST_STEER,
    LAUNCH_BEARINGS,
    SHIP_BEARINGS,
    ActionKind,
    course_of,
    course_row,
    parts_of,
)
from ..rules.codes import CM, FLEET, Fate, Step
from ..rules.courses import distance_at, dragged, offer_courses, plot, run_before_turning
from ..rules.endings import is_in_the_field
from ..rules.geometry import (
    NEVER,
    arcs_holding,
    aspect_to,
    direction,
    is_on_table,
    offset,
    run_to_base,
    runs_into,
    squared_range,
    turned,
)
from ..rules.markers import half_width, half_width_at, may_attack
from ..rules.menus import legal
from ..rules.records import Marker, Pose, Setup, State
from ..rules.ships import (
    armour_of,
    end_of,
    first_of,
    gun_strength,
    salvo_strength,
    shields_of,
    side_of,
)
from ..rules.tubes import marker_after
from ..rules.volleys import column_for, is_in_range
from .averages import (
    harm_along,
    lead_into,
    marker_harm,
    mean_hits,
    past_shields,
    salvo_worth,
    worth_of,
)

RUNS = FIRST_AIM + FLEET
STANDING_COLUMNS = 10
EXPECTED_PACE = 0.75  # of its speed, that an enemy is taken to move straight ahead


class CourseRow(Record):
    """It describes where the course ends. Enemies first move ahead at three quarters speed."""

    offered: bool  # the action is legal; if not, the row is zero
    leaves: bool  # it leaves the table, and so has no other column
    in_field: bool  # it counts towards holding the field
    stationary: bool  # it is short enough to leave the ship stationary
    to_centre: Byte
    to_edge: Byte  # straight ahead
    to_friend: Byte  # the nearest
    to_enemy: Byte  # the nearest, once it has moved
    enemy_ahead: Byte  # `128 + 127 * cosine` of the angle from the prow to that enemy
    enemy_abeam: Byte  # `127 * sine` of that angle, unsigned
    ahead_of_enemy: Byte  # `128 + 127 * cosine` of the angle from that enemy's prow to the ship
    guns: Byte  # the harm that they can do to their best target, where it stands now
    torpedoes: Byte  # likewise, loaded or not
    enemy_guns: Byte  # harm from the guns that bear on it
    enemy_guns_turning: Byte  # harm from all guns in range, if they came to bear
    enemy_torpedoes: Byte  # harm from the tubes that face it
    markers_now: Byte  # harm from markers that its last leg meets, or that next move into it
    markers_later: Byte  # harm from their move after that


class RunRow(Record):
    """Harm is what the salvo does on that bearing if no ship moves, less that to its own side."""

    offered: bool  # the action is legal; if not, the row is zero
    harm_now: Byte  # in its first move, in twos, plus 128
    harm_later: Byte  # likewise, in its second


class _Foe(Record):
    index: int
    expected: Pose
    gun_range: int


class Foes(Record):
    count: int
    ships: Annotated[list[_Foe], Length(FLEET)]


@compiled
def observe_courses(setup: Setup, state: State, rows: list[CourseRow]) -> None:
    index, rulings, moves, foes = state.task.ship, setup.rulings, Moves(), Foes()
    design, ship, bend, end = setup.designs[index], state.ships[index], Pose(), Pose()
    offer_courses(rulings, design, ship, ship.order, moves)
    find_foes(setup, state, side_of(index), foes)
    run = run_before_turning(rulings, design, ship.order)
    for place in range(moves.count):
        row = rows[course_row(moves.actions[place])]
        pace, early, late = course_of(moves.actions[place])
        distance = dragged(design, ship, distance_at(design, ship, ship.order, pace))
        plot(ship.pose, run, distance, early, late, bend, end)
        row.offered = True
        row.leaves = not (is_on_table(rulings, bend) and is_on_table(rulings, end))
        if not row.leaves:
            row.stationary = distance < rulings.stationary_under
            _observe_table(setup, end, row)
            _observe_friends(setup, state, index, end, row)
            _observe_foes(setup, state, index, foes, end, row)
            _observe_markers(setup, state, bend, max(0, distance - run * (early != 0)), end, row)


@compiled
def observe_standing(setup: Setup, state: State, index: int, foes: Foes, out: list[Byte]) -> None:
    ship, row = state.ships[index], CourseRow()
    row.stationary = ship.stationary
    _observe_table(setup, ship.pose, row)
    _observe_foes(setup, state, index, foes, ship.pose, row)
    out[0], out[1], out[2] = row.to_centre, row.to_edge, row.to_enemy
    out[3], out[4], out[5] = row.enemy_ahead, row.enemy_abeam, row.ahead_of_enemy
    out[6], out[7] = row.guns, row.enemy_guns
    out[8], out[9] = row.enemy_guns_turning, row.enemy_torpedoes


@compiled
def find_foes(setup: Setup, state: State, side: int, foes: Foes) -> None:
    for other in range(first_of(1 - side), end_of(setup, 1 - side)):
        if state.ships[other].fate == Fate.FIGHTING:
            foe = foes.ships[foes.count]
            foes.count += 1
            foe.index, foe.gun_range = other, setup.designs[other].gun_range
            lead_into(foe.expected, setup.designs[other], state.ships[other], EXPECTED_PACE)


@compiled
def _observe_table(setup: Setup, end: Pose, row: CourseRow) -> None:
    rulings, (east, north) = setup.rulings, direction(end.heading)
    x, y = end.x - rulings.table_width / 2, end.y - rulings.table_depth / 2
    row.in_field, row.to_centre = is_in_the_field(rulings, end), _cm(x * x + y * y)
    across = (rulings.table_width - end.x if east > 0 else end.x) / max(1e-6, abs(east))
    along = (rulings.table_depth - end.y if north > 0 else end.y) / max(1e-6, abs(north))
    row.to_edge = as_byte(min(across, along) / CM)


@compiled
def _observe_friends(setup: Setup, state: State, index: int, end: Pose, row: CourseRow) -> None:
    nearest = NEVER
    for friend in range(first_of(side_of(index)), end_of(setup, side_of(index))):
        if friend != index and state.ships[friend].fate == Fate.FIGHTING:
            nearest = min(nearest, squared_range(end, state.ships[friend].pose))
    row.to_friend = _cm(nearest)


@compiled
def _cm(squared: float) -> int:
    return as_byte(math.sqrt(squared) / CM)


@compiled
def _observe_foes(
    setup: Setup, state: State, index: int, foes: Foes, end: Pose, row: CourseRow
) -> None:
    guns = torpedoes = holding = turning = salvos = 0.0
    own_range = setup.designs[index].gun_range
    nearest, least, run = 0, NEVER * NEVER, setup.rulings.torpedo_speed + CM
    for number in range(foes.count):
        foe = foes.ships[number]
        pose, squared = state.ships[foe.index].pose, squared_range(end, foe.expected)
        if squared_range(end, pose) <= own_range**2:
            still = state.ships[foe.index].stationary
            guns = max(guns, _gun_harm(setup, state, index, end, foe.index, pose, still)[0])
        is_near = row.offered and squared_range(end, pose) <= run**2
        if is_near and _is_lined_up(setup, state, index, end, foe.index):
            torpedoes = max(torpedoes, _salvo_harm(setup, state, index, end, foe.index, pose))
        if squared <= foe.gun_range**2:
            bearing, all_guns = _gun_harm(
                setup, state, foe.index, foe.expected, index, end, row.stationary
            )
            holding, turning = holding + bearing, turning + all_guns
        if squared <= run**2 and offset(foe.expected, end.x, end.y)[0] > 0:
            salvos += _salvo_harm(setup, state, foe.index, foe.expected, index, end)
        if squared < least:
            nearest, least = number, squared
    row.guns, row.torpedoes = as_byte(guns), as_byte(torpedoes)
    row.enemy_guns, row.enemy_guns_turning = as_byte(holding), as_byte(turning)
    row.enemy_torpedoes, row.to_enemy = as_byte(salvos), _cm(least)
    if foes.count:
        pose, scale = foes.ships[nearest].expected, 127 / (math.sqrt(least) + 1)
        ahead, starboard = offset(end, pose.x, pose.y)
        row.enemy_ahead = as_byte(MIDDLE + ahead * scale)
        row.enemy_abeam = as_byte(abs(starboard) * scale)
        row.ahead_of_enemy = as_byte(MIDDLE + offset(pose, end.x, end.y)[0] * scale)


@compiled
def _gun_harm(
    setup: Setup, state: State, index: int, pose: Pose, target: int, place: Pose, still: bool
) -> tuple[float, float]:
    """From the guns that bear, and from all those in range."""
    rulings, design, victim = setup.rulings, setup.designs[index], setup.designs[target]
    aspect, squared = aspect_to(place, pose), squared_range(pose, place)
    column = column_for(rulings, victim, still, aspect) - design.special.gunnery
    (ahead, starboard), bearing, in_range = offset(pose, place.x, place.y), 0.0, 0.0
    for number in range(design.gun_count):
        gun, strength = design.guns[number], gun_strength(design, state.ships[index], number)
        if is_in_range(gun, squared):
            hits = mean_hits(
                rulings, gun.kind, strength, column, squared, armour_of(victim, aspect)
            )
            in_range += hits
            bearing += hits * (gun.arcs & arcs_holding(ahead, starboard) != 0)
    return _hits_harm(setup, state, target, bearing), _hits_harm(setup, state, target, in_range)


@compiled
def _hits_harm(setup: Setup, state: State, target: int, hits: float) -> float:
    design, ship = setup.designs[target], state.ships[target]
    return worth_of(design, ship, past_shields(hits, shields_of(design, ship)))


@compiled
def _is_lined_up(setup: Setup, state: State, index: int, end: Pose, target: int) -> bool:
    strength, pose = salvo_strength(setup.designs[index], state.ships[index]), Pose()
    half, radius = half_width_at(setup.rulings, strength), setup.designs[target].radius
    overwrite(pose, end)
    for bearing in range(SHIP_BEARINGS if strength else 0):
        pose.heading = turned(end.heading, LAUNCH_BEARINGS[bearing])
        if run_to_base(pose, half, state.ships[target].pose, radius, 0.0) < NEVER:
            return True
    return False


@compiled
def _salvo_harm(
    setup: Setup, state: State, index: int, pose: Pose, target: int, place: Pose
) -> float:
    design, victim, ship = setup.designs[index], setup.designs[target], state.ships[target]
    strength, aspect = salvo_strength(design, state.ships[index]), aspect_to(place, pose)
    return salvo_worth(
        setup.rulings, design.torpedo, strength, victim, ship, aspect, ship.stationary
    )


@compiled
def _observe_markers(
    setup: Setup, state: State, bend: Pose, last_leg: int, end: Pose, row: CourseRow
) -> None:
    index, speed, now, later = state.task.ship, setup.rulings.torpedo_speed, 0.0, 0.0
    radius = setup.designs[index].radius
    for place in range(state.marker_count):
        marker = state.markers[place]
        half = half_width(setup.rulings, marker)
        run = run_to_base(marker.pose, half, end, radius, 0.0)
        is_met = setup.rulings.ships_meet_markers and may_attack(
            setup.rulings, state, marker, index
        )
        if is_met and runs_into(bend, radius, last_leg, marker.pose, half):
            now += marker_harm(setup, state, marker, index, aspect_to(bend, marker.pose))
        elif run <= 2 * speed:
            harm = marker_harm(setup, state, marker, index, aspect_to(end, marker.pose))
            now, later = now + harm * (run <= speed), later + harm * (run > speed)
    row.markers_now, row.markers_later = as_byte(now), as_byte(later)


@compiled
def observe_runs(setup: Setup, state: State, rows: list[RunRow]) -> None:
    if state.task.step != Step.LAUNCH and state.task.step != Step.STEER:
        return
    moves = Moves()
    legal(setup, state, moves)
    for place in range(moves.count):
        kind, _, option, target = parts_of(moves.actions[place])
        if kind == ActionKind.LAUNCH or kind == ActionKind.STEER or kind == ActionKind.AIM:
            marker = Marker()
            marker_after(setup, state, moves.actions[place], marker)
            row = option + FIRST_STEER * (kind == ActionKind.STEER)
            row = FIRST_AIM + target if kind == ActionKind.AIM else row
            _observe_run(setup, state, marker, rows[row])


@compiled
def _observe_run(setup: Setup, state: State, marker: Marker, row: RunRow) -> None:
    now = harm_along(setup, state, marker, setup.rulings.torpedo_speed, 0)
    later = harm_along(setup, state, marker, 2 * setup.rulings.torpedo_speed, 0) - now
    row.offered = True
    row.harm_now, row.harm_later = as_byte(MIDDLE + now / 2), as_byte(MIDDLE + later / 2)
