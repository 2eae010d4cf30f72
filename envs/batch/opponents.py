"""The other side of an environment, answered in the quickest way that the agent allows."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ...agents import Agent, ask, make_agent
from ...agents.baselines.agents import CompiledAgent
from ...agents.baselines.policy import Policy
from ...rules.core import IllegalMove, Position
from ...rules.core.observations import split_tables
from ...scenarios import Scenario
from ..checks import checked_actions

OpponentSource = str | Path | Agent | Any


class Games(Protocol):
    """What an opponent reads of a batch of games. Each array has a row for each game."""

    observations: np.ndarray
    masks: np.ndarray
    slots: np.ndarray

    def position(self, index: int) -> Position: ...


class Opponent:
    """Random, scripted and policy agents play inside the kernel, one with `choose_batch` answers
    all the waiting games in one call, and any other is copied for each game and asked in turn.
    """

    def __init__(
        self, source: OpponentSource, scenarios: Sequence[Scenario], count: int, threads: int | None
    ) -> None:
        self._rules = scenarios[0].rules
        self._episodes: dict[int, int] = {}  # that each game's agent was last reset for
        agent = make_agent(source, self._rules, threads=threads)
        agent.check(*scenarios)
        # `make_agent` wraps a class that doesn't inherit from Agent, which hides its extras.
        batched = [each for each in (agent, source) if hasattr(each, "choose_batch")]
        self._batched: Any = batched[0] if batched else None
        self._agents = [agent]
        if not batched and self.policy() is None:
            named = isinstance(source, str | Path)
            self._agents += [
                make_agent(source, self._rules, threads=threads) if named else copy.deepcopy(agent)
                for _ in range(count - 1)
            ]

    def policy(self) -> Policy | None:
        """None unless the kernel can play it."""
        agent = self._agents[0]
        if isinstance(agent, CompiledAgent) and type(agent).choose is CompiledAgent.choose:
            return None if agent.action_filter else agent.policy(self._rules)
        return None

    def forget(self) -> None:
        self._episodes.clear()

    def answer(self, batch: Games, games: np.ndarray) -> np.ndarray | list[int]:
        """A legal action in each of these games."""
        if self._batched is None:
            return [self._ask(batch, index) for index in games.tolist()]
        tables = split_tables(self._rules.observation, batch.observations[games])
        chosen = self._batched.choose_batch(tables, batch.masks[games].view(bool))
        actions = checked_actions(self._rules, chosen, len(games))
        if (illegal := actions[batch.masks[games, actions] == 0]).size:
            name = self._rules.actions[illegal[0]].name
            raise IllegalMove(f"The opponent chose {name!r}, which its mask rules out.")
        return actions

    def _ask(self, batch: Games, index: int) -> int:
        agent, slot = self._agents[index], batch.slots[index]
        if self._episodes.get(index) != slot["episodes"]:
            self._episodes[index] = int(slot["episodes"])
            agent.reset(int(slot["opponent"]["key"]))
        return ask(agent, batch.position(index))
