"""The search agent, which sees a game only through its rules and an evaluator."""

import copy
import math
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, Protocol

from ...rules.core import Position
from ...rules.core.streams import seed_for
from ...rules.jit.records import new_list
from ..action_filter import ActionFilter
from ..base import Agent
from ..baselines.agents import ScriptedAgent, play_out
from ..baselines.script import script_for
from ..intervals import Z_95
from .budget import USUAL, Budget, usable_cores
from .evaluator import Evaluator, script_evaluator
from .race import SEARCH, Arm, Race, compare_all
from .tree import ValueErrors
from .worker import SearchWorker

TREES = 2  # unless it plays against the clock, so that the number of cores never changes a choice
MAX_TREES = 8
NODES = 1 << 14, 1 << 19  # the least and the most in a tree
PONDERING_NODES = 1 << 17  # or what pondering found would overfill the tree, and be dropped
NODES_PER_SECOND = 500_000
NODES_PER_SIMULATION = 30
MOST_TIME = 5.0  # budgets that a close choice may take, out of what plain ones have saved
SPENT_SAVINGS = 0.5  # the share of them that it may take
EVEN_SHARE = 0.05  # of a budget, which is spread over all the moves
SAMPLED_GAMES = 50
MOST_USUAL = 1000
WIDEST_VARIANCE = 0.25  # of one game's score
SCORED = 3  # moves that are searched to the end, where more than the best is wanted


@dataclass(frozen=True)
class ActionValue:
    """What an action scored for the side to move, over its simulations."""

    action: int
    simulations: int
    score: float
    variance: float
    shared_error: float = 0.0  # the 95% margin of a correction that all the actions' scores share


class Guide(Protocol):
    @property
    def evaluator(self) -> Evaluator: ...


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """Keyed by process, since threads don't survive a fork."""
    return ThreadPoolExecutor(4 * MAX_TREES, "voidmind-search")


