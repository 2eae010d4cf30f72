"""Reading and naming the orders that aren't on the menu, such as "17 cm, then 30° to port"."""

import re
from contextlib import suppress

from ....rules.core.errors import IllegalMove
from ....rules.text.wording import counted
from ..rules.actions import FREE_BITS, ActionKind
from ..rules.codes import CM, TURN_STEP, Pace, Step
from ..rules.courses import (
    LEGS,
    Course,
    distance_at,
    free_course,
    run_before_turning,
    turns_allowed,
    unpack_course,
)
from ..rules.flights import free_flight, unpack_flight
from ..rules.geometry import is_on_table, range_to
from ..rules.records import Pose, Setup, State
from ..rules.ships import turn_of
from ..rules.tubes import free_bearing, unpack_bearing, widest_launch
from .words import way

_LONGEST = 200  # characters
_NUMBER, _SIDE = r"\d{1,6}(?:[.,]\d{1,6})?", r"port|starboard|left|right"
_DEGREES = r"\s*(?:°|º|˚|degrees?|degs?)?"
_STEP = re.compile(
    rf"(?P<cm>{_NUMBER})\s*(?:cm|centimet(?:re|er)s?)\b"
    rf"|(?P<angle>{_NUMBER}){_DEGREES}\s*(?:to\s+(?:the\s+)?)?(?P<side>{_SIDE})\b"
    rf"|(?:to\s+)?(?P<side_first>{_SIDE})[\s-]*(?P<angle_last>{_NUMBER})(?!\d|\s*cm){_DEGREES}"
    r"|(?:moves?|turns?|launch(?:es)?|steers?|torpedo(?:es)?|then|and|straight|dead|ahead)\b"
    r"|[\s,;.]+"
)
_COORDINATE = r"(\d{1,6}(?:\.\d{1,6})?)"
_POINT = re.compile(
    rf"(?:fl(?:y|ies)\s+)?to\s*[(\[]?{_COORDINATE}\s*[,; ]\s*{_COORDINATE}[)\]]?\.?"
)
_VERBS = {ActionKind.LAUNCH: "launch", ActionKind.STEER: "steer"}

Steps = list[tuple[bool, int]]  # whether each is a turn, and its degrees to starboard or its length


def _cm(hundredths: int) -> str:
    return f"{hundredths / CM:g} cm"


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def course_steps(course: Course, moves: str = "", turns: str = "") -> list[str]:
    steps = []
    for leg, turn in zip(course.legs, course.turns, strict=True):
        steps += [f"{moves}{_cm(leg)}"] * bool(leg) + [f"{turns}{way(turn)}"] * bool(turn)
    return steps


def name_order(action: int) -> str:
    kind = action >> FREE_BITS
    if kind == ActionKind.MOVE:
        unpack_course(action, course := Course())
        steps = course_steps(course)
        return ", then ".join(steps if any(course.legs) else ["0 cm", *steps])
    if kind in _VERBS:
        degrees = unpack_bearing(action)
        side = "starboard" if degrees > 0 else "port"
        return f"{_VERBS[ActionKind(kind)]} {abs(degrees)}° to {side}"
    if kind == ActionKind.FLY:
        x, y = unpack_flight(action)
        return f"fly to ({x / CM:g}, {y / CM:g})"
    return ""


def _read_steps(text: str) -> Steps | None:
    steps, at = [], 0
    while at < len(text):
        if not (found := _STEP.match(text, at)):
            return None
        at = found.end()
        if found["cm"]:
            steps.append((False, round(CM * _number(found["cm"]))))
        elif angle := found["angle"] or found["angle_last"]:
            if _number(angle) % 1:
                raise IllegalMove(f"Give the angle in whole degrees, not {angle}.")
            is_to_port = (found["side"] or found["side_first"]) in ("port", "left")
            steps.append((True, int(_number(angle)) * (-1 if is_to_port else 1)))
    return steps


