"""The 95% interval of a mean score."""

import math

Z_95 = 1.959963984540054


def interval(trials: int, mean: float, variance: float) -> tuple[float, float]:
    """From independent trials that each score 0 to 1.

    As Agresti and Coull do, it adds about two won and two lost, so that a few trials which all
    agree don't claim certainty.
    """
    added = Z_95**2
    centre = (trials * mean + added / 2) / (trials + added)
    squares = (trials * (variance + mean**2) + added / 2) / (trials + added)
    margin = Z_95 * math.sqrt(max(0.0, squares - centre**2) / (trials + added))
    return max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin))