class SearchAgent(Agent):
    """At a fixed number of simulations, it plays the same on any number of threads."""

    action_filter: ActionFilter | None = None
    _least_nodes = NODES[0]

    def __init__(
        self, seed: int | None = None, budget: Budget | None = None, threads: int | None = None
    ) -> None:
        self.budget, self.threads = budget, threads or usable_cores()
        self._workers: list[SearchWorker] = []
        self._made_for: tuple[Any, ...] = ()
        self.reset(seed)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_workers": [], "_made_for": ()}

    def reset(self, seed: int | None = None) -> None:
        self._random, self._saved = Random(seed_for(seed, "agent")), 0.0
        for worker in self._workers:
            worker.forget()

    def another(
        self, seed: int | None, budget: Budget | None = None, threads: int | None = None
    ) -> "SearchAgent":
        """A fresh agent of the same kind."""
        other = copy.copy(self)
        other.budget, other.threads = budget, threads or usable_cores()
        other.reset(seed)
        return other

    def guide(self, view: Position) -> Guide | None:
        """The network to search with, or None for the script."""
        return None

    def prior(self, view: Position) -> dict[int, float]:
        """The logits of the legal moves, as a search of the view begins."""
        return self._workers[0].logits()

    def allowed(self, view: Position) -> list[int]:
        legal = view.legal_actions()
        return self.action_filter.allowed(view, legal) if self.action_filter else legal

    def choose(self, view: Position) -> int:
        return self.rank(view)[0]

    def rank(self, view: Position) -> list[int]:
        """Against the clock, a plain choice takes little time and a close one takes the rest."""
        budget, started = self.budget or USUAL, time.perf_counter()
        if len(actions := self.allowed(view)) == 1:
            return actions
        if not budget.seconds:
            return self.best_of(view, actions)
        most = min(MOST_TIME * budget.seconds, budget.seconds + SPENT_SAVINGS * self._saved)
        arms = self._search(view, actions, 0, Budget(seconds=max(budget.seconds / 2, most)))
        self._saved += budget.seconds - (time.perf_counter() - started)
        return [arm.action for arm in arms]

    def best_of(self, view: Position, actions: list[int]) -> list[int]:
        """These legal actions, best first."""
        return [arm.action for arm in self._search(view, actions, 0, self.budget or USUAL)]

    def scores(self, view: Position) -> dict[int, float]:
        return {each.action: each.score for each in self.estimate(view, finalists=SCORED)}

    def estimate(
        self, view: Position, actions: list[int] | None = None, finalists: int = 2
    ) -> list[ActionValue]:
        """Those of the actions that were simulated, best first, which the best `finalists` are to
        the end. Each is scored by its gap from the best on the same dice."""
        arms = self._search(view, actions or self.allowed(view), finalists, self.budget or USUAL)
        best, *others = (arm for arm in arms if arm.simulations)
        bias, error = _bias(self._workers)
        level = best.score / best.simulations + (-bias if view.mover else bias)
        values = [_value_of(best, min(1.0, max(0.0, level)), error)]
        for arm in others:
            score = values[0].score + min(0.0, arm.score_gap - best.score_gap)
            if len(values) >= finalists > 0:  # or a lucky simulation or two could put it ahead
                score = min(score, *(each.score for each in values[:finalists]))
            values.append(_value_of(arm, max(0.0, score), error))
        return sorted(values, key=lambda each: -each.score)

    def ponder(self, view: Position, seconds: float, stop: threading.Event) -> None:
        """Think about a position in which either side is to move. A later search of any position
        that follows from it starts with what was found."""
        self._least_nodes = PONDERING_NODES
        self._search(view, view.legal_actions(), SCORED, Budget(seconds=seconds), stop.is_set)

    def _prepare(self, view: Position) -> list[SearchWorker]:
        usual, guide = self.budget or USUAL, self.guide(view)
        trees = min(self.threads, MAX_TREES) if usual.seconds else TREES
        wanted = usual.seconds * NODES_PER_SECOND + usual.simulations * NODES_PER_SIMULATION
        nodes = max(self._least_nodes, min(NODES[1], int(wanted) + usual.steps))
        made_for = view.rules, guide, trees, self.action_filter and view.mover
        if made_for != self._made_for or nodes > len(self._workers[0].nodes):
            evaluator = guide.evaluator if guide else script_evaluator(script_for(view.rules))
            self._workers = [SearchWorker(view, evaluator, nodes) for _ in range(trees)]
        self._made_for = made_for
        for worker in self._workers:
            worker.begin(view, self._random.getrandbits(62))
            if self.action_filter:
                self.action_filter.impose(worker.simulator, view.rules, view.mover)
        return self._workers

    def _search(
        self,
        view: Position,
        actions: list[int],
        finalists: int,
        budget: Budget,
        is_stopped: Callable[[], bool] = lambda: False,
    ) -> list[Arm]:
        """An arm for each action, best first, with the simulations of all the trees."""
        view.require_choice()
        view.rules.library.load()
        SEARCH.load()
        deadline, workers = time.perf_counter() + budget.seconds, self._prepare(view)
        # The prior has no view of a person's free order.
        logits, count = dict.fromkeys(actions, 0.0) | self.prior(view), len(actions)
        # Among moves that look alike, always favouring the first could be read by the enemy.
        actions = self._random.sample(actions, count)
        actions.sort(key=lambda action: -logits[action])
        arms = new_list(Arm, count * len(workers))
        for arm, action in zip(arms, actions * len(workers), strict=True):
            arm.action, arm.logit = action, logits[action]
        for number, worker in enumerate(workers):
            worker.tree.errors = ValueErrors()
            worker.race = Race(
                first=number * count,
                count=count,
                least=int(EVEN_SHARE * budget.size / len(arms)),
                finalists=finalists,
            )

        def run(worker: SearchWorker) -> None:
            if budget.seconds:
                worker.run_until(arms, deadline, is_stopped)
            else:
                shares = (-(-each // len(workers)) for each in (budget.simulations, budget.steps))
                worker.run(arms, *shares)

        self._on_threads(run, workers[:1] if budget.seconds and self.threads == 1 else workers)
        return _standings(workers, arms)

    def _on_threads(self, run: Callable[[SearchWorker], None], workers: list[SearchWorker]) -> None:
        here, elsewhere = (workers, []) if self.threads == 1 else (workers[:1], workers[1:])
        helping = [_helpers(os.getpid()).submit(run, worker) for worker in elsewhere]
        try:
            for worker in here:
                run(worker)
        finally:
            for work in helping:
                work.result()


def _standings(workers: list[SearchWorker], arms: Any) -> list[Arm]:
    """The first tree's arms take in the others', and are set against the most simulated."""
    race = workers[0].race
    pooled = arms[: race.count]
    for place, arm in enumerate(arms[race.count :]):
        into = pooled[place % race.count]
        into.simulations, into.score = into.simulations + arm.simulations, into.score + arm.score
        into.squares += arm.squares
    race.leader = max(range(race.count), key=lambda place: pooled[place].simulations)
    SEARCH[compare_all](race, workers[0].tree.noise, arms, len(workers))
    return sorted(pooled, key=lambda arm: -arm.gap)


def _bias(workers: list[SearchWorker]) -> tuple[float, float]:
    """What the games that were played to the end say that side 0's value is short by, and its
    margin. Both are shrunk as James and Stein do, to nothing where luck could explain it."""
    errors = [worker.tree.errors for worker in workers]
    if not (total := sum(each.total for each in errors)):
        return 0.0, 0.0
    count, squares = sum(each.count for each in errors), sum(each.squares for each in errors)
    margin = Z_95 * math.sqrt(squares - total**2 / count + WIDEST_VARIANCE)
    trust = max(0.0, 1.0 - (margin / total) ** 2)
    return trust * total / count, trust * margin / count


def _value_of(arm: Arm, score: float, error: float) -> ActionValue:
    variance = arm.squares / arm.simulations - (arm.score / arm.simulations) ** 2
    return ActionValue(arm.action, arm.simulations, score, max(0.0, variance), error)


def usual_simulations(start: Position) -> int:
    """About how many plain `search` makes in the middle of this fight."""
    games = play_out(start, (ScriptedAgent(0), ScriptedAgent(0)), SAMPLED_GAMES, seed=0)
    return min(MOST_USUAL, 2 * USUAL.steps * games.games // max(1, games.decisions) + 1)
