"""Each game's `odds` command: a function `command` that returns an `Odds`."""

from dataclasses import dataclass

from ...rules.core import VoidmindError


@dataclass(frozen=True)
class Odds:
    title: str
    unit: str
    distribution: dict[int, float]

    @property
    def mean(self) -> float:
        return sum(value * chance for value, chance in self.distribution.items())


def require(flag: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise VoidmindError(f"{flag}: must be a whole number from {low} to {high}, not {value}.")
