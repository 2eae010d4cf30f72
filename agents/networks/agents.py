"""The agents that play a checkpoint: its policy alone, or as the guide of a search."""

import logging
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from ...rules.core import Position, Rules, VoidmindError
from ...scenarios import Scenario, game_entry
from ...scenarios.files.disk import user_path
from ..baselines.agents import ScriptedAgent
from ..baselines.script import Script, ValueFunction, script_for
from ..ppo import forward
from ..ppo.network import Network
from ..search.agent import Budget, SearchAgent
from .checkpoint import ARCHITECTURE, Checkpoint, rulings_in, spaces_digest

logger = logging.getLogger("voidmind.agents")


class Trained:
    """A checkpoint that is fit to play."""

    def __init__(self, checkpoint: Checkpoint, origin: str, rules: Rules | None = None) -> None:
        self.metadata, self.origin = checkpoint.metadata, origin
        if rules is not None:
            self.require_game(rules)
        try:
            rules = rules or game_entry(self.metadata.game).rules
            if self.metadata.spaces != spaces_digest(rules):
                raise VoidmindError(
                    f"was trained on other observations or actions than {rules.name} has in this "
                    "version of Voidmind. Train it again."
                )
            if self.metadata.architecture != ARCHITECTURE:
                raise VoidmindError(
                    f"has the architecture {self.metadata.architecture!r}, which this version of "
                    "Voidmind lacks. Upgrade Voidmind."
                )
            self.network = Network(rules, self.metadata.network, checkpoint.tensors)
        except VoidmindError as error:
            raise VoidmindError(f"{origin}: {error}") from None
        self.script = Script(
            rules.name,
            forward.rate,
            self.network.record,
            temperature=1.0,
            gives_logits=True,
            value_function=ValueFunction(forward.evaluate, self.network.record, forward.FORWARD),
            compiled_in=forward.FORWARD,
            **self.metadata.search.model_dump(exclude={"playouts"}),
        )

    @cached_property
    def playouts(self) -> Script:
        """What plays on in a commander's simulations, until the network judges the position."""
        if self.metadata.search.playouts == "network":
            return self.script
        script = script_for(self.network.layout.rules)
        return replace(
            script,
            value_function=self.script.value_function,
            playout_rounds=self.script.playout_rounds,
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Trained, (Checkpoint(self.metadata, self.network.tensors), self.origin)

    @staticmethod
    def load(path: str | Path, rules: Rules | None = None) -> "Trained":
        """Given `rules`, a checkpoint for another game is refused now, not at its first move."""
        path = user_path(path)
        return Trained(Checkpoint.load(path), str(path), rules)

    def require_game(self, rules: Rules) -> None:
        if rules.name != self.metadata.game:
            raise VoidmindError(
                f"{self.origin}: was trained for the game {self.metadata.game!r}, not "
                f"{rules.name!r}. Train one with: voidmind train {rules.name}"
            )

    def strange_rulings(self, *scenarios: Scenario) -> list[str]:
        """Those with a value that it was neither trained nor measured under."""
        measured = self.metadata.measured_rulings
        trained = {
            name: [*values, *(each for each in measured.get(name, ()) if each not in values)]
            for name, values in self.metadata.rulings.items()
        }
        return [
            f"{name} is {new[0]}, not {' or '.join(map(str, trained[name]))}"
            for name, values in rulings_in(scenarios).items()
            if name in trained and (new := [each for each in values if each not in trained[name]])
        ]

    def warn_of_rulings(self, *scenarios: Scenario) -> bool:
        if changes := self.strange_rulings(*scenarios):
            message = "%s was trained under other rulings, so it may play worse: %s."
            logger.warning(message, self.origin, "; ".join(changes))
        return bool(changes)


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


class _Playing:
    """A checkpoint, or else the shipped network of whichever game it is asked about."""

    trained: Trained | None
    _warned = False

    def trained_for(self, rules: Rules) -> Trained:
        if self.trained is None:
            return shipped(rules)
        self.trained.require_game(rules)
        return self.trained

    def script(self, rules: Rules) -> Script:
        return self.trained_for(rules).script

    def check(self, *scenarios: Scenario) -> None:
        """Refuse another game's scenarios, and warn once of rulings that training never met."""
        for trained in {self.trained_for(scenario.rules) for scenario in scenarios}:
            self._warned = self._warned or trained.warn_of_rulings(*scenarios)


class PolicyAgent(_Playing, ScriptedAgent):
    """Plays the legal action that its network likes best."""

    def __init__(self, trained: Trained | None = None, seed: int | None = None) -> None:
        super().__init__(seed)
        self.trained = trained


class CommanderAgent(_Playing, SearchAgent):
    """Searches the moves that its network likes, and has the network judge where they lead."""

    def __init__(
        self,
        trained: Trained | None = None,
        seed: int | None = None,
        budget: Budget | None = None,
        threads: int | None = None,
    ) -> None:
        super().__init__(seed, budget, threads)
        self.trained = trained

    def _playouts(self, rules: Rules) -> Script:
        return self.trained_for(rules).playouts

    def _worth_searching(self, view: Position) -> list[int]:
        return view.legal_actions()
