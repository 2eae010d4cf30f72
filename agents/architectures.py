"""The networks that a checkpoint can hold, in numpy. Their torch twins are in `training`."""

import math
from collections.abc import Callable, Mapping
from typing import Protocol

import numpy as np

from ..rules.core import Rules, VoidmindError
from ..rules.core.observations import tables_of

Arrays = Mapping[str, np.ndarray]


class Network(Protocol):
    def __call__(self, observations: Arrays, /) -> tuple[np.ndarray, np.ndarray]:
        """For a batch of observations, each action's unmasked logit, and the critic's values."""
        ...


class Mlp:
    """All the tables end to end, times `scale`, then ReLU layers `hidden.0`, `hidden.1` and so
    on, then the heads `policy` and `value`. Each layer has a `.weight` and a `.bias`.
    """

    NAME = "mlp"

    def __init__(self, rules: Rules, tensors: Arrays) -> None:
        self._tables = tables_of(rules.observation)
        width = sum(math.prod(table.shape) for table in self._tables)
        self._scale = _tensor(tensors, "scale", width)
        self._hidden = []
        while (name := f"hidden.{len(self._hidden)}") + ".bias" in tensors:
            inputs, width = width, tensors[f"{name}.bias"].size
            self._hidden.append(_layer(tensors, name, inputs, width))
        self._policy = _layer(tensors, "policy", width, len(rules.actions))
        self._value = _layer(tensors, "value", width, 1)

    def __call__(self, observations: Arrays, /) -> tuple[np.ndarray, np.ndarray]:
        flat = [observations[t.name].reshape(-1, math.prod(t.shape)) for t in self._tables]
        features = np.concatenate(flat, axis=1) * self._scale
        for weight, bias in self._hidden:
            features = np.maximum(features @ weight + bias, 0)
        logits, values = (features @ weight + bias for weight, bias in (self._policy, self._value))
        return logits, values[:, 0]


def _layer(tensors: Arrays, name: str, inputs: int, outputs: int) -> tuple[np.ndarray, np.ndarray]:
    weight = _tensor(tensors, f"{name}.weight", outputs, inputs)
    return weight.T, _tensor(tensors, f"{name}.bias", outputs)


def _tensor(tensors: Arrays, name: str, *shape: int) -> np.ndarray:
    tensor = tensors.get(name)
    if tensor is None or tensor.shape != shape or tensor.dtype != np.float32:
        raise VoidmindError(f"needs a float32 tensor {name!r} of shape {shape}.")
    if not np.isfinite(tensor).all():
        raise VoidmindError(f"has numbers in {name!r} that aren't finite. Train it again.")
    return tensor


ARCHITECTURES: dict[str, Callable[[Rules, Arrays], Network]] = {Mlp.NAME: Mlp}
