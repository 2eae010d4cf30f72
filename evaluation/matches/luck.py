"""A game's luck: what each run of rolls did to a network's value, less what it does on average.

It is the chance term of AIVAT (arXiv 1612.06915). Each part has a mean of zero whatever the
network, so the sum has too, wherever the game stops.
"""

import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ...agents.networks.trained import Trained, shipped_path
from ...rules.core import Event, Position, RandomDice, Rules, VoidmindError
from ...rules.core.simulator import Workspace
from ...rules.jit.primitives import address_of
from ...scenarios.files.disk import user_path
from ..digests import file_digest
from .expectation import EXPECTATION, ValueCache, expected_value, roll_comes_next

logger = logging.getLogger("voidmind.evaluation")


@dataclass(frozen=True)
class LuckNetwork:
    """The network that measures a run's luck. Each worker loads it for itself."""

    rules: Rules
    path: Path | None  # None for the shipped one, which a worker may keep in another place
    digest: str | None

    @staticmethod
    def find(rules: Rules, name: str | Path | None = None) -> "LuckNetwork | None":
        """The named checkpoint, or else the game's shipped one if it has any."""
        path = None if name is None else user_path(name)
        if not (file := path or shipped_path(rules.name)):
            return None
        network = LuckNetwork(rules, path, file_digest(file))
        try:
            _loaded(network)
        except VoidmindError as error:
            if path:
                raise
            # After a change of rules, matches must still run before the network is trained again.
            logger.warning("Scores won't be adjusted for luck. %s", error)
            return None
        return network


@lru_cache(8)
def _loaded(network: LuckNetwork) -> Trained:
    path = network.path or shipped_path(network.rules.name)
    if path is None or file_digest(path) != network.digest:
        raise VoidmindError(
            f"{path}: a worker finds this network missing or changed. Every worker needs the same "
            "file, in the same place, for the whole run."
        )
    return Trained.load(path, network.rules)


class LuckRecorder:
    """Side 0's luck in one game. `key` must be independent of the game's dice."""

    def __init__(self, network: LuckNetwork, position: Position, key: int) -> None:
        self.luck, self._position, self._key = 0.0, position, key
        self._trained, self._cache = _loaded(network), ValueCache()
        self._workspace = Workspace(position.rules.engine)
        self._simulator = self._workspace.simulator
        self._simulator.setup = address_of(position.setup)

    def settle(self, dice: RandomDice) -> list[Event]:
        """Settle the position, just as it would by itself."""
        position = self._position
        if not EXPECTATION[roll_comes_next](self._simulator, address_of(position.state)):
            return position.settle(dice)
        before, events = self._expected(dice), position.settle(dice)
        self.luck += self._expected(dice) - before
        return events

    def _expected(self, dice: RandomDice) -> float:
        state, value = address_of(self._position.state), self._trained.value
        return EXPECTATION[expected_value](
            self._simulator, value, self._cache, state, dice.dice, self._key
        )
