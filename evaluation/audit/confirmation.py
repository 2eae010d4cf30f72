"""Checks findings with search. Its games are slow, so they go where they settle the most."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import starmap, takewhile
from operator import add

from ...rules.core.streams import seed_for
from ...scenarios import Scenario
from ..workers.pool import Workers
from .arena import CLUSTERS, Arena, Matchup, agents_for, in_parallel, played_score
from .experiments import AS_IS
from .self_play import ClusterCounts, SelfPlayStats, tally_of

MIN_GAMES = 8  # of an arm, for a figure to be worth giving
MAX_GAMES = 2000 * CLUSTERS
SPREAD = 0.55  # about the standard deviation of one game's score, or of a paired difference
GROWTH = 1.5
LOOKS = 5  # that an early verdict allows for, since looking again and again invites a fluke


@dataclass
class Check:
    """A question for search."""

    arms: Sequence[Matchup]
    weight: float
    margin: float  # the difference in score that must be told from none
    is_settled: Callable[[Arena, SelfPlayStats | None], bool]
    games: int = 0  # of each arm, so far

    @property
    def wanted(self) -> int:
        enough = (2 * SPREAD / max(self.margin, 0.01)) ** 2
        return CLUSTERS * math.ceil(max(enough, GROWTH * self.games) / CLUSTERS)


class Confirmation:
    """Games are kept one by one, so an arm can be given more, and any size can be repeated."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        agent: str,
        seed: int,
        tick: Callable[[], object],
        pool: Workers | None = None,
    ) -> None:
        self._arena_of = partial(Arena, scenarios, agent, seed=seed)
        self._whole, self._tick, self._pool = self._arena_of(CLUSTERS), tick, pool
        self._scores: dict[Matchup, list[float | None]] = defaultdict(
            list
        )  # dealt round the clusters
        self._changed: dict[Matchup, list[Scenario | None]] = {}
        self._tallies: list[ClusterCounts] = []  # of the fight as it is

    def play(self, arms: Iterable[Matchup], games: int, deadline: float = math.inf) -> None:
        """Brings each arm up to so many games, all in step, unless the deadline comes first."""
        arms = list(dict.fromkeys(arms))
        self._changed |= {arm: self._whole.changed(arm) for arm in arms if arm not in self._changed}
        due = [(arm, n) for n in range(games) for arm in arms if n >= len(self._scores[arm])]
        in_time = takewhile(lambda _: time.perf_counter() < deadline, due)
        results = in_parallel(starmap(self._job, in_time), self._tick, self._pool)
        for (arm, _), (score, tally) in zip(due, results, strict=False):
            self._scores[arm].append(score)
            self._tallies += [tally] if tally else []

    def _job(
        self, arm: Matchup, number: int
    ) -> Callable[[], tuple[float | None, ClusterCounts | None]]:
        turn, cluster = divmod(number, CLUSTERS)
        scenario, seed = self._changed[arm][cluster], seed_for(self._whole.seed(cluster), turn)
        return partial(_game, scenario, arm.names(self._whole.strong), seed, arm == AS_IS)

    def games(self, arms: Iterable[Matchup]) -> int:
        """The most that all of these have played, in clusters of one size."""
        games = min(len(self._scores[arm]) for arm in arms)
        return games - games % CLUSTERS if games >= CLUSTERS else games

    def arena(self, games: int, comparisons: int = 1) -> Arena:
        """With the first so many games of each arm that has them."""
        arena = self._arena_of(games, comparisons=comparisons)
        for arm, scores in self._scores.items():
            if len(scores) >= games:
                clusters = (scores[n:games:CLUSTERS] for n in range(len(arena.scenarios)))
                arena.scores[arm] = [_mean(each) for each in clusters]
        return arena

    def stats(self, games: int, comparisons: int = 1) -> SelfPlayStats | None:
        if not 0 < games <= len(self._tallies):
            return None
        clusters = (self._tallies[n:games:CLUSTERS] for n in range(min(games, CLUSTERS)))
        return SelfPlayStats(
            self._whole.strong, [reduce(add, each) for each in clusters], comparisons
        )

    def settle(self, checks: Sequence[Check], deadline: float) -> None:
        """Serious, quick checks go first: those that need the fewest games for their weight."""
        pending = list(checks)
        while pending and time.perf_counter() < deadline:
            check = min(pending, key=lambda each: self._cost(each) / each.weight)
            wanted = min(check.wanted, MAX_GAMES)
            self.play(check.arms, wanted, deadline)
            games = min(wanted, self.games(check.arms))
            check.games = games if games >= MIN_GAMES else 0
            evidence = (self.arena(games, LOOKS), self.stats(games, LOOKS)) if check.games else None
            if games == MAX_GAMES or (evidence and check.is_settled(*evidence)):
                pending = [each for each in pending if each is not check]
        for check in pending:  # other checks may have played its arms
            games = self.games(check.arms)
            check.games = games if games >= MIN_GAMES else 0

    def _cost(self, check: Check) -> int:
        return sum(max(0, check.wanted - len(self._scores[arm])) for arm in check.arms)


def _game(
    scenario: Scenario | None, names: Sequence[str], seed: int, is_tallied: bool
) -> tuple[float | None, ClusterCounts | None]:
    if scenario is None:
        return None, None
    if is_tallied:
        tally = tally_of(scenario, names[0], [seed])
        return tally.endings[0].score, tally
    return played_score(scenario, agents_for(names, scenario), seed), None


def _mean(scores: Sequence[float | None]) -> float | None:
    played = [each for each in scores if each is not None]
    return sum(played) / len(played) if played else None
