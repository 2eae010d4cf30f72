"""What a run is to do and how far it has got. A checkpoint holds both, for --resume."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from ...evaluation.statistics.scores import Score
from .recipe import Recipe
from .scenario_pool import ScenarioPool

USUAL_PACE = 50_000  # steps a second, for sizing a run whose budget is a time
STEP_COSTS = {"self-play": 1, "ppo": 16}  # in the time of a step at that pace


class TrainingPlan(BaseModel, frozen=True):
    pool: ScenarioPool
    recipe: Recipe
    seed: int
    seconds: float | None = None  # the budget, or else the steps are
    steps: int | None = None
    side: int | None = None  # the only one that it learns
    exploit: str | None = None

    @property
    def expected_steps(self) -> int:
        """A short run takes smaller batches, fewer scenarios and fewer trials."""
        if self.seconds:
            return max(1, round(self.seconds * USUAL_PACE / STEP_COSTS[self.recipe.method]))
        return self.steps or self.recipe.steps

    @property
    def effort(self) -> int:
        """The steps of self-play that would take as long."""
        return self.expected_steps * STEP_COSTS[self.recipe.method]


class TrainingState(BaseModel):
    steps: int = 0
    games: int = 0
    seconds: float = 0.0
    began: float = 0.0  # in those seconds, once the scenarios were ready
    trials: int = 0
    games_at_trial: int = 0
    trial_seconds: float = 0.0  # that the last one took
    promotions: int = 0
    is_finished: bool = False


@dataclass(frozen=True)
class Progress:
    done: float  # the share of the run
    stage: str
    steps: int  # decisions learnt from
    games: int
    seconds: float
    scores: dict[str, Score]  # in the latest trial, by opponent; the one that matters most first
    seconds_left: float = 0.0


@dataclass(frozen=True)
class Run:
    checkpoint: Path
    logs: Path  # for TensorBoard
    game: str
    seed: int
    device: str
    interrupted: bool
    progress: Progress
    promotions: int = 0
