"""What evasive manoeuvres would save a ship."""

from ....rules.core import compiled
from ..features.averages import chance
from ..rules.codes import Objective, Side
from ..rules.endings import hull_kept
from ..rules.evasion import evasion_test
from ..rules.records import Setup, State
from ..rules.sets import size
from ..rules.ships import fighting_on, is_quarry, side_of
from .appraisal import Prize
from .weights import Weights

USUAL_PER_DAMAGE = 0.02  # what a point off a sound frigate is worth
SPOILING = 45  # a penalty that leaves next to nothing of a usual shot


@compiled
def shots_spoilt(setup: Setup, state: State) -> float:
    """The share of their worth that shots at the acting ship, and its own, would lose."""
    test, step, share = evasion_test(setup, state), setup.rulings.evasion_step, 0.0
    for degrees in range(test // 10 + 1):
        before = max(0.0, 1.0 - step * degrees / SPOILING)
        after = max(0.0, 1.0 - step * (degrees + 1) / SPOILING)
        share += chance(test, degrees) * (before * before - after * after)
    return share


@compiled
def _gains_by_time(setup: Setup, state: State, side: int) -> bool:
    """Whether a side would win if the fight ended now."""
    if setup.objective != Objective.DEFEAT:
        return (setup.objective == Objective.SURVIVE) == (side == Side.PLAYERS)
    ours, our_whole = hull_kept(setup, state, side)
    theirs, their_whole = hull_kept(setup, state, 1 - side)
    return ours * their_whole > theirs * our_whole


@compiled
def fire_to_come(setup: Setup, state: State, weights: Weights, own: Prize, threat: float) -> float:
    """The worth of the fire that the acting ship can expect from enemies of this total threat."""
    side = side_of(own.ship)
    ships = 1 if is_quarry(setup, own.ship) else size(fighting_on(state, side))
    fire = weights.attack_per_threat * threat * own.per_damage / USUAL_PER_DAMAGE / ships
    if _gains_by_time(setup, state, side):
        rounds_left = setup.rulings.round_limit - state.round_number
        return fire * (weights.evasion + weights.evasion_ahead / (1 + rounds_left))
    has_friends = size(fighting_on(state, side)) > 1  # without them, it can only put off losing
    return fire * weights.evasion_behind * has_friends
