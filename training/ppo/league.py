"""Past champions, and the paired matches that decide who joins them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeGuard

from ...agents.baselines.agents import CompiledAgent, ScriptedAgent, play_out
from ...agents.networks.agents import PolicyAgent, Trained
from ...agents.search.budget import usable_cores
from ...envs.batch.opponents import League
from ...evaluation.matches.match import Match
from ...evaluation.statistics.scores import Score
from ...rules.core import Rules
from ...rules.core.streams import seed_for
from ...scenarios import Scenario
from ..config.recipe import LEAGUE_PLACES, Ppo


def league_of(latest: Trained, champions: Sequence[Trained], shares: Ppo) -> League:
    """The newest champions come first, so they get any places that are left over."""
    scripts = round(shares.scripted * LEAGUE_PLACES)
    past = min(LEAGUE_PLACES - scripts, round(shares.past * LEAGUE_PLACES)) if champions else 0
    networks = [champions[-1 - place % len(champions)] for place in range(past)]
    networks += [latest] * (LEAGUE_PLACES - scripts - past)
    return League((*[ScriptedAgent(0)] * scripts, *(PolicyAgent(each, 0) for each in networks)))


def paired_score(
    agents: tuple[CompiledAgent, CompiledAgent],
    scenarios: Sequence[Scenario],
    games: int,
    seats: Sequence[int],
    seed: int,
    own_side: int | None = None,
) -> Score:
    """The first agent's score, with each deal played from each of `seats` on the same dice. It is
    `Match` without the Python between moves, which would cost more than these agents do.

    If the first plays only `own_side`, the second stands in for it in the other seat. A score over
    0.5 then says that it plays that side better than the second does.
    """
    stand_in = agents[1], agents[1]
    seatings = [
        (agents[seat], agents[1 - seat]) if own_side in (None, seat) else stand_in for seat in seats
    ]

    def play(deal: int) -> list[float]:
        start, dice = scenarios[deal % len(scenarios)].start(), seed_for(seed, "trial", deal)
        first_sides = [play_out(start, seating, 1, dice).score for seating in seatings]
        return [
            1 - score if seat else score for seat, score in zip(seats, first_sides, strict=True)
        ]

    score = Score()
    with ThreadPoolExecutor(usable_cores(), "voidmind-trials") as threads:
        for scores in threads.map(play, range(max(1, games // len(seats)))):
            score.add(scores)
    return score


def plays_in_kernel(agent: object) -> TypeGuard[CompiledAgent]:
    """Whether `paired_score` can play it."""
    return isinstance(agent, CompiledAgent) and type(agent).choose is CompiledAgent.choose


def score_against(
    agent: CompiledAgent,
    opponent: str,
    scenarios: Sequence[Scenario],
    games: int,
    side: int | None,
    seed: int,
) -> Score:
    """Against any agent, such as one that searches."""
    score = Score()
    for deal in Match(_InTurn(scenarios), (agent, opponent), games, side, seed).play_deals():
        score.add([game.score for game in deal])
    return score


@dataclass(frozen=True)
class _InTurn:
    scenarios: Sequence[Scenario]
    name: str = "trial"

    @property
    def rules(self) -> Rules:
        return self.scenarios[0].rules

    def draw(self, seed: int, deal: int) -> Scenario:
        return self.scenarios[deal % len(self.scenarios)]
