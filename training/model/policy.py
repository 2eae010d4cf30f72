"""The entity network as a Stable-Baselines3 policy, for MaskablePPO."""

import math
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ...agents.ppo.layout import Layout
from ...agents.ppo.network import Tensors
from .entities import Choices, EntityNetwork
from .optimiser import Optimiser


class EntityPolicy(MaskableMultiInputActorCriticPolicy):
    """Its `policy_kwargs` are a `Layout` and the tensors to start from."""

    def __init__(
        self,
        observation_space: spaces.Dict,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        *,
        layout: Layout,
        tensors: Tensors,
    ) -> None:
        self._start = layout, tensors
        super().__init__(observation_space, action_space, lr_schedule)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = EntityNetwork(*self._start)
        self.optimizer = Optimiser(*self.network.matrices_and_others())

    def choices(self, obs: Any, masks: Any) -> Choices:
        if masks is None:
            shape = len(next(iter(obs.values()))), len(self.network.layout.pointers)
            masks = torch.ones(shape, dtype=torch.bool)
        masks = torch.as_tensor(masks, device=self.device)
        return self.network(obs, masks.reshape(-1, masks.shape[-1]))

    def _spread(self, choices: Choices, figures: Tensor) -> Tensor:
        """As a column for every action, with minus infinity for the illegal ones."""
        shape = len(choices.values), len(self.network.layout.pointers)
        return figures.new_full(shape, -math.inf).index_put(
            (choices.positions, choices.actions), figures
        )

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        choices = self.choices(obs, action_masks)
        merits = log_odds = choices.log_odds()
        if not deterministic:  # Gumbel's trick
            merits = merits - torch.empty_like(merits).exponential_().clamp(min=1e-20).log()
        actions = self._spread(choices, merits).argmax(1)
        return actions, choices.values[:, None], _taken(choices, log_odds, actions)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        choices = self.choices(obs, action_masks)
        log_odds = choices.log_odds()
        return (
            choices.values[:, None],
            _taken(choices, log_odds, actions),
            choices.entropy(log_odds),
        )

    def get_distribution(self, obs: Any, action_masks: Any = None) -> Any:
        choices = self.choices(obs, action_masks)
        logits = self._spread(choices, choices.log_odds()).clamp(min=-1e8)
        return self.action_dist.proba_distribution(logits)

    def predict_values(self, obs: Any) -> Tensor:
        return self.network(obs).values[:, None]


def _taken(choices: Choices, log_odds: Tensor, actions: Tensor) -> Tensor:
    return choices.summed(log_odds * (choices.actions == actions[choices.positions]))
