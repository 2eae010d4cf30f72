"""TD(λ) targets and advantages, with the dice's luck taken out."""

from ...agents.search.evaluator import Estimate
from ...rules.core import compiled
from .records import Actor, Decision


@compiled
def _luck(fell: float, others: float, throws: int) -> float:
    """What a roll gave, less the mean of that and the other throws."""
    return fell - (fell + others) / (1 + throws)


@compiled
def _finish_for(side: int, actor: Actor, decisions: list[Decision], end: Estimate) -> None:
    """A side learns from its own later estimates alone, whose errors are most like its present
    one's. The other side's serve only to measure luck."""
    settings, sign = actor.settings, 1 - 2 * side
    score = next_score = later_score = end.score  # the return, the side's estimate, and anyone's
    margin = next_margin = later_margin = end.margin
    advantage = score_luck = margin_luck = 0.0
    for number in range(actor.written - 1, actor.finished - 1, -1):
        decision = decisions[number % len(decisions)]
        score_luck += _luck(later_score, decision.thrown_score, decision.throws)
        margin_luck += _luck(later_margin, decision.thrown_margin, decision.throws)
        later_score, later_margin = decision.score, decision.margin
        if decision.is_explored and (decision.side == side or not decision.is_repeated):
            score = next_score = decision.score
            margin = next_margin = decision.margin
            advantage = score_luck = margin_luck = 0.0
        if decision.side != side:
            continue
        score = next_score - score_luck + settings.value_lambda * (score - next_score)
        margin = next_margin - margin_luck + settings.value_lambda * (margin - next_margin)
        error = next_score - score_luck - decision.score
        error += settings.margin_weight * (next_margin - margin_luck - decision.margin)
        advantage = error + settings.advantage_lambda * advantage
        decision.score_target = 1.0 - score if side else score
        decision.gain_target, decision.advantage = sign * (margin - decision.lead), sign * advantage
        next_score, next_margin, score_luck, margin_luck = later_score, later_margin, 0.0, 0.0


@compiled
def finish(actor: Actor, decisions: list[Decision], end: Estimate) -> None:
    """Give targets to the decisions that lack them. `end` is what followed the last."""
    for side in range(2):
        _finish_for(side, actor, decisions, end)
    actor.finished = actor.written
