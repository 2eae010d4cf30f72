"""An agent in its seat at a live game."""

import threading
from functools import cached_property

from ...agents import Agent, ask, make_agent
from ...agents.names import is_external, searcher_in, using_tuned
from ...rules.core import Position
from ...rules.core.streams import seed_for
from ...scenarios import Game

PONDERING_SECONDS = 5.0  # about each choice of the other side's
STOPPING_SECONDS = 1.0  # far more than a search takes to stop, unless it is still compiling


class SeatedAgent:
    """One that `thinks_ahead` keeps its search from move to move, carries on with it while people
    decide, and plays any network that has learned the fight. Otherwise its reply, like the dice,
    stays the same after an undo or a break.

    It plays one side only, since what its search keeps rests on that side's secrets.
    """

    def __init__(self, name: str, game: Game, side: int, thinks_ahead: bool) -> None:
        self.name, self.side, self._thinks_ahead = name, side, thinks_ahead
        self._rules, self._seed = game.position.rules, seed_for(game.seed, "agent", side)
        self._turn, self._stop = threading.Lock(), threading.Event()
        self._pondered: Position | None = None

    @cached_property
    def agent(self) -> Agent:
        """Made when it first thinks, since that may mean compiling."""
        agent = make_agent(self.name, self._rules, self._seed)
        return using_tuned(agent) if self._thinks_ahead else agent

    def choose(self, game: Game) -> int:
        self.rest()
        with self._turn:
            keeps_its_search = self._thinks_ahead and searcher_in(self.agent)
            if not (keeps_its_search or is_external(self.name)):
                self.agent.reset(seed_for(game.seed, "agent", self.side, len(game.history)))
            return ask(self.agent, game.position)

    def ponder(self, position: Position) -> None:
        """Start thinking about the other side's choice, unless that rests on what it can't see."""
        if not self._thinks_ahead or position == self._pondered:
            return
        self.rest()
        self._pondered, self._stop = position.copy(), threading.Event()
        if position.mover == 1 - self.side and not position.hides_anything:
            work = position.view(self.side), self._stop
            threading.Thread(target=self._ponder, args=work, daemon=True).start()

    def rest(self) -> None:
        """Stop pondering, and leave the cores to whatever comes next."""
        self._stop.set()

    def close(self) -> None:
        """Before the program ends, which would otherwise wait for the search's threads."""
        self.rest()
        if self._turn.acquire(timeout=STOPPING_SECONDS):
            self._turn.release()

    def _ponder(self, view: Position, stop: threading.Event) -> None:
        with self._turn:
            searcher = None if stop.is_set() else searcher_in(self.agent)
            # A filter would be put on the side to move, which isn't this one.
            if searcher and not searcher.action_filter:
                searcher.ponder(view, PONDERING_SECONDS, stop)
