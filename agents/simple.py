"""The random and scripted agents."""

from ..rules.core import Position, Rules
from ..rules.core.engine import Workspace
from ..rules.core.native.primitives import address_of
from ..rules.core.streams import seed_for, stream_for
from .base import Agent
from .habits import Habit
from .script import Script, script_for
from .tactics import TACTICS, Tactic, Tally, pick, play_games, rate, tactic_for


class TacticAgent(Agent):
    """An agent that compiled code can play without coming back to Python."""

    habit: Habit | None = None

    def __init__(self, seed: int | None = None) -> None:
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        self._stream = stream_for(seed, "agent")

    def tactic(self, rules: Rules) -> Tactic:
        return Tactic()

    def _listing(self, view: Position) -> Workspace:
        workspace = Workspace.listing(view)
        if self.habit:
            self.habit.narrow(workspace.board.moves, view.rules)
        return workspace

    def choose(self, view: Position) -> int:
        workspace, tactic = self._listing(view), self.tactic(view.rules)
        tactic.stream = self._stream
        action = TACTICS[pick](workspace.board, tactic)
        self._stream = tactic.stream.copy()
        return action


class RandomAgent(TacticAgent):
    """Picks evenly among the legal actions."""


class ScriptedAgent(TacticAgent):
    """Plays the game's script, or the one given."""

    def __init__(self, seed: int | None = None, script: Script | None = None) -> None:
        super().__init__(seed)
        self._script = script

    def script(self, rules: Rules) -> Script:
        return self._script or script_for(rules)

    def tactic(self, rules: Rules) -> Tactic:
        return tactic_for(self.script(rules))

    def ratings(self, view: Position) -> dict[int, float]:
        workspace = self._listing(view)
        moves = workspace.board.moves
        TACTICS[rate](workspace.board, self.tactic(view.rules))
        return dict(zip(moves.actions[: moves.count], moves.ratings, strict=False))

    def rank(self, view: Position) -> list[int]:
        ratings = self.ratings(view)
        return sorted(ratings, key=lambda action: -ratings[action])


def play_out(
    start: Position, sides: tuple[TacticAgent, TacticAgent], games: int, seed: int
) -> Tally:
    """Many whole games in one compiled call, with `sides` in the game's order of sides."""
    workspace, tally = Workspace(start.rules.engine), Tally()
    workspace.board.setup = address_of(start.setup)
    for side, agent in enumerate(sides):
        if agent.habit:
            agent.habit.impose(workspace.board, start.rules, side)
    first, second = (agent.tactic(start.rules) for agent in sides)
    key = seed_for(seed, "games")
    TACTICS[play_games](workspace.board, address_of(start.state), first, second, key, games, tally)
    return tally
