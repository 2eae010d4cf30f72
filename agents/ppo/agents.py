"""The agents that play an entity network: its policy alone, or as the prior of a search's root."""

import logging

import numpy as np

from ...rules.core import Position
from ...scenarios import Scenario
from ..action_filter import ActionFilter
from ..base import Agent
from ..networks.trained import require_game
from ..search.agent import SearchAgent
from ..search.budget import Budget
from ..search.evaluator import LEAST_LOGIT
from .layout import Tensors
from .trained import TrainedEntities

logger = logging.getLogger("voidmind.agents")


class _PlayingEntities:
    trained: TrainedEntities
    _warned = False

    def check(self, *scenarios: Scenario) -> None:
        """Refuse another game's scenarios, and warn once of rulings that training never met."""
        for scenario in scenarios:
            require_game(self.trained.metadata, self.trained.origin, scenario.rules)
        if not self._warned and (unmet := self.trained.unmet_rulings(scenarios)):
            message = "%s was trained under other rulings, so it may play worse: %s."
            logger.warning(message, self.trained.origin, "; ".join(unmet))
            self._warned = True

    def _logits(self, view: Position) -> dict[int, float]:
        require_game(self.trained.metadata, self.trained.origin, view.rules)
        view.require_choice()
        legal = view.legal_actions()
        return dict(zip(legal, self.trained.outputs(view, legal)[0].tolist(), strict=True))


class EntityAgent(_PlayingEntities, Agent):
    """Plays the legal action that its network likes best."""

    action_filter: ActionFilter | None = None

    def __init__(self, trained: TrainedEntities) -> None:
        self.trained = trained

    def choose(self, view: Position) -> int:
        return self.rank(view)[0]

    def rank(self, view: Position) -> list[int]:
        logits = self._logits(view)
        allowed = self.action_filter.allowed(view, [*logits]) if self.action_filter else logits
        return sorted(allowed, key=lambda action: (-logits[action], action))

    def choose_batch(self, observations: Tensors, masks: np.ndarray) -> np.ndarray:
        if self.action_filter:
            masks = self.action_filter.narrowed(masks, self.trained.rules)
        return self.trained.network.outputs(observations, masks)[0].argmax(1)


class EntityCommander(_PlayingEntities, SearchAgent):
    """Torch is too slow to ask within a simulation, so the script plays those."""

    def __init__(
        self, trained: TrainedEntities, budget: Budget | None = None, threads: int | None = None
    ) -> None:
        super().__init__(None, budget, threads)
        self.trained = trained

    def prior(self, view: Position) -> dict[int, float]:
        logits = self._logits(view)
        best = max(logits.values())
        return {action: max(LEAST_LOGIT, logit - best) for action, logit in logits.items()}
