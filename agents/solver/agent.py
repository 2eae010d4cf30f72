"""The solver agent, and quick attempts at a position that may be far too large."""

import time

from ...rules.core import Position
from ..base import Agent
from ..networks.agents import ScriptSearchAgent
from ..search.agent import SearchAgent
from ..search.budget import Budget
from .expectiminimax import EXACT, Allowance, Bounds, Expectiminimax
from .solution import DIGITS, after_each_move

MEGABYTES = 200.0
STEPS = 5_000_000  # the agent's budget for a decision: a few seconds
PROBE_SHARE = 0.1  # of a budget, after which a hopeless position is given up
PROBE_STEPS = 30_000
PROMISING = 1e-6  # the progress that a probe must have made


class Attempt:
    """Tries for the exact score of every move in a position."""

    def __init__(self, view: Position, solver: Expectiminimax | None = None) -> None:
        self.view, self.solver = view, solver or Expectiminimax(view, MEGABYTES)
        self._afters = after_each_move(view)
        self.scores: dict[int, float] | None = None  # best first, once solved

    def probe(self, deadline: float = float("inf")) -> bool:
        """A brief first try. Returns whether the position is solved or may yet be."""
        self.carry_on(Allowance(deadline, PROBE_STEPS))
        is_hopeful = self.solver.progress >= PROMISING and not self.solver.is_out_of_memory
        return self.scores is not None or is_hopeful

    def carry_on(self, allowance: Allowance) -> None:
        found = {}
        for action, after in self._afters.items():
            bounds = self.solver.narrow(after, self.view.mover, allowance)
            if not bounds.is_exact:
                return
            found[action] = round(bounds.low, DIGITS)
        self.scores = dict(sorted(found.items(), key=lambda each: -round(each[1], 9)))

    def best_move(self, allowance: Allowance) -> int | None:
        """Quicker than all the scores, since the other moves need only be shown no better."""
        best, least = None, -1.0
        for action, after in self._afters.items():
            window = Bounds(max(0.0, least + EXACT), 1.0)
            bounds = self.solver.narrow(after, self.view.mover, allowance, window)
            if bounds.high > least + 2 * EXACT:
                if not bounds.is_exact:
                    return None
                best, least = action, bounds.low
        return best


def exact_scores(
    view: Position, steps: int, solver: Expectiminimax | None = None
) -> dict[int, float] | None:
    """Each legal move's exact score, best first, if that many steps are enough to find them."""
    if view.hides_anything:
        return None
    attempt = Attempt(view, solver)
    if attempt.probe() and attempt.scores is None:
        attempt.carry_on(Allowance(steps=steps))
    return attempt.scores


def untied(view: Position, scores: dict[int, float], searcher: SearchAgent) -> dict[int, float]:
    """Where several moves are proven best, as all are in a lost game, search puts them in order."""
    tied = [action for action, score in scores.items() if score >= max(scores.values()) - EXACT]
    order = searcher.best_of(view, tied) if len(tied) > 1 else tied
    return {action: scores[action] for action in (*order, *scores)}


class SolverAgent(Agent):
    """Plays perfectly where it can solve the position within its budget, and searches elsewhere."""

    def __init__(
        self,
        budget: Budget | None = None,
        threads: int | None = None,
        solver: Expectiminimax | None = None,
        tie_breaker: SearchAgent | None = None,
    ) -> None:
        """A budget's simulations are steps of the solver."""
        self.budget = budget or Budget(STEPS)
        clocked = self.budget.scaled(0.5) if self.budget.seconds else None
        self._searcher = ScriptSearchAgent(0, clocked, threads)
        self._solver, self._tie_breaker = solver, tie_breaker
        self.solved = self.searched = 0  # decisions

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_solver": None}

    def reset(self, seed: int | None = None) -> None:
        self._searcher.reset(seed)
        # Work left over from a search that failed would make one game depend on the last.
        if self.searched:
            self._solver, self.solved, self.searched = None, 0, 0

    def _attempt(self, view: Position) -> tuple[Attempt, Allowance]:
        solver, budget = self._solver, self.budget
        if solver is None or solver.setup != view.setup or solver.is_out_of_memory:
            self._solver = solver = Expectiminimax(view, MEGABYTES)
        if budget.seconds:
            return Attempt(view, solver), Allowance(time.perf_counter() + budget.seconds / 2)
        return Attempt(view, solver), Allowance(steps=budget.simulations)

    def choose(self, view: Position) -> int:
        if view.hides_anything:
            return self._searcher.choose(view)
        if self._tie_breaker:
            return self.rank(view)[0]
        attempt, allowance = self._attempt(view)
        best = attempt.best_move(allowance) if attempt.probe(allowance.deadline) else None
        self.solved, self.searched = (
            self.solved + (best is not None),
            self.searched + (best is None),
        )
        return self._searcher.choose(view) if best is None else best

    def scores(self, view: Position) -> dict[int, float]:
        if view.hides_anything:
            return self._searcher.scores(view)
        attempt, allowance = self._attempt(view)
        if attempt.probe(allowance.deadline):
            attempt.carry_on(allowance)
        self.solved += attempt.scores is not None
        self.searched += attempt.scores is None
        if attempt.scores and self._tie_breaker:
            return untied(view, attempt.scores, self._tie_breaker)
        return attempt.scores or self._searcher.scores(view)

    def rank(self, view: Position) -> list[int]:
        return list(self.scores(view))
