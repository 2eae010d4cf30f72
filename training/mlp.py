"""The "mlp" architecture in torch, and its weights as `agents.architectures.Mlp` reads them."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

WIDTHS = (128, 128)


class Trunk(BaseFeaturesExtractor):
    """The layers that the policy and the critic share."""

    scale: torch.Tensor

    def __init__(self, observation_space: spaces.Dict) -> None:
        super().__init__(observation_space, WIDTHS[-1])
        boxes: dict[str, Any] = dict(observation_space.spaces)
        self._tables = list(boxes)
        highs = np.concatenate([box.high.ravel() for box in boxes.values()]).astype(np.float32)
        # Bounds are far above usual values, so dividing by them would bury counts under flags.
        self.register_buffer("scale", torch.from_numpy(np.maximum(highs, 1) ** -0.5))
        self.hidden = nn.ModuleList(map(nn.Linear, (len(highs), *WIDTHS), WIDTHS))

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        features = torch.cat([observations[name].flatten(1) for name in self._tables], 1)
        features = features * self.scale
        for layer in self.hidden:
            features = torch.relu(layer(features))
        return features


def policy_options() -> dict[str, Any]:
    """The `policy_kwargs` that make an SB3 policy this architecture."""
    return {"features_extractor_class": Trunk, "net_arch": []}


def tensors_of(policy: Any) -> dict[str, np.ndarray]:
    state = policy.features_extractor.state_dict()
    state |= policy.action_net.state_dict(prefix="policy.")
    state |= policy.value_net.state_dict(prefix="value.")
    return {name: tensor.cpu().numpy().copy() for name, tensor in state.items()}
