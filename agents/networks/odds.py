"""A position's learned odds: what side 0 can expect if both sides go on to play well."""

import heapq
from itertools import count

from ...rules.core import CHANCE, OVER, Position, compiled
from ...rules.core.dice import seed_dice
from ...rules.core.simulator import (
    Simulator,
    Workspace,
    load_state,
    play_plain,
    result,
    settle_plain,
)
from ...rules.jit import Library
from ...rules.jit.primitives import address_of, copy_bytes
from ..search.evaluator import Estimate, Evaluator, ask_network
from .trained import Trained, shipped

MAX_ROLLS = 24  # that are worked out exactly, likeliest first, in a run of rolls
THROWS = 2000  # that are shared among any rolls after those


@compiled
def settled_score(simulator: Simulator, evaluator: Evaluator) -> float:
    """Roll up to the next real choice, and give side 0's odds there."""
    if settle_plain(simulator) == OVER:
        return result(simulator)
    found = Estimate()
    simulator.moves.count = 0
    ask_network(simulator, evaluator, found)
    return found.score


@compiled
def mean_score(simulator: Simulator, evaluator: Evaluator, state: int, throws: int) -> float:
    total = 0.0
    for _ in range(throws):
        load_state(simulator, state)
        total += settled_score(simulator, evaluator)
    return total / throws


@compiled
def skip_plain_moves(simulator: Simulator, state: int) -> int:
    load_state(simulator, state)
    side = play_plain(simulator)
    copy_bytes(state, simulator.state, simulator.engine.state_bytes)
    return side


ODDS = Library("odds", mean_score, skip_plain_moves)


def odds_of(position: Position, trained: Trained) -> float:
    """A roll that is due counts at its exact odds."""
    workspace, numbers, total = Workspace(position.rules.engine), count(), 0.0
    simulator, waiting = workspace.simulator, [(-1.0, -1, position.copy())]
    simulator.setup, rolls = address_of(position.setup), 0
    seed_dice(simulator.dice, 0)
    while waiting:
        less, _, reached = heapq.heappop(waiting)
        chance, state = -less, address_of(reached.state)
        is_due = ODDS[skip_plain_moves](simulator, state) == CHANCE
        if is_due and (rolls := rolls + 1) <= MAX_ROLLS:
            for share, after in reached.outcomes():
                heapq.heappush(waiting, (-chance * share, next(numbers), after))
        else:
            throws = 1 + int(THROWS * chance * is_due)
            total += chance * ODDS[mean_score](simulator, trained.value, state, throws)
    return min(1.0, total)


def shipped_odds(position: Position) -> float:
    return odds_of(position, shipped(position.rules))
