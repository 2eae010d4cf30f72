"""What one course is worth: the shots that it opens, the dangers, and where it leaves the ship."""

import math

from ....rules.core import Record, compiled
from ..features.averages import mean_hits, past_shields, worth_of
from ..rules.codes import CM, Critical, GunKind, ShipType
from ..rules.endings import is_in_the_field
from ..rules.geometry import (
    arcs_holding,
    aspect_to,
    direction,
    is_on_table,
    is_within,
    offset,
    run_to_base,
    runs_into,
)
from ..rules.records import Design, Pose, Setup, State
from ..rules.ships import armour_of, speed_of, turn_of
from ..rules.squadrons import FORMATION, first_among
from ..rules.volleys import is_in_range
from .courses import Courses, PlottedCourse
from .survey import Foe, Survey, stance_of
from .weights import Stance, Weights

SINE_45 = math.sqrt(0.5)


class Worth(Record):
    """In three parts, since an order changes each in its own way."""

    guns: float
    torpedoes: float
    rest: float


@compiled
def appraise(
    setup: Setup,
    state: State,
    weights: Weights,
    seen: Survey,
    courses: Courses,
    place: int,
    worth: Worth,
) -> None:
    course = courses.plots[place]
    design, end = setup.designs[seen.index], course.end
    stance = stance_of(weights, design)
    worth.guns = worth.torpedoes = worth.rest = 0.0
    if not (is_on_table(setup.rulings, end) and is_on_table(setup.rulings, course.bend)):
        worth.rest = -float(design.points)
        return
    _find_shots(setup, state, seen, end, worth)
    worth.guns *= stance.guns
    worth.torpedoes *= stance.torpedoes
    worth.rest = _markers(setup, state, weights, seen, course) - seen.fear * courses.danger[place]
    worth.rest += design.points * stance.field * seen.urgency * is_in_the_field(setup.rulings, end)
    if not seen.is_last_turn:
        loaded = state.ships[seen.index].loaded
        lie = _lie(
            stance, seen.foes[courses.nearest[place]], end, courses.to_nearest[place], loaded
        )
        worth.rest += design.points * (lie + _sea_room(setup, state, stance, seen, end))
        worth.rest -= design.points * weights.straggling * _straggles(state, seen.leaders, end)


@compiled
def _straggles(state: State, leaders: int, end: Pose) -> bool:
    """Whether it ends out of formation with those of its squadron that have moved."""
    found = leaders != 0
    while leaders:
        found &= not is_within(end, state.ships[first_among(leaders)].pose, FORMATION)
        leaders &= leaders - 1
    return found


@compiled
def _find_shots(setup: Setup, state: State, seen: Survey, end: Pose, worth: Worth) -> None:
    """The best target for the torpedoes, and the best two for the guns."""
    design, rulings, runner_up = setup.designs[seen.index], setup.rulings, 0.0
    reach = max(seen.gun_range, rulings.torpedo_speed + CM)
    for number in range(seen.foe_count):
        foe = seen.foes[number]
        target, pose = setup.designs[foe.index], state.ships[foe.index].pose
        squared = (pose.x - end.x) ** 2 + (pose.y - end.y) ** 2
        if squared > reach * reach:
            continue
        ahead, starboard = offset(end, pose.x, pose.y)
        aspect, arcs, hits = aspect_to(pose, end), arcs_holding(ahead, starboard), 0.0
        column, armour = foe.column[aspect] - design.special.gunnery, armour_of(target, aspect)
        for place in range(design.gun_count):
            gun = design.guns[place]
            if gun.arcs & arcs and is_in_range(gun, squared):
                strength = seen.strengths[place] * seen.formation
                mean = mean_hits(rulings, gun.kind, strength, column, squared, armour)
                hits += mean if gun.kind == GunKind.NOVA_CANNON else mean / seen.formation
        if hits > 0:
            found = worth_of(
                target, state.ships[foe.index], past_shields(hits, foe.shields / seen.formation)
            )
            runner_up, worth.guns = max(runner_up, min(found, worth.guns)), max(found, worth.guns)
        in_range = squared <= (rulings.torpedo_speed + CM) ** 2
        if in_range and _is_lined_up(
            design, ahead, abs(starboard), seen.salvo_half + target.radius
        ):
            worth.torpedoes = max(worth.torpedoes, foe.salvo_worth[aspect])
    worth.guns += runner_up * (0.5 if design.gun_count > 1 else 0.1)


