"""Self-play on a cluster. Each worker learns by itself for a few seconds, from the same weights,
and then their weights are averaged."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ...agents.networks.trained import Trained
from ...evaluation.workers.pool import Workers
from ..config.plan import TrainingPlan
from ..loop.trainer import Trainer
from .learner import SelfPlayLearner
from .optimiser import Adam
from .steps import Steps

DECISIONS = 100_000  # that a worker learns from between averagings, at most
MIN_AVERAGINGS = 20
_kept = threading.local()  # a worker's games and scenarios, for its next job in the same run


@dataclass(frozen=True)
class Job:
    plan: TrainingPlan
    start: Trained
    state: dict[str, np.ndarray]  # the optimiser's
    done: float
    decisions: int
    seed: int


@dataclass(frozen=True)
class Learnt:
    state: dict[str, np.ndarray]
    met: dict[str, np.ndarray]
    decisions: int
    games: int
    figures: dict[str, float]


def learn(job: Job) -> Learnt:
    if getattr(_kept, "plan", None) != job.plan:
        adam = Adam(job.start.network.copy())
        _kept.plan, _kept.steps = job.plan, Steps(job.plan, adam, job.start, 1, job.seed)
    steps: Steps = _kept.steps
    steps.adam.restore(job.state)
    decisions = games = 0
    while decisions < job.decisions:
        played, ended = steps.take(job.done)
        decisions, games = decisions + played, games + ended
    figures, tensors = steps.figures(), steps.adam.network.tensors
    met = {name: each.copy() for name, each in tensors.items() if name.endswith(".met")}
    state = {name: each.copy() for name, each in steps.adam.state().items()}
    return Learnt(state, met, decisions, games, figures)


class ClusterLearner(SelfPlayLearner):
    def __init__(self, plan: TrainingPlan, start: Trained, workers: Workers) -> None:
        super().__init__(plan, start)
        self._workers, self._latest = workers, list[Learnt]()

    def run(self, trainer: Trainer) -> None:
        plan, tensors = self.plan, self.adam.network.tensors
        while trainer.done < 1:
            count, state = self._workers.count, self.adam.state()
            decisions = max(1, min(DECISIONS, plan.expected_steps // (MIN_AVERAGINGS * count)))
            seeds = (trainer.seed("worker", number) for number in range(count))
            jobs = [Job(plan, self.start, state, trainer.done, decisions, seed) for seed in seeds]
            self._latest = parts = list(self._workers.map(learn, jobs))
            self.adam.restore({name: np.mean([p.state[name] for p in parts], 0) for name in state})
            for name in parts[0].met:
                ranges = np.array([tensors[name], *(part.met[name] for part in parts)])
                tensors[name][:] = ranges[:, 0].min(0), ranges[:, 1].max(0)
            trainer.advance(sum(p.decisions for p in parts), sum(p.games for p in parts))

    def figures(self) -> Mapping[str, float]:
        names = self._latest[0].figures if self._latest else ()
        return {name: fmean(part.figures[name] for part in self._latest) for name in names}
