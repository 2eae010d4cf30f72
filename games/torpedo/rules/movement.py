"""Moving ships and hulks, and what they run into on the way."""

from ....rules.core import Dice, Log, Moves, compiled, emit, overwrite, successes, total
from .blast_markers import HAZARD_ROLL, count_touching, place_cloud
from .boarding import has_enemy_alongside, may_board
from .codes import CM, Critical, EventKind, Fate, SpecialOrder, Step
from .courses import LEGS, Course, follow, length_of, slow_among_blasts
from .damage import strike
from .geometry import aspects_to, is_on_table, run_to_base, runs_into, touches
from .markers import half_width, is_spared, may_attack, spare
from .orders import lead_off
from .ramming import collide, offer_rams, surge_dice
from .records import Pose, Setup, State
from .ships import is_fighting, side_of, speed_of
from .squadrons import first_among, formation_of
from .tasks import done, due, due_for
from .waves import WAVE_RADIUS, can_strike
from .wrecks import take_off_table

DRIFT_DICE = 4


@compiled
def call_to_move(setup: Setup, state: State, index: int) -> None:
    ship = state.ships[index]
    if ship.fate == Fate.HULK:
        due_for(state, Step.DRIFT, index)
    elif ship.order == SpecialOrder.FULL_AHEAD:
        rams = Moves()
        offer_rams(setup, state, index, rams)
        due_for(state, Step.RAM if rams.count else Step.THRUST, index)
    else:
        due_for(state, Step.HELM, index)


@compiled
def roll_thrust(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """One roll serves a whole squadron."""
    index, rams, target = state.task.ship, state.task.rams, state.task.target
    design, ship, course, start = setup.designs[index], state.ships[index], Course(), Pose()
    surge = ship.surge or total(dice, Step.THRUST, surge_dice(design), 6)
    mates = formation_of(setup, state, index) & ~(1 << index)
    while mates:
        mate, mates = state.ships[first_among(mates)], mates & (mates - 1)
        if mate.order == SpecialOrder.FULL_AHEAD and not mate.acted and not mate.surge:
            mate.surge = surge
    course.legs[0] = speed_of(design, ship) + CM * surge
    emit(log, EventKind.SURGED, index, course.legs[0] // CM)
    overwrite(start, ship.pose)
    move(setup, state, index, course, course.legs[0], log)
    if rams and is_fighting(state, index):
        collide(setup, state, index, start, course.legs[0], target, log)


@compiled
def roll_drift(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    index, rolled, course = state.task.ship, total(dice, Step.DRIFT, DRIFT_DICE, 6), Course()
    emit(log, EventKind.DRIFTED, index, rolled)
    course.legs[0] = CM * rolled
    move(setup, state, index, course, course.legs[0], log)
    hulk = state.ships[index]
    if hulk.fate == Fate.HULK:
        place_cloud(setup, state, hulk.pose, 1)
        if hulk.blazing:
            due(state, Step.WRECK, index)


@compiled
def _stays_on_table(setup: Setup, start: Pose, course: Course) -> bool:
    pose = Pose()
    overwrite(pose, start)
    for leg in range(LEGS):
        follow(pose, course, leg)
        if not is_on_table(setup.rulings, pose):
            return False
    return True


@compiled
def move(setup: Setup, state: State, index: int, course: Course, top: int, log: Log) -> None:
    """Blast markers may cut the course short. `top` is the ship's top speed without them."""
    design, ship, planned = setup.designs[index], state.ships[index], length_of(course)
    done(state)
    state.chosen = 0
    if ship.fate == Fate.FIGHTING:
        lead_off(setup, state, index)
        if slow_among_blasts(setup, state, index, top, course):
            ship.due.hazard = design.shields == 0 or ship.criticals[Critical.SHIELDS] > 0
    distance = length_of(course)
    if distance < planned:
        emit(log, EventKind.SLOWED, index, distance // 10)
    if not _stays_on_table(setup, ship.pose, course):
        emit(log, EventKind.LEFT, index, ship.fate == Fate.HULK)
        take_off_table(setup, state, index, Fate.DESTROYED if ship.fate == Fate.HULK else Fate.LEFT)
        return
    for leg in range(LEGS):
        if course.legs[leg]:
            _cross_ordnance(setup, state, index, course.legs[leg])
        follow(ship.pose, course, leg)
    _arrive(setup, state, index, distance)


@compiled
def _cross_ordnance(setup: Setup, state: State, index: int, distance: int) -> None:
    """Note what a ship runs into on one leg. It attacks once the move is over."""
    pose, radius = state.ships[index].pose, setup.designs[index].radius
    for place in range(state.marker_count if setup.rulings.ships_meet_markers else 0):
        marker = state.markers[place]
        half = half_width(setup.rulings, marker)
        is_live = not marker.crossed and may_attack(setup.rulings, state, marker, index)
        if is_live and runs_into(pose, radius, distance, marker.pose, half):
            marker.crossed, marker.crossed_by = aspects_to(pose, marker.pose, half), index
    for place in range(state.wave_count if is_fighting(state, index) else 0):
        wave = state.waves[place]
        is_live = wave.side != side_of(index) and can_strike(wave.craft) and not wave.guarding
        if is_live and run_to_base(pose, 0.0, wave.pose, radius + WAVE_RADIUS, 0.0) <= distance:
            wave.attacking = index + 1


@compiled
def _arrive(setup: Setup, state: State, index: int, distance: int) -> None:
    rulings, design, ship = setup.rulings, setup.designs[index], state.ships[index]
    for place in range(state.marker_count if distance else 0):
        marker = state.markers[place]
        if is_spared(marker, index) or (marker.crossed and marker.crossed_by == index):
            half = half_width(rulings, marker)
            spare(marker, index, touches(marker.pose, half, ship.pose, design.radius))
    for place in range(state.wave_count):
        patrol = state.waves[place]
        if patrol.guarding == index + 1:
            patrol.pose.x, patrol.pose.y = ship.pose.x, ship.pose.y
    count_touching(setup, state, index)
    ship.acted, ship.follows, ship.surge = True, False, 0
    if ship.fate == Fate.FIGHTING:
        ship.stationary = distance < rulings.stationary_under or design.speed == 0
        ship.alongside = may_board(setup, state, index) and has_enemy_alongside(setup, state, index)


@compiled
def roll_hazard(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    target = state.task.target
    state.ships[target].due.hazard = False
    damage = successes(dice, Step.HAZARD, 1, 6, HAZARD_ROLL)
    emit(log, EventKind.HAZARD, target, damage)
    strike(setup, state, target, damage, 0, log)