@compiled
def _is_lined_up(design: Design, ahead: float, aside: float, margin: float) -> bool:
    """Whether some launch would run over a target."""
    return design.type == ShipType.DEFENCE or (ahead > 0 and (aside - ahead) * SINE_45 <= margin)


@compiled
def _markers(
    setup: Setup, state: State, weights: Weights, seen: Survey, course: PlottedCourse
) -> float:
    design, speed, total = setup.designs[seen.index], setup.rulings.torpedo_speed, 0.0
    stance, radius = stance_of(weights, design), design.radius
    for number in range(seen.hazard_count):
        hazard = seen.hazards[number]
        marker = state.markers[hazard.place].pose
        run = run_to_base(marker, hazard.half, course.end, radius, 0.0)
        share = (
            1.0 if run <= speed else weights.later_marker * seen.enemy_has_turn * (run <= 2 * speed)
        )
        aspect, harm = aspect_to(course.end, marker), hazard.harm[int(course.stops)]
        total += share * (
            stance.screening * hazard.screened[aspect] - stance.markers * harm[aspect]
        )
        if setup.rulings.ships_meet_markers:
            if course.first_leg and runs_into(
                course.start, radius, course.first_leg, marker, hazard.half
            ):
                aspect = aspect_to(course.start, marker)
            elif runs_into(course.bend, radius, course.second_leg, marker, hazard.half):
                aspect = aspect_to(course.bend, marker)
            else:
                continue
            total += stance.screening * hazard.screened[aspect] - stance.markers * harm[aspect]
    return total


@compiled
def _lie(stance: Stance, foe: Foe, end: Pose, distance: float, loaded: bool) -> float:
    """How well a ship lies towards the nearest enemy for its next turn."""
    ahead, starboard = offset(end, foe.next.x, foe.next.y)
    their_ahead, _ = offset(foe.next, end.x, end.y)
    gap, distance = distance / CM - stance.range, distance + CM
    lie = -stance.too_far * gap if gap > 0 else stance.too_near * gap
    lie += (stance.facing + stance.facing_loaded * loaded) * ahead / distance
    close = max(0.0, 1.0 - distance / (60 * CM))
    return lie + close * (stance.abeam * abs(starboard) - stance.behind * their_ahead) / distance


@compiled
def _sea_room(setup: Setup, state: State, stance: Stance, seen: Survey, end: Pose) -> float:
    """The centre, the rest of the fleet, and room to turn before the table's edge."""
    rulings, design, ship = setup.rulings, setup.designs[seen.index], state.ships[seen.index]
    x, y = end.x - rulings.table_width / 2, end.y - rulings.table_depth / 2
    room = -stance.centre * (1 + 4 * seen.urgency) * math.sqrt(x * x + y * y) / CM
    if seen.has_company:
        x, y = end.x - seen.company_x, end.y - seen.company_y
        room -= stance.together * math.sqrt(x * x + y * y) / CM
    needed = design.run * 2 + (turn_of(design, ship) < 2) * speed_of(design, ship) // 2
    needed += ship.criticals[Critical.ENGINES] * speed_of(design, ship)
    east, north = direction(end.heading)
    x, y = end.x + east * needed, end.y + north * needed
    over = max(0.0, -x, -y, x - rulings.table_width, y - rulings.table_depth)
    return room - stance.edge * over / (10 * CM)
