"""A checkpoint that is fit to play, and the one that each game ships."""

from functools import cache, cached_property
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from ...rules.core import Position, RandomDice, Rules, VoidmindError
from ...rules.jit.primitives import address_of
from ...scenarios import game_entry
from ...scenarios.files.disk import user_path
from ..baselines.script import Script, script_for
from ..search.evaluator import Evaluator, script_evaluator
from . import forward
from .checkpoint import COMPILED, Checkpoint, Metadata, spaces_digest, spaces_of
from .forward import FORWARD
from .layout import Layout, NetworkConfig
from .migration import carried_over
from .network import Network, rows_in_use


def require_game(metadata: Metadata, origin: str, rules: Rules) -> None:
    if rules.name != metadata.game:
        raise VoidmindError(
            f"{origin}: was trained for the game {metadata.game!r}, not {rules.name!r}. "
            f"Train one with: voidmind train {rules.name}"
        )


class Trained:
    def __init__(self, checkpoint: Checkpoint, origin: str, rules: Rules | None = None) -> None:
        self.metadata, self.origin = checkpoint.metadata, origin
        if rules is not None:
            require_game(self.metadata, origin, rules)
        try:
            self.rules = rules or game_entry(self.metadata.game).rules
            config, tensors = self._config(), checkpoint.tensors
            if self.metadata.spaces != spaces_digest(self.rules):
                tensors = carried_over(self.metadata, tensors, Layout(self.rules, config))
                self.metadata = self.metadata.model_copy(update=spaces_of(self.rules))
            self.network = Network(self.rules, config, tensors)
        except VoidmindError as error:
            raise VoidmindError(f"{origin}: {error}") from None
        self.script = Script(
            self.rules.name, forward.rate, self.network.record, 1.0, compiled_in=FORWARD
        )

    def _config(self) -> NetworkConfig:
        if self.metadata.architecture != COMPILED:
            raise VoidmindError(
                f"has the architecture {self.metadata.architecture!r}, which this version of "
                "Voidmind lacks. Upgrade Voidmind."
            )
        try:
            return NetworkConfig.model_validate(self.metadata.network)
        except ValidationError:
            raise VoidmindError("its metadata is damaged: network.") from None

    def __reduce__(self) -> tuple[object, ...]:
        return Trained, (self.checkpoint, self.origin)

    @staticmethod
    def load(path: str | Path, rules: Rules | None = None) -> "Trained":
        """Given `rules`, a checkpoint for another game is refused now, not at its first move."""
        path = user_path(path)
        return Trained(Checkpoint.load(path), str(path), rules)

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.metadata, self.network.tensors)

    @cached_property
    def value(self) -> Evaluator:
        return network_evaluator(self.network)

    @property
    def evaluator(self) -> Evaluator:
        """For search. A network that has never been promoted is only the script."""
        return self.value if self.metadata.has_value else script_evaluator(script_for(self.rules))

    def novelties(self, position: Position) -> list[str]:
        """What the network never met in training. It must be seen at the next real choice and
        still be there in the next stage, or a rare moment would mark the whole fight."""
        if (now := _next_choice(position, position.stage)) is None:
            return []
        found = self._unmet(now)
        later = _next_choice(now, now.stage + 1) if found else None
        return [each for each in self._unmet(later) if each in found] if later else found

    def _unmet(self, position: Position) -> list[str]:
        tables, found = position.observe(position.mover), []
        for table in self.network.layout.tables:
            rows = rows_in_use(table, tables[table.name])
            least, most = self.network.tensors[f"{table.name}.met"]
            for column in np.flatnonzero(((rows < least) | (rows > most)).any(0)):
                found.append(f"{table.name}.{table.table.columns[column]}")
        return found


def _next_choice(position: Position, stage: int) -> Position | None:
    position, dice = position.copy(), RandomDice(0)
    while not position.is_over:
        if len(actions := position.candidate_actions()) > 1 and position.stage >= stage:
            return position
        position.apply(actions[0]) if actions else position.roll(dice)
    return None


def network_evaluator(network: Network) -> Evaluator:
    """The caller must keep the network alive."""
    evaluator = script_evaluator(script_for(network.layout.rules))
    evaluator.network = FORWARD.address(forward.evaluate)
    evaluator.weights, evaluator.is_scripted = address_of(network.record), False
    return evaluator


def shipped_path(game: str) -> Path | None:
    path = game_entry(game).network
    return path if path and path.is_file() else None


@cache
def shipped(rules: Rules) -> Trained:
    if (path := shipped_path(rules.name)) is None:
        raise VoidmindError(
            f"No network is shipped for {rules.name}. Train one with: voidmind train {rules.name}"
        )
    return Trained(Checkpoint.load(path), f"The shipped {rules.name} network", rules)
