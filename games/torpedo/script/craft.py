"""Rating attack craft: what to launch, and where each wave flies."""

import math

from ....rules.core import compiled, overwrite
from ..features.averages import harm_along, strike_worth
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import MAX_WAVE, Craft, Side
from ..rules.flights import gap_of
from ..rules.geometry import range_to
from ..rules.records import Setup, State, Wave
from ..rules.ships import bays_of, end_of, first_of, is_fighting, salvo_strength
from ..rules.waves import WAVE_RADIUS, can_fight, losses_in_dogfight
from .survey import turns_left
from .weights import Weights

SQUADRON = 3.0  # the points that one is worth in flight, with nothing in view


@compiled
def _discount(
    setup: Setup, state: State, weights: Weights, gap: float, speed: int, quarry: int = 0
) -> float:
    """For the moves that a flight takes after this one, which the fight must last for. A quarry of
    that speed moves in every other turn, and not always away."""
    moves = math.ceil(max(0.0, gap - speed) / max(speed / 4, speed - 0.4 * quarry))
    left = turns_left(setup, state, 0) + turns_left(setup, state, 1)
    return 0.0 if moves > left else min(1.0, abs(weights.later_strike)) ** moves


@compiled
def wave_menace(setup: Setup, state: State, weights: Weights, wave: Wave) -> float:
    """What it may take from its best target."""
    best, enemy = 0.0, 1 - wave.side
    for target in range(first_of(enemy), end_of(setup, enemy) if wave.craft else 0):
        if is_fighting(state, target):
            gap = range_to(wave.pose, state.ships[target].pose)
            gap -= setup.designs[target].radius + WAVE_RADIUS
            worth = strike_worth(setup, state, wave, target)
            quarry = setup.designs[target].speed
            best = max(best, worth * _discount(setup, state, weights, gap, wave.speed, quarry))
    return best


@compiled
def _threat_to(setup: Setup, state: State, weights: Weights, index: int, side: int) -> float:
    """The worst that the enemy's ordnance, flying or ready, may soon do to a ship."""
    worst, pose, design = 0.0, state.ships[index].pose, setup.designs[index]
    for place in range(state.wave_count):
        wave = state.waves[place]
        if wave.side != side:
            gap = range_to(wave.pose, pose)
            each = strike_worth(setup, state, wave, index) / wave.strength
            worst = max(worst, each * _discount(setup, state, weights, gap, wave.speed))
    for other in range(first_of(1 - side), end_of(setup, 1 - side)):
        theirs, ship = setup.designs[other], state.ships[other]
        if is_fighting(state, other):
            strength = salvo_strength(theirs, ship) + min(1, bays_of(theirs, ship)) * 2
            gap = range_to(ship.pose, pose) - theirs.speed
            soon = _discount(setup, state, weights, gap, setup.rulings.torpedo_speed)
            worst = max(worst, soon * min(1.0, 0.12 * strength / design.hits) * design.points)
    return worst


@compiled
def _stopped(setup: Setup, state: State, weights: Weights, wave: Wave, other: Wave) -> float:
    """What a dogfight saves."""
    share = losses_in_dogfight(wave, other) / (other.strength + other.escorts)
    return share * wave_menace(setup, state, weights, other)


@compiled
def _salvo_menace(setup: Setup, state: State, place: int) -> float:
    marker = state.markers[place]
    return (
        harm_along(setup, state, marker, 2 * setup.rulings.torpedo_speed, 0) + 0.3 * marker.strength
    )


@compiled
def rate_flight(setup: Setup, state: State, weights: Weights, action: int) -> float:
    (kind, _, _, target), wave = parts_of(action), state.waves[state.task.wave]
    if kind == ActionKind.RECALL:
        return -SQUADRON
    if kind == ActionKind.PASS:
        return _guarded(setup, state, weights, wave.guarding - 1, 0.0) if wave.guarding else 0.0
    gap = gap_of(setup, state, action)
    soon = _discount(setup, state, weights, gap, wave.speed)
    if kind == ActionKind.FLY:
        index = first_of(1 - wave.side) + target
        worth = strike_worth(setup, state, wave, index)
        soon = _discount(setup, state, weights, gap, wave.speed, setup.designs[index].speed)
    elif kind == ActionKind.GUARD:
        worth = _guarded(setup, state, weights, first_of(wave.side) + target, 0.5)
    elif kind == ActionKind.CHASE:
        worth = _stopped(setup, state, weights, wave, state.waves[target])
    else:
        worth = _salvo_menace(setup, state, target) * (1.0 if gap <= wave.speed else 0.2)
    return worth * soon - gap / wave.speed / 100


@compiled
def _guarded(setup: Setup, state: State, weights: Weights, index: int, cost: float) -> float:
    """A second patrol over one ship is worth less."""
    others, side = 0, int(state.waves[state.task.wave].side)
    for place in range(state.wave_count):
        others += state.waves[place].guarding == index + 1 and place != state.task.wave
    return weights.patrolling * _threat_to(setup, state, weights, index, side) / (1 + others) - cost


@compiled
def _best_interception(setup: Setup, state: State, weights: Weights, wave: Wave) -> float:
    best = 0.0
    for place in range(state.wave_count):
        other = state.waves[place]
        if other.side != wave.side:
            soon = _discount(setup, state, weights, range_to(wave.pose, other.pose), wave.speed)
            best = max(best, soon * _stopped(setup, state, weights, wave, other))
    for place in range(state.marker_count):
        marker = state.markers[place]
        if marker.side != wave.side and range_to(wave.pose, marker.pose) <= wave.speed:
            best = max(best, _salvo_menace(setup, state, place))
    for place in range(state.wave_count):  # those already out have their share
        other = state.waves[place]
        best /= 1 + (other.side == wave.side and can_fight(other.craft) and not other.guarding)
    return best


@compiled
def rate_scramble(setup: Setup, state: State, weights: Weights, action: int) -> float:
    """By what each squadron of the wave is worth. Strike craft do best together."""
    (kind, _, craft, count), index, wave = parts_of(action), state.task.ship, Wave()
    if kind == ActionKind.ESCORT:
        overwrite(wave, state.waves[state.wave_count - 1])
        alone, wave.escorts = wave_menace(setup, state, weights, wave), count
        return (wave_menace(setup, state, weights, wave) - alone) / count + weights.sortie
    overwrite(wave.pose, state.ships[index].pose)
    wave.side, wave.craft, wave.strength = Side(state.side), Craft(craft), count
    wave.speed, wave.raid_bonus = (
        setup.designs[index].craft[craft],
        setup.designs[index].special.raids,
    )
    together = 0.25 + 0.75 * count / min(MAX_WAVE, state.task.amount)
    worth = together * wave_menace(setup, state, weights, wave)
    if can_fight(craft):
        worth = max(worth, _best_interception(setup, state, weights, wave))
    return worth / count + weights.sortie
