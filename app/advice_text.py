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
    plan, then = (
        [each.spoken for each in part if each.spoken] for part in (advice.plan, advice.then)
    )
    orders = [f"  {n}. {order}." for n, order in enumerate(plan + then, 1)]
    if len(orders) > 1:
        lines += ["", "The plan:", *orders[: len(plan)]]
    if then:
        guess = "what is hidden is as guessed and " * advice.guesses
        lines += [f"Then, if {guess}the dice fall the likeliest way:", *orders[len(plan) :]]
    if others:
        lines += ["", "Runners-up:"]
    for move in others[:RUNNERS_UP]:
        lines += [f"  {move.text}: {_odds(move)}", f"    {move.why}"]
    return lines


def _odds(move: RatedMove) -> str:
    return f"{move.score:.0%} ({move.low:.0%} to {move.high:.0%})"
