"""How many times fewer games one measure needs than another, for the same standard error."""

import math
from collections.abc import Sequence

import numpy as np

from ...agents.intervals import Z_95

MIN_GROUPS = 30  # with fewer, the interval can't be trusted
NO_VARIANCE = 1e-9


class VarianceRatio:
    """The variance of plain scores over that of adjusted ones, from independent groups."""

    def __init__(self) -> None:
        # Each group gives a count, then the sum and the sum of squares of each kind of score.
        self._groups, self._sums, self._products = 0, np.zeros(5), np.zeros((5, 5))

    def add(self, plain: Sequence[float], adjusted: Sequence[float]) -> None:
        powers = (sum(x**power for x in each) for each in (plain, adjusted) for power in (1, 2))
        group = np.array([len(plain), *powers])
        self._groups += 1
        self._sums += group
        self._products += group[:, None] * group

    def as_data(self) -> dict[str, float] | None:
        """With a 95% interval by the delta method. None if there is too little to go on."""
        if self._groups < MIN_GROUPS:
            return None
        count = self._sums[0]
        means, squares = self._sums[1::2] / count, self._sums[2::2] / count
        variances = squares - means**2
        if variances.min() < NO_VARIANCE:
            return None
        slopes = np.zeros((2, 5))  # of each variance's logarithm, against the sums
        for kind, (mean, square) in enumerate(zip(means, squares, strict=True)):
            slopes[kind, [0, 1 + 2 * kind, 2 + 2 * kind]] = 2 * mean**2 - square, -2 * mean, 1
        slope = (slopes[0] / variances[0] - slopes[1] / variances[1]) / count
        factor = math.exp(Z_95 * math.sqrt(max(0.0, slope @ self._products @ slope)))
        ratio = float(variances[0] / variances[1])
        return {"value": ratio, "low": ratio / factor, "high": ratio * factor}
