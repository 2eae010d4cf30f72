"""Advice for the side to move: ranked moves with their odds, and the orders that follow."""

from dataclasses import asdict, dataclass, field, replace
from random import Random
from typing import Any

from ...rules.core import CHANCE, Position, VoidmindError
from ...rules.core.streams import seed_for
from ...rules.missions.standing import goal_lines
from ..base import Agent, ask
from ..character import Character, CharacterAgent
from ..names import strongest
from ..search.agent import SearchAgent
from ..search.budget import Budget
from ..search.forecast import MAX_BATCHES, forecast
from ..solver.agent import SolverAgent
from ..solver.expectiminimax import EXACT
from . import reasons
from .doctrine import DoctrineCost, doctrine_cost
from .plans import Chooser, Order, Variation, by_script, follow, in_full, past_opening
from .scoring import FINALISTS, ScoredMove, ScoredMoves, distinct, score_moves, weigh_again

# Shares of the budget.
MOVE_SHARE = 0.65
FORECAST_SHARE = 0.07
PLAN_SHARE = 0.2
REPLY_SHARE = 0.08
FINISH_SHARE = 0.15  # on top, where an agent or a character finishes an order that has parts
NEXT_ORDER_SHARE = 0.25  # of what is left for the plan, or for the reply
EXPLAINED = 5  # moves, from the best down, whose reasons say what follows
SIMULATIONS_PER_BATCH = 200


@dataclass(frozen=True)
class RatedMove(Order):
    """`text` is a whole order, and `action` the first of the actions that give it."""

    score: float  # for the side to move: win 1, draw 0.5, loss 0
    low: float  # with `high`, a 95% interval that covers sampling error only
    high: float
    why: str
    simulations: int  # 0 if the score is exact


@dataclass(frozen=True)
class Advice:
    side: str
    question: str
    exact: bool  # the scores are those of best play by both sides
    too_close: bool  # the best move can't be told from the next
    moves: list[RatedMove]  # best first
    choice: RatedMove  # the one that the plan begins with: the best, or one in character
    cost: float  # of that choice, against the best move
    plan: list[Order]  # the side's orders up to the next roll, discovery or enemy decision
    then: list[Order]  # the rest of its orders for the phase, if the dice fall their likeliest way
    reply: list[Order]  # the enemy's first orders after those
    guesses: bool = False  # `then` also rests on a guess at something hidden
    goals: list[str] = field(default_factory=list)  # both sides', each with how it stands
    doctrine: DoctrineCost | None = None  # if the side has any

    def as_data(self) -> dict[str, Any]:
        return asdict(self, dict_factory=_without_layout)


def _without_layout(items: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in items if key not in ("spoken", "guesses")}


def advise(
    position: Position,
    budget: Budget | None = None,
    agent: Agent | None = None,
    seed: int | None = None,
    character: Character | None = None,
) -> Advice:
    """Think for one second unless told otherwise: exactly if that is enough, or else by search.
    The search is the agent's, if it is one that searches, and otherwise the game's default.

    Given a character, the choice and the plan are in character. Given an agent that neither
    searches nor solves, they are that agent's, and the moves come in its order, its choice first.
    """
    if position.mover >= CHANCE:
        due = "The game is over" if position.is_over else "A roll is due"
        raise VoidmindError(f"{due}, so there is no move to suggest.")
    if isinstance(agent, CharacterAgent):
        agent, character = agent.agent, character or agent.character
    searcher = strongest(position.rules)
    if isinstance(agent, SolverAgent) or (
        isinstance(agent, SearchAgent) and not agent.action_filter
    ):
        is_clocked = agent.budget is not None and agent.budget.seconds > 0
        own_budget = agent.budget if is_clocked or isinstance(agent, SearchAgent) else None
        searcher = agent if isinstance(agent, SearchAgent) else searcher
        budget, agent = budget or own_budget, None
    view, budget = position.view(position.mover), budget or Budget(seconds=1.0)
    character, random = character or Character(), Random(seed_for(seed, "character"))
    opening, view = past_opening(view) if agent is None else ([], view)
    ranked = _ranked(view, agent, character, random) if agent else []
    weighing = score_moves(view, searcher, budget, MOVE_SHARE, seed, ranked)
    moves = sorted(weighing.moves, key=lambda each: [*ranked, each.action].index(each.action))
    scores = {each.action: each.score for each in moves}
    first = ranked[0] if ranked else character.pick(view, scores, random)
    line = _line(view, first, weighing, budget, agent, character, seed)
    rated = _rated(view, moves, weighing, first, budget, seed)
    chosen = [each.action for each in moves].index(first)
    best, *others = weighing.moves
    orders = line.plan + line.then
    text = next(filter(None, (order.spoken for order in orders)), rated[chosen].text)
    worth, better = moves[chosen], None
    if agent or character.traits:
        worth, better = _as_finished(view, orders, worth, weighing, budget)
    whose = "; it is this agent's choice" if agent else ""
    why = rated[chosen].why + whose * (not better)
    rated[chosen] = replace(rated[chosen], text=better or text, why=why)
    if opening:
        rated = [replace(move, action=opening[0].action) for move in rated]
    choice = rated[chosen]
    if better:
        figures = (
            worth.score,
            worth.low,
            worth.high,
            reasons.gap(worth, best) + whose,
            worth.simulations,
        )
        choice = RatedMove(choice.action, text, *figures)
    return Advice(
        side=view.rules.sides[view.mover],
        question=position.narrator.question(position.view(position.mover).state),
        exact=weighing.solver is not None and not choice.simulations,
        too_close=bool(others) and others[0].is_close_to(best),
        moves=rated,
        choice=choice,
        cost=best.score - worth.score,
        plan=opening + line.plan,
        then=line.then,
        reply=line.reply,
        guesses=line.guesses,
        goals=goal_lines(view),
        doctrine=doctrine_cost(view, best, searcher, budget, seed),
    )


