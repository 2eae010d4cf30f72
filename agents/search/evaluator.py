"""All that search knows of how to play: a prior over the moves, and perhaps a value."""

import math
from typing import Annotated

from ...rules.core import Length, Moves, Record, compiled
from ...rules.core.contract import MAX_MOVES, Engine
from ...rules.core.simulator import Simulator, list_candidates
from ...rules.jit import indirect
from ..baselines.policy import Policy, policy_for, rate
from ..baselines.script import Script

MARGIN_WEIGHT = 0.1  # the score that the widest margin is worth
# A script's logits have a floor, so that a move which it despises is still tried in time.
LOWEST_LOGIT = -8.0
HALFWAY_SHORTFALL = 8.0  # in temperatures
LEAST_LOGIT = -20.0  # of a network's, likewise
SCRIPT_SHARPNESS = 2.0  # search trusts a script more than a network that has yet to learn does
WASTE = -4.0


class Flags(Record):
    each: Annotated[list[bool], Length(MAX_MOVES, zeroed=False)]


class Estimate(Record):
    """What side 0 can expect at the end of the game."""

    score: float
    margin: float


class Evaluator(Record):
    """A network or a script as the prior. Without a network, the value is how the game ends."""

    network: int  # the address of its `evaluate`, or 0
    weights: int
    is_scripted: bool  # the prior is the script's
    script: Policy
    temperature: float


def script_evaluator(script: Script) -> Evaluator:
    """The caller must keep the script alive."""
    return Evaluator(is_scripted=True, script=policy_for(script), temperature=script.temperature)


@compiled
def script_logit(shortfall: float) -> float:
    """For a move that a script rates so many of its temperatures below the best."""
    return LOWEST_LOGIT * shortfall / (shortfall + HALFWAY_SHORTFALL)


@indirect
def _evaluate(
    function: int, setup: int, state: int, weights: int, moves: Moves, found: Estimate
) -> None: ...


@compiled
def ask_network(simulator: Simulator, evaluator: Evaluator, found: Estimate) -> None:
    """It also rates any moves that are listed, with their logits."""
    setup, state = simulator.setup, simulator.state
    _evaluate(evaluator.network, setup, state, evaluator.weights, simulator.moves, found)


@compiled
def demote_waste(engine: Engine, setup: int, state: int, moves: Moves) -> None:
    """Put the logits of moves that aren't candidates well below the best of those that are."""
    if engine.candidates == engine.legal:
        return
    candidates, is_waste, best = Moves(), Flags(), -math.inf
    list_candidates(engine, setup, state, candidates)
    for place in range(moves.count):
        is_waste.each[place] = True
        for other in range(candidates.count):
            is_waste.each[place] &= candidates.actions[other] != moves.actions[place]
        best = best if is_waste.each[place] else max(best, moves.ratings[place])
    for place in range(moves.count if best > -math.inf else 0):
        if is_waste.each[place]:
            moves.ratings[place] = min(moves.ratings[place], best) + WASTE


@compiled
def rate_with_logits(simulator: Simulator, evaluator: Evaluator) -> None:
    """No move's is above 0."""
    moves, best = simulator.moves, -math.inf
    if evaluator.is_scripted:
        rate(simulator, evaluator.script)
    else:
        ask_network(simulator, evaluator, Estimate())
    for place in range(moves.count):
        best = max(best, moves.ratings[place])
    for place in range(moves.count):
        logit = moves.ratings[place] - best
        if evaluator.is_scripted:
            logit = SCRIPT_SHARPNESS * script_logit(-logit / evaluator.temperature)
        moves.ratings[place] = max(LEAST_LOGIT, logit)
    demote_waste(simulator.engine, simulator.setup, simulator.state, moves)


@compiled
def first_best(moves: Moves) -> int:
    """The place of the best rated move."""
    best = 0
    for place in range(1, moves.count):
        best = place if moves.ratings[place] > moves.ratings[best] else best
    return best
