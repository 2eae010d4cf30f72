"""What every run shares: the budget, trials and promotions, logs and saving."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from tensorboard.summary import Writer

from ...agents import Agent, make_agent
from ...agents.baselines.agents import RandomAgent, ScriptedAgent
from ...agents.networks.checkpoint import Checkpoint
from ...rules.core.streams import seed_for
from ..config.outputs import logs_of
from ..config.plan import Progress, TrainingPlan, TrainingState
from .trials import Trial, plays_in_batches, plays_in_kernel

SECONDS_BETWEEN_SAVES = 30.0
SECONDS_BETWEEN_LOGS = 2.0
STEPS_PER_TRIAL = 1_000_000  # at least, which gives a short run fewer trials
TRIAL_SHARE = 0.3  # of the games played since the last trial. Each costs a fifth of one of those
SLOW_TRIAL_SHARE = 0.1  # where the games can't be played in compiled code
MIN_TRIAL_GAMES = 200, 20  # quick ones and slow ones
RESERVED = 0.05  # of a time budget for the last trial, until one has been timed
CHAMPION = "champion"

Report = Callable[[Progress], None]


@dataclass(frozen=True)
class Candidate:
    """A network that no longer changes."""

    checkpoint: Checkpoint
    agent: Agent


class Learner(Protocol):
    """A method of training, with the network that it is changing."""

    stage: str
    device: str

    def run(self, trainer: "Trainer") -> None:
        """Learn, and tell the trainer of each step, until it is `done`."""

    def candidate(self) -> Candidate: ...

    def state(self) -> dict[str, np.ndarray]:
        """What resuming needs."""
        ...

    def figures(self) -> Mapping[str, float]:
        """For the logs, of the steps since the last call."""
        ...


class Trainer:
    def __init__(
        self,
        plan: TrainingPlan,
        standing: TrainingState,
        learner: Learner,
        champion: Candidate,
        path: Path,
        cores: int,
        report: Report | None,
    ) -> None:
        self.plan, self.standing, self.learner, self.path = plan, standing, learner, path
        self.champion, self.cores, self._report, self._scores = champion, cores, report, {}
        self._logs = Writer(str(logs_of(path)))
        self._saved = time.monotonic()
        self._zero, self._logged = (
            self._saved - standing.seconds,
            (standing.seconds, standing.steps),
        )
        self._target = make_agent(plan.exploit, plan.pool.rules) if plan.exploit else None

    def seed(self, purpose: str, number: int = 0) -> int:
        """It depends on the steps made, so a resumed run doesn't play old games again."""
        return seed_for(self.plan.seed, purpose, self.standing.steps, number)

    @property
    def done(self) -> float:
        """The share of the learning. However late it is, a run gets to learn something."""
        plan, at = self.plan, self.standing
        if plan.seconds is None:
            return min(1.0, at.steps / plan.expected_steps)
        length = plan.seconds - at.began
        length -= at.trial_seconds or RESERVED * length
        return min(1.0, (at.seconds - at.began) / max(length, 1e-9)) * bool(at.steps)

    def progress(self) -> Progress:
        at, done = self.standing, self.done
        if at.is_finished:
            return Progress(1.0, "finished", at.steps, at.games, at.seconds, self._scores)
        left = (at.seconds - at.began) * (1 - done) / done + at.trial_seconds if done else math.inf
        left = max(0.0, self.plan.seconds - at.seconds) if self.plan.seconds else left
        return Progress(
            done, self.learner.stage, at.steps, at.games, at.seconds, self._scores, left
        )

    def advance(self, steps: int, games: int) -> None:
        """Count what was learnt from. The logs, a trial and a save follow as they fall due."""
        at = self.standing
        at.steps, at.games = at.steps + steps, at.games + games
        at.seconds = time.monotonic() - self._zero
        if at.seconds - self._logged[0] >= SECONDS_BETWEEN_LOGS or self.done == 1:
            pace = (at.steps - self._logged[1]) / max(1e-9, at.seconds - self._logged[0])
            self._log({"time/steps_per_second": pace, **self.learner.figures()})
            self._logged = at.seconds, at.steps
        trials = min(self.plan.recipe.trials, self.plan.effort // STEPS_PER_TRIAL)
        if at.trials < int(self.done * trials) and self.done < 1:
            at.trials = int(self.done * trials)
            self._hold_trial(is_last=False)
        if time.monotonic() - self._saved >= SECONDS_BETWEEN_SAVES:
            self.save()
        self.tell()

    def tell(self) -> None:
        if self._report:
            self._report(self.progress())

    def finish(self) -> None:
        self._hold_trial(is_last=True)
        self.standing.is_finished = True
        self.save()
        self.tell()

    def close(self) -> None:
        self._logs.close()

    def _log(self, figures: Mapping[str, float]) -> None:
        for name, figure in figures.items():
            self._logs.add_scalar(name, figure, self.standing.steps)
        self._logs.flush()

    def _games(self, *agents: Agent | None) -> int:
        at, playing = self.standing, [*filter(None, agents)]
        is_slow = not (all(map(plays_in_kernel, playing)) or plays_in_batches(*playing))
        affordable = (at.games - at.games_at_trial) * (SLOW_TRIAL_SHARE if is_slow else TRIAL_SHARE)
        return min(self.plan.recipe.trial_games, max(MIN_TRIAL_GAMES[is_slow], int(affordable)))

    def _hold_trial(self, is_last: bool) -> None:
        """The latest network takes the champion's place if it wins a sequential test."""
        plan, at, began = self.plan, self.standing, time.monotonic()
        scenarios, latest = plan.pool.validation(), self.learner.candidate()
        trial = Trial(scenarios, plan.side, self.seed("trial"), self.cores)
        agent, target = latest.agent, self._target
        # A slow target would leave too few games to tell by, so it is met only at the end.
        if target and not plays_in_kernel(target):
            has_won, scores = True, {}
        else:
            games = self._games(agent, target)
            has_won, score = trial.test(agent, self.champion.agent, target, games)
            scores = {CHAMPION: score}
        if has_won:
            self.champion, at.promotions = latest, at.promotions + 1
        # On fresh dice, since those that promoted a network flatter it.
        trial = Trial(scenarios, plan.side, self.seed("score"), self.cores)
        agent = self.champion.agent if is_last else agent
        opponents: dict[str, Agent] = {"scripted": ScriptedAgent(0), "random": RandomAgent(0)}
        if plan.exploit and target and (is_last or plays_in_kernel(target)):
            opponents = {plan.exploit: target} | opponents
        self._scores = {
            name: trial.score(agent, each, self._games(agent, each) // (4 if place else 1))
            for place, (name, each) in enumerate(opponents.items())
        } | scores
        self._log({f"score/{name}": score.score for name, score in self._scores.items()})
        self._log({"league/promotions": at.promotions})
        at.games_at_trial, at.trial_seconds = at.games, time.monotonic() - began
        at.seconds = time.monotonic() - self._zero

    def save(self) -> None:
        """The checkpoint plays the champion."""
        run = {"plan": self.plan.model_dump(mode="json"), "standing": self.standing.model_dump()}
        stamp = {"steps": self.standing.steps, "seconds": round(self.standing.seconds, 1)}
        stamp |= {"device": self.learner.device, "run": run}
        playing = self.champion.checkpoint
        tensors = playing.tensors | self.learner.state()
        Checkpoint(playing.metadata.model_copy(update=stamp), tensors).save(self.path)
        self._saved = time.monotonic()
