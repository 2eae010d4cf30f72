"""Small coded events that rules emit when asked. Narration and statistics are built from them."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Annotated, NamedTuple

from ..jit import compiled
from ..jit.records import Length, Record

MAX_EVENTS = 256  # in one step
EVENT_VALUES = 5


class MissionEvent(IntEnum):
    """A mission's events, each with its values. They are numbered clear of any game's own."""

    GOAL_SETTLED = 1000  # goal, state, whether by forfeit
    ZONE_HELD = 1001  # goal, rounds so far
    SCORED = 1002  # each side's points
    ARRIVAL_ROLLED = 1003  # arrival, die
    ARRIVED = 1004  # arrival
    RULE_TESTED = 1005  # rule, piece, die
    RULE_STRUCK = 1006  # rule, piece, damage or the change that was made, the stat after it
    REROLLED = 1007  # rule, piece, dice


class _Entry(Record):
    code: Annotated[int, "i2"]
    values: Annotated[list[Annotated[int, "i2"]], Length(EVENT_VALUES)]


class Log(Record):
    wanted: bool
    count: int
    entries: Annotated[list[_Entry], Length(MAX_EVENTS)]


class Event(NamedTuple):
    """`kind` is a `MissionEvent` or from the game's own enum, which says what its values mean."""

    kind: IntEnum
    values: tuple[int, ...]


@compiled
def emit(log: Log, code: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0, e: int = 0) -> None:
    if log.wanted:
        if log.count == MAX_EVENTS:
            raise OverflowError("too many events in one step")
        entry = log.entries[log.count]
        values = entry.values
        entry.code, values[0], values[1], values[2], values[3], values[4] = code, a, b, c, d, e
        log.count += 1


@compiled
def amend(log: Log, place: int, value: int, amount: int) -> None:
    """Set one value of an event that had to be told before what followed from it."""
    if log.wanted:
        log.entries[place].values[value] = amount


def event_of(code: int, values: Iterable[int], kinds: type[IntEnum]) -> Event:
    return Event(
        (MissionEvent if code >= MissionEvent.GOAL_SETTLED else kinds)(code), tuple(values)
    )


def read_events(log: Log, kinds: type[IntEnum]) -> list[Event]:
    return [event_of(entry.code, entry.values, kinds) for entry in log.entries[: log.count]]


class EventCost(NamedTuple):
    """Something that came of an event, as one side would tell it."""

    text: str  # to follow "62% to", such as "drop Razor's Shields" or "lose Buckler"
    weight: float  # above 0 if good for the side. Half the enemy's strength gone is about 0.5
