"""What the shipped games' narrators share."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from .contract import Narrator
from .events import Event
from .position import Position
from .upshots import Stakes, Upshot

Setup = TypeVar("Setup")
Names = TypeVar("Names")


class FightNarrator(Narrator, Generic[Setup, Names]):
    """Holds one fight's setup and names, and finds upshots by the game's `Stakes`."""

    stakes_type: ClassVar[Callable[[Any, Any], Stakes]]

    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.names = setup, names

    @classmethod
    def of(cls, position: Position) -> Self:
        """A position's narrator, which must be this game's."""
        if not isinstance(position.narrator, cls):
            raise TypeError(f"{cls.__name__} tells of its own game, not of {position.rules.name}")
        return position.narrator

    @cached_property
    def _stakes(self) -> Stakes:
        return type(self).stakes_type(self.setup, self.names)

    def upshots(self, event: Event, side: int) -> list[Upshot]:
        return self._stakes.upshots(event, side)
