"""The courses that a ship may take: those on the menu, and any other that is legal."""

from typing import Annotated

from ....rules.core import Length, Moves, Record, compiled, offer, overwrite
from .actions import FREE_BITS, ActionKind, course_action, course_of, is_free
from .blast_markers import run_to_blast
from .codes import CM, TURN_STEP, Pace, SpecialOrder
from .geometry import NEVER, advance, bearing_to, is_within, range_to, turned
from .records import Design, Pose, Setup, Ship, State
from .rulings import Rulings
from .ships import speed_of, turn_of

LEGS = 3
BLAST_DRAG = 5 * CM
_LEG_BITS, _TURN_BITS, _STRAIGHT_ON = 13, 8, 128


class Course(Record):
    """Straight legs, each followed by a turn of so many degrees to starboard. The last has none."""

    legs: Annotated[list[int], Length(LEGS)]
    turns: Annotated[list[int], Length(LEGS)]


@compiled
def length_of(course: Course) -> int:
    return course.legs[0] + course.legs[1] + course.legs[2]


@compiled
def follow(pose: Pose, course: Course, leg: int) -> None:
    advance(pose, course.legs[leg])
    pose.heading = turned(pose.heading, course.turns[leg])


@compiled
def distance_at(design: Design, ship: Ship, order: SpecialOrder, pace: int) -> int:
    speed = speed_of(design, ship)
    return speed * (pace if order == SpecialOrder.RETROS else pace + 2) >> 2


@compiled
def dragged(design: Design, ship: Ship, distance: int) -> int:
    """As much of a distance as the blast markers that it starts among will allow."""
    if ship.blast_markers == 0:
        return distance
    return max(0, min(distance, speed_of(design, ship) - BLAST_DRAG))


@compiled
def run_before_turning(rulings: Rulings, design: Design, order: SpecialOrder) -> int:
    return 0 if order == SpecialOrder.RETROS and rulings.retros_turn_freely else design.run


@compiled
def turns_allowed(design: Design, ship: Ship, order: SpecialOrder) -> int:
    if order == SpecialOrder.LOCK_ON or turn_of(design, ship) == 0:
        return 0
    return 2 if order == SpecialOrder.NEW_HEADING else 1


@compiled
def offer_courses(
    rulings: Rulings, design: Design, ship: Ship, order: SpecialOrder, moves: Moves
) -> None:
    """An early turn comes straight after the run that it needs, and a late one ends the move."""
    run, turns = run_before_turning(rulings, design, order), turns_allowed(design, ship, order)
    most = turn_of(design, ship) if turns else 0
    for pace in range(Pace.MOST + 1 if speed_of(design, ship) else 1):
        distance = distance_at(design, ship, order, pace)
        offer(moves, course_action(pace, 0, 0))
        for steps in range(-most, most + 1):
            if steps and distance >= run:
                offer(moves, course_action(pace, steps, 0))
            if steps and distance > run:
                offer(moves, course_action(pace, 0, steps))
            if steps and turns == 2 and distance >= 2 * run:
                for late in range(-most, most + 1):
                    if late:
                        offer(moves, course_action(pace, steps, late))


@compiled
def plot(
    start: Pose, run: int, distance: int, early: int, late: int, bend: Pose, end: Pose
) -> None:
    """Where a course on the menu bends, which is its start if it doesn't, and where it ends."""
    overwrite(bend, start)
    if early and distance >= run:
        advance(bend, run)
        bend.heading, distance = turned(bend.heading, TURN_STEP * early), distance - run
    overwrite(end, bend)
    advance(end, distance)
    if late and distance >= run:
        end.heading = turned(end.heading, TURN_STEP * late)


@compiled
def free_course(course: Course) -> int:
    """As an action."""
    action = int(ActionKind.MOVE) << FREE_BITS
    for leg in range(LEGS):
        action |= course.legs[leg] << _LEG_BITS * leg
    for leg in range(LEGS - 1):
        action |= course.turns[leg] + _STRAIGHT_ON << _LEG_BITS * LEGS + _TURN_BITS * leg
    return action


@compiled
def unpack_course(action: int, course: Course) -> None:
    for leg in range(LEGS):
        course.legs[leg] = action >> _LEG_BITS * leg & (1 << _LEG_BITS) - 1
    for leg in range(LEGS - 1):
        packed = action >> _LEG_BITS * LEGS + _TURN_BITS * leg & (1 << _TURN_BITS) - 1
        course.turns[leg] = packed - _STRAIGHT_ON


@compiled
def course_for(setup: Setup, state: State, action: int, course: Course) -> None:
    """Fill a zeroed course with that of a move."""
    if is_free(action):
        unpack_course(action, course)
        return
    design, ship = setup.designs[state.task.ship], state.ships[state.task.ship]
    pace, early, late = course_of(action)
    distance = distance_at(design, ship, ship.order, pace)
    if early:
        run = run_before_turning(setup.rulings, design, ship.order)
        course.legs[0], course.legs[1] = run, distance - run
        course.turns[0], course.turns[1] = TURN_STEP * early, TURN_STEP * late
    else:
        course.legs[0], course.turns[0] = distance, TURN_STEP * late


@compiled
def course_alongside(setup: Setup, state: State, index: int, target: int, course: Course) -> bool:
    """Find one that ends against another ship's base, with at most an early turn."""
    design, ship, goal = setup.designs[index], state.ships[index], state.ships[target].pose
    contact = design.radius + setup.designs[target].radius
    most = dragged(design, ship, distance_at(design, ship, ship.order, Pace.MOST))
    if not is_within(ship.pose, goal, most + contact):
        return False
    least, pose = min(most, distance_at(design, ship, ship.order, Pace.LEAST)), Pose()
    for turns in range(min(1, turns_allowed(design, ship, ship.order)) + 1):
        run = run_before_turning(setup.rulings, design, ship.order) * turns
        widest = TURN_STEP * turn_of(design, ship) * turns
        overwrite(pose, ship.pose)
        advance(pose, run)
        turn = max(-widest, min(widest, bearing_to(pose, goal)))
        leg = max(0, least - run, min(most - run, int(range_to(pose, goal)) - contact // 2))
        pose.heading = turned(pose.heading, turn)
        advance(pose, leg)
        if run + leg <= most and is_within(pose, goal, contact):
            course.legs[0], course.legs[1], course.turns[0] = run, leg, turn
            return True
    return False


@compiled
def slow_among_blasts(setup: Setup, state: State, index: int, top: int, course: Course) -> bool:
    """Whether a course touches blast markers. If so it is cut to 5 cm under the top speed, though
    not to short of the first of them, and loses any turn whose run that cuts short."""
    design, ship, pose = setup.designs[index], state.ships[index], Pose()
    overwrite(pose, ship.pose)
    first, sailed = NEVER, 0
    for leg in range(LEGS if state.blast_count else 0):
        if course.legs[leg] and first == NEVER:
            run = run_to_blast(state, pose, 0.0, design.radius, 0.0)
            first = sailed + run if run <= course.legs[leg] else NEVER
        follow(pose, course, leg)
        sailed += course.legs[leg]
    if first == NEVER:
        return False
    left, needed = (
        max(top - BLAST_DRAG, int(first)),
        run_before_turning(setup.rulings, design, ship.order),
    )
    for leg in range(LEGS):
        course.legs[leg] = min(course.legs[leg], left)
        course.turns[leg] *= course.legs[leg] >= needed
        left -= course.legs[leg]
    return True
