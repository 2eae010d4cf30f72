"""Advice, as it would be given at the table."""

from ...agents import Advice, Order, RatedMove
from ...agents.advice.reasons import points

RUNNERS_UP = 4
SAMPLED = "They assume good play by both sides, and their 95% ranges cover sampling error only."
SOLVED = "They are exact, with best play by both sides."


def advice_lines(advice: Advice) -> list[str]:
    choice = advice.choice
    lines = [
        advice.question,
        "",
        f"  {choice.text}.",
        f"  Odds for {advice.side}: {_odds(choice)}",
        f"  Why: {choice.why}.",
        *standing_of(advice),
    ]
    lines += [f"  {line}" for line in doctrine_lines(advice)]
    lines += ["", *advice.goals] * bool(advice.goals)
    plan, then, reply = map(spoken, (advice.plan, advice.then, advice.reply))
    orders = [f"  {n}. {order}." for n, order in enumerate(plan + then, 1)]
    if len(orders) > 1:
        lines += ["", "The plan:", *orders[: len(plan)]]
    if then:
        guess = "what is hidden is as guessed and " * advice.guesses
        lines += [f"Then, if {guess}the dice fall the likeliest way:", *orders[len(plan) :]]
    if reply:
        lines += ["", "The likely reply:", *(f"  {order}." for order in reply)]
    if others := [move for move in advice.moves if move is not choice]:
        lines += ["", "Runners-up:" if choice is advice.moves[0] else "Other moves:"]
    for move in others[:RUNNERS_UP]:
        lines += [f"  {move.text}: {_odds(move)}", f"    {move.why}"]
    return [*lines, "", f"Odds count a draw as half a win. {SOLVED if advice.exact else SAMPLED}"]


def standing_of(advice: Advice) -> list[str]:
    best, *others = sorted(advice.moves, key=lambda move: -move.score)
    if advice.cost > 1e-9:
        about = "" if advice.exact else "about "
        return [f"  This costs {about}{points(advice.cost)} against the best move: {best.text}."]
    if not advice.too_close:
        return []
    rival = best if others[0] is advice.choice else others[0]
    return [f"  {'Just as good' if advice.exact else 'Too close to call'}: {rival.text}."]


def doctrine_lines(advice: Advice) -> list[str]:
    if (found := advice.doctrine) is None:
        return []
    about = "" if advice.exact else "about "
    cost = (
        f"takes {about}{points(found.cost)} off" if found.cost else "makes no clear difference to"
    )
    instead = [f"Without it, the best move is: {found.instead}."] * bool(found.instead)
    return [f"Doctrine: {'; '.join(found.doctrine)}. Keeping to it {cost} the odds.", *instead]


def spoken(orders: list[Order]) -> list[str]:
    return [each.spoken for each in orders if each.spoken]


def _odds(move: RatedMove) -> str:
    if not move.simulations:
        return f"{move.score:.1%}"
    low, high = f"{move.low:.0%}", f"{move.high:.0%}"
    return f"{move.score:.0%} ({low} to {high})" if low != high else f"about {move.score:.0%}"
