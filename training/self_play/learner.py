"""The network that self-play is changing, and all of it as a checkpoint."""

import math
from collections.abc import Mapping
from contextlib import closing

import numpy as np

from ...agents.networks.agents import PolicyAgent
from ...agents.networks.checkpoint import Checkpoint
from ...agents.networks.trained import Trained
from ...agents.search.budget import usable_cores
from ...rules.core import VoidmindError
from ..config.plan import TrainingPlan
from ..loop.trainer import Candidate, Trainer
from .optimiser import Adam
from .steps import Steps

MAX_ACTORS = 16
NOTED = 2000  # observations, whose values the network is known to have met


def candidate_of(trained: Trained) -> Candidate:
    return Candidate(trained.checkpoint, PolicyAgent(trained, 0))


class SelfPlayLearner:
    stage, device = "self-play", "cpu"

    def __init__(self, plan: TrainingPlan, start: Trained) -> None:
        self.plan, self.start = plan, start
        self.adam = Adam(start.network.copy())
        self._steps: Steps | None = None

    def run(self, trainer: Trainer) -> None:
        threads = min(MAX_ACTORS, usable_cores())
        self._steps = Steps(self.plan, self.adam, self.start, threads, trainer.seed("actors"))
        with closing(self._steps):
            while trainer.done < 1:
                trainer.advance(*self._steps.take(trainer.done))

    def candidate(self) -> Candidate:
        metadata = self.start.metadata.model_copy(update={"has_value": True})
        checkpoint = Checkpoint(metadata, self.adam.network.tensors)
        return candidate_of(Trained(checkpoint, "The network in training"))

    def figures(self) -> Mapping[str, float]:
        if self._steps is None:
            return {}
        self.adam.network.note_values(self._steps.actors.recent_observations(NOTED))
        sums = self._steps.actors.take_losses()
        decisions, choices = max(1, sums["decisions"]), max(1, sums["choices"])
        return {
            "train/score_error": math.sqrt(sums["score_error"] / decisions),
            "train/margin_error": math.sqrt(sums["gain_error"] / decisions),
            "train/favourite_odds": sums["favourites"] / choices,
        }

    def state(self) -> dict[str, np.ndarray]:
        adam = self.adam
        return {
            "learner.parameters": adam.network.parameters,
            "optimiser.means": adam.means,
            "optimiser.squares": adam.squares,
            "optimiser.steps": np.array([adam.steps]),
        }

    def restore(self, tensors: Mapping[str, np.ndarray]) -> None:
        """The inverse of `state`."""
        state = self.state()
        for name, own in state.items():
            stored = tensors.get(name)
            if stored is None or stored.shape != own.shape or not np.isfinite(stored).all():
                raise VoidmindError(f"its tensor {name!r} is missing or damaged.")
            own[...] = stored
        self.adam.steps = int(state["optimiser.steps"][0])
        self.adam.network.refresh()
