"""Scoring a position's moves for advice: exactly if there is time, and otherwise by search."""

import math
import time
from collections.abc import Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from ...rules.core import Position
from ..intervals import interval
from ..search.agent import ActionValue, SearchAgent
from ..search.budget import Budget, usable_cores
from ..solver.agent import PROBE_SHARE, Attempt, exact_scores, untied
from ..solver.expectiminimax import Allowance, Expectiminimax

FINALISTS = 5  # moves that are searched to the end, so that all that are shown get tight intervals
TIE_SHARE = 0.2  # of the budget, to choose among moves that are proven equal
STEPS_PER_SIMULATION = 200  # of the solver, where the budget isn't a time
MIN_STEPS = 1_000_000
NEGLIGIBLE = 0.005  # a lead that whole percentages wouldn't show


@dataclass(frozen=True)
class ScoredMove:
    action: int
    score: float
    low: float
    high: float
    simulations: int  # 0 if the score is exact
    # How far sampling error may have moved it against the other moves: down, and up.
    doubt: tuple[float, float] = (0.0, 0.0)

    def is_close_to(self, best: "ScoredMove") -> bool:
        least = NEGLIGIBLE if self.simulations else 1e-9
        return abs(best.score - self.score) <= max(least, math.hypot(best.doubt[0], self.doubt[1]))

    def less(self, best: "ScoredMove", worse: "ScoredMove") -> "ScoredMove":
        """Its worth if it is followed up with `worse` instead of `best`."""
        score = max(0.0, self.score - (best.score - worse.score))
        down, up = (
            math.hypot(best.doubt[1], worse.doubt[0]),
            math.hypot(best.doubt[0], worse.doubt[1]),
        )
        low = max(0.0, score - math.hypot(self.score - self.low, down))
        high = min(1.0, score + math.hypot(self.high - self.score, up))
        doubt = math.hypot(self.doubt[0], down), math.hypot(self.doubt[1], up)
        return ScoredMove(
            self.action, score, low, high, self.simulations or worse.simulations, doubt
        )


@dataclass(frozen=True)
class ScoredMoves:
    moves: list[ScoredMove]  # best first
    searcher: SearchAgent  # which has kept what it found
    solver: Expectiminimax | None = None  # that solved the position, if one did


def weighed(estimate: ActionValue) -> ScoredMove:
    score = estimate.score
    low, high = interval(estimate.simulations, score, estimate.variance)
    doubt = score - low, high - score
    down, up = (math.hypot(each, estimate.shared_error) for each in doubt)
    low, high = max(0.0, score - down), min(1.0, score + up)
    return ScoredMove(estimate.action, score, low, high, estimate.simulations, doubt)


def distinct(view: Position, actions: Iterable[int]) -> list[int]:
    """In order, without those that differ from an earlier one only in name."""
    first: dict[Hashable, int] = {}
    for action in actions:
        first.setdefault(view.narrator.likeness(view.state, action), action)
    return list(first.values())


def score_moves(
    view: Position,
    searcher: SearchAgent,
    budget: Budget,
    share: float,
    seed: int | None,
    wanted: list[int],
) -> ScoredMoves:
    """The solver may use the whole budget, and search `share` of it. Search scores the `wanted`
    moves whatever it thinks of them."""
    searcher = searcher.another(seed)
    if view.hides_anything:
        return ScoredMoves(_by_search(view, searcher, budget.scaled(share), wanted), searcher)
    attempt, started = Attempt(view), time.perf_counter()
    probe_end = started + budget.seconds * PROBE_SHARE if budget.seconds else math.inf
    is_promising, moves = attempt.probe(probe_end), None
    if is_promising and attempt.scores is None:
        if budget.seconds:
            # Side by side, so that neither loses its time if the other turns out to be needed.
            allowance = Allowance(started + budget.seconds)
            with ThreadPoolExecutor(1, "voidmind-solver") as helper:
                solving = helper.submit(attempt.carry_on, allowance)
                threads = max(1, usable_cores() - 1)
                moves = _by_search(view, searcher, budget.scaled(share), wanted, threads)
                solving.result()
        else:
            steps = max(MIN_STEPS, STEPS_PER_SIMULATION * budget.simulations)
            attempt.carry_on(Allowance(steps=steps))
    if attempt.scores is None:
        return ScoredMoves(
            moves or _by_search(view, searcher, budget.scaled(share), wanted), searcher
        )
    # Among moves that are proven equal, a network's errors would outweigh the margin.
    plain = SearchAgent(seed, budget.scaled(TIE_SHARE))
    return ScoredMoves(_exact(untied(view, attempt.scores, plain)), plain, attempt.solver)


def weigh_again(
    view: Position, earlier: ScoredMoves, budget: Budget, wanted: int
) -> list[ScoredMove]:
    """The moves of a position that follows one already weighed, exactly if that one was."""
    if earlier.solver and (scores := exact_scores(view, MIN_STEPS, earlier.solver)):
        return _exact(scores)
    return _by_search(view, earlier.searcher, budget, [wanted])


def _exact(scores: dict[int, float]) -> list[ScoredMove]:
    return [ScoredMove(action, score, score, score, 0) for action, score in scores.items()]


def _by_search(
    view: Position,
    searcher: SearchAgent,
    budget: Budget,
    wanted: list[int],
    threads: int | None = None,
) -> list[ScoredMove]:
    searcher.budget, searcher.threads = (
        budget.scaled(0.5 if wanted else 1),
        threads or usable_cores(),
    )
    found = searcher.estimate(view, distinct(view, searcher.allowed(view)), FINALISTS)
    if wanted:
        actions = distinct(view, [*wanted, found[0].action])
        found = []
        # The smallest budgets don't reach every move at once.
        while actions := [each for each in actions if each not in {one.action for one in found}]:
            found += searcher.estimate(view, actions, len(actions))
        found.sort(key=lambda each: -each.score)
    return [weighed(each) for each in found]