def read_order(setup: Setup, state: State, name: str, text: str) -> int | None:
    """`name` is that of the ship that is due, which the text may begin with."""
    text, step = (
        text[:_LONGEST].strip().casefold().removeprefix(f"{name.casefold()} "),
        state.task.step,
    )
    if step == Step.FLY:
        return _flight(setup, state, text)
    if step not in (Step.HELM, Step.LAUNCH, Step.STEER) or not (steps := _read_steps(text)):
        return None
    if step == Step.HELM:
        return None if all(is_turn for is_turn, _ in steps) else _course(setup, state, name, steps)
    if len(steps) > 1 or not steps[0][0]:
        return None
    is_launch, degrees = step == Step.LAUNCH, steps[0][1]
    most = widest_launch(setup.designs[state.task.ship]) if is_launch else TURN_STEP
    if abs(degrees) > most:
        what = f"{name} can launch" if is_launch else "The salvo can turn"
        raise IllegalMove(f"{what} up to {most}° to either side, not {abs(degrees)}°.")
    return free_bearing(ActionKind.LAUNCH if is_launch else ActionKind.STEER, degrees)


def _limits(setup: Setup, state: State) -> tuple[int, int, int, int, int]:
    """The ship's least and most move, its turns, their widest angle, and the run to each."""
    design, ship = setup.designs[state.task.ship], state.ships[state.task.ship]
    least, most = (distance_at(design, ship, ship.order, pace) for pace in (Pace.LEAST, Pace.MOST))
    turns, run = (
        turns_allowed(design, ship, ship.order),
        run_before_turning(setup.rulings, design, ship.order),
    )
    return least, most, turns, TURN_STEP * turn_of(design, ship), run


def _course(setup: Setup, state: State, name: str, steps: Steps) -> int:
    least, most, allowed, widest, run = _limits(setup, state)
    legs, turns = [0], []
    for is_turn, amount in steps:
        if is_turn and amount:
            legs, turns = [*legs, 0], [*turns, amount]
        elif not is_turn:
            legs[-1] += amount
    if not least <= sum(legs) <= most:
        span = f"must move {_cm(least)} to {_cm(most)} in all" if most else "can't move"
        raise IllegalMove(f"{name} {span}, not {_cm(sum(legs))}.")
    if len(turns) > allowed:
        able = f"may make only {counted(allowed, 'turn')}" if allowed else "can't turn"
        raise IllegalMove(f"{name} {able} in this move.")
    for leg, turn in zip(legs, turns, strict=False):
        if abs(turn) > widest:
            raise IllegalMove(f"{name} can turn up to {widest}° at a time, not {abs(turn)}°.")
        if leg < run:
            raise IllegalMove(f"{name} must move {_cm(run)} before each turn, not {_cm(leg)}.")
    legs, turns = (tuple([*each, *[0] * LEGS][:LEGS]) for each in (legs, turns))
    return free_course(Course(legs=legs, turns=turns))


def _flight(setup: Setup, state: State, text: str) -> int | None:
    if not (found := _POINT.fullmatch(text)):
        return None
    wave, goal = state.waves[state.task.wave], None
    with suppress(ValueError):  # too far off to be held
        goal = Pose(x=round(CM * float(found[1])), y=round(CM * float(found[2])))
    if goal is None or not is_on_table(setup.rulings, goal):
        raise IllegalMove("That point is off the table.")
    if (gap := round(range_to(wave.pose, goal))) > wave.speed:
        raise IllegalMove(f"That point is {_cm(gap)} away, and the wave flies {_cm(wave.speed)}.")
    return free_flight(goal.x, goal.y)


def hint_for(setup: Setup, state: State) -> str:
    match state.task.step:
        case Step.HELM:
            least, most, turns, widest, run = _limits(setup, state)
            distance = max(least, (most - CM) // CM * CM)
            turn = f", then {min(30, widest)}° to port" * (turns > 0 and distance >= run)
            return f'Or give any legal move, such as "{_cm(distance)}{turn}".' * (most > least)
        case Step.LAUNCH | Step.STEER:
            return 'Or give any legal angle, such as "10° to port".'
        case Step.FLY:
            pose = state.waves[state.task.wave].pose
            return f'Or give any point in reach, such as "to ({pose.x // CM}, {pose.y // CM})".'
    return ""
