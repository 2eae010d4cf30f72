"""Rating everything but the helm: targets, launches, steering, facings, bracing and repairs."""

from ....rules.core import compiled
from ..features.averages import (
    chance,
    firepower,
    harm_along,
    lead_into,
    marker_harm,
    pass_chance,
    salvo_worth,
    shell_chances,
    strike_worth,
    worth_of,
)
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import CM, Critical, Fate, ShipType, Source, SpecialOrder, Step
from ..rules.flow import mover
from ..rules.geometry import aspect_to, is_within, offset, squared_range
from ..rules.gunnery import needs_test, targets_of
from ..rules.hits import nearest_among
from ..rules.leadership import leadership_in_test
from ..rules.markers import half_width, is_boarding
from ..rules.ramming import recoil_dice
from ..rules.records import Design, Marker, Pose, Setup, Ship, State
from ..rules.ships import (
    armour_of,
    end_of,
    first_of,
    is_crippled,
    salvo_strength,
    shields_of,
    side_of,
)
from ..rules.squadrons import formation_of, size_of
from ..rules.tubes import marker_after
from ..rules.volleys import ORDNANCE_ROLL, dice_at_marker, dice_at_wave, shot_at_ship
from .craft import rate_flight, rate_scramble, wave_menace
from .daring import boarding_gain, ram_gain
from .survey import stance_of, turns_left
from .weights import Weights

BLAST_REACH = 11 * CM
OUT_OF_TURN = -30.0  # it has no reason to shoot in any other order
# Dorsal, starboard, port and prow weapons; engines; fire; thrusters.
REPAIR_ORDER = (1.0, 2.0, 2.0, 3.0, 5.0, 6.0, 1.5)


@compiled
def rate_choice(setup: Setup, state: State, weights: Weights, action: int) -> float:
    kind, _, option, target = parts_of(action)
    task, marker = state.task, Marker()
    match kind:
        case ActionKind.FIRE:
            return _aimed_shot(setup, state, weights, first_of(1 - state.side) + target)
        case ActionKind.INTERCEPT:
            return _intercept(setup, state, weights, target)
        case ActionKind.INTERCEPT_WAVE:
            count = dice_at_wave(setup, state, task.ship, task.gun, target)
            return _downs(state, count) * wave_menace(setup, state, weights, state.waves[target])
        case ActionKind.NEXT:
            return OUT_OF_TURN
        case ActionKind.RAM:
            return ram_gain(setup, state, weights, first_of(1 - state.side) + target)
        case ActionKind.BOARD:
            guns = 0.5 * firepower(setup.designs[task.ship], state.ships[task.ship])
            return boarding_gain(setup, state, weights, first_of(1 - state.side) + target) - guns
        case ActionKind.SCRAMBLE | ActionKind.ESCORT:
            return rate_scramble(setup, state, weights, action)
        case ActionKind.LAUNCH | ActionKind.AIM:
            marker_after(setup, state, action, marker)
            return _run(setup, state, weights, marker)
        case ActionKind.STEER:
            marker_after(setup, state, action, marker)
            return _run(setup, state, weights, marker) * (0.8 if option else 1.0) + _homing(
                setup, state, weights, marker
            )
        case ActionKind.ASPECT:
            harm = marker_harm(setup, state, state.markers[task.marker], task.target, option)
            return -harm if side_of(task.target) == mover(setup, state) else harm
        case ActionKind.BRACE:
            return _brace(setup, state, weights)
        case ActionKind.REPAIR:
            is_stacked = (
                option != Critical.FIRE and state.ships[task.ship].criticals[option] > task.amount
            )
            return REPAIR_ORDER[option] / (1 + 2 * is_stacked)
    if task.step == Step.FLY:
        return rate_flight(setup, state, weights, action)
    if task.step == Step.LAUNCH and turns_left(setup, state, state.side):
        return weights.holding * salvo_strength(setup.designs[task.ship], state.ships[task.ship])
    return 0.0


