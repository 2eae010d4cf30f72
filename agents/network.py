"""The agent that plays a checkpoint, without torch."""

import logging
from pathlib import Path

import numpy as np

from ..rules.core import IllegalMove, Position, Rules, VoidmindError
from ..scenarios import Scenario, game_entry
from .architectures import ARCHITECTURES, Arrays
from .base import Agent
from .checkpoint import Checkpoint, rulings_in, spaces_digest

logger = logging.getLogger("voidmind.agents")


class NetworkAgent(Agent):
    """Plays the legal action that its network likes best."""

    def __init__(self, checkpoint: Checkpoint, origin: str, rules: Rules | None = None) -> None:
        self.metadata, self._origin = checkpoint.metadata, origin
        self._warned = False
        if rules is not None:
            self._require_game(rules)
        try:
            rules = rules or game_entry(self.metadata.game).rules
            if self.metadata.spaces != spaces_digest(rules):
                raise VoidmindError(
                    f"was trained on other observations or actions than {rules.name} has in this "
                    "version of Voidmind. Train it again."
                )
            if self.metadata.architecture not in ARCHITECTURES:
                raise VoidmindError(
                    f"has the architecture {self.metadata.architecture!r}, which this version of "
                    "Voidmind lacks. Upgrade Voidmind."
                )
            self.network = ARCHITECTURES[self.metadata.architecture](rules, checkpoint.tensors)
        except VoidmindError as error:
            raise VoidmindError(f"{origin}: {error}") from None

    @staticmethod
    def load(path: str | Path, rules: Rules | None = None) -> "NetworkAgent":
        """Given `rules`, a checkpoint for another game is refused now, not at its first move."""
        path = Path(path).expanduser()
        return NetworkAgent(Checkpoint.load(path), str(path), rules)

    def _require_game(self, rules: Rules) -> None:
        if rules.name != self.metadata.game:
            raise VoidmindError(
                f"{self._origin}: was trained for the game {self.metadata.game!r}, not "
                f"{rules.name!r}. Train one with: voidmind train {rules.name}"
            )

    def check(self, *scenarios: Scenario) -> None:
        """Refuse another game's scenarios, and warn once of rulings that training never met."""
        for scenario in scenarios:
            self._require_game(scenario.rules)
        trained = self.metadata.rulings
        changes = [
            f"{name} is {new[0]}, not {' or '.join(map(str, trained[name]))}"
            for name, values in rulings_in(scenarios).items()
            if name in trained and (new := [each for each in values if each not in trained[name]])
        ]
        if changes and not self._warned:
            self._warned = True
            logger.warning(
                "%s was trained under other rulings, so it may play worse: %s.",
                self._origin,
                "; ".join(changes),
            )

    def choose(self, view: Position) -> int:
        return self.rank(view)[0]

    def rank(self, view: Position) -> list[int]:
        self._require_game(view.rules)
        if not (legal := view.legal_actions()):
            raise IllegalMove("The game is over." if view.is_over else "A roll comes first.")
        logits, _ = self.network({k: table[None] for k, table in view.observe(view.mover).items()})
        return sorted(legal, key=lambda action: (-logits[0, action], action))

    def choose_batch(self, observations: Arrays, masks: np.ndarray) -> np.ndarray:
        """An action for each of many games, in one forward pass."""
        logits, _ = self.network(observations)
        return np.where(masks, logits, -np.inf).argmax(axis=1)
