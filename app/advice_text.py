"""Advice, as it would be given at the table."""

from ..agents import Advice, RatedMove

RUNNERS_UP = 4


def advice_lines(advice: Advice) -> list[str]:
    best, *others = advice.moves
    lines = [
        advice.question,
        "",
        f"  {best.text}.",
        f"  Odds for {advice.side}: {_odds(best)}",
        f"  Why: {best.why}.",
    ]
    orders = [f"  {n}. {order.text}." for n, order in enumerate(advice.plan + advice.then, 1)]
    if len(orders) > 1:
        lines += ["", "The plan:", *orders[: len(advice.plan)]]
    if advice.then:
        lines += ["Then, if the dice fall the likeliest way:", *orders[len(advice.plan) :]]
    if others:
        lines += ["", "Runners-up:"]
    for move in others[:RUNNERS_UP]:
        lines += [f"  {move.text}: {_odds(move)}", f"    {move.why}"]
    return lines


def _odds(move: RatedMove) -> str:
    return f"{move.score:.0%} ({move.low:.0%} to {move.high:.0%})"
