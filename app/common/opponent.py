"""An agent in its seat at a live game."""

import threading

from ...agents import ask, make_agent
from ...agents.names import is_external, searcher_in, using_tuned
from ...agents.search.agent import SearchAgent
from ...rules.core import Position
from ...rules.core.streams import seed_for
from ...scenarios import Game

PONDERING_SECONDS = 5.0  # about each choice of the other side's


class Opponent:
    """One that `thinks_ahead` keeps its search from move to move, carries on with it while people
    decide, and plays any network that has learnt the fight. Otherwise its reply, like the dice,
    stays the same after an undo or a break."""

    def __init__(self, name: str, game: Game, thinks_ahead: bool, side: int = 0) -> None:
        self.name = name
        self.agent = make_agent(name, game.position.rules, seed_for(game.seed, "agent", side))
        self._searcher = searcher_in(using_tuned(self.agent)) if thinks_ahead else None
        self._turn, self._stop = threading.Lock(), threading.Event()

    def choose(self, game: Game) -> int:
        self._stop.set()
        with self._turn:
            if not (self._searcher or is_external(self.name)):
                side, step = game.position.mover, len(game.history)
                self.agent.reset(seed_for(game.seed, "agent", side, step))
            return ask(self.agent, game.position)

    def ponder(self, game: Game, side: int) -> None:
        """Start thinking about the other side's choice, unless that rests on what it can't see."""
        self._stop.set()
        position, self._stop = game.position, threading.Event()
        if self._searcher and position.mover == 1 - side and not position.hides_anything:
            work = self._searcher, position.view(side), self._stop
            threading.Thread(target=self._ponder, args=work, daemon=True).start()

    def _ponder(self, searcher: SearchAgent, view: Position, stop: threading.Event) -> None:
        with self._turn:
            if not stop.is_set():
                searcher.ponder(view, PONDERING_SECONDS, stop)
