"""The random and scripted agents."""

from ...rules.core import Position, Rules
from ...rules.core.simulator import Workspace
from ...rules.core.streams import seed_for, stream_for
from ...rules.jit.primitives import address_of
from ..action_filter import ActionFilter
from ..base import Agent
from .policy import PLAYOUTS, PlayoutTotals, Policy, pick, play_games, policy_for, rate
from .script import Script, script_for


class CompiledAgent(Agent):
    """An agent that compiled code can play without coming back to Python."""

    action_filter: ActionFilter | None = None

    def __init__(self, seed: int | None = None) -> None:
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        self._stream = stream_for(seed, "agent")

    def policy(self, rules: Rules) -> Policy:
        return Policy()

    def _listing(self, view: Position) -> Workspace:
        workspace = Workspace.listing(view)
        if self.action_filter:
            self.action_filter.narrow(workspace.simulator.moves, view.rules)
        return workspace

    def choose(self, view: Position) -> int:
        workspace, policy = self._listing(view), self.policy(view.rules)
        policy.stream = self._stream
        action = PLAYOUTS[pick](workspace.simulator, policy)
        self._stream = policy.stream.copy()
        return action


class RandomAgent(CompiledAgent):
    """Picks evenly among the legal actions."""


class ScriptedAgent(CompiledAgent):
    """Plays the game's script, or the one given."""

    def __init__(self, seed: int | None = None, script: Script | None = None) -> None:
        super().__init__(seed)
        self._script = script

    def script(self, rules: Rules) -> Script:
        return self._script or script_for(rules)

    def policy(self, rules: Rules) -> Policy:
        return policy_for(self.script(rules))

    def ratings(self, view: Position) -> dict[int, float]:
        workspace = self._listing(view)
        moves = workspace.simulator.moves
        PLAYOUTS[rate](workspace.simulator, self.policy(view.rules))
        return dict(zip(moves.actions[: moves.count], moves.ratings, strict=False))

    def rank(self, view: Position) -> list[int]:
        ratings = self.ratings(view)
        return sorted(ratings, key=lambda action: -ratings[action])


def play_out(
    start: Position, sides: tuple[CompiledAgent, CompiledAgent], games: int, seed: int
) -> PlayoutTotals:
    """Many whole games in one compiled call, with `sides` in the game's order of sides."""
    workspace, tally = Workspace(start.rules.engine), PlayoutTotals()
    workspace.simulator.setup = address_of(start.setup)
    for side, agent in enumerate(sides):
        if agent.action_filter:
            agent.action_filter.impose(workspace.simulator, start.rules, side)
    first, second = (agent.policy(start.rules) for agent in sides)
    key = seed_for(seed, "games")
    PLAYOUTS[play_games](
        workspace.simulator, address_of(start.state), first, second, key, games, tally
    )
    return tally