@compiled
def _loss(weights: Weights, design: Design, ship: Ship, damage: int, is_late: bool) -> float:
    """What exactly this much damage is worth. Late on, only what scores matters much."""
    if damage <= 0:
        return 0.0
    if design.hits == 1:
        return design.points
    share = (
        (weights.late_per_hit if is_late else weights.per_hit)
        * min(damage, ship.hits)
        / design.hits
    )
    share += weights.crippling * (
        2 * (ship.hits - damage) <= design.hits and not is_crippled(design, ship)
    )
    return design.points * (share + weights.killing * (damage >= ship.hits))


@compiled
def _volley(
    setup: Setup, state: State, weights: Weights, target: int, count: int, each: float
) -> float:
    """What is expected of `count` dice that each hit with this chance."""
    design, ship = setup.designs[target], state.ships[target]
    shields, is_late = shields_of(design, ship), turns_left(setup, state, 1 - side_of(target)) == 0
    odds, total = (1 - each) ** count, 0.0
    for hits in range(1, count + 1):
        odds *= (count - hits + 1) / hits * each / (1 - each)
        worn = weights.shield * min(hits, shields) * design.points / (design.hits + 1)
        loss = _loss(weights, design, ship, hits - shields, is_late)
        total += odds * (worn + loss * (0.5 if ship.braced else 1.0))
    return total


@compiled
def _aimed_shot(setup: Setup, state: State, weights: Weights, target: int) -> float:
    """If it fails the test to shoot past the nearest, it shoots at that one."""
    index, worth = state.task.ship, _shot(setup, state, weights, target)
    if not needs_test(setup, state, target):
        return worth
    targets = targets_of(setup, state, index, state.task.gun)
    nearest = _shot(setup, state, weights, nearest_among(state, targets, state.ships[index].pose))
    passes = pass_chance(leadership_in_test(setup, state, index))
    return passes * worth + (1.0 - passes) * nearest - 0.01


@compiled
def _shell(setup: Setup, state: State, weights: Weights, target: int) -> float:
    """Less what it may do to friends near by."""
    design, ship, index = setup.designs[target], state.ships[target], state.task.ship
    struck, grazed = shell_chances(squared_range(state.ships[index].pose, ship.pose), design.radius)
    shields, worth = shields_of(design, ship), 0.0
    for hits in range(1, 7 if ship.fate == Fate.FIGHTING else 0):
        share = (struck / 6 + grazed * (hits == 1)) * (0.5 if ship.braced else 1.0)
        worth += share * _loss(weights, design, ship, hits - shields, False)
    for friend in range(first_of(side_of(index)), end_of(setup, side_of(index))):
        is_near = is_within(state.ships[friend].pose, ship.pose, BLAST_REACH)
        worth -= 0.05 * is_near * worth_of(setup.designs[friend], state.ships[friend], 1.0)
    return worth


@compiled
def _shot(setup: Setup, state: State, weights: Weights, target: int) -> float:
    index = state.task.ship
    count, needed = shot_at_ship(setup, state, index, state.task.gun, target)
    each = chance(needed, state.ships[index].order == SpecialOrder.LOCK_ON)
    if needed == 0:
        return _shell(setup, state, weights, target)
    if state.ships[target].fate == Fate.FIGHTING:
        return _volley(setup, state, weights, target, count, each)
    # A hulk is worth shooting only for whom its blast might catch.
    caught = 0.0
    for side in range(2):
        for near in range(first_of(side), end_of(setup, side)):
            ship = state.ships[near]
            if is_within(ship.pose, state.ships[target].pose, BLAST_REACH):
                worth = worth_of(setup.designs[near], ship, 1.0)
                caught += -worth if side == state.side else worth
    return weights.explosion * (1 - (1 - each) ** count) * caught / 4 - 0.01


@compiled
def _downs(state: State, count: int) -> float:
    """The chance that so many dice hit ordnance."""
    is_locked_on = state.ships[state.task.ship].order == SpecialOrder.LOCK_ON
    return 1 - (1 - chance(ORDNANCE_ROLL, is_locked_on)) ** count


@compiled
def _intercept(setup: Setup, state: State, weights: Weights, place: int) -> float:
    marker = state.markers[place]
    hits = _downs(state, dice_at_marker(setup, state, state.task.ship, state.task.gun, place))
    harm = harm_along(setup, state, marker, 2 * setup.rulings.torpedo_speed, 0)
    return hits * (weights.intercept * harm + weights.stray_intercept * marker.strength)


