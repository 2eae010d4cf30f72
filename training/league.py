"""Past champions, and the paired matches that decide who joins them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from ..agents.networks.agents import PolicyAgent, Trained
from ..agents.search import usable_cores
from ..agents.simple import ScriptedAgent, TacticAgent, play_out
from ..envs.opponents import League
from ..evaluation.scores import Score
from ..rules.core.streams import seed_for
from ..scenarios import Scenario
from .recipe import LEAGUE_PLACES, Ppo


def league_of(latest: Trained, champions: Sequence[Trained], shares: Ppo) -> League:
    """The newest champions come first, so they get any places that are left over."""
    scripts = round(shares.scripted * LEAGUE_PLACES)
    past = min(LEAGUE_PLACES - scripts, round(shares.past * LEAGUE_PLACES)) if champions else 0
    networks = [champions[-1 - place % len(champions)] for place in range(past)]
    networks += [latest] * (LEAGUE_PLACES - scripts - past)
    return League((*[ScriptedAgent(0)] * scripts, *(PolicyAgent(each, 0) for each in networks)))


def paired_score(
    agents: tuple[TacticAgent, TacticAgent],
    scenarios: Sequence[Scenario],
    games: int,
    seats: Sequence[int],
    seed: int,
) -> Score:
    """The first agent's score, with each deal played from each of `seats` on the same dice. It is
    `Match` without the Python between moves, which would cost more than these agents do."""

    def play(deal: int) -> list[float]:
        start, dice = scenarios[deal % len(scenarios)].start(), seed_for(seed, "trial", deal)
        seatings = [(agents[seat], agents[1 - seat]) for seat in seats]
        first_sides = [play_out(start, seating, 1, dice).score for seating in seatings]
        return [
            1 - score if seat else score for seat, score in zip(seats, first_sides, strict=True)
        ]

    score = Score()
    with ThreadPoolExecutor(usable_cores(), "voidmind-trials") as threads:
        for scores in threads.map(play, range(max(1, games // len(seats)))):
            score.add(scores)
    return score
