"""The words that one game's missions and house rules can use, and the names in one fight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from ..core import Action
from .codes import GoalKind, RuleEffect
from .records import Zone

ROLL_EFFECTS = RuleEffect.MODIFY, RuleEffect.EXTRA_DICE, RuleEffect.REROLL
Design = TypeVar("Design")

Makers = tuple[
    int, str
]  # a bit for each piece that makes a roll or a move, and what they are called


class RollTerm(NamedTuple):
    name: str  # as a file has it
    text: str  # in the plural, such as "rolls to hit"
    effects: tuple[RuleEffect, ...] = ROLL_EFFECTS  # that the game's rules ask about
    step: int = 1  # a small modifier
    is_aimed: bool = True  # it may have a target
    unit: str = ""  # the name of the `Measure` that a modifier may be typed with


class MoveTerm(NamedTuple):
    name: str
    text: str  # to follow "can't", such as "lock on"
    # Each is an action's whole name, or its kind and then any other words of its name, joined by
    # "/". By default, `name`. None where only `Intent.kinds` can say, from the position.
    actions: tuple[str, ...] | None = ()
    is_aimed: bool = True  # it may have a target


class StatTerm(NamedTuple):
    name: str
    text: str  # such as "Shields"
    effect: RuleEffect  # CHANGE if it rises and falls in play, and STAT if it is built in
    step: int = 1  # a small change
    is_of_side: bool = False  # a side has one in all, which a rule changes once at each moment
    unit: str = ""  # as for a roll


@dataclass(frozen=True)
class Vocabulary:
    piece: str  # such as "ship"
    sides: tuple[str, str]  # as they stand in a sentence, such as "the players" or "Blue"
    rolls: Sequence[RollTerm]
    moves: Sequence[MoveTerm]
    stats: Sequence[StatTerm]
    damage: str  # such as "{} Hull damage"
    edges: Sequence[str] = ()  # their codes count from 1
    # A range is one of some bands, or else a number in a unit. With neither, there are no ranges.
    bands: Mapping[str, int] = field(default_factory=dict)
    unit: str = ""  # the name of a `Measure`
    scale: int = 1  # the rules' own units in one of those
    guard_range: int = 0  # that a guard stays within, unless a doctrine says
    easy_exit: str = ""  # the move by which any piece can soon be gone, if there is one
    # The goals that can't be set, each with a sentence that says why.
    refusals: Mapping[GoalKind, str] = field(default_factory=dict)

    def move_bits(self, actions: Sequence[Action]) -> np.ndarray:
        """For each action, a bit for each of `moves` that it is."""
        bits = np.zeros(len(actions), np.int64)
        for number, move in enumerate(self.moves):
            named = () if move.actions is None else move.actions or (move.name,)
            for kind, *words in (each.split("/") for each in named):
                found = [
                    kind in (each.kind, each.name) and set(words) <= set(each.name.split())
                    for each in actions
                ]
                if not any(found):
                    raise TypeError(f"the move {move.name!r} names no action")
                bits[found] |= 1 << number
        return bits

    def range_text(self, distance: int) -> str:
        if self.bands:
            return next(f"{band} range" for band, each in self.bands.items() if each >= distance)
        return f"{distance / self.scale:g} {self.unit.lower()}"


def makers(designs: Mapping[int, Design], called: str, can: Callable[[Design], object]) -> Makers:
    """`designs` are by piece."""
    return sum(1 << piece for piece, each in designs.items() if can(each)), called


@dataclass(frozen=True)
class Lineup:
    """Who and what is in one fight."""

    names: Sequence[str]  # by piece, with "" where a place in the game's list is unused
    sides: Sequence[int]  # likewise
    last_round: int
    places: Mapping[str, Zone] = field(default_factory=dict)  # that the game names itself
    size: tuple[int, int] | None = None  # of the table, if a scenario can draw zones on it
    # Pieces that can't be named for something, each with a sentence that says why.
    cannot_arrive: Mapping[int, str] = field(default_factory=dict)
    cannot_hold: Mapping[int, str] = field(default_factory=dict)  # by side
    cannot_capture: Mapping[int, str] = field(default_factory=dict)  # likewise
    # By name, the rolls and the moves that only some pieces make. They go by what play can't
    # change, or a saved game might not open again.
    rollers: Mapping[str, Makers] = field(default_factory=dict)
    movers: Mapping[str, Makers] = field(default_factory=dict)
    # Pieces that others carry, such as a flagship in its wing. They don't act, and a side's name
    # doesn't stand for them. Each has a sentence that says what to name instead.
    carried: Mapping[int, str] = field(default_factory=dict)
    aliases: Mapping[str, int] = field(default_factory=dict)  # other names that a file may use
    # Those that would be aliases, but that each side has a piece for.
    ambiguous: Mapping[str, Sequence[int]] = field(default_factory=dict)

    def actors(self, side: int) -> int:
        """A bit for each piece that the side's name stands for."""
        return self.of_side(side) & ~sum(1 << number for number in self.carried)

    def of_side(self, side: int) -> int:
        """A bit for each of its pieces."""
        pieces = enumerate(zip(self.names, self.sides, strict=True))
        return sum(1 << number for number, (name, own) in pieces if name and own == side)
