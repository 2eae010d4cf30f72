"""Flying a wave. Craft turn freely, so they meet only what they are sent at."""

from ....rules.core import Log, Moves, compiled, overwrite
from .actions import FREE_BITS, ActionKind, allow, is_free, parts_of
from .codes import FLEET
from .geometry import is_within, range_to
from .markers import half_width
from .records import Pose, Setup, State
from .ships import end_of, first_of, is_fighting
from .tasks import done
from .waves import WAVE_RADIUS, can_fight, can_strike, dogfight, down_salvo

_X_BITS = 16


@compiled
def next_wave(state: State, side: int) -> int:
    """The oldest of a side's that is yet to fly, or -1. A patrol moves with its ship, and can
    break off only in the enemy's turn."""
    for place in range(state.wave_count):
        wave = state.waves[place]
        if wave.side == side and not wave.moved and not (wave.guarding and side == state.side):
            return place
    return -1


@compiled
def offer_flights(setup: Setup, state: State, moves: Moves) -> None:
    wave = state.waves[state.task.wave]
    own, enemy = int(wave.side), 1 - wave.side
    for target in range(first_of(enemy), end_of(setup, enemy) if can_strike(wave.craft) else 0):
        if is_fighting(state, target):
            allow(moves, ActionKind.FLY, 0, 0, target % FLEET)
    if can_fight(wave.craft):
        for friend in range(first_of(own), end_of(setup, own)):
            if is_fighting(state, friend) and wave.guarding != friend + 1:
                allow(moves, ActionKind.GUARD, 0, 0, friend % FLEET)
        for place in range(state.wave_count):
            if state.waves[place].side == enemy:
                allow(moves, ActionKind.CHASE, 0, 0, place)
        for place in range(state.marker_count):
            if state.markers[place].side == enemy:
                allow(moves, ActionKind.CHASE_SALVO, 0, 0, place)
    allow(moves, ActionKind.RECALL)


@compiled
def free_flight(x: int, y: int) -> int:
    return int(ActionKind.FLY) << FREE_BITS | y << _X_BITS | x


@compiled
def unpack_flight(action: int) -> tuple[int, int]:
    return action & (1 << _X_BITS) - 1, action >> _X_BITS & (1 << _X_BITS) - 1


@compiled
def goal_of(setup: Setup, state: State, action: int, goal: Pose) -> float:
    """Set where a flight is bound, and give how near to that is contact."""
    (kind, _, _, target), side = parts_of(action), int(state.waves[state.task.wave].side)
    if is_free(action):
        goal.x, goal.y = unpack_flight(action)
        return 0.0
    if kind == ActionKind.CHASE:
        overwrite(goal, state.waves[target].pose)
        return 2.0 * WAVE_RADIUS
    if kind == ActionKind.CHASE_SALVO:
        overwrite(goal, state.markers[target].pose)
        return WAVE_RADIUS + half_width(setup.rulings, state.markers[target])
    index = first_of(side if kind == ActionKind.GUARD else 1 - side) + target
    overwrite(goal, state.ships[index].pose)
    return float(WAVE_RADIUS + setup.designs[index].radius)


@compiled
def gap_of(setup: Setup, state: State, action: int) -> float:
    """How far the wave must fly to get there."""
    goal = Pose()
    contact = goal_of(setup, state, action, goal)
    return max(0.0, range_to(state.waves[state.task.wave].pose, goal) - contact)


@compiled
def fly(setup: Setup, state: State, action: int, log: Log) -> None:
    (kind, _, _, target), place, goal = parts_of(action), state.task.wave, Pose()
    wave, gap = state.waves[place], gap_of(setup, state, action)
    goal_of(setup, state, action, goal)
    share = min(gap, wave.speed) / max(1.0, range_to(wave.pose, goal))
    wave.pose.x += round(share * (goal.x - wave.pose.x))
    wave.pose.y += round(share * (goal.y - wave.pose.y))
    wave.moved, wave.guarding = True, 0
    done(state)
    if is_free(action):
        _attack_what_it_touches(setup, state, place)
    elif gap > wave.speed:
        return
    elif kind == ActionKind.FLY:
        wave.attacking = first_of(1 - wave.side) + target + 1
    elif kind == ActionKind.GUARD:
        wave.guarding, wave.pose.x, wave.pose.y = first_of(wave.side) + target + 1, goal.x, goal.y
    elif kind == ActionKind.CHASE:
        dogfight(state, place, target, log)
    else:
        down_salvo(state, place, target, log)


@compiled
def _attack_what_it_touches(setup: Setup, state: State, place: int) -> None:
    wave, enemy = state.waves[place], 1 - state.waves[place].side
    for target in range(first_of(enemy), end_of(setup, enemy) if can_strike(wave.craft) else 0):
        contact = setup.designs[target].radius + WAVE_RADIUS
        if is_fighting(state, target) and is_within(wave.pose, state.ships[target].pose, contact):
            wave.attacking = target + 1
            return
