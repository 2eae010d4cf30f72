"""The stage that plays MaskablePPO against a league, or against one frozen agent."""

import math
from collections import deque
from typing import Any

from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

from ...agents.search.budget import usable_cores
from ..config.recipe import MAX_STEPS, Ppo
from ..loop.league import league_of
from ..loop.learner import learning_rate
from ..loop.trainer import Trainer
from .rollouts import ByteBuffer, QuietVecEnv

MIN_GAMES = 8
MIN_ROLLOUTS = 400  # below which a short stage plays fewer games at once
ROLLOUTS_A_LEAGUE = 4  # after which its latest self is brought up to date
SCORED_GAMES = 2000
GAMES_PER_THREAD = 64


def run_ppo(trainer: Trainer, ppo: Ppo) -> None:
    plan, learner = trainer.plan, trainer.learner
    fitting = plan.steps_of(trainer.standing.stage) // (ppo.rollout * MIN_ROLLOUTS)
    games = min(ppo.games, max(MIN_GAMES, fitting))
    env = QuietVecEnv(
        plan.ground.training(),
        games,
        side="random" if plan.side is None else plan.side,
        opponent=plan.exploit or league_of(learner.frozen(), learner.champions, ppo),
        threads=_threads(games),
    )
    # It asks for a class to make its policy with, and this one is made already.
    policy: Any = lambda *_: learner.policy  # noqa: E731
    model = MaskablePPO(
        policy,
        env,
        learning_rate=lambda _: learning_rate(ppo.learning_rate, trainer.stage_done),
        n_steps=ppo.rollout,
        batch_size=max(2, math.ceil(games * ppo.rollout / ppo.minibatches)),
        n_epochs=ppo.epochs,
        gamma=1.0,
        gae_lambda=ppo.horizon,
        clip_range=ppo.clip,
        ent_coef=ppo.entropy,
        vf_coef=ppo.value_weight,
        rollout_buffer_class=ByteBuffer,
        seed=trainer.seed("ppo") % 2**31,
        device=learner.policy.device,
    )
    model.set_logger(trainer.logger)
    model.learn(MAX_STEPS, _Watch(trainer, ppo, env), log_interval=None)  # pyright: ignore[reportArgumentType]


def _threads(games: int) -> int:
    """Opponents that are networks make even a few games worth a thread."""
    return max(1, min(usable_cores(), games // GAMES_PER_THREAD))


class _Watch(BaseCallback):
    """Tells the trainer of each rollout once it is learnt, and stops when the stage is done."""

    def __init__(self, trainer: Trainer, ppo: Ppo, env: QuietVecEnv) -> None:
        super().__init__()
        self._trainer, self._ppo, self._batch = trainer, ppo, env.native.batch
        self._scores: deque[float] = deque(maxlen=SCORED_GAMES)
        self._counted = self._games = self._rollouts = 0

    def _on_step(self) -> bool:
        ended = self._batch.slots["score"][self.locals["dones"]]
        self._scores.extend(ended.tolist())
        self._games += len(ended)
        return self._trainer.stage_done < 1

    def _on_rollout_start(self) -> None:
        trainer, learner = self._trainer, self._trainer.learner
        if self._scores:
            trainer.logger.record("rollout/score", sum(self._scores) / len(self._scores))
        if self.num_timesteps > self._counted:
            trainer.advance(self.num_timesteps - self._counted, self._games)
        self._counted, self._games, self._rollouts = self.num_timesteps, 0, self._rollouts + 1
        if self._rollouts % ROLLOUTS_A_LEAGUE == 0 and not trainer.plan.exploit:
            self._batch.redraw_from(league_of(learner.frozen(), learner.champions, self._ppo))
