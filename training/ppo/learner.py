"""A network in training, with its optimiser and past champions, and all that as a checkpoint."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.utils import get_device

from ...agents.networks.agents import Trained
from ...agents.networks.checkpoint import Checkpoint, Metadata
from ...envs import spaces
from ...rules.core import VoidmindError
from ..config.recipe import Stage
from ..model.policy import EntityPolicy

WARM_UP = 0.02  # of a stage, while the optimiser's averages fit themselves to its loss
MIN_RATE = 0.02


class Learner:
    def __init__(self, start: Trained) -> None:
        layout, self.metadata = start.network.layout, start.metadata
        both = spaces.observation_space(layout.rules), spaces.action_space(layout.rules)
        policy = EntityPolicy(*both, lambda _: 0.0, layout=layout, tensors=start.network.tensors)
        self.policy = policy.to(get_device())
        self.champions: list[Trained] = []
        self.model: Trained | None = None  # that a self-taught study imitates

    def begin(self, stage: Stage) -> None:
        """What a stage gains is counted from the network as it stands, unless it imitates the
        script."""
        study = stage.study
        self.model = self.frozen() if study and study.is_self_taught else None
        if study is None or study.is_self_taught:
            self.policy.network.absorb_gains()
        self.set_boldness(study.boldness if study and study.searches else 0.0)

    def set_boldness(self, boldness: float) -> None:
        self.policy.network.learnt["boldness"].data.fill_(boldness)

    def frozen(self) -> Trained:
        return self._playable(self.policy.network.tensors())

    def _playable(self, tensors: dict[str, np.ndarray]) -> Trained:
        return Trained(Checkpoint(self.metadata, tensors), "The network in training")

    def checkpoint(self, metadata: Metadata, playing: Trained) -> Checkpoint:
        tensors = dict(playing.network.tensors)
        for name, parameter in self.policy.network.learnt.items():
            tensors[f"learner.{name}"] = _array(parameter)
            for moment, tensor in self.policy.optimizer.state.get(parameter, {}).items():
                tensors[f"optimiser.{name}.{moment}"] = _array(tensor)
        for number, champion in enumerate(self.champions):
            tensors |= {f"pool.{number}.{k}": v for k, v in champion.network.tensors.items()}
        if self.model:
            tensors |= {f"model.{k}": v for k, v in self.model.network.tensors.items()}
        return Checkpoint(metadata, tensors)

    def restore(self, tensors: Mapping[str, np.ndarray]) -> None:
        """The inverse of `checkpoint`."""
        for name, parameter in self.policy.network.learnt.items():
            parameter.data = self._like(parameter, tensors, f"learner.{name}")
            for moment in _under(f"optimiser.{name}.", tensors):
                shape = parameter.new_zeros(()) if moment == "step" else parameter
                stored = self._like(shape, tensors, f"optimiser.{name}.{moment}")
                self.policy.optimizer.state[parameter][moment] = stored
        if model := _under("model.", tensors):
            self.model = self._playable(model)
        while champion := _under(f"pool.{len(self.champions)}.", tensors):
            self.champions.append(self._playable(champion))

    def _like(self, model: torch.Tensor, tensors: Mapping[str, np.ndarray], name: str) -> Any:
        found = tensors.get(name)
        if found is None or found.size != model.numel() or not np.isfinite(found).all():
            raise VoidmindError(f"its tensor {name!r} is missing or damaged.")
        return torch.tensor(found).reshape(model.shape).to(model)


def learning_rate(highest: float, done: float) -> float:
    """It rises quickly, and then falls in a line to almost nothing at the stage's end."""
    return highest * max(MIN_RATE, min(done / WARM_UP, 1 - done))


def _array(tensor: torch.Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy().copy()


def _under(prefix: str, tensors: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}
