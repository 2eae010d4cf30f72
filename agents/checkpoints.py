"""A checkpoint of either architecture, opened by the code that runs it."""

from pathlib import Path

from ..rules.core import Rules
from ..scenarios.files.disk import user_path
from .networks.checkpoint import ENTITIES, Checkpoint
from .networks.trained import Trained
from .ppo.trained import TrainedEntities

AnyTrained = Trained | TrainedEntities


def load_trained(path: str | Path, rules: Rules | None = None) -> AnyTrained:
    """Given `rules`, a checkpoint for another game is refused now, not at its first move."""
    checkpoint = Checkpoint.load(path := user_path(path))
    kind = TrainedEntities if checkpoint.metadata.architecture == ENTITIES else Trained
    return kind(checkpoint, str(path), rules)
