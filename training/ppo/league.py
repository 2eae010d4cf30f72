"""PPO's opponents: the script, champions and the network's latest self."""

from collections.abc import Sequence

import numpy as np

from ...agents import Agent
from ...agents.baselines.agents import ScriptedAgent
from ...agents.ppo.agents import EntityAgent
from ...agents.ppo.layout import Tensors
from ...agents.ppo.trained import TrainedEntities
from ..config.ppo import Ppo


class _SamplingAgent(EntityAgent):
    """Draws its moves by their odds, since a young network's favourite move is always the same."""

    def __init__(self, trained: TrainedEntities, random: np.random.Generator) -> None:
        super().__init__(trained)
        self._random, self._warned = random, True

    def choose_batch(self, observations: Tensors, masks: np.ndarray) -> np.ndarray:
        logits = self.trained.network.outputs(observations, masks)[0]
        logits[masks] += self._random.gumbel(size=np.count_nonzero(masks))
        return logits.argmax(1)


def draw_opponent(
    latest: TrainedEntities, champions: Sequence[TrainedEntities], shares: Ppo, seed: int
) -> Agent:
    """One for all the games of a rollout, so that torch answers them in one batch."""
    random = np.random.default_rng(seed)
    if (draw := random.random()) < shares.scripted:
        return ScriptedAgent(0)
    is_past = draw < shares.scripted + shares.past
    champion = champions[int(random.integers(len(champions)))]
    return _SamplingAgent(champion if is_past else latest, random)
