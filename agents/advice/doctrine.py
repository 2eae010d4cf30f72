"""What a side's doctrine costs it, compared with having none."""

from dataclasses import dataclass

from ...rules.core import Position, clear
from ..search.agent import SearchAgent
from ..search.budget import Budget
from .plans import by_script, in_full
from .scoring import ScoredMove, score_moves

SHARE = 0.4  # of the budget, on top


@dataclass(frozen=True)
class DoctrineCost:
    doctrine: list[str]  # the side's, as sentences
    cost: float  # of score, over the rest of the fight; 0 where none can be told
    instead: str  # the best order without it, if the doctrine rules that out


def freed(view: Position) -> Position:
    """With the side to move under no doctrine."""
    free = view.detached()
    mission = free.setup.mission
    doctrines = mission.doctrines[: mission.doctrine_count]
    kept = [each.copy() for each in doctrines if not each.pieces & mission.sides[view.mover]]
    for doctrine in doctrines:
        clear(doctrine)
    mission.doctrines[: len(kept)], mission.doctrine_count = kept, len(kept)
    return free


def doctrine_cost(
    view: Position, bound: ScoredMove, searcher: SearchAgent, budget: Budget, seed: int | None
) -> DoctrineCost | None:
    """`bound` is the best move that the doctrine allows."""
    text = view.narrator.mission
    if not (text and (doctrine := text.doctrine_of(view.mover))):
        return None
    free = freed(view)
    best = score_moves(free, searcher, budget.scaled(SHARE), 1.0, seed, []).moves[0]
    if best.score <= bound.score or bound.is_close_to(best):
        return DoctrineCost(doctrine, 0.0, "")
    instead = "" if best.action in view.legal_actions() else in_full(free, best.action, by_script)
    return DoctrineCost(doctrine, best.score - bound.score, instead)
