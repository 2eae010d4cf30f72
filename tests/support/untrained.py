"""A network with random weights, made without torch."""

import numpy as np

from voidmind.agents.networks.agents import Trained
from voidmind.agents.networks.checkpoint import ARCHITECTURE, Checkpoint, Metadata, spaces_digest
from voidmind.agents.ppo.layout import Layout, NetworkConfig
from voidmind.agents.ppo.network import ramps_name


def untrained(rules, **metadata):
    layout, random = Layout(rules, NetworkConfig()), np.random.default_rng(0)
    inputs = dict.fromkeys(layout.highs(), 1)
    tensors = {name: random.normal(0, 0.1, shape) for name, shape in layout.shapes(inputs).items()}
    tensors |= {ramps_name(table): [[0, 0, 1, 0, 1]] for table in inputs}
    made = {"architecture": ARCHITECTURE, "game": rules.name, "spaces": spaces_digest(rules)}
    described = Metadata(**made, rulings={}, seed=0, steps=0, **metadata)
    floats = {name: np.asarray(each, np.float32) for name, each in tensors.items()}
    return Trained(Checkpoint(described, floats), "An untrained network", rules)
