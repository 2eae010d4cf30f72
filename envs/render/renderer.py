"""What a game gives to be drawn: its board, a card for each piece, and where each move points."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...rules.core import Position
from ...rules.core.contract import find
from ...rules.missions.secrets import unannounced, without_traps
from ...rules.missions.standing import standing
from ...scenarios import game_entry
from ...scenarios.files.documents import Place
from . import svg
from .svg import Point

_SHORT = 80
_BY_THE_TIP = (165, 50), (130, 28), (-130, 28), (-150, 48), (150, 48)
_ADVANCE, _LEADING, _TYPE = 0.603, 1.164, 16  # a character's cell in DejaVu Sans Mono, in ems


@dataclass(frozen=True)
class Track:
    label: str
    amount: int
    most: int | None = None
    place: Place | None = None  # the key of the scenario that sets it, if one does
    is_harm: bool = False  # more of it is worse


@dataclass(frozen=True)
class Card:
    """A ship, a unit or a whole side, beside the board."""

    key: str  # of its piece on the board
    side: int
    name: str
    tag: str = ""
    kind: str = ""
    tracks: list[Track] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)  # what is wrong with it, or must not be missed
    facts: dict[str, list[str]] = field(default_factory=dict)
    place: Place | None = None  # its entry in the scenario
    acts: bool = False
    gone: bool = False


@dataclass(frozen=True)
class Highlight:
    """The pieces and squares that a move concerns, and its arrow. One point is drawn as a ring."""

    keys: list[str] = field(default_factory=list)
    path: list[Point] = field(default_factory=list)
    ghost: str = ""  # more shapes, such as a ship where it would end up

    def draw(self, rank: int | None = None) -> str:
        if not self.path:
            return self.ghost
        colour, (x, y) = svg.GOLD if rank in (None, 1) else svg.INK, self.path[-1]
        if len(self.path) > 1:
            shape = svg.arrow(self.path, colour, 4 if rank == 1 else 3)
            # Each rank has its own place by the tip, as arrows often share one.
            turn, gap = _BY_THE_TIP[(rank or 0) % len(_BY_THE_TIP)]
            if math.dist(self.path[0], (x, y)) < _SHORT:  # it would cover the piece
                turn, gap = 180 - turn, 16
            x, y = svg.towards((x, y), svg.bearing(*self.path[-2:]) + turn, gap)
        else:
            shape = svg.circle(x, y, 25, stroke=colour, stroke_width=3)
            x, y = svg.towards((x, y), 55 * (rank or 0), 27)
        if rank:
            shape += svg.circle(x, y, 11, colour, stroke=svg.SPACE, stroke_width=2)
            shape += svg.label(x, y, str(rank), 14, svg.SPACE, bold=True)
        return self.ghost + shape


class Renderer(ABC):
    """A position as `viewer` knows it; None knows everything."""

    size: Point

    def __init__(self, position: Position, viewer: int | None = None) -> None:
        self._mission = standing(position, viewer)
        position = position if viewer is None else without_traps(position.seen_by(viewer), viewer)
        self.position, self.viewer = position, viewer
        self.setup, self.state = position.setup, position.state
        self.names: Any = getattr(position.narrator, "names", None)

    def heading(self) -> str:
        return ""

    @abstractmethod
    def shapes(self) -> Iterable[str]: ...

    def cards(self) -> Iterable[Card]:
        return ()

    def shown_cards(self) -> list[Card]:
        """A side isn't shown an enemy that has yet to arrive."""
        pieces = 0 if self.viewer is None else unannounced(self.position, self.viewer)
        unknown = self.position.narrator.mission.listed(pieces) if pieces else []
        return [each for each in self.cards() if each.name not in unknown]

    def mission(self) -> dict[str, list[str]]:
        """Its goals, arrivals, doctrine and house rules, under their labels."""
        return self._mission

    def aim(self, action: int) -> Highlight:
        return Highlight()

    def spots(self, aims: list[Highlight]) -> Iterable[str]:
        """Pieces for the places that these aims name, such as the squares that a unit can reach."""
        return ()

    def moved(self, key: str, to: Point) -> Mapping[Place, Any]:
        """The changes to the scenario that put a piece at a point of the board, if any do."""
        return {}

    def draw(self) -> str:
        return svg.document(*self.size, *self.shapes())


class TextRenderer(Renderer):
    """For a game that has only a text picture."""

    def __init__(self, position: Position, viewer: int | None = None) -> None:
        super().__init__(position, viewer)
        text = game_entry(position.rules.name).picture(position, viewer)
        self._lines = text.split("\n")
        columns = max(40, *map(len, self._lines))
        self.size = _TYPE * (_ADVANCE * columns + 2), _TYPE * (_LEADING * len(self._lines) + 2)

    def shapes(self) -> Iterable[str]:
        style = {"font_family": "DejaVu Sans Mono, monospace", "xml:space": "preserve"}
        for row, line in enumerate(self._lines):
            y = _TYPE * (2 + _LEADING * row)
            yield svg.tag(
                "text", svg.as_text(line), x=_TYPE, y=y, font_size=_TYPE, fill=svg.INK, **style
            )


def renderer_for(position: Position, viewer: int | None = None) -> Renderer:
    source = game_entry(position.rules.name).renderer_source
    return (find(source) if source else TextRenderer)(position, viewer)


def given(facts: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """Without the labels that have nothing under them."""
    return {label: items for label, each in facts.items() if (items := list(each))}
