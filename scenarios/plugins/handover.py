"""What one game tells another that is to play out a part of it. Neither imports the other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random
from typing import Any

from ...rules.core import Event, Position

Plain = dict[str, Any]  # keys of one game, which another keeps for it unread


@dataclass(frozen=True)
class Handover:
    game: str  # the one that takes over
    what: str  # such as "the beachhead aboard Tithe"
    facts: Any  # as that game's `TakeOver` reads them
    side: int = 0  # that becomes the first side there
    optional: tuple[str, ...] = ()  # the names of those who can be left out of it


@dataclass(frozen=True)
class TakeOver:
    """How a game plays out a part of another."""

    # Of the facts, and the names that are left out: the data of a scenario.
    scenario: Callable[[Any, Sequence[str], Random], Plain]
    # Of the facts, and the file and position of a finished game: what `take_back` reads.
    outcome: Callable[[Any, Any, Position], Any]
    # The keys of this game that the other's files hold, tidied. It raises a `FieldError`.
    check: Callable[[Any], Plain]
    # Unless they are a list of pieces: the same, given a function that parses a whole scenario.
    check_with: Callable[[Any, Callable[[Plain], Any]], Plain] | None = None


def told_to_all(position: Position, events: list[Event]) -> list[str]:
    """Events in words, without any that one side mustn't hear."""
    heard = position.narrate(events, 1)
    return [line for line in position.narrate(events, 0) if line in heard]


@dataclass(frozen=True)
class Vessel:
    name: str
    ship_class: str  # as a file writes it, such as "light-cruiser"
    hull_lost: float = 0  # as a share of the whole
    troops: Plain | None = None
    shields_down: bool = False
    weapons_offline: bool = False
    enginarium_damaged: bool = False
    crew_disordered: bool = False


@dataclass(frozen=True)
class BeachheadFacts:
    fight: str  # its name, if it has one
    boarder: Vessel
    boarded: Vessel
    officers: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # stats, by name


@dataclass(frozen=True)
class Casualties:
    troops: Plain | None  # the ship's, as they are now
    lost: Mapping[str, int]  # models, by the name of their unit


@dataclass(frozen=True)
class BeachheadOutcome:
    score: float  # the boarders': 1, 0.5 or 0
    boarder: Casualties
    boarded: Casualties
    fallen: tuple[str, ...]  # officers


class ShipState(IntEnum):
    SOUND = 0
    DAMAGED = 1
    CRIPPLED = 2
    LOST = 3


@dataclass(frozen=True)
class Warship:
    name: str
    ship_class: str
    is_damaged: bool
    has_lance: bool


@dataclass(frozen=True)
class ClashFacts:
    name: str
    story: str
    ship: Plain  # the players', with the definitions that she uses
    ours: Sequence[Warship]  # hers first, and then in the order that they join the fight
    theirs: Sequence[Warship]
    is_charge: bool
    is_defending: bool  # the players' element
    enemy_strikes: bool  # so it acts first


@dataclass(frozen=True)
class ClashOutcome:
    ship: Plain  # the players', as she is now
    state: str  # that, in words
    ours: Mapping[int, ShipState]  # of those that came off worse, by their places in the facts
    theirs: Mapping[int, ShipState]
    captured: frozenset[int]  # of theirs