@compiled
def _run(setup: Setup, state: State, weights: Weights, marker: Marker) -> float:
    """A marker's first run, which nothing can dodge, and its second, which the enemy may."""
    speed, side = setup.rulings.torpedo_speed, marker.side
    now = harm_along(setup, state, marker, speed, 0)
    now *= weights.own_harm if now < 0 else 1.0
    if turns_left(setup, state, 1 - side) == 0:
        return now
    later, pose, half = 0.0, Pose(), half_width(setup.rulings, marker)
    for fleet in range(2):
        for index in range(first_of(fleet), end_of(setup, fleet)):
            design, ship = setup.designs[index], state.ships[index]
            is_spared = is_boarding(marker.torpedo) and setup.rulings.boarders_spare_friends
            if ship.fate != Fate.FIGHTING or (is_spared and fleet == side):
                continue
            lead_into(pose, design, ship, 0.0 if fleet == side else weights.leading)
            ahead, starboard = offset(marker.pose, pose.x, pose.y)
            is_sure = fleet == side or design.type == ShipType.DEFENCE
            margin = half + design.radius + (0 if is_sure else 3 * CM)
            if speed < ahead <= 2 * speed and abs(starboard) <= margin:
                aspect, still = aspect_to(pose, marker.pose), design.type == ShipType.DEFENCE
                worth = salvo_worth(
                    setup.rulings, marker.torpedo, marker.strength, design, ship, aspect, still
                )
                share = 1.0 if is_sure else weights.long_shot * (1 - abs(starboard) / margin / 2)
                share *= 0.5 if design.type == ShipType.ESCORT and not is_sure else 1.0
                later += worth * (-share if fleet == side else share)
    return now + later


@compiled
def _homing(setup: Setup, state: State, weights: Weights, marker: Marker) -> float:
    """A boarding torpedo with nothing to hit yet heads for the richest prize."""
    best, enemy = -1.0, 1 - marker.side
    for index in range(first_of(enemy), end_of(setup, enemy)):
        if state.ships[index].fate == Fate.FIGHTING:
            pose = state.ships[index].pose
            ahead, starboard = offset(marker.pose, pose.x, pose.y)
            miss = abs(ahead - 1.5 * setup.rulings.torpedo_speed) + 2 * abs(starboard)
            best = max(best, setup.designs[index].points * CM / (miss + 30 * CM))
    return weights.homing * best


@compiled
def _brace(setup: Setup, state: State, weights: Weights) -> float:
    task = state.task
    design, ship = setup.designs[task.target], state.ships[task.target]
    if task.source == Source.SALVO:
        harm = marker_harm(setup, state, state.markers[task.marker], task.target, task.aspect)
    elif task.source == Source.GUN:
        harm = _shot(setup, state, weights, task.target)
    elif task.source == Source.WAVE:
        harm = strike_worth(setup, state, state.waves[task.wave], task.target)
    elif task.source == Source.RAM:
        each = chance(armour_of(design, task.aspect))
        harm = worth_of(design, ship, setup.designs[task.ship].hits * each)
    elif task.source == Source.RECOIL:
        count = recoil_dice(setup.designs[task.ship], task.aspect)
        harm = worth_of(design, ship, count * chance(design.prow_armour))
    else:
        each = chance(setup.rulings.lance_roll)
        harm = _volley(setup, state, weights, task.target, ship.due.blast, each)
    tubes = salvo_strength(design, ship) * (1.0 if ship.loaded else 2.0)
    cost = firepower(design, ship) / (2 if design.gun_count > 1 else 1) + tubes
    cost += 10 * min(1, ship.criticals[Critical.ENGINES])
    cost *= size_of(formation_of(setup, state, task.target))
    has_turn = turns_left(setup, state, side_of(task.target)) > 0
    cost *= 0.6 * stance_of(weights, design).brace * has_turn
    return weights.follow_up * harm * chance(setup.rulings.brace_save) - cost
