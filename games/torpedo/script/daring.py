"""Rating the gambles: ramming, boarding, and leaving the fight."""

from ....rules.core import compiled, overwrite
from ..features.averages import boarding_worth, pass_chance, ram_worth
from ..rules.codes import Critical, Fate
from ..rules.disengaging import disengage_roll
from ..rules.endings import PERCENT, lead_of, share_lost
from ..rules.ramming import can_ram
from ..rules.records import Setup, State
from ..rules.ships import end_of, first_of, is_crippled, is_fighting
from .survey import turns_left
from .weights import Weights


@compiled
def ram_gain(setup: Setup, state: State, weights: Weights, target: int) -> float:
    dealt, taken = ram_worth(setup, state, state.task.ship, target)
    return weights.daring * dealt - taken


@compiled
def best_ram(setup: Setup, state: State, weights: Weights) -> float:
    best, enemy = 0.0, 1 - state.side
    for target in range(first_of(enemy), end_of(setup, enemy)):
        if can_ram(setup, state, state.task.ship, target):
            best = max(best, ram_gain(setup, state, weights, target))
    return best


@compiled
def boarding_gain(setup: Setup, state: State, weights: Weights, target: int) -> float:
    dealt, taken = boarding_worth(setup, state, state.task.ship, target)
    return weights.daring * dealt - taken


@compiled
def flight_gain(setup: Setup, state: State, weights: Weights, danger: float) -> float:
    """The points that disengaging saves, given the least harm that staying can expect in a turn.
    The last ship of a fleet ends the fight by it, so goes only if that wins."""
    index, rulings, company = state.task.ship, setup.rulings, 0
    design, ship = setup.designs[index], state.ships[index]
    share = max(rulings.left_share, rulings.left_crippled_share * is_crippled(design, ship))
    conceded = design.points * (share - share_lost(setup, state, index)) / PERCENT
    for friend in range(first_of(state.side), end_of(setup, state.side)):
        company += is_fighting(state, friend) and friend != index
    if company == 0:
        after = _lead_without(setup, state, index)
        return design.points * (0.2 if after > 0 else -1.0)
    turns, whole = min(3, turns_left(setup, state, 1 - state.side)), ship.hits / design.hits
    harm = weights.flight * danger / design.points + ship.criticals[Critical.FIRE] / design.hits
    risk = min(1.0, turns * harm / whole) ** 2 * is_crippled(design, ship)
    saved = risk * design.points * (PERCENT - share) / PERCENT
    passes = pass_chance(disengage_roll(setup, state, index, ship.pose))
    return passes * (saved - conceded) - 0.3 * design.points * whole


@compiled
def _lead_without(setup: Setup, state: State, index: int) -> int:
    after = State()
    overwrite(after, state)
    after.ships[index].fate = Fate.LEFT
    return lead_of(setup, after, int(state.side))
