"""A suspected fault: how much it matters, and what would confirm or refute it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from ..statistics.estimates import MeanEstimate
from .arena import Arena, Matchup
from .experiments import AS_IS, Experiment
from .self_play import GameEnding, SelfPlayStats

MATERIAL = 0.05  # a difference in score that is worth telling


class Status(StrEnum):
    CONFIRMED = "confirmed"  # search agrees
    INCONCLUSIVE = "inconclusive"  # search wasn't asked, or its games were too few to tell
    REFUTED = "refuted"  # it holds for the script, but not for search


Conclusion = tuple[MeanEstimate | None, Status]


@dataclass(frozen=True)
class Hypothesis:
    topic: str
    kind: str
    headline: str
    measure: str  # what the effect is of
    effect: MeanEstimate
    severity: float
    confirm: Callable[[Arena, SelfPlayStats | None], Conclusion]  # once search has played `arms`
    margin: float  # the difference in score that search must be able to tell
    arms: list[Matchup] = field(default_factory=lambda: [AS_IS])
    shown_by: Matchup = AS_IS
    is_example: Callable[[GameEnding], bool] = lambda ending: True
    is_signed: bool = False  # the effect is a difference


def status_of(holds: bool, fails: bool) -> Status:
    return Status.CONFIRMED if holds else Status.REFUTED if fails else Status.INCONCLUSIVE


def same_way(found: MeanEstimate | None, screened: MeanEstimate, null: float) -> Conclusion:
    """Confirmed if search is clear of the null on the same side; refuted if it rules out that."""
    if found is None:
        return None, Status.INCONCLUSIVE
    near, far = found.low - null, found.high - null
    near, far = (near, far) if screened.value > null else (-far, -near)
    return found, status_of(near > 0, far < MATERIAL / 2)


def no_difference(found: MeanEstimate | None) -> Conclusion:
    if found is None:
        return None, Status.INCONCLUSIVE
    return found, status_of(found.low > -MATERIAL and found.high < MATERIAL, found.departs(0))


def hypothesis_of(
    experiment: Experiment,
    effect: MeanEstimate,
    kind: str,
    headline: str,
    measure: str,
    weight: float,
) -> Hypothesis:
    """That an experiment's departure from its null is real."""
    favours_side_0 = (effect.value > experiment.null) == (experiment.terms[0][0] > 0)
    return Hypothesis(
        experiment.topic,
        kind,
        headline,
        measure,
        effect,
        weight * abs(effect.value - experiment.null),
        lambda arena, _: same_way(experiment.estimate(arena), effect, experiment.null),
        abs(effect.value - experiment.null),
        experiment.arms,
        experiment.arms[0],
        lambda ending: ending.score == favours_side_0,
        is_signed=not experiment.null,
    )
