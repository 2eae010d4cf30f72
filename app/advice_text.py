"""Advice, as it would be given at the table."""

import math

from ..agents import Advice, RatedMove

RUNNERS_UP = 4


def advice_lines(advice: Advice, chooser: str | None = None) -> list[str]:
    """`chooser` names the agent whose choice this is, where it wasn't picked by its score."""
    best, *others = advice.moves
    lines = [
        advice.question,
        "",
        f"  {best.text}.",
        f"  Odds for {advice.side}: {_odds(best)}",
        f"  Why: {'; '.join(filter(None, [best.why, _comparison(advice, chooser)]))}.",
    ]
    orders = [f"  {n}. {order.text}." for n, order in enumerate(advice.plan + advice.then, 1)]
    if len(orders) > 1:
        lines += ["", "The plan:", *orders[: len(advice.plan)]]
    if advice.then:
        lines += ["Then, if the dice fall the likeliest way:", *orders[len(advice.plan) :]]
    if others:
        lines += ["", "Runners-up:"]
    for move in others[:RUNNERS_UP]:
        lines += [f"  {move.text}: {_odds(move)}", *[f"    {move.why}"] * bool(move.why)]
    return lines


def _odds(move: RatedMove) -> str:
    return f"{move.score:.0%} ({move.low:.0%} to {move.high:.0%})"


def _comparison(advice: Advice, chooser: str | None) -> str:
    best, *others = advice.moves
    if chooser:
        return f"it is the choice of {chooser}"
    if not others:
        return "no other move was worth weighing"
    tried, rival = f"it did best over {best.simulations:,} simulated games", others[0]
    doubt = math.hypot(best.score - best.low, rival.high - rival.score)
    if best.score - rival.score <= doubt:
        return f"{tried}, though the runner-up is too close to call"
    return f"{tried}, clearly ahead of the runner-up"
