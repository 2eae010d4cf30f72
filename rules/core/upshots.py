"""What an event means for a side, for advice to count and tell."""

from collections.abc import Iterable
from typing import NamedTuple


class Upshot(NamedTuple):
    """Something that came of an event, as one side would tell it."""

    text: str  # to follow "62% to", such as "drop Razor's Shields" or "lose Buckler"
    weight: float  # above 0 if good for the side. Half the enemy's strength gone is about 0.5


Blow = tuple[int, str, str, float]  # the side hurt, its enemy's words, its own, and the weight


def as_told_by(side: int, blows: Iterable[Blow]) -> list[Upshot]:
    return [
        Upshot(suffered, -weight) if hurt == side else Upshot(dealt, weight)
        for hurt, dealt, suffered, weight in blows
        if weight > 0
    ]