def _ranked(view: Position, agent: Agent, character: Character, random: Random) -> list[int]:
    """The move that an agent would make in this character, and then its other favourites."""
    if not character.traits:
        return distinct(view, map(view.legal_action, agent.rank(view.copy())))[:FINALISTS]
    scores = agent.scores(view.copy())
    return distinct(view, [character.pick(view, scores, random), *scores])[:FINALISTS]


def _as_finished(
    view: Position,
    orders: list[Order],
    begun: ScoredMove,
    weighing: ScoredMoves,
    budget: Budget,
) -> tuple[ScoredMove, str | None]:
    """An action that only begins an order is scored as if it were finished well. This gives its
    worth as `orders` finish it, and the better way to, if there is one."""
    position, action, rest, better = view.copy(), begun.action, iter(orders[1:]), None
    while position.leads_in(action):
        position.apply(action)
        action, *alternatives = position.legal_actions()
        if not alternatives:
            continue
        if (order := next(rest, None)) is None:
            break
        action = position.legal_action(order.action)
        ways = weigh_again(position, weighing, budget.scaled(FINISH_SHARE), action)
        own = next(each for each in ways if each.action == action)
        if ways[0].score - own.score > EXACT:
            begun, better = begun.less(ways[0], own), better or in_full(position, ways[0].action)
    return begun, better


def _solver(
    weighing: ScoredMoves, budget: Budget, tie_breaker: SearchAgent | None = None
) -> SolverAgent | None:
    """For the orders that follow a solved move, most of which are in its table already."""
    clocked = budget.scaled(PLAN_SHARE) if budget.seconds else None
    return SolverAgent(clocked, None, weighing.solver, tie_breaker) if weighing.solver else None


def _thinking(agent: Agent, searcher: SearchAgent, budget: Budget) -> Chooser:
    """Asks an agent for one order after another, each on a share of what is left of a budget."""

    def choose(position: Position) -> int:
        nonlocal budget
        searcher.budget = budget.scaled(NEXT_ORDER_SHARE)
        budget = budget.scaled(1 - NEXT_ORDER_SHARE)
        return ask(agent, position)

    return choose


def _line(
    view: Position,
    first: int,
    weighing: ScoredMoves,
    budget: Budget,
    agent: Agent | None,
    character: Character,
    seed: int | None,
) -> Variation:
    searcher = weighing.searcher
    best = _solver(weighing, budget, searcher) or searcher
    own = agent or best
    if character.traits:
        own = CharacterAgent(own, character, seed_for(seed, "plan"))
    enemy = _thinking(best, searcher, budget.scaled(REPLY_SHARE))
    reacting = enemy if weighing.solver else by_script
    return follow(view, first, _thinking(own, searcher, budget.scaled(PLAN_SHARE)), enemy, reacting)


def _rated(
    view: Position,
    moves: list[ScoredMove],
    weighing: ScoredMoves,
    first: int,
    budget: Budget,
    seed: int | None,
) -> list[RatedMove]:
    best, *others = weighing.moves
    explained = list(dict.fromkeys([*(each.action for each in moves[:EXPLAINED]), first]))
    batches, seconds = MAX_BATCHES, budget.seconds * FORECAST_SHARE
    if budget.simulations:
        batches = min(batches, 1 + budget.simulations // SIMULATIONS_PER_BATCH)
    futures = forecast(view, explained, seed_for(seed, "forecast"), batches, seconds)
    solver = _solver(weighing, budget)

    def rate(move: ScoredMove) -> RatedMove:
        future = futures.get(move.action)
        rivals = [each for each in futures.values() if each is not future]
        why = [
            view.narrator.odds(view.state, move.action),
            reasons.what_follows(future, rivals, move.action == first) if future else "",
            reasons.verdict(best, others) if move is best else reasons.gap(move, best),
        ]
        return RatedMove(
            action=view.action_name(move.action),
            text=in_full(view, move.action, solver.choose if solver else by_script),
            score=move.score,
            low=move.low,
            high=move.high,
            why="; ".join(filter(None, why)),
            simulations=move.simulations,
        )

    return [rate(move) for move in moves]
