"""How much score agents give away at a decision, measured against the solver."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from statistics import fmean
from typing import Any

from ...agents import ask, make_agent
from ...agents.baselines.agents import RandomAgent
from ...agents.intervals import Z_95
from ...rules.core import VoidmindError
from ...rules.core.streams import seed_for
from ..matches.match import Generated
from .endgames import STAKES, SolvedPosition, find_endgame

MAX_FIGHTS = 2000  # in a row without a position, before a game is given up
BEST = 1e-9  # a regret within this is rounding

Finder = Callable[[Generated, int, int], SolvedPosition | None]  # of a seed and a fight's number


@dataclass
class Regret:
    """One agent's, over positions from separate fights."""

    each: list[float] = field(default_factory=list)
    best: list[float] = field(default_factory=list)  # the chance that it made a best move

    def add(self, regrets: Sequence[float]) -> None:
        """One position, with the regret of each move that it is equally likely to make."""
        self.each.append(fmean(regrets))
        self.best.append(fmean(one <= BEST for one in regrets))

    def as_data(self) -> dict[str, Any]:
        mean, positions = fmean(self.each), len(self.each)
        # One imagined blunder of the size that the positions are chosen for keeps a clean sheet
        # from claiming certainty.
        squares = sum((one - mean) ** 2 for one in (*self.each, STAKES))
        margin = Z_95 * math.sqrt(squares) / positions
        return {
            "positions": positions,
            "regret": mean,
            "low": max(0.0, mean - margin),
            "high": min(1.0, mean + margin),
            "best_share": fmean(self.best),
        }


def solved(find: Finder, fights: Generated, wanted: int, seed: int) -> Iterator[SolvedPosition]:
    """Each from its own fight. They depend on the seed alone, not on the machine."""
    found = barren = 0
    for number in count():
        if found == wanted:
            return
        if position := find(fights, seed, number):
            found, barren = found + 1, 0
            yield position
        elif (barren := barren + 1) == MAX_FIGHTS:
            raise VoidmindError(
                f"{MAX_FIGHTS} fights of {fights.game} held no position fit to score."
            )


def measure_regret(
    games: Sequence[Generated],
    agents: Sequence[str],
    positions: int,
    seed: int,
    on_progress: Callable[[int], object] | None = None,
    find: Finder = find_endgame,
) -> dict[str, dict[str, Regret]]:
    """By agent, then by game and for "all". The positions are shared evenly among the games."""
    if positions < len(games):
        raise VoidmindError(f"{len(games)} games need at least {len(games)} positions.")
    found = {
        name: {key: Regret() for key in (*(each.game for each in games), "all")} for name in agents
    }
    done = 0
    for place, fights in enumerate(games):
        players = {name: make_agent(name, fights.rules) for name in agents}
        for each in solved(find, fights, len(range(place, positions, len(games))), seed):
            for name, agent in players.items():
                agent.reset(seed_for(seed, "agent", done))
                # Random play is averaged over its moves instead of sampled.
                is_random = isinstance(agent, RandomAgent) and not agent.action_filter
                moves = each.scores if is_random else [ask(agent, each.position)]
                for key in fights.game, "all":
                    found[name][key].add([each.regret(move) for move in moves])
            done += 1
            if on_progress:
                on_progress(done)
    return found
