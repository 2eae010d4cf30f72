"""How much a search may spend, and the cores that it has."""

import math
import os
from dataclasses import dataclass, field

from ...rules.core import VoidmindError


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

    def scaled(self, share: float) -> "Budget":
        simulations, steps = (math.ceil(each * share) for each in (self.simulations, self.steps))
        return Budget(simulations, self.seconds * share, steps=steps)


USUAL = Budget(steps=20_000)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
