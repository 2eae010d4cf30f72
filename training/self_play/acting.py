"""The network's games, written down as decisions to learn from."""

import math

from ...agents.baselines.policy import pick
from ...agents.networks.forward import appraise
from ...agents.networks.records import Net
from ...agents.search.evaluator import Estimate, first_best
from ...agents.search.tree import Node, TreeEdge, simulate
from ...rules.core import CHANCE, OVER, compiled
from ...rules.core.dice import seed_dice
from ...rules.core.simulator import (
    apply,
    load_state,
    margin,
    play_plain,
    result,
    settle_plain,
    stage,
)
from ...rules.core.streams import below, fraction, next_bits
from ...rules.jit.primitives import copy_bytes
from ..config.recipe import MAX_KEPT
from ..loop.trials import Start
from .records import BOTH, NONE, Actor, Decision
from .targets import finish

LONGEST_RUN = 512  # decisions, after which targets are made without waiting for the game's end
UNLIKELY = 1e-3  # odds, against the favourite's, of a move that isn't worth keeping
IMITATED = 8  # one decision in so many
MAX_IDLE_GAMES = 10_000


@compiled
def _deal(actor: Actor, starts: list[Start]) -> None:
    simulator, actor.scenario = actor.simulator, below(actor.stream, len(starts))
    # A copy, since the scenario may be replaced before this game ends.
    copy_bytes(simulator.setup, starts[actor.scenario].setup, simulator.engine.setup_bytes)
    load_state(simulator, starts[actor.scenario].state)
    seed_dice(simulator.dice, next_bits(actor.stream))
    meets_script = actor.only_seat == BOTH and fraction(actor.stream) < actor.settings.scripted
    is_by_lot = meets_script or actor.only_seat == NONE
    actor.seat = below(actor.stream, 2) if is_by_lot else actor.only_seat
    actor.repeating_side = NONE


@compiled
def _appraise(net: Net, actor: Actor, slot: int) -> None:
    simulator, seen = actor.simulator, actor.observations + slot * actor.stride
    setup, state = simulator.setup, simulator.state
    appraise(net, setup, state, seen, simulator.moves, actor.script, actor.estimate)


@compiled
def _final(actor: Actor) -> Estimate:
    actor.estimate.score, actor.estimate.margin = result(actor.simulator), margin(actor.simulator)
    return actor.estimate


@compiled
def _keep(actor: Actor, decision: Decision, place: int) -> float:
    """Gives the move's odds, which it takes out of the draw."""
    odds, actor.odds[place] = actor.odds[place], 0.0
    decision.actions[decision.count] = actor.simulator.moves.actions[place]
    decision.ratings[decision.count] = actor.script.each[place]
    decision.count += 1
    return odds


@compiled
def _draw(actor: Actor) -> int:
    """The place of a move, by the odds that are left."""
    whole, last = 0.0, 0
    for place in range(actor.simulator.moves.count):
        whole += actor.odds[place]
    left = whole * fraction(actor.stream)
    for place in range(actor.simulator.moves.count):
        if actor.odds[place] > 0.0:
            last, left = place, left - actor.odds[place]
            if left < 0.0:
                break
    return last


@compiled
def _keep_the_likely(actor: Actor, decision: Decision, chosen: int, best: int) -> None:
    count = actor.simulator.moves.count
    decision.is_imitated = actor.written % IMITATED == 0 and actor.settings.imitation_weight > 0
    own = whole = _keep(actor, decision, chosen)
    whole += _keep(actor, decision, best) if best != chosen else 0.0
    for place in range(count):
        if actor.odds[place] > UNLIKELY and decision.count < MAX_KEPT:
            whole += _keep(actor, decision, place)
    first = below(actor.stream, count) if decision.is_imitated else 0
    for place in range(first, first + count * decision.is_imitated):
        if actor.odds[place % count] > 0.0 and decision.count < MAX_KEPT:
            whole += _keep(actor, decision, place % count)
    decision.chance = own / whole


@compiled
def _search(actor: Actor, decision: Decision, nodes: list[Node], edges: list[TreeEdge]) -> None:
    """Compare the moves kept so far, and others drawn by their odds, on the same dice."""
    tree, simulator = actor.tree, actor.simulator
    for _ in range(decision.count, min(actor.settings.breadth, simulator.moves.count)):
        _keep(actor, decision, _draw(actor))
    tree.root, tree.side = simulator.state, decision.side
    tree.horizon = stage(simulator) + actor.settings.stages
    tree.key = tree.salt = next_bits(actor.stream)
    for place in range(decision.count):
        action = decision.actions[place]
        decision.utilities[place] = simulate(actor.searcher, tree, nodes, edges, action, 0)[1]
    decision.is_searched = True


