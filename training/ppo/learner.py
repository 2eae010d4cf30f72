"""The entity network that MaskablePPO is changing, with its optimiser and its champions."""

import math
from collections.abc import Mapping
from contextlib import closing
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import get_device

from ...agents.networks.checkpoint import Checkpoint, checked_tensor
from ...agents.ppo.agents import EntityAgent
from ...agents.ppo.layout import Tensors
from ...agents.ppo.network import torch_threads
from ...agents.ppo.trained import TrainedEntities
from ...envs import spaces
from ..config.plan import TrainingPlan
from ..loop.trainer import Candidate, Trainer
from .league import draw_opponent
from .policy import EntityPolicy
from .rollouts import ByteBuffer, QuietVecEnv

MIN_GAMES = 64  # since torch takes hardly longer over these than over one
MIN_ROLLOUTS = 50  # below which a short run plays fewer games at once
WARM_UP = 0.02  # of a run, while the optimiser's averages fit themselves to the gradients
MIN_RATE = 0.02


def entity_candidate(trained: TrainedEntities) -> Candidate:
    return Candidate(trained.checkpoint, EntityAgent(trained))


class PpoLearner:
    stage = "PPO"

    def __init__(
        self, plan: TrainingPlan, start: TrainedEntities, champions: list[TrainedEntities]
    ) -> None:
        """`champions` are the run's earlier ones, oldest first."""
        self.plan, self.champions, self._metadata = plan, champions, start.metadata
        both = spaces.observation_space(start.rules), spaces.action_space(start.rules)
        self.policy = EntityPolicy(*both, lambda _: 0.0, start=start).to(get_device())
        self.device, self._logger = self.policy.device.type, Logger(None, [])

    def run(self, trainer: Trainer) -> None:
        with torch_threads(trainer.cores), closing(self._env(trainer.cores)) as env:
            self._learn(trainer, env)

    def _env(self, cores: int) -> QuietVecEnv:
        plan, ppo = self.plan, self.plan.recipe.ppo
        fitting = plan.expected_steps // (ppo.rollout * MIN_ROLLOUTS)
        return QuietVecEnv(
            plan.pool.training(),
            min(ppo.games, max(MIN_GAMES, fitting)),
            side="random" if plan.side is None else plan.side,
            opponent=plan.exploit or "scripted",
            threads=cores,
        )

    def _learn(self, trainer: Trainer, env: QuietVecEnv) -> None:
        ppo, champion, model = self.plan.recipe.ppo, trainer.champion, self._model(trainer, env)
        steps, playing = env.num_envs * model.n_steps, self._trained(champion.checkpoint.tensors)
        while trainer.done < 1:
            if trainer.champion is not champion:
                self.champions = [*self.champions, playing][-ppo.pool :]
                champion = trainer.champion
                playing = self._trained(champion.checkpoint.tensors)
            if not self.plan.exploit:
                past, seed = [*self.champions, playing][-ppo.pool :], trainer.seed("league")
                env.native.batch.face(draw_opponent(self._latest(), past, ppo, seed))
            model.learn(steps, log_interval=None, reset_num_timesteps=False)  # pyright: ignore[reportArgumentType]
            if scores := env.take_scores():
                self._logger.record_mean("rollout/score", sum(scores) / len(scores))
            trainer.advance(steps, len(scores))

    def _model(self, trainer: Trainer, env: QuietVecEnv) -> MaskablePPO:
        ppo = self.plan.recipe.ppo
        rollout = max(2, min(ppo.rollout, math.ceil(self.plan.expected_steps / env.num_envs)))
        # It asks for a class to make its policy with, and this one is made already.
        policy: Any = lambda *_: self.policy  # noqa: E731
        model = MaskablePPO(
            policy,
            env,
            learning_rate=lambda _: ppo.learning_rate * _rate(trainer.done),
            n_steps=rollout,
            batch_size=max(2, math.ceil(env.num_envs * rollout / ppo.minibatches)),
            n_epochs=ppo.epochs,
            gamma=1.0,
            gae_lambda=ppo.gae_lambda,
            clip_range=ppo.clip,
            ent_coef=ppo.entropy,
            vf_coef=ppo.value_weight,
            rollout_buffer_class=ByteBuffer,
            seed=trainer.seed("ppo") % 2**31,
            device=self.policy.device,
        )
        model.set_logger(self._logger)
        return model

    def _trained(self, tensors: dict[str, np.ndarray]) -> TrainedEntities:
        return TrainedEntities(Checkpoint(self._metadata, tensors), "The network in training")

    def _latest(self) -> TrainedEntities:
        return self._trained(self.policy.network.tensors())

    def candidate(self) -> Candidate:
        return entity_candidate(self._latest())

    def figures(self) -> Mapping[str, float]:
        found = {name: float(each) for name, each in self._logger.name_to_value.items()}
        self._logger.dump()
        return {name: each for name, each in found.items() if math.isfinite(each)}

    def state(self) -> dict[str, np.ndarray]:
        tensors = {f"learner.{k}": v for k, v in self.policy.network.tensors().items()}
        for name, parameter in self.policy.network.learnt.items():
            for moment, tensor in self.policy.optimizer.state.get(parameter, {}).items():
                tensors[f"optimiser.{name}.{moment}"] = tensor.cpu().numpy().copy()
        for number, champion in enumerate(self.champions):
            tensors |= {f"pool.{number}.{k}": v for k, v in champion.tensors.items()}
        return tensors

    def restore_optimiser(self, tensors: Tensors) -> None:
        if not any(name.startswith("optimiser.") for name in tensors):
            return
        matrices = set(self.policy.network.matrices_and_others()[0])
        for name, parameter in self.policy.network.learnt.items():
            moments = ["momentum"] if parameter in matrices else ["exp_avg", "exp_avg_sq"]
            for moment in "step", *moments:
                shape = () if moment == "step" else tuple(parameter.shape)
                stored = checked_tensor(tensors, f"optimiser.{name}.{moment}", shape)
                self.policy.optimizer.state[parameter][moment] = torch.tensor(stored).to(parameter)


def _rate(done: float) -> float:
    """It rises quickly, and then falls in a line to almost nothing."""
    return max(MIN_RATE, min(done / WARM_UP, 1 - done))
