"""How the script rates the GM's choices: the harm done now, and how the ship will stand next."""

from ....rules.core import Moves, compiled
from ..rules.actions import ActionKind, parts_of
from ..rules.attacks import FIRE_DIE, shot_modifier
from ..rules.codes import PLAYER, Aspect, Bearing, Cover, Critical, Objective, Range, Step
from ..rules.endings import is_ahead_on_hull
from ..rules.geometry import (
    after_turn,
    bears,
    closing_rate,
    drifted,
    is_ready,
    needs_loading,
    players_aspect,
    players_under_way,
)
from ..rules.npc import circled
from ..rules.records import Setup, State, Weapon
from ..rules.tasks import top
from ..rules.weapons import aspect_modifier, damage_modifier
from .appraisal import effects, has_enemy_alongside, is_quarry, shot_progress, weapon_loss
from .weights import Weights, place_of


@compiled
def _harm(setup: Setup, state: State, weights: Weights, weapon: Weapon, modifier: int) -> float:
    shields, hull, _, overflows = effects(setup, state, weapon, PLAYER, modifier)
    return (
        weights.shield_harm * shields + weights.hull_harm * hull + weights.critical_harm * overflows
    )


@compiled
def _shot(
    setup: Setup, state: State, weights: Weights, ship: int, number: int, target: int
) -> float:
    weapon, modifier = (
        setup.designs[ship].weapons[number],
        shot_modifier(setup, state, ship, number, target),
    )
    if target == PLAYER:
        harm = _harm(setup, state, weights, weapon, modifier)
    else:
        guns = 0.0 if state.ships[target].disarmed else max(0.0, setup.designs[target].damage.mean)
        harm = (
            weights.ally_harm
            * guns
            * shot_progress(setup, state, weights, weapon, target, modifier)[0]
        )
    return harm - (weights.torpedo_kept if needs_loading(weapon) else 0.0)


@compiled
def _standing(
    setup: Setup, state: State, weights: Weights, index: int, aspect: Aspect, bearing: Bearing
) -> float:
    """How well a ship will stand after the drift, on this course."""
    ship, design = state.ships[index], setup.designs[index]
    bearing = after_turn(bearing, state.round.wide_turn)
    facing = players_aspect(bearing)
    rate = closing_rate(aspect) + (closing_rate(facing) if players_under_way(state) else 0)
    distance = drifted(ship.range, rate)
    next_shot = later_shot = 0.0
    for number in range(0 if ship.disarmed else design.weapon_count):
        weapon = design.weapons[number]
        if distance <= weapon.reach and is_ready(setup, state, index, number):
            size = setup.designs[PLAYER].ship_class
            modifier = damage_modifier(setup.rulings, weapon.kind, size, distance, facing)
            harm = _harm(setup, state, weights, weapon, modifier)
            if bears(weapon.mount, aspect):
                next_shot = max(next_shot, harm)
            if bears(weapon.mount, aspect) and not needs_loading(weapon):
                falls_behind = drifted(distance, rate) > weapon.reach
                later_shot = max(later_shot, harm * (1.0 - weights.falling_behind * falls_behind))
    standing = weights.next_shot * next_shot + weights.later_shot * later_shot
    exposure = _exposure(setup, state, weights, distance, aspect, facing)
    standing -= exposure
    leaving = distance == Range.BEYOND and aspect == Aspect.AWAY
    if is_quarry(setup, index):
        standing += weights.quarry_flight * distance - weights.quarry_rate * rate
        standing += weights.quarry_leaving * leaving - weights.quarry_caution * (exposure != 0.0)
        # It can't outrun a ship that points at it, so it first slips off their prow.
        standing -= weights.quarry_ahead * (facing == Aspect.CLOSING)
        return standing + weights.quarry_astern * (facing == Aspect.AWAY)
    if not ship.disarmed:
        standing += weights.gm_liking[place_of(distance, facing, aspect)]
    if leaving and ship.rounds_fleeing + 1 >= setup.rulings.flee_rounds:
        standing -= weights.desertion
    return standing + _pull(setup, state, weights, ship.disarmed) * (rate / 2 - distance)


@compiled
def _exposure(
    setup: Setup, state: State, weights: Weights, distance: Range, aspect: Aspect, facing: Aspect
) -> float:
    """To the players' guns and boarders."""
    design, exposure = setup.designs[PLAYER], 0.0
    for number in range(design.weapon_count):
        weapon = design.weapons[number]
        usable = distance <= weapon.reach and bears(weapon.mount, facing)
        if usable and is_ready(setup, state, PLAYER, number):
            exposure = weights.exposure * (1.0 + weights.modifier_gain * aspect_modifier(aspect))
    return exposure + (weights.boarding_risk if distance == Range.BOARDING else 0.0)


