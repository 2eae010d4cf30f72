"""How much a search may spend, and the cores that it has."""

import math
import os
from dataclasses import dataclass, field

from ...rules.core import VoidmindError

# Roughly, in any game.
STEPS_PER_SIMULATION = 20
SIMULATIONS_PER_SECOND = 5000


@dataclass(frozen=True)
class Budget:
    """A number of simulations, or else seconds."""

    simulations: int = 0
    seconds: float = 0.0
    # Or decisions simulated, which cost about the same in any game.
    steps: int = field(default=0, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        amounts = self.simulations, self.seconds, self.steps
        if not all(0 <= each < math.inf for each in amounts) or sum(map(bool, amounts)) != 1:
            raise VoidmindError(f"A budget is simulations or seconds, above 0; not {self}.")

    @property
    def size(self) -> float:
        """About how many simulations it pays for."""
        timed = self.seconds * SIMULATIONS_PER_SECOND
        return self.simulations + self.steps / STEPS_PER_SIMULATION + timed

    def scaled(self, share: float) -> "Budget":
        simulations, steps = (math.ceil(each * share) for each in (self.simulations, self.steps))
        return Budget(simulations, self.seconds * share, steps=steps)


USUAL = Budget(steps=20_000)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
