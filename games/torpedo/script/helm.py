"""Rating a ship's courses, and each special order by the best course that it opens."""

from ....rules.core import Moves, Record, compiled
from ..features.averages import pass_chance
from ..rules.acting import BAY_WORTH, neediest, reload_worth
from ..rules.actions import ActionKind, course_of, is_course, parts_of
from ..rules.codes import CM, Pace, SpecialOrder
from ..rules.courses import run_before_turning
from ..rules.disengaging import WATCH
from ..rules.leadership import command_of
from ..rules.orders import taking_orders
from ..rules.records import Setup, State
from ..rules.ships import bays_of, end_of, first_of, is_among, is_fighting, turn_of
from ..rules.squadrons import first_among
from .courses import Courses, add_course, face_foes
from .daring import best_ram, boarding_gain, flight_gain
from .places import Worth, appraise
from .survey import Survey, stance_of, take_survey
from .weights import Weights

HALVED_GUNS = 0.4  # shields make half the dice less than half as good
OUT_OF_TURN = 3.0  # points by which a ship that should test first is put ahead


@compiled
def _try_course(
    setup: Setup,
    state: State,
    weights: Weights,
    seen: Survey,
    courses: Courses,
    place: int,
    worth: Worth,
) -> float:
    """What a course is worth, before what its order does to the ship's guns."""
    appraise(setup, state, weights, seen, courses, place, worth)
    return worth.rest + worth.torpedoes * state.ships[seen.index].loaded


@compiled
def _plot_courses(setup: Setup, state: State, moves: Moves, courses: Courses) -> None:
    """Those on offer in their order, and then those that special orders would add."""
    for place in range(moves.count):
        if is_course(parts_of(moves.actions[place])[0]):
            order = state.ships[state.task.ship].order
            add_course(setup, state, order, course_of(moves.actions[place]), courses)
    for place in range(moves.count):
        kind, _, special, _ = parts_of(moves.actions[place])
        if kind == ActionKind.ORDER:
            _plot_manoeuvres(setup, state, SpecialOrder(special), courses)


class _Best(Record):
    """Of the courses on offer."""

    plain: float
    locked: float
    reloaded: float
    unarmed: float  # if it didn't fire
    safest: float  # the least danger


@compiled
def _rate_courses(
    setup: Setup,
    state: State,
    weights: Weights,
    seen: Survey,
    courses: Courses,
    moves: Moves,
    best: _Best,
) -> None:
    ship, worth, tried = state.ships[seen.index], Worth(), 0
    best.plain = best.locked = best.reloaded = best.unarmed = -1e9
    best.safest = 1e9
    for place in range(moves.count):
        if is_course(parts_of(moves.actions[place])[0]):
            _, early, late = course_of(moves.actions[place])
            rating = _try_course(setup, state, weights, seen, courses, tried, worth)
            rating += worth.guns * (weights.lock_on if ship.order == SpecialOrder.LOCK_ON else 1.0)
            if ship.disengaging:  # it won't fire, and wants the enemy well off
                rating = worth.rest + min(WATCH, courses.to_nearest[tried]) / CM
            moves.ratings[place], best.plain = rating, max(best.plain, rating)
            best.reloaded = max(best.reloaded, rating + worth.torpedoes * (not ship.loaded))
            best.unarmed = max(best.unarmed, worth.rest)
            best.safest = min(best.safest, courses.danger[tried])
            if early == 0 and late == 0:
                best.locked = max(best.locked, rating + (weights.lock_on - 1) * worth.guns)
            tried += 1


