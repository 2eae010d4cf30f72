"""What ramming, boarding and a hit and run are worth."""

from ....rules.core import Moves, compiled
from ..features.averages import (
    ExpectedHarm,
    add_raids,
    chance,
    chance_to_win,
    mean_degrees,
    mean_ram,
)
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import Extended, Grapple, Skill
from ..rules.combat.boarding import boarding_test, can_board
from ..rules.combat.raids import approach_test, can_teleport, raid_defence, raid_test
from ..rules.combat.ramming import RECOIL_SIDES, close_test, prow_armour
from ..rules.extended import officer_for
from ..rules.officers import skill_of
from ..rules.records import Setup, State
from ..rules.ships import is_quarry
from .appraisal import Prize, appraise, harm_worth, whole_worth
from .crew import mean_bonus, upkeep_gain
from .weights import Weights


@compiled
def raid_worth(setup: Setup, state: State, weights: Weights, prize: Prize) -> float:
    officer, found = officer_for(setup, state, Extended.HIT_AND_RUN), ExpectedHarm()
    arrives = 1.0
    if not can_teleport(setup, state, prize.ship):
        arrives = chance(approach_test(setup, state, officer, prize.ship))
    test = raid_test(setup, state.turn.actor, skill_of(setup, state, officer, Skill.COMMAND))
    add_raids(setup, 1.0, test, raid_defence(setup, state, prize.ship), found)
    return weights.raid * arrives * harm_worth(state, prize, found)


@compiled
def ram_worth(setup: Setup, state: State, weights: Weights, own: Prize, prize: Prize) -> float:
    design, armour = setup.designs[own.ship], setup.designs[prize.ship].armour
    found = ExpectedHarm()
    found.damage = max(0.0, mean_ram(design) - armour)
    gain = weights.ram * harm_worth(state, prize, found)
    found.damage = max(0.0, armour + (RECOIL_SIDES + 1) / 2 - prow_armour(design))
    is_fatal = 0 < state.ships[own.ship].hull <= found.damage
    cost = whole_worth(state, own) if is_fatal else harm_worth(state, own, found)
    return chance(close_test(setup, state)) * (gain - weights.recoil * cost)


@compiled
def _round_worth(
    setup: Setup, state: State, weights: Weights, prize: Prize, test: int, rival: int
) -> float:
    """To the side with `test`, of the chance that a round of boarding ends with the prize taken."""
    ship, degrees = state.ships[prize.ship], mean_degrees(test, rival)
    yields = (100 - ship.morale + 3 * degrees * weights.boarding_depth) / 100
    if 0 < ship.hull <= degrees:
        yields = 1.0
    return (
        chance_to_win(setup, test, rival, 1)
        * max(0.0, min(yields, 1.0))
        * whole_worth(state, prize)
    )


@compiled
def _boarding_worth(
    setup: Setup, state: State, weights: Weights, own: Prize, prize: Prize
) -> tuple[float, float]:
    """Of one round's fighting, and of all that follows, with both ships' guns silent."""
    defends = state.ships[own.ship].grapple == Grapple.BOARDED
    test = boarding_test(setup, state, own.ship, prize.ship, defends)
    rival = boarding_test(setup, state, prize.ship, own.ship, not defends)
    fighting = _round_worth(setup, state, weights, prize, test, rival)
    fighting = weights.boarding * (fighting - _round_worth(setup, state, weights, own, rival, test))
    silence = weights.attack_per_threat * (prize.threat - own.threat)
    rounds = weights.boarding_rounds * min(setup.rulings.round_limit - state.round_number, 2) / 2
    return fighting, rounds * (fighting + silence)


@compiled
def board_worth(setup: Setup, state: State, weights: Weights, own: Prize, prize: Prize) -> float:
    now, later = _boarding_worth(setup, state, weights, own, prize)
    if is_quarry(setup, own.ship):
        later -= weights.flight / 4  # it can't run while it is grappled
    return chance(close_test(setup, state)) * (now + later)


@compiled
def close_worth(setup: Setup, state: State, weights: Weights, own: Prize, prize: Prize) -> float:
    """The better of ramming and boarding, for the acting ship at short range."""
    if not setup.rulings.close_actions:
        return 0.0
    worth = ram_worth(setup, state, weights, own, prize)
    if can_board(setup, state, prize.ship):
        worth = max(worth, board_worth(setup, state, weights, own, prize))
    return worth


@compiled
def rate_grappled(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    """Staying in the boarding action is worth 0."""
    ship, own, prize = state.turn.actor, Prize(), Prize()
    appraise(setup, state, weights, ship, own)
    appraise(setup, state, weights, state.ships[ship].grappled_with, prize)
    now, later = _boarding_worth(setup, state, weights, own, prize)
    freedom = weights.attack_per_threat * (own.threat - prize.threat) - now - later
    freedom += weights.flight if is_quarry(setup, ship) else 0.0
    breaks = chance(close_test(setup, state))
    leaving = breaks * freedom - (1.0 - breaks) * weights.faltering
    best = 0.0 if state.ships[ship].faltered else max(0.0, leaving)
    for place in range(moves.count):
        kind, _, option, _ = parts_of(moves.actions[place])
        if kind == ActionKind.BREAK_FREE or kind == ActionKind.PASS:
            moves.ratings[place] = leaving if kind == ActionKind.BREAK_FREE else 0.0
            continue
        gain = upkeep_gain(setup, state, weights, kind, option)
        if kind == ActionKind.AID and best > 0.0:
            gain += freedom * mean_bonus(setup, state, Extended.AID) / 100
        moves.ratings[place] = best + gain if gain > 0.0 else -0.01
