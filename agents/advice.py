"""Advice for the side to move: ranked moves with their odds, and the orders that follow."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..rules.core import CHANCE, Position, VoidmindError
from .base import Agent, ask
from .search import Budget, Estimate, SearchAgent
from .simple import ScriptedAgent

FINALISTS = 4  # moves that are searched to the end, so that runners-up get tight intervals too
MOVE_SHARE = 0.7  # of the budget; the rest goes on the orders that follow
FOLLOW_UP_SHARE = 0.2  # of what is left, for each of those
MAX_ORDERS = 200
Z_95 = 1.959964


@dataclass(frozen=True)
class Order:
    action: str
    text: str


@dataclass(frozen=True)
class RatedMove(Order):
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
    plan: list[Order]  # the side's orders up to the next roll or enemy decision
    then: list[Order]  # the rest of its orders for the phase, if the dice fall their likeliest way

    def as_data(self) -> dict[str, Any]:
        return asdict(self)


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
    searcher = SearchAgent(seed, budget.scaled(MOVE_SHARE))
    estimates = _by_search(searcher, view) if agent is None else _in_order_of(agent, searcher, view)
    plan, then = _orders(
        view, estimates[0].action, agent or searcher, budget.scaled(1 - MOVE_SHARE), searcher
    )
    return Advice(
        side=view.rules.sides[view.mover],
        question=view.narrator.question(view.state),
        exact=False,
        moves=_compared([_rated(view, each) for each in estimates], by_score=agent is None),
        plan=plan,
        then=then,
    )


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
        **asdict(_order(view, estimate.action)),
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


def _order(position: Position, action: int) -> Order:
    return Order(position.action_name(action), position.describe(action))


def _orders(
    view: Position, first: int, agent: Agent, budget: Budget, searcher: SearchAgent
) -> tuple[list[Order], list[Order]]:
    """Follow the side through its stage. Orders past a roll or enemy decision are a forecast."""
    position, side, stage = view.copy(), view.mover, view.stage
    plan, then = [_order(position, first)], []
    orders, enemy = plan, ScriptedAgent(0)
    position.apply(first)
    while not position.is_over and position.stage == stage and len(plan) + len(then) < MAX_ORDERS:
        if position.is_chance:
            position, orders = max(position.outcomes(), key=lambda each: each[0])[1], then
        elif len(legal := position.legal_actions()) == 1:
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
            position.apply(action)
    return plan, then
