"""The network that self-play is changing, and all of it as a checkpoint."""

from collections.abc import Mapping
from contextlib import closing

import numpy as np

from ...agents.networks.agents import PolicyAgent
from ...agents.networks.checkpoint import Checkpoint
from ...agents.networks.trained import Trained
from ..config.plan import TrainingPlan
from ..loop.trainer import Candidate, Trainer
from .optimiser import Adam
from .steps import Steps


def candidate_of(trained: Trained) -> Candidate:
    return Candidate(trained.checkpoint, PolicyAgent(trained, 0))


class SelfPlayLearner:
    stage, device = "self-play", "cpu"

    def __init__(self, plan: TrainingPlan, start: Trained) -> None:
        self.plan, self.start = plan, start
        self.adam = Adam(start.network.copy())
        self._steps: Steps | None = None

    def run(self, trainer: Trainer) -> None:
        self._steps = Steps(self.plan, self.adam, self.start, trainer.cores, trainer.seed("actors"))
        with closing(self._steps):
            while trainer.done < 1:
                trainer.advance(*self._steps.take(trainer.done))

    def candidate(self) -> Candidate:
        metadata = self.start.metadata.model_copy(update={"has_value": True})
        checkpoint = Checkpoint(metadata, self.adam.network.tensors)
        return candidate_of(Trained(checkpoint, "The network in training"))

    def figures(self) -> Mapping[str, float]:
        return self._steps.figures() if self._steps else {}

    def state(self) -> dict[str, np.ndarray]:
        return self.adam.state()
