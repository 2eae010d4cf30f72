"""Scores with luck taken out, as a control variate."""

from collections.abc import Sequence
from typing import Any

from ...agents.intervals import interval

# The coefficient starts here, as if groups with this sum of squared luck had been seen.
FIRST_COEFFICIENT, PRIOR_SQUARES = 0.8, 0.25
MAX_COEFFICIENT = 1.5


class AdjustedScore:
    """One agent's mean score less a multiple of its luck, over independent groups of games.

    The multiple is the one that would have left the least variance in the groups so far, so a poor
    measure of luck does little harm. A group has no say in its own, which keeps the mean unbiased.
    """

    def __init__(self) -> None:
        self._groups = self._games = 0
        self._plain = self._luck = self._luck_squares = self._products = 0.0  # of groups' means
        # Sums of each group's adjusted total t and size n: t, t * t, t * n and n * n.
        self._total = self._squares = self._sized = self._sizes = 0.0

    @property
    def coefficient(self) -> float:
        """For the next group. Luck's mean is known to be 0."""
        covariation = self._products - self._plain * self._luck / max(1, self._groups)
        fitted = (covariation + FIRST_COEFFICIENT * PRIOR_SQUARES) / (
            self._luck_squares + PRIOR_SQUARES
        )
        return max(0.0, min(MAX_COEFFICIENT, fitted))

    def add(self, scores: Sequence[float], luck: Sequence[float]) -> list[float]:
        """Count one group. Returns its games' adjusted scores, which may be outside 0 to 1."""
        coefficient, size = self.coefficient, len(scores)
        adjusted = [score - coefficient * each for score, each in zip(scores, luck, strict=True)]
        mean, mean_luck, total = sum(scores) / size, sum(luck) / size, sum(adjusted)
        self._groups += 1
        self._games += size
        self._plain += mean
        self._luck += mean_luck
        self._luck_squares += mean_luck**2
        self._products += mean * mean_luck
        self._total += total
        self._squares += total**2
        self._sized += total * size
        self._sizes += size**2
        return adjusted

    @property
    def score(self) -> float:
        """Never cut to 0 to 1, which would bias it. It is 0.5 before any game."""
        return self._total / self._games if self._games else 0.5

    @property
    def low(self) -> float:
        return min(self.score, self._interval()[0])

    @property
    def high(self) -> float:
        return max(self.score, self._interval()[1])

    def _interval(self) -> tuple[float, float]:
        """As a plain score's, whose added wins and losses stand for upsets not yet seen."""
        if not self._groups:
            return 0.0, 1.0
        score = self.score
        spread = max(0.0, self._squares - 2 * score * self._sized + score**2 * self._sizes)
        variance = spread * self._groups / self._games**2
        return interval(self._groups, max(0.0, min(1.0, score)), variance)

    def as_data(self) -> dict[str, Any]:
        return {"score": self.score, "low": self.low, "high": self.high}
