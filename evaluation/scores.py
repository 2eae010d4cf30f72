"""Scores with their 95% intervals, kept as counts so that order and memory never matter."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

Z_95 = NormalDist().inv_cdf(0.975)


class Score:
    """One agent's results, added in groups. Groups are independent; a group's games needn't be."""

    def __init__(self) -> None:
        self._groups: Counter[tuple[float, ...]] = Counter()

    def add(self, scores: Sequence[float]) -> None:
        """Count one group of games, each 1, 0.5 or 0."""
        self._groups[tuple(sorted(scores))] += 1

    def _count(self, score: float) -> int:
        return sum(group.count(score) * times for group, times in self._groups.items())

    @property
    def games(self) -> int:
        return sum(len(group) * times for group, times in self._groups.items())

    @property
    def wins(self) -> int:
        return self._count(1)

    @property
    def draws(self) -> int:
        return self.games - self.wins - self.losses

    @property
    def losses(self) -> int:
        return self._count(0)

    @property
    def score(self) -> float:
        """The mean result; 0.5 before any game."""
        points = math.fsum(sum(group) * times for group, times in self._groups.items())
        return points / self.games if self._groups else 0.5

    @property
    def low(self) -> float:
        return self._interval()[0]

    @property
    def high(self) -> float:
        return self._interval()[1]

    def _interval(self) -> tuple[float, float]:
        if not self._groups:
            return 0.0, 1.0
        # As Agresti and Coull do, add about two groups won and two lost, so that results which
        # all agree don't claim certainty.
        usual, added = self.games / self._groups.total(), Z_95**2 / 2
        groups = [(len(group), sum(group), times) for group, times in self._groups.items()]
        groups += [(usual, usual, added), (usual, 0.0, added)]
        games = math.fsum(size * times for size, _, times in groups)
        centre = math.fsum(points * times for _, points, times in groups) / games
        spread = math.fsum((points - centre * size) ** 2 * times for size, points, times in groups)
        margin = Z_95 * math.sqrt(spread) / games
        return max(0.0, min(self.score, centre - margin)), min(
            1.0, max(self.score, centre + margin)
        )

    def as_data(self) -> dict[str, Any]:
        keys = "games", "wins", "draws", "losses", "score", "low", "high"
        return {key: getattr(self, key) for key in keys}


class MatchResult(Score):
    """The first agent's score in a match, and in each seat that it took."""

    def __init__(self) -> None:
        super().__init__()
        self.by_side: dict[str, Score] = {}

    def as_data(self) -> dict[str, Any]:
        by_side = {side: score.as_data() for side, score in self.by_side.items()}
        return super().as_data() | {"by_side": by_side}
