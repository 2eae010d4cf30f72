"""A recipe's `ppo`: the entity network's shape, and MaskablePPO's settings."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from ...agents.ppo.layout import EntityShape
from ...scenarios.schema.model import Model
from ...scenarios.schema.quantities import SHARE, measure, whole

Share = Annotated[float, SHARE]
Rate = Annotated[float, SHARE, Field(gt=0)]
Weight = Annotated[float, measure(0, 100)]
PoolSize = Annotated[int, whole(1, 20)]


class PpoSettings(Model):
    # The shares of rollouts against the script and champions. The rest are against its latest self.
    scripted: Share = 0.25
    past: Share = 0.25
    games: Annotated[int, whole(1, 65_536)] = 1024  # played at once
    rollout: Annotated[int, whole(2, 4096)] = 32
    minibatches: Annotated[int, whole(1, 1024)] = 8
    epochs: Annotated[int, whole(1, 100)] = 1
    learning_rate: Rate = 2e-4
    entropy: Weight = 0.01
    clip: Rate = 0.2
    value_weight: Weight = 1.0

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.scripted + self.past > 1:
            raise ValueError("scripted and past are shares of the games, and add up to over 1.")
        return self


class Ppo(PpoSettings, EntityShape):
    gae_lambda: Share = 0.9
    pool: PoolSize = 5  # champions that are kept
