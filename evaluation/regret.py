"""How much score agents give away at a decision, measured against the solver."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from statistics import fmean
from typing import Any

from ..agents import ask, make_agent
from ..agents.intervals import Z_95
from ..agents.simple import RandomAgent
from ..rules.core import VoidmindError
from ..rules.core.streams import seed_for
from ..scenarios import game_entry
from .endgames import STAKES, Endgame, find_endgame

MOST_FIGHTS = 2000  # in a row without an endgame, before a game is given up
BEST = 1e-9  # a regret within this is rounding


@dataclass
class Regret:
    """One agent's, over positions from separate fights."""

    each: list[float] = field(default_factory=list)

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
            "best_share": fmean(one <= BEST for one in self.each),
        }


def endgames(game: str, wanted: int, seed: int, split: str) -> Iterator[Endgame]:
    """Each from its own generated fight. They depend on the seed alone, not on the machine."""
    found = barren = 0
    for number in count():
        if found == wanted:
            return
        if endgame := find_endgame(game, split, seed, number):
            found, barren = found + 1, 0
            yield endgame
        elif (barren := barren + 1) == MOST_FIGHTS:
            raise VoidmindError(f"{MOST_FIGHTS} fights of {game} held no endgame small enough.")


def measure_regret(
    games: Sequence[str],
    agents: Sequence[str],
    positions: int,
    seed: int,
    split: str = "test",
    on_progress: Callable[[int], object] | None = None,
) -> dict[str, dict[str, Regret]]:
    """By agent, then by game and for "all". The positions are shared evenly among the games."""
    if positions < len(games):
        raise VoidmindError(f"{len(games)} games need at least {len(games)} positions.")
    found = {name: {key: Regret() for key in (*games, "all")} for name in agents}
    done = 0
    for place, game in enumerate(games):
        players = {name: make_agent(name, game_entry(game).rules) for name in agents}
        for endgame in endgames(game, len(range(place, positions, len(games))), seed, split):
            for name, agent in players.items():
                agent.reset(seed_for(seed, "agent", done))
                # Random play is averaged over its moves instead of sampled.
                is_random = isinstance(agent, RandomAgent)
                lost = endgame.stakes if is_random else endgame.regret(ask(agent, endgame.position))
                for key in game, "all":
                    found[name][key].each.append(lost)
            done += 1
            if on_progress:
                on_progress(done)
    return found
