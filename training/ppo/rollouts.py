"""What MaskablePPO plays through and stores, trimmed for thousands of games at once."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import (
    MaskableDictRolloutBuffer,
    MaskableDictRolloutBufferSamples,
)
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from ...envs.sb3 import GameVecEnv
from ...envs.single import Tables
from ...rules.core.observations import split_tables


class QuietVecEnv(GameVecEnv):
    """Leaves every game's `info` empty, since filling them costs more than the games do."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._scores: list[float] = []

    def take_scores(self) -> list[float]:
        """Of the games that have ended since the last call."""
        scores, self._scores = self._scores, []
        return scores

    def step_wait(self) -> tuple[Tables, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        batch = self.native.batch
        batch.step(self._actions)
        tables = split_tables(batch.rules.observation, batch.observations)
        rewards, ended = batch.slots["reward"].astype(np.float32), batch.slots["terminated"].copy()
        self._scores += batch.slots["score"][ended].tolist()
        return tables, rewards, ended, [{}] * self.num_envs

    def env_method(
        self, method_name: str, *arguments: Any, indices: VecEnvIndices = None, **keywords: Any
    ) -> list[Any]:
        if method_name == "action_masks" and indices is None:
            return [self.action_masks()]  # SB3 stacks these, which is slow for a row each
        return super().env_method(method_name, *arguments, indices=indices, **keywords)


class ByteBuffer(MaskableDictRolloutBuffer):
    """Keeps observations and masks as bytes on the learner's device, not as floats beside it."""

    def reset(self) -> None:
        shape = self.buffer_size, self.n_envs
        figures = "rewards", "returns", "episode_starts", "values", "log_probs", "advantages"
        for name in (*figures, "actions"):
            setattr(self, name, np.zeros(shape, np.float32))
        self._steps: list[dict[str, torch.Tensor]] = []
        self._masks: list[torch.Tensor] = []
        self.pos, self.full = 0, False

    def add(self, *step: Any, action_masks: Any = None, **_: Any) -> None:
        tables, actions, rewards, starts, values, log_odds = step
        self._steps.append({k: torch.as_tensor(v, device=self.device) for k, v in tables.items()})
        self._masks.append(torch.as_tensor(action_masks, device=self.device).flatten(0, -2))
        self.actions[self.pos], self.rewards[self.pos] = actions.ravel(), rewards
        self.episode_starts[self.pos] = starts
        self.values[self.pos] = values.cpu().numpy().ravel()
        self.log_probs[self.pos] = log_odds.cpu().numpy()
        self.pos += 1
        self.full = self.pos == self.buffer_size

    def get(self, batch_size: int | None = None) -> Generator[Any, None, None]:
        tables = {name: torch.cat([each[name] for each in self._steps]) for name in self._steps[0]}
        masks, names = (
            torch.cat(self._masks),
            ("actions", "values", "log_probs", "advantages", "returns"),
        )
        figures = [self.to_torch(getattr(self, name).ravel()) for name in names]
        batches = torch.randperm(len(masks)).to(self.device).split(batch_size or len(masks))
        # SB3 divides a batch's advantages by their deviation, which for a lone one is NaN.
        for chosen in (each for each in batches if len(each) > 1):
            observations = {name: table.index_select(0, chosen) for name, table in tables.items()}
            picked = [each.index_select(0, chosen) for each in (*figures, masks)]
            yield MaskableDictRolloutBufferSamples(observations, *picked)