@compiled
def _explored(actor: Actor, side: int, best: int) -> int:
    """The place of a move to try in place of the policy's, or NONE. Some are repeated to the end
    of the game, since a plan such as stalling gains nothing from one step."""
    moves = actor.simulator.moves
    for place in range(moves.count * (side == actor.repeating_side)):
        if moves.actions[place] == actor.repeated_action and place != best:
            return place
    if fraction(actor.stream) >= actor.settings.explored:
        return NONE
    place = (best + 1 + below(actor.stream, moves.count - 1)) % moves.count
    if actor.repeating_side == NONE and fraction(actor.stream) < actor.settings.repeated:
        actor.repeating_side, actor.repeated_action = side, moves.actions[place]
    return place


@compiled
def _choose(actor: Actor, decision: Decision, nodes: list[Node], edges: list[TreeEdge]) -> int:
    """A move drawn by the policy's odds. The closer the choice, the likelier it is searched."""
    moves, whole = actor.simulator.moves, 0.0
    best = first_best(moves)
    for place in range(moves.count):
        actor.odds[place] = math.exp(max(-30.0, moves.ratings[place] - moves.ratings[best]))
        whole += actor.odds[place]
    chosen, decision.best_rating = _draw(actor), actor.script.best
    actor.losses.choices += 1
    actor.losses.favourites += 1.0 / whole
    explored = _explored(actor, decision.side, best)
    decision.is_explored = explored != NONE
    decision.is_repeated = decision.side == actor.repeating_side
    if decision.is_explored:
        chosen = explored
        _keep(actor, decision, best)
        _keep(actor, decision, chosen)
        _search(actor, decision, nodes, edges)
    elif fraction(actor.stream) < actor.settings.searched * math.sqrt(1.0 - 1.0 / whole):
        _keep(actor, decision, best)
        _search(actor, decision, nodes, edges)
    else:
        _keep_the_likely(actor, decision, chosen, best)
    return moves.actions[chosen]


@compiled
def _throw_again(net: Net, actor: Actor, decision: Decision, spare: int) -> None:
    """See how else the dice that are due might fall, which tells how lucky the real ones are."""
    simulator = actor.simulator
    copy_bytes(actor.saved_state, simulator.state, simulator.engine.state_bytes)
    for _ in range(actor.settings.throws):
        if settle_plain(simulator) == OVER:
            _final(actor)
        else:
            simulator.moves.count = 0
            _appraise(net, actor, spare)
        decision.thrown_score += actor.estimate.score
        decision.thrown_margin += actor.estimate.margin
        decision.throws += 1
        load_state(simulator, actor.saved_state)


@compiled
def _begin(actor: Actor, decision: Decision, side: int) -> None:
    decision.side, decision.lead = side, margin(actor.simulator)
    decision.score, decision.margin = actor.estimate.score, actor.estimate.margin
    decision.count, decision.throws, decision.thrown_score, decision.thrown_margin = 0, 0, 0.0, 0.0
    decision.is_searched = decision.is_imitated = decision.is_explored = False
    # If seats swap, a rival's positions look like the network's own, but are worth something else.
    decision.is_learnt = actor.seat == side or actor.seat == actor.only_seat
    actor.learnable += decision.is_learnt


@compiled
def play(
    net: Net,
    actor: Actor,
    starts: list[Start],
    decisions: list[Decision],
    nodes: list[Node],
    edges: list[TreeEdge],
    until: int,
) -> bool:
    """Play until so many decisions are written. True if it has stopped to ask the rival's move."""
    simulator, idle_games = actor.simulator, 0
    while actor.written < until and idle_games < MAX_IDLE_GAMES:
        if actor.scenario == NONE:
            _deal(actor, starts)
        side = settle_plain(simulator)
        if side == OVER:
            idle_games += actor.finished == actor.written
            finish(actor, decisions, _final(actor))
            actor.games, actor.scenario = actor.games + 1, NONE
            continue
        is_rivals = actor.seat != BOTH and side != actor.seat
        if is_rivals and actor.asks_python and actor.answer == NONE:
            return True
        action, actor.answer = actor.answer, NONE
        if is_rivals:
            action = pick(simulator, actor.rival) if action == NONE else action
            simulator.moves.count = 0
        _appraise(net, actor, actor.written % len(decisions))
        if actor.written - actor.finished >= LONGEST_RUN:
            finish(actor, decisions, actor.estimate)
        decision = decisions[actor.written % len(decisions)]
        _begin(actor, decision, side)
        apply(simulator, action if is_rivals else _choose(actor, decision, nodes, edges))
        actor.written += 1
        if play_plain(simulator) == CHANCE:
            _throw_again(net, actor, decision, len(decisions))
    return False
