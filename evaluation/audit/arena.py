"""Plays the arms of experiments, all on the same dice, in clusters that are independent."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice
from operator import call
from statistics import fmean
from typing import TypeVar

from ...agents import Agent, ask, make_agent
from ...agents.baselines.agents import CompiledAgent, play_out
from ...agents.search.budget import usable_cores
from ...rules.core import Event, Position, RandomDice
from ...rules.core.streams import seed_for
from ...scenarios import Scenario
from ..workers.pool import Workers
from ..workers.threads import share_out

CLUSTERS = 24
STRONG = "strong"  # stands in an arm for the agent that screens, or the one that confirms

Result = TypeVar("Result")


@dataclass(frozen=True)
class Matchup:
    """Two agents in a changed scenario. `change` gives None where it doesn't apply."""

    key: str = ""  # the same for the same change
    agents: tuple[str, str] = (STRONG, STRONG)
    change: Callable[[Scenario], Scenario | None] = field(default=lambda each: each, compare=False)

    def names(self, strong: str) -> tuple[str, str]:
        first, second = (name.replace(STRONG, strong, 1) for name in self.agents)
        return first, second


def agents_for(names: Sequence[str], scenario: Scenario) -> list[Agent]:
    return [make_agent(name, scenario.rules, threads=1) for name in names]


def steps_of(
    scenario: Scenario, agents: Sequence[Agent], seed: int
) -> Iterator[tuple[Position, int | None, list[Event]]]:
    """One game: each position, the choice made in it, and what followed. Then the last position."""
    position, dice = scenario.start(), RandomDice(seed_for(seed, "dice"))
    for side, agent in enumerate(agents):
        agent.reset(seed_for(seed, "agent", side))
    yield position.copy(), None, position.settle(dice)
    while not position.is_over:
        before, action = position.copy(), ask(agents[position.mover], position)
        yield before, action, position.play(action, dice)
    yield position, None, []


def played_score(scenario: Scenario, agents: Sequence[Agent], seed: int) -> float:
    """Side 0's, in one game."""
    *_, (end, _, _) = steps_of(scenario, agents, seed)
    return end.score(0)


def mean_score(scenario: Scenario, names: Sequence[str], games: int, seed: int) -> float:
    """Side 0's."""
    first, second = agents = agents_for(names, scenario)
    if isinstance(first, CompiledAgent) and isinstance(second, CompiledAgent):
        return play_out(scenario.start(), (first, second), games, seed).score / games
    return fmean(played_score(scenario, agents, seed_for(seed, n)) for n in range(games))


def in_parallel(
    jobs: Iterable[Callable[[], Result]],
    on_done: Callable[[], object] = lambda: None,
    pool: Workers | None = None,
) -> list[Result]:
    """In the order of the jobs, which are taken as they are needed. Without a pool they run on
    threads, which cost nothing to start and suit games that stay in compiled code."""
    found: dict[int, Result] = {}
    if pool:
        results = enumerate(pool.map(call, jobs))
    else:
        results = share_out(enumerate(jobs), lambda stop: _numbered, usable_cores())
    for number, result in results:
        found[number] = result
        on_done()
    return [found[number] for number in range(len(found))]


def _numbered(job: tuple[int, Callable[[], Result]]) -> tuple[int, Result]:
    return job[0], job[1]()


def pace(scenarios: Sequence[Scenario], names: Sequence[str], seconds: float, seed: int) -> float:
    """Games a second, timed on every core at once, since other programs may be using some."""
    sample = list(islice(cycle(scenarios), max(len(scenarios), usable_cores())))
    started, each = time.perf_counter(), 0
    while not each or time.perf_counter() - started < seconds:
        in_parallel([partial(mean_score, scenario, names, each + 1, seed) for scenario in sample])
        each += each + 1
    return each * len(sample) / (time.perf_counter() - started)


class Arena:
    """With one scenario, a cluster is a batch of its games. With several, each has its own."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        strong: str,
        games: int,
        seed: int,
        comparisons: int = 1,
    ) -> None:
        self.strong, self._seed = strong, seed
        self.comparisons = comparisons  # that its intervals allow for
        count = min(games, CLUSTERS)
        self.scenarios = [scenarios[number % len(scenarios)] for number in range(count)]
        self.each = games // count  # games in a cluster
        self.scores: dict[Matchup, list[float | None]] = {}  # side 0's, by cluster

    def seed(self, cluster: int) -> int:
        return seed_for(self._seed, "audit", self.strong, cluster)

    def changed(self, arm: Matchup) -> list[Scenario | None]:
        """By cluster."""
        changed = {scenario: arm.change(scenario) for scenario in dict.fromkeys(self.scenarios)}
        return [changed[scenario] for scenario in self.scenarios]

    def play(
        self,
        arms: Iterable[Matchup],
        on_done: Callable[[], object] = lambda: None,
        pool: Workers | None = None,
    ) -> None:
        arms = [arm for arm in dict.fromkeys(arms) if arm not in self.scores]
        jobs = (
            partial(_mean_score_if_any, each, arm.names(self.strong), self.each, self.seed(number))
            for arm in arms
            for number, each in enumerate(self.changed(arm))
        )
        scores, count = in_parallel(jobs, on_done, pool), len(self.scenarios)
        self.scores |= {arm: scores[n * count : (n + 1) * count] for n, arm in enumerate(arms)}


def _mean_score_if_any(
    scenario: Scenario | None, names: Sequence[str], games: int, seed: int
) -> float | None:
    return None if scenario is None else mean_score(scenario, names, games, seed)
