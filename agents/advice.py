"""Advice for the side to move: ranked moves with their odds, and the orders that follow."""

import math
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ..rules.core import CHANCE, Position, VoidmindError
from .base import Agent, ask
from .script import TO_THE_END, script_for
from .search import Budget, Estimate, SearchAgent
from .simple import ScriptedAgent

FINALISTS = 4  # moves that are searched to the end, so that runners-up get tight intervals too
CHECK_SHARE = 0.25  # of the budget, for whole games where search cuts its playouts short
MOVE_SHARE = 0.7  # of what is left; the rest goes on the orders that follow
FOLLOW_UP_SHARE = 0.2  # of what is left, for each of those
MAX_ORDERS = 200
WORLDS = 8  # in which an order is tried, to see whether it uncovers something hidden
Z_95 = 1.959964


@dataclass(frozen=True)
class Order:
    action: str
    text: str
    # Its line in a plan that is read out: none if it only leads in to the next order.
    spoken: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class RatedMove(Order):
    """`text` is a whole order, and `action` the first of the actions that give it."""

    score: float  # for the side to move: win 1, draw 0.5, loss 0
    low: float  # with `high`, a 95% interval that covers sampling error only
    high: float
    why: str
    simulations: int


@dataclass(frozen=True)
class Advice:
    side: str
    question: str
    exact: bool
    moves: list[RatedMove]  # best first
    plan: list[Order]  # the side's orders up to the next roll, discovery or enemy decision
    then: list[Order]  # the rest of its orders for the phase, if the dice fall their likeliest way
    guesses: bool = False  # `then` also rests on a guess at something hidden

    def as_data(self) -> dict[str, Any]:
        return asdict(self, dict_factory=_without_layout)


def _without_layout(items: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in items if key not in ("spoken", "guesses")}


def advise(
    position: Position,
    budget: Budget | None = None,
    agent: Agent | None = None,
    seed: int | None = None,
) -> Advice:
    """Search for the best move, for one second unless told otherwise.

    Given an agent that doesn't search, the moves come in that agent's order and the plan is its
    own, while the scores still come from search.
    """
    if position.mover >= CHANCE:
        due = "The game is over" if position.is_over else "A roll is due"
        raise VoidmindError(f"{due}, so there is no move to suggest.")
    if isinstance(agent, SearchAgent):
        budget, agent = budget or agent.budget, None
    view, budget = position.view(position.mover), budget or Budget(seconds=1.0)
    is_cut_short = script_for(view.rules).playout_rounds < TO_THE_END
    checker = SearchAgent(seed, budget.scaled(CHECK_SHARE), playout_rounds=TO_THE_END)
    budget = budget.scaled(1 - CHECK_SHARE) if is_cut_short else budget
    searcher = SearchAgent(seed, budget.scaled(MOVE_SHARE))
    opening, choice = _past_opening(view) if agent is None else ([], view)
    estimates = (
        _by_search(searcher, choice) if agent is None else _in_order_of(agent, searcher, view)
    )
    plan, then, guesses = _orders(
        choice, estimates[0].action, agent or searcher, budget.scaled(1 - MOVE_SHARE), searcher
    )
    moves = [_rated(choice, each) for each in estimates]
    moves[0] = replace(moves[0], text=next((o.spoken for o in plan if o.spoken), plan[0].text))
    if opening:
        moves = [replace(move, action=opening[0].action) for move in moves]
    moves = _compared(moves, by_score=agent is None)
    if is_cut_short:
        moves = _anchored(moves, _rated(choice, *checker.estimate(choice, [estimates[0].action])))
    return Advice(
        side=view.rules.sides[view.mover],
        question=view.narrator.question(view.state),
        exact=False,
        moves=moves,
        plan=opening + plan,
        then=then,
        guesses=guesses,
    )


def _past_opening(view: Position) -> tuple[list[Order], Position]:
    """Where only one way to begin an order is worth weighing, the choice is how to finish it."""
    opening: list[Order] = []
    while len(actions := view.candidate_actions()) == 1 and view.leads_in(actions[0]):
        after = view.copy()
        after.apply(actions[0])
        if after.mover != view.mover or len(after.legal_actions()) == 1:
            break
        opening, view = [*opening, _order(view, actions[0])], after
    return opening, view


def _in_full(view: Position, action: int) -> str:
    """The order that an action begins, as the script would finish it."""
    position = view.copy()
    while position.leads_in(action):
        position.apply(action)
        action = ask(ScriptedAgent(0), position)
    return position.describe(action)


def _by_search(searcher: SearchAgent, view: Position) -> list[Estimate]:
    """Best score first. A move that was dropped early can't come top on a few lucky games."""
    found = searcher.estimate(view, finalists=FINALISTS)
    best = max(found[:FINALISTS], key=lambda each: each.score)
    return sorted(
        (each for each in found if each.score <= best.score), key=lambda each: -each.score
    )