@compiled
def _pull(setup: Setup, state: State, weights: Weights, disarmed: bool) -> float:
    """What being one band nearer to the players is worth."""
    if disarmed:
        return -weights.shelter
    if setup.objective == Objective.ESCAPE or setup.objective == Objective.SURVIVE:
        return weights.pursuit
    holding = setup.objective == Objective.DEFEAT and not is_ahead_on_hull(setup, state)
    late = state.round_number / setup.rulings.round_limit
    return weights.closeness - (weights.stall * late if holding else 0.0)


@compiled
def rate_orders(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    """Passing is 0."""
    is_hard_move = state.task_count > 0 and top(state).step == Step.HARD_MOVE
    known, standing = -1, 0.0
    for place in range(moves.count):
        kind, index, option, target = parts_of(moves.actions[place])
        ship = state.ships[index]
        if kind == ActionKind.NPC_FIRE:
            rating = _shot(setup, state, weights, index, option, target)
        elif kind == ActionKind.TURN or kind == ActionKind.CIRCLE:
            if index != known:
                known, standing = (
                    index,
                    _standing(setup, state, weights, index, ship.aspect, ship.bearing),
                )
            aspect = Aspect(option) if kind == ActionKind.TURN else ship.aspect
            bearing = ship.bearing if kind == ActionKind.TURN else circled(ship.bearing, option)
            rating = _standing(setup, state, weights, index, aspect, bearing) - standing
            rating *= weights.hard_manoeuvre if is_hard_move else 1.0
        else:
            rating = _other_order(setup, state, weights, kind, index, option)
        if ship.cover != Cover.NONE and kind != ActionKind.NPC_REPAIR:
            rating -= weights.lurk + (weights.quarry_flight if is_quarry(setup, index) else 0.0)
        moves.ratings[place] = rating


@compiled
def _other_order(
    setup: Setup, state: State, weights: Weights, kind: int, index: int, option: int
) -> float:
    match kind:
        case ActionKind.SEND_BOARDERS:
            return weights.boarders + (
                0.0 if state.ships[PLAYER].hull else weights.boarders_on_wreck
            )
        case ActionKind.BREAK_COVER:
            return 0.001 if state.ships[index].aspect == Aspect.CLOSING else -0.001
        case ActionKind.RUN_SILENT:
            return weights.silence + (weights.quarry_flight if is_quarry(setup, index) else 0.0)
        case ActionKind.NPC_REPAIR:
            return 1.0
        case ActionKind.REIGNITE:
            return weights.silence if state.ships[index].shields_down else 0.0
        case ActionKind.WARP:
            if is_quarry(setup, index):
                return -1.0 if setup.rulings.gravity_well else 2.0
            close = setup.rulings.gravity_well and state.ships[index].range == Range.BOARDING
            return 0.5 if close else -0.05
        case ActionKind.BURN:
            hull = state.ships[PLAYER].hull
            overflows = max(0, FIRE_DIE - hull) / FIRE_DIE
            return (
                weights.hull_harm * min(hull, (FIRE_DIE + 1) / 2)
                + weights.critical_harm * overflows
            )
        case ActionKind.MARK_CRITICAL:
            return _spite(setup, state, weights, Critical(option))
        case ActionKind.MARK_OFFLINE:
            return weights.mark_weapon * weapon_loss(setup, state, option)
        case _:
            return 0.0


@compiled
def _spite(setup: Setup, state: State, weights: Weights, critical: Critical) -> float:
    """How much the GM gains by marking this Critical rather than another."""
    alongside = has_enemy_alongside(setup, state)
    match critical:
        case Critical.SHIELD_GENERATOR:
            return weights.mark_generator * (1 + state.ships[PLAYER].shields)
        case Critical.ENGINARIUM:
            return weights.mark_enginarium
        case Critical.THRUSTERS:
            chase = setup.objective == Objective.ESCAPE or setup.objective == Objective.HUNT
            return weights.mark_thrusters * (3.0 if chase else 1.0)
        case Critical.BRIDGE:
            return weights.mark_bridge
        case Critical.FIRE:
            return weights.mark_fire
        case Critical.AUGURY:
            return weights.mark_augury * (0.3 if alongside else 1.0)
        case _:
            return weights.mark_crew + weights.mark_crew_alongside * alongside
