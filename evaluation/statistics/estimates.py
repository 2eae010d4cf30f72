"""Means over independent clusters of games, with intervals that allow for many comparisons."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from scipy.special import stdtrit

ERROR_RATE = 0.05


@dataclass(frozen=True)
class MeanEstimate:
    value: float
    low: float
    high: float
    games: int
    agent: str

    @staticmethod
    def of(
        clusters: Sequence[float],
        games: int,
        agent: str,
        comparisons: int = 1,
        within: tuple[float, float] = (-1.0, 1.0),
        span: float = 1.0,
    ) -> "MeanEstimate":
        """A t interval. Among that many `comparisons`, all hold together 95% of the time.

        One game can move the mean by `span / games`: a difference of two arms has a span of 2.
        """
        mean, count = fmean(clusters), len(clusters)
        if count < 2:
            return MeanEstimate(mean, *within, games, agent)
        # As if two more games had gone the other way, so that unanimous ones claim no certainty.
        error = math.sqrt(variance(clusters) / count + 2 * (span / games) ** 2)
        margin = error * float(stdtrit(count - 1, 1 - ERROR_RATE / comparisons / 2))
        return MeanEstimate(
            mean, max(within[0], mean - margin), min(within[1], mean + margin), games, agent
        )

    def departs(self, null: float, least: float = 0.0) -> bool:
        """Whether it is clear of `null`, and seems to be at least `least` from it."""
        return not self.low <= null <= self.high and abs(self.value - null) >= least
