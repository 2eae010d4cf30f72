"""A game's Gymnasium spaces, which are the same for all of its scenarios."""

import numpy as np
from gymnasium import spaces

from ..rules.core import Rules
from ..rules.core.observations import tables_of


def observation_space(rules: Rules) -> spaces.Dict:
    boxes: list[tuple[str, spaces.Space]] = []
    for table in tables_of(rules.observation):
        highs = np.broadcast_to(np.array(table.highs, np.uint8), table.shape).copy()
        boxes.append((table.name, spaces.Box(0, highs, dtype=np.uint8)))
    return spaces.Dict(boxes)


def action_space(rules: Rules) -> spaces.Discrete:
    return spaces.Discrete(len(rules.actions))
