"""The courses that a ship weighs, and how near the enemy each one ends."""

import math
from typing import Annotated

from ....rules.core import Length, Record, compiled, overwrite
from ..rules.codes import MAX_TURN, Aspect, Pace, SpecialOrder
from ..rules.courses import distance_at, dragged, plot, run_before_turning
from ..rules.geometry import NEVER, aspect_from, direction
from ..rules.records import Pose, Setup, State
from .survey import MEAN_SURGE, Foe, Survey, Threat, fade_of
from .weights import Stance, Weights

LANES = 4  # courses that a processor can work on at once
# Rounded up to whole vectors of any width, or the columns' loops are compiled without them.
MAX_COURSES = (len(Pace) * (2 * MAX_TURN + 1) ** 2 + 15) // 16 * 16
Column = Annotated[list[float], Length(MAX_COURSES, zeroed=False)]
Triple = tuple[float, float, float]  # by aspect


class PlottedCourse(Record):
    order: SpecialOrder
    start: Pose
    bend: Pose
    end: Pose
    first_leg: int
    second_leg: int
    stops: bool  # it leaves the ship stationary


class Courses(Record):
    """Every course is set against every enemy, so their ends are also kept as columns, whose
    loops compile to vector instructions as long as they don't branch."""

    count: int
    may_stop: bool
    plots: Annotated[list[PlottedCourse], Length(MAX_COURSES, zeroed=False)]
    x: Column
    y: Column
    east: Column
    north: Column
    stops: Column  # 1 or 0
    danger: Column
    to_nearest: Column
    nearest: Annotated[list[int], Length(MAX_COURSES, zeroed=False)]  # among the survey's foes


@compiled
def add_course(
    setup: Setup, state: State, order: SpecialOrder, move: tuple[int, int, int], courses: Courses
) -> None:
    design, ship = setup.designs[state.task.ship], state.ships[state.task.ship]
    course, (pace, early, late) = courses.plots[courses.count], move
    courses.count += 1
    distance = dragged(design, ship, distance_at(design, ship, order, pace))
    distance += MEAN_SURGE * (order == SpecialOrder.FULL_AHEAD)
    run, course.order = run_before_turning(setup.rulings, design, order), order
    overwrite(course.start, ship.pose)
    plot(ship.pose, run, distance, early, late, course.bend, course.end)
    course.first_leg = run if early and distance >= run else 0
    course.second_leg = distance - course.first_leg
    course.stops = distance < setup.rulings.stationary_under or design.speed == 0
    courses.may_stop |= course.stops


@compiled
def face_foes(weights: Weights, stance: Stance, seen: Survey, courses: Courses) -> None:
    """Find each course's danger and nearest enemy."""
    padded = (courses.count + LANES - 1) // LANES * LANES
    for place in range(padded):
        course = courses.plots[min(place, courses.count - 1)]
        end, courses.stops[place] = course.end, course.stops
        courses.x[place], courses.y[place] = end.x, end.y
        courses.east[place], courses.north[place] = direction(end.heading)
        courses.danger[place], courses.to_nearest[place], courses.nearest[place] = 0.0, NEVER, 0
    for number in range(seen.foe_count):
        _face(fade_of(weights), stance, seen.foes[number], number, courses, padded)


@compiled
def _face(fade: float, stance: Stance, foe: Foe, number: int, courses: Courses, count: int) -> None:
    their_x, their_y, (their_east, their_north) = (
        foe.next.x,
        foe.next.y,
        direction(foe.next.heading),
    )
    gun_reach, salvo_reach, menace = foe.gun_reach, foe.salvo_reach, foe.menace
    guns, salvo = _triples(foe.threats[0])
    guns_if_still, salvo_if_still = _triples(foe.threats[1])
    feared_guns = stance.feared_guns[0], stance.feared_guns[1], stance.feared_guns[2]
    feared_torpedoes = stance.feared_torpedoes
    for place in range(count):
        x, y = their_x - courses.x[place], their_y - courses.y[place]
        east, north = courses.east[place], courses.north[place]
        ahead, starboard = x * east + y * north, x * north - y * east
        distance = math.sqrt(ahead * ahead + starboard * starboard)
        nearest, to_nearest = courses.nearest[place], courses.to_nearest[place]
        courses.nearest[place] = number if distance < to_nearest else nearest
        courses.to_nearest[place] = min(to_nearest, distance)
        shown = aspect_from(ahead, starboard)
        faced = aspect_from(-x * their_east - y * their_north, y * their_east - x * their_north)
        gunned = max(0.0, min(1.0, 0.5 + (gun_reach - distance) / fade))
        aimed = max(0.0, min(1.0, 0.5 + (salvo_reach - distance) / fade))
        aimed *= _at((1.0, 0.5, 0.0), faced)
        stops = courses.stops[place]
        gunned *= stops * _at(guns_if_still, shown) + (1.0 - stops) * _at(guns, shown)
        aimed *= stops * _at(salvo_if_still, shown) + (1.0 - stops) * _at(salvo, shown)
        threat = _at(feared_guns, faced) * gunned + feared_torpedoes * aimed
        courses.danger[place] += threat if distance < menace else 0.0


@compiled
def _triples(threat: Threat) -> tuple[Triple, Triple]:
    guns, salvo = threat.guns, threat.salvo
    return (guns[0], guns[1], guns[2]), (salvo[0], salvo[1], salvo[2])


@compiled
def _at(figures: Triple, aspect: Aspect) -> float:
    closing, abeam, away = figures
    end_on = away if aspect > Aspect.ABEAM else closing
    return abeam if aspect & Aspect.ABEAM else end_on
