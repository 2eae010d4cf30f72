"""Figures over a method's training runs: the interquartile mean and the chance of improvement.

The measures are those of Agarwal et al. (2021), with a game as a task. Their percentile bootstrap
is far too narrow with a handful of runs, so these intervals allow for that.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import brentq
from scipy.special import stdtrit
from scipy.stats import trim_mean

from ...agents.intervals import Z_95
from .ratings import RESAMPLES, Sampled, figure

Runs = Sequence[Sequence[Sampled]]  # scores by run, then by game


def _values(runs: Runs) -> np.ndarray:
    return np.array([[each.value for each in run] for run in runs])


def interquartile_mean(runs: Runs, is_by_game: bool, seed: int = 0) -> dict[str, float]:
    """The mean of the middle half of the scores. `is_by_game` if each game had its own training.

    The interval is Student's, on the spread of a bootstrap over runs. The runs met the same dice,
    which that can't see, so the luck that they share is added.
    """
    values, random = _values(runs), np.random.default_rng(seed)
    count, games = values.shape
    picks = random.integers(count, size=(RESAMPLES, count, games if is_by_game else 1))
    resampled = values[picks, np.arange(games)].reshape(RESAMPLES, -1)
    spread = float(np.var(trim_mean(resampled, 0.25, axis=1))) * count / (count - 1)
    # Only about half the games' scores are in the middle half.
    freedom = (count - 1) * (max(1, games / 2) if is_by_game else 1)
    luck = np.cov([Sampled.mean(run).samples for run in runs])
    shared = max(0.0, float(luck.sum() - luck.trace()) / (count * (count - 1)))
    squared = float(stdtrit(freedom, 0.975)) ** 2 * spread + Z_95**2 * shared
    margin = math.sqrt(max(squared, Z_95**2 * float(luck.mean())))
    middle = float(trim_mean(values.ravel(), 0.25))
    return figure(middle, max(0.0, middle - margin), min(1.0, middle + margin))


def improvement(runs: Runs, others: Runs, is_by_game: bool) -> dict[str, float]:
    """The chance that a run scores above one of the other method's, in a game picked at random.

    The interval is Newcombe's (2006) for a Mann-Whitney statistic, which holds even when every
    run beats every other.
    """
    ours, theirs = _values(runs)[:, None], _values(others)[None]
    found = float(np.mean(np.sign(np.round(ours - theirs, 9))) + 1) / 2
    trials = len(runs) * len(others) * (ours.shape[-1] if is_by_game else 1)
    sharing = (len(runs) + len(others)) / 2 - 1

    def excess(chance: float) -> float:
        overlap = (1 - chance) / (2 - chance) + chance / (1 + chance)
        variance = chance * (1 - chance) * (1 + sharing * overlap) / trials
        return (chance - found) ** 2 - Z_95**2 * variance

    inside = min(1 - 1e-9, max(1e-9, found))
    low, high = (end if end == found else brentq(excess, inside, end) for end in (0.0, 1.0))
    return figure(found, low, high)  # pyright: ignore[reportArgumentType]