def _in_order_of(agent: Agent, searcher: SearchAgent, view: Position) -> list[Estimate]:
    ranked = [view.legal_action(action) for action in agent.rank(view.copy())[:FINALISTS]]
    actions = list(dict.fromkeys([*ranked, *ScriptedAgent(0).rank(view)]))[:FINALISTS]
    found = searcher.estimate(view, actions, FINALISTS)
    return sorted(found, key=lambda each: actions.index(each.action))


def _rated(view: Position, estimate: Estimate) -> RatedMove:
    # As Agresti and Coull do, add about two wins and two losses, so that a unanimous few
    # simulations don't claim certainty.
    count, score, added = estimate.simulations, estimate.score, Z_95**2
    centre = (count * score + added / 2) / (count + added)
    squares = (count * (estimate.variance + score**2) + added / 2) / (count + added)
    margin = Z_95 * math.sqrt(max(0.0, squares - centre**2) / (count + added))
    return RatedMove(
        action=view.action_name(estimate.action),
        text=_in_full(view, estimate.action),
        score=score,
        low=max(0.0, min(score, centre - margin)),
        high=min(1.0, max(score, centre + margin)),
        why=view.narrator.odds(view.state, estimate.action),
        simulations=count,
    )


def _compared(moves: list[RatedMove], by_score: bool) -> list[RatedMove]:
    """Add to each move's reasons how it stands against the first."""
    best, *others = moves

    def is_close(rival: RatedMove) -> bool:
        doubt = math.hypot(best.score - best.low, rival.high - rival.score)
        return abs(best.score - rival.score) <= doubt

    def gap(rival: RatedMove) -> str:
        if is_close(rival):
            return "too close to the first choice to call"
        lead = best.score - rival.score
        return f"{abs(lead):.0%} {'behind' if lead > 0 else 'ahead of'} the first choice"

    if not by_score:
        verdict = "it is this agent's choice"
    elif not others:
        verdict = "no other move was worth weighing"
    else:
        margin = "though the runner-up is close" if is_close(others[0]) else "by a clear margin"
        verdict = f"it did best over {best.simulations:,} simulated games, {margin}"
    notes = zip(moves, [verdict, *map(gap, others)], strict=True)
    return [replace(move, why="; ".join(filter(None, [move.why, note]))) for move, note in notes]


def _anchored(moves: list[RatedMove], played_out: RatedMove) -> list[RatedMove]:
    """Shift every score so that the first move's is what it earned in whole games.

    Playouts that are cut short rank moves well, but the guess that ends them can be far off.
    """
    first = moves[0].score

    def shifted(move: RatedMove) -> RatedMove:
        score = played_out.score + move.score - first
        low = score - math.hypot(move.score - move.low, played_out.score - played_out.low)
        high = score + math.hypot(move.high - move.score, played_out.high - played_out.score)
        low, score, high = (min(1.0, max(0.0, each)) for each in (low, score, high))
        return replace(move, score=score, low=low, high=high)

    return [shifted(move) for move in moves]


def _order(position: Position, action: int) -> Order:
    name, text = position.action_name(action), position.describe(action)
    return Order(name, text, spoken="" if position.leads_in(action) else text)


def _uncovers(position: Position, action: int) -> bool:
    """Whether what the side knows after an action depends on what it doesn't know yet."""
    side, known = position.mover, set()
    for seed in range(WORLDS if position.rules.resample else 0):
        world = position.resample(side, seed)
        world.apply(action)
        known.add(bytes(world.resample(side, 0).state))
    return len(known) > 1


def _orders(
    view: Position, first: int, agent: Agent, budget: Budget, searcher: SearchAgent
) -> tuple[list[Order], list[Order], bool]:
    """Follow the side through its stage. Orders past a roll, a discovery or an enemy decision are
    a forecast. Also returns whether there was a discovery."""
    position, side, stage = view.copy(), view.mover, view.stage
    plan, then = [_order(position, first)], []
    guesses, enemy = _uncovers(position, first), ScriptedAgent(0)
    orders = then if guesses else plan
    position.apply(first)
    while not position.is_over and position.stage == stage and len(plan) + len(then) < MAX_ORDERS:
        if position.is_chance:
            position, orders = max(position.outcomes(), key=lambda each: each[0])[1], then
        elif len(legal := position.legal_actions()) == 1:
            if orders and not orders[-1].spoken:  # a forced move isn't listed, so lends its words
                orders[-1] = replace(orders[-1], spoken=_order(position, legal[0]).spoken)
            if _uncovers(position, legal[0]):
                guesses, orders = True, then
            position.apply(legal[0])
        elif position.mover != side:
            position.apply(ask(enemy, position))
            orders = then
        else:
            searcher.budget, budget = (
                budget.scaled(FOLLOW_UP_SHARE),
                budget.scaled(1 - FOLLOW_UP_SHARE),
            )
            action = ask(agent, position)
            orders.append(_order(position, action))
            if _uncovers(position, action):
                guesses, orders = True, then
            position.apply(action)
    return plan, then, guesses
