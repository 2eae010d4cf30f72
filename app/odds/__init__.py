"""Each game's `odds` command: a function `command` that returns an `Odds`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Odds:
    title: str
    unit: str
    distribution: dict[int, float]

    @property
    def mean(self) -> float:
        return sum(value * chance for value, chance in self.distribution.items())
