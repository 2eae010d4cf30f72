"""What the shipped games' narrators share."""

from abc import abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from ..core.contract import Narrator
from ..core.dice import Roll
from ..core.events import Event, EventCost, MissionEvent
from ..core.position import Position
from .event_costs import CostModel

Setup = TypeVar("Setup")
Names = TypeVar("Names")


class FightNarrator(Narrator, Generic[Setup, Names]):
    """Holds one fight's setup and names, and asks the game's `CostModel` of costs and ruses."""

    cost_model_type: ClassVar[Callable[[Any, Any], CostModel]]

    def __init__(self, setup: Setup, names: Names) -> None:
        self.setup, self.names = setup, names

    @classmethod
    def of(cls, position: Position) -> Self:
        """A position's narrator, which must be this game's."""
        if not isinstance(position.narrator, cls):
            raise TypeError(f"{cls.__name__} tells of its own game, not of {position.rules.name}")
        return position.narrator

    @cached_property
    def _cost_model(self) -> CostModel:
        return type(self).cost_model_type(self.setup, self.names)

    @abstractmethod
    def tell(self, event: Event, viewer: int | None) -> str:
        """As `narrate`, for one of the game's own events."""

    @abstractmethod
    def name_own_roll(self, state: Any, roll: Roll) -> str: ...

    def narrate(self, event: Event, viewer: int | None) -> str:
        is_own = not isinstance(event.kind, MissionEvent)
        return self.tell(event, viewer) if is_own else self.mission.tell_to(event, viewer)

    def name_roll(self, state: Any, roll: Roll) -> str:
        if self.mission and state.progress.is_rolling:
            return self.mission.name_roll(state.progress, roll)
        return self.name_own_roll(state, roll)

    def with_outcome(self, state: Any, ending: str) -> str:
        """How a fight ended and, if it had goals, who has won by them."""
        if not (self.mission and self.mission.mission.goal_count):
            return ending
        return f"{ending} {self.mission.outcome(state.progress)}".strip()

    def event_costs(self, event: Event, side: int) -> list[EventCost]:
        if isinstance(event.kind, MissionEvent):
            return self.mission.event_costs(event, side)
        return self._cost_model.event_costs(event, side)

    def is_ruse(self, state: Any, action: int) -> bool:
        return self._cost_model.is_ruse(state, action)
