"""The agents that play a checkpoint: its policy alone, or as the evaluator of a search."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...rules.core import Position, Record, Rules
from ...rules.text.wording import in_words
from ...scenarios import Scenario
from ..baselines.agents import ScriptedAgent
from ..baselines.script import Script
from ..search.agent import SearchAgent
from ..search.budget import STEPS_PER_SIMULATION, USUAL, Budget
from ..search.evaluator import Evaluator
from .fitness import FitnessTrial
from .trained import Trained, require_game, shipped, shipped_path
from .tuned import read_tuned, tuned_path

NAMED_NOVELTIES = 3
TRIAL_BUDGETS = 12  # a fight's trial may take as much as this many of its decisions
logger = logging.getLogger("voidmind.agents")


class _KnownFight(NamedTuple):
    setup: Record
    trial: FitnessTrial
    is_familiar: bool
    tuned: Path | None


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
        """Refuse another game's scenarios, and warn once of a fight unlike its training's."""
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


class _ShippedSearch(SearchAgent):
    """Works out once a fight which networks know it."""

    uses_tuned = False  # a network that was fine-tuned on the fight comes before the shipped one

    def reset(self, seed: int | None = None) -> None:
        super().reset(seed)
        self._fight: _KnownFight | None = None

    def _known(self, view: Position) -> _KnownFight:
        if self._fight is None or self._fight.setup != view.setup:
            path = tuned_path(view) if self.uses_tuned else None
            trial = FitnessTrial(shipped(view.rules), view)
            self._fight = _KnownFight(view.setup, trial, trial.passes_quickly(), path)
        return self._fight


@dataclass(frozen=True)
class _ValueOnly:
    trained: Trained

    @property
    def evaluator(self) -> Evaluator:
        evaluator = Evaluator.from_buffer_copy(self.trained.evaluator)
        evaluator.is_scripted = True
        return evaluator


class CommanderAgent(_Playing, _ShippedSearch):
    """Searches with a network as its prior and its value. In a fight unlike any that the shipped
    network has met, or one that it is seen to play badly, the script takes that one's place."""

    def __init__(
        self,
        trained: Trained | None = None,
        seed: int | None = None,
        budget: Budget | None = None,
        threads: int | None = None,
    ) -> None:
        super().__init__(seed, budget, threads)
        self.trained = trained

    def check(self, *scenarios: Scenario) -> None:
        if self.trained:
            super().check(*scenarios)
        for scenario in scenarios:
            self.trained_for(scenario.rules)

    def rank(self, view: Position) -> list[int]:
        self._try_the_network(view)
        return super().rank(view)

    def scores(self, view: Position) -> dict[int, float]:
        self._try_the_network(view)
        return super().scores(view)

    def _try_the_network(self, view: Position) -> None:
        """Before its first move, which may be the one that loses the fight."""
        if not self.trained and self.guide(view) is shipped(view.rules):
            steps = (self.budget or USUAL).size * STEPS_PER_SIMULATION
            self._known(view).trial.passes(TRIAL_BUDGETS * steps)

    def guide(self, view: Position) -> Trained | _ValueOnly | None:
        if self.trained:
            return self.trained_for(view.rules)
        fight = self._known(view)
        if tuned := fight.tuned and read_tuned(fight.tuned, view.rules):
            return tuned
        if not fight.is_familiar:
            return None
        return _ValueOnly(shipped(view.rules)) if fight.trial.is_failed else shipped(view.rules)


class ScriptSearchAgent(_ShippedSearch):
    """Searches with the script as its prior. Its value is the shipped network's, where the game
    has one that has met such fights."""

    def guide(self, view: Position) -> _ValueOnly | None:
        if shipped_path(view.rules.name) and self._known(view).is_familiar:
            return _ValueOnly(shipped(view.rules))
        return None