@compiled
def rate_helm(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    index, seen, courses, best = state.task.ship, Survey(), Courses(), _Best()
    _plot_courses(setup, state, moves, courses)
    seen.may_stop = courses.may_stop
    take_survey(setup, state, weights, index, seen)
    face_foes(weights, stance_of(weights, setup.designs[index]), seen, courses)
    _rate_courses(setup, state, weights, seen, courses, moves, best)
    highest, first = best.plain, first_of(state.side)
    for place in range(moves.count):
        kind, _, order, target = parts_of(moves.actions[place])
        if kind == ActionKind.ORDER:
            if_passed = _with_order(setup, state, weights, seen, courses, best, order) - best.plain
            moves.ratings[place] = best.plain + _gain(setup, state, weights, order, if_passed)
        elif kind == ActionKind.BOARD:
            gain = boarding_gain(setup, state, weights, first_of(1 - state.side) + target)
            moves.ratings[place] = best.unarmed + gain
        elif kind == ActionKind.DISENGAGE:
            moves.ratings[place] = best.plain + flight_gain(setup, state, weights, best.safest)
        elif kind == ActionKind.NEXT:  # these come last
            is_needed = first + target == neediest(setup, state) and not seen.is_last_turn
            moves.ratings[place] = highest + (OUT_OF_TURN if is_needed else -10 * OUT_OF_TURN)
        highest = highest if kind == ActionKind.NEXT else max(highest, moves.ratings[place])


@compiled
def _with_order(
    setup: Setup,
    state: State,
    weights: Weights,
    seen: Survey,
    courses: Courses,
    best: _Best,
    order: int,
) -> float:
    if order == SpecialOrder.LOCK_ON:
        return best.locked
    if order == SpecialOrder.RELOAD:
        ships, strength = taking_orders(setup, state, seen.index), 0
        while ships:
            strength += reload_worth(setup, state, first_among(ships))
            ships &= ships - 1
        craft = BAY_WORTH * bays_of(setup.designs[seen.index], state.ships[seen.index])
        sorties = weights.sortie * craft * (not state.ships[seen.index].craft_ready)
        return best.reloaded + sorties + weights.reloading * strength * (not seen.is_last_turn)
    found = _best_manoeuvre(setup, state, weights, seen, courses, SpecialOrder(order))
    return found + (best_ram(setup, state, weights) if order == SpecialOrder.FULL_AHEAD else 0.0)


@compiled
def _plot_manoeuvres(setup: Setup, state: State, order: SpecialOrder, courses: Courses) -> None:
    """Only a few of the courses that the order adds are tried."""
    design, ship = setup.designs[state.task.ship], state.ships[state.task.ship]
    most = turn_of(design, ship)
    run = run_before_turning(setup.rulings, design, order)
    for way in range(-1, 2):
        if order == SpecialOrder.NEW_HEADING and way:
            move = int(Pace.MOST), way * most, way * most
        elif order == SpecialOrder.RETROS and (way == 0 or run == 0):
            move = int(Pace.MIDDLE if way else Pace.LEAST), way * most, 0
        elif order == SpecialOrder.FULL_AHEAD and way == 0:
            move = int(Pace.MOST), 0, 0
        else:
            continue
        add_course(setup, state, order, move, courses)


@compiled
def _best_manoeuvre(
    setup: Setup,
    state: State,
    weights: Weights,
    seen: Survey,
    courses: Courses,
    order: SpecialOrder,
) -> float:
    best, worth = -1e9, Worth()
    for place in range(courses.count):
        if courses.plots[place].order == order:
            rating = _try_course(setup, state, weights, seen, courses, place, worth)
            best = max(best, rating + HALVED_GUNS * worth.guns)
    return best


@compiled
def _gain(setup: Setup, state: State, weights: Weights, order: int, if_passed: float) -> float:
    index, waiting = state.task.ship, 0
    design, together = setup.designs[index], taking_orders(setup, state, index)
    for later in range(first_of(state.side), end_of(setup, state.side)):
        ship = state.ships[later]
        is_waiting = is_fighting(state, later) and not ship.acted and not ship.braced
        if is_waiting and not is_among(together, later):
            waiting += 1 + reload_worth(setup, state, later)
    passes = pass_chance(command_of(setup, state, index))
    if_passed += design.points * stance_of(weights, design).orders[order]
    return passes * if_passed - (1 - passes) * weights.failure * waiting - 0.01
