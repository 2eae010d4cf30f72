"""What a game gives the table: a fight to build on, words for forms, and calls out of turn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..files.documents import Place

Data = dict[str, Any]  # a scenario, as `forms.long_form` gives it


class Call(NamedTuple):
    """Something that a GM may rule, whatever the order of play says."""

    group: str
    text: str  # unique among a position's calls
    data: Data  # the position afterwards
    button: str = ""  # for one that is needed so often that it is always at hand
    may_end: bool = False  # it is offered even if it ends the fight


@dataclass(frozen=True)
class TableKit:
    blank: Callable[[], Data] | None = None  # a small fight, to build on
    # Of a captured `Scenario`. Those that the scenario's checks refuse aren't offered.
    calls: Callable[[Any], Iterable[Call]] = lambda scenario: ()
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)  # stock values of a text key
    rare: str = ""  # keys that forms tuck away, with spaces between
    # The changes that a GM means by setting a track, where one key doesn't say it all.
    meant: Callable[[Any, Place, int], Mapping[Place, Any] | None] = lambda *_: None


def without(data: Data, *keys: str) -> Data:
    return {key: value for key, value in data.items() if key not in keys}


def in_mid_round(data: Data) -> Data:
    """For a call that goes to another point of the round. A mission's start of the round isn't
    settled twice, and the ends of its turns and of the round are still to come."""
    has_passed = data.get("reached", {}).get("moment") in ("turn-end", "round-end")
    return data | {"reached": {"moment": "round-start"}} if has_passed else data


def jumped(items: list[Any], place: int, ahead_of: int) -> list[Any]:
    """The list with one item put just before another."""
    rest = [(n, each) for n, each in enumerate(items) if n != place]
    before = [each for n, each in rest if n < ahead_of]
    return [*before, items[place], *(each for n, each in rest if n >= ahead_of)]


def named(ships: list[Data], names: Iterable[str]) -> list[Data]:
    """Default names follow a ship's place, so they are written down before a list is reordered."""
    return [ship | {"name": name} for ship, name in zip(ships, names, strict=False)]
