"""A sequential test of which agent is stronger, which takes a pair of games as one trial.

It is two of Wald's tests, of an even match against a lead of `margin` for either agent. Their
likelihoods are those of the best-fitting distribution of a pair's score with each mean (the
generalised SPRT), so draws and correlated games need no model. Nor do luck-adjusted scores: the
distribution may put weight anywhere from 0 to 1, and as far outside as any trial has fallen.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import Any

from ...rules.core import VoidmindError

MARGIN = 0.05
FALSE_WINNER = 0.05  # the chance of naming either, in an even match
MISSED_LEAD = 0.05  # the chance of calling it even, at a lead of exactly the margin
UPPER = math.log((1 - MISSED_LEAD) / (FALSE_WINNER / 2))
LOWER = math.log(MISSED_LEAD / (1 - FALSE_WINNER / 2))
GRID = 32  # steps from 0 to 1 at which trials are counted, so that a look's cost is bounded
_INSIDE = 1 - 1e-9  # at its very limits, the Lagrange multiplier can divide by zero


class Verdict(StrEnum):
    STRONGER = "stronger"  # the first agent is
    WEAKER = "weaker"
    EVEN = "even"  # to within the margin
    UNDECIDED = "undecided"


class Sprt:
    def __init__(self, margin: float = MARGIN) -> None:
        if not 0.001 <= margin <= 0.4:
            raise VoidmindError(f"The margin must be from 0.001 to 0.4 of score, not {margin}.")
        self.margin, self.verdict = margin, Verdict.UNDECIDED
        self._trials: dict[float, float] = defaultdict(float)
        self._ratios = {Verdict.STRONGER: 0.0, Verdict.WEAKER: 0.0}  # log-likelihood, over even

    def add(self, scores: Sequence[float]) -> None:
        """One pair of games, or one game that has no pair."""
        self.extend([scores])

    def extend(self, trials: Iterable[Sequence[float]]) -> None:
        """Several, with one look at the evidence."""
        if self.verdict != Verdict.UNDECIDED:
            return
        for scores in trials:
            self._count(fmean(scores))
        if not self._trials:
            return
        even = self._misfit(0.5)
        for lead, sign in (Verdict.STRONGER, 1), (Verdict.WEAKER, -1):
            if self._ratios[lead] > LOWER:  # a test that has ended stays ended
                self._ratios[lead] = even - self._misfit(0.5 + sign * self.margin)
            if self._ratios[lead] >= UPPER:
                self.verdict = lead
        if max(self._ratios.values()) <= LOWER:
            self.verdict = Verdict.EVEN

    def _count(self, score: float) -> None:
        """One that falls between two steps is shared between them, which keeps its mean."""
        step, beyond = divmod(score * GRID, 1)
        self._trials[step / GRID] += 1 - beyond
        if beyond:
            self._trials[(step + 1) / GRID] += beyond

    def _misfit(self, mean: float) -> float:
        """The log-likelihood that is lost by giving the trials this mean."""
        from scipy.optimize import brentq  # slow to import, and most commands import this module

        gaps = [(score - mean, times) for score, times in sorted(self._trials.items())]

        def slope(multiplier: float) -> float:
            return sum(times * gap / (1 + multiplier * gap) for gap, times in gaps)

        low, high = -_INSIDE / max(1 - mean, gaps[-1][0]), _INSIDE / max(mean, -gaps[0][0])
        best: Any = low if slope(low) <= 0 else high
        if slope(low) > 0 > slope(high):
            best = brentq(slope, low, high)
        return sum(times * math.log1p(best * gap) for gap, times in gaps)

    def as_data(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "margin": self.margin,
            "llr": {lead.value: ratio for lead, ratio in self._ratios.items()},
            "bounds": [LOWER, UPPER],
        }
