"""What the network is pushed towards at each decision, and the gradient of a batch of them."""

import math

from ...agents.networks.forward import (
    begin_moves,
    correction,
    expected_gain,
    expected_score,
    summarise,
    unaided_logit,
)
from ...agents.networks.records import Float, Net, Pass
from ...agents.search.evaluator import script_logit
from ...rules.core import compiled
from ...rules.core.streams import below
from ...rules.jit.primitives import copy_bytes
from .backward import Gradients, begin_backward, finish_backward, push_move
from .records import Actor, Decision

CLIP = 0.2  # how far a move's odds may have moved since it was played, and still be pushed on
# Searched moves were drawn by their odds already, so those are softened when they are weighed.
SEARCH_SHARPNESS = 0.5
# The weight of an explored move that did well. By its odds alone, a despised one would never rise.
OPTIMISM = 0.1


@compiled
def _softmax(logits: list[Float], count: int, sharpness: float) -> None:
    best, whole = -math.inf, 0.0
    for place in range(count):
        best = max(best, logits[place])
    for place in range(count):
        logits[place] = math.exp(max(-30.0, sharpness * (logits[place] - best)))
        whole += logits[place]
    for place in range(count):
        logits[place] /= whole


@compiled
def _rate(net: Net, work: Pass, actor: Actor, decision: Decision) -> None:
    begin_moves(net, work, decision.count)
    for place in range(decision.count):
        action, rating, best = (
            decision.actions[place],
            decision.ratings[place],
            decision.best_rating,
        )
        actor.corrections[place] = correction(net, work, place, action, rating, best)
        actor.odds[place] = script_logit(best - rating) + actor.corrections[place]
        if decision.is_imitated:
            actor.unaided[place] = unaided_logit(net, work, place, action)
    _softmax(actor.odds, decision.count, SEARCH_SHARPNESS if decision.is_searched else 1.0)
    _softmax(actor.unaided, decision.count * decision.is_imitated, 1.0)


@compiled
def _clipped_advantage(decision: Decision, odds: float) -> float:
    """As in PPO."""
    ratio = odds / decision.chance
    has_moved = ratio > 1.0 + CLIP if decision.advantage > 0.0 else ratio < 1.0 - CLIP
    return 0.0 if has_moved else decision.advantage * min(ratio, 2.0)


@compiled
def _push_moves(net: Net, work: Pass, actor: Actor, decision: Decision, to: Gradients) -> None:
    """Towards more utility, less a cost for straying from the script."""
    settings, odds, mean_correction, mean_utility = actor.settings, actor.odds, 0.0, 0.0
    for place in range(decision.count):
        mean_correction += odds[place] * actor.corrections[place]
        mean_utility += odds[place] * decision.utilities[place]
    advantage = 0.0 if decision.is_searched else _clipped_advantage(decision, odds[0])
    lift = 0.0
    if decision.is_explored:
        lift = OPTIMISM * odds[0] * max(0.0, decision.utilities[1] - decision.utilities[0])
    for place in range(decision.count):
        push = odds[place] * settings.prior_weight * (mean_correction - actor.corrections[place])
        if decision.is_searched:
            push += odds[place] * (decision.utilities[place] - mean_utility)
            push += lift * ((place == 1) - (place == 0))
            push *= settings.search_weight
        else:
            push += advantage * ((place == 0) - odds[place])
        imitation = odds[place] - actor.unaided[place] if decision.is_imitated else 0.0
        pushes = settings.policy_weight * push, settings.imitation_weight * imitation
        ratings = decision.ratings[place], decision.best_rating
        push_move(net, work, place, decision.actions[place], ratings, pushes, to)


@compiled
def learn_from(net: Net, actor: Actor, decision: Decision, seen: int, to: Gradients) -> None:
    work, losses = Pass(), actor.losses
    summarise(net, seen, work)
    score_error = gain_error = 0.0
    if not decision.is_explored:
        score_error = decision.score_target - expected_score(net, work)
        gain_error = decision.gain_target - expected_gain(net, work)
    if decision.count:
        _rate(net, work, actor, decision)
    begin_backward(work, to)
    if decision.count:
        _push_moves(net, work, actor, decision, to)
    finish_backward(net, work, score_error, gain_error, to)
    losses.decisions += 1
    losses.score_error += score_error**2
    losses.gain_error += gain_error**2


@compiled
def learn(net: Net, actor: Actor, decisions: list[Decision], count: int, to: Gradients) -> None:
    """Add the gradients of recent decisions, drawn at random: those of one game are too alike."""
    oldest = max(0, actor.written - len(decisions))
    spare = actor.observations + len(decisions) * actor.stride
    for _ in range(count if actor.finished > oldest else 0):
        slot = (oldest + below(actor.stream, actor.finished - oldest)) % len(decisions)
        if decisions[slot].is_learnt:
            # It is seldom in the processor's cache, and a copy fetches it soonest.
            copy_bytes(spare, actor.observations + slot * actor.stride, actor.stride)
            learn_from(net, actor, decisions[slot], spare, to)
