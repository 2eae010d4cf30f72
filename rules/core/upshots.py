"""What an event means for a side, for advice to count and tell."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .events import Event


class Upshot(NamedTuple):
    """Something that came of an event, as one side would tell it."""

    text: str  # to follow "62% to", such as "drop Razor's Shields" or "lose Buckler"
    weight: float  # above 0 if good for the side. Half the enemy's strength gone is about 0.5


Blow = tuple[int, str, str, float]  # the side hurt, its enemy's words, its own, and the weight


class Stakes(ABC):
    """What each event of one fight costs each side."""

    @abstractmethod
    def blows(self, event: Event) -> Iterable[Blow]: ...

    def upshots(self, event: Event, side: int) -> list[Upshot]:
        return [
            Upshot(suffered, -weight) if hurt == side else Upshot(dealt, weight)
            for hurt, dealt, suffered, weight in self.blows(event)
            if weight > 0
        ]


def shares_of(worths: Sequence[int], second_side: int) -> list[float]:
    """Each piece's share of its side's worth. Side 1's pieces start at `second_side`."""
    sides = worths[:second_side], worths[second_side:]
    return [each / max(1, sum(side)) for side in sides for each in side]
