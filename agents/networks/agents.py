"""The agents that play a checkpoint: its policy alone, or as the evaluator of a search."""

import logging

from ...rules.core import Position, Rules
from ...rules.text.wording import in_words
from ...scenarios import Scenario
from ..baselines.agents import ScriptedAgent
from ..baselines.script import Script
from ..search.agent import SearchAgent
from ..search.budget import Budget
from ..search.evaluator import Evaluator
from .trained import Trained, require_game, shipped

NAMED_NOVELTIES = 3
logger = logging.getLogger("voidmind.agents")


class _Playing:
    """A checkpoint, or else the shipped network of whichever game it is asked about."""

    trained: Trained | None
    _warned = False

    def trained_for(self, rules: Rules) -> Trained:
        if self.trained is None:
            return shipped(rules)
        require_game(self.trained.metadata, self.trained.origin, rules)
        return self.trained

    def check(self, *scenarios: Scenario) -> None:
        """Refuse another game's scenarios, and warn once of a fight unlike those of its training."""
        for scenario in scenarios:
            trained = self.trained_for(scenario.rules)
            if not self._warned and (novelties := trained.novelties(scenario.start())):
                message = "%s never met such values of %s in training, so it may play worse."
                logger.warning(message, trained.origin, in_words(novelties[:NAMED_NOVELTIES]))
                self._warned = True


class PolicyAgent(_Playing, ScriptedAgent):
    """Plays the legal action that its network likes best."""

    def __init__(self, trained: Trained | None = None, seed: int | None = None) -> None:
        super().__init__(seed)
        self.trained = trained

    def script(self, rules: Rules) -> Script:
        return self.trained_for(rules).script


class CommanderAgent(_Playing, SearchAgent):
    """Searches with a network as its prior and its value."""

    def __init__(
        self,
        trained: Trained | None = None,
        seed: int | None = None,
        budget: Budget | None = None,
        threads: int | None = None,
    ) -> None:
        super().__init__(seed, budget, threads)
        self.trained = trained

    def evaluator(self, view: Position) -> Evaluator:
        return self.trained_for(view.rules).evaluator
