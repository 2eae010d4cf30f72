"""What a game gives a campaign: its pieces out of a fight and into the next, and their repair."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from random import Random
from typing import ClassVar

from ...rules.core import VoidmindError
from ...rules.core.contract import find
from ..plugins.register import all_games, game_entry
from ..plugins.table_kit import Data
from ..scenario import Scenario
from ..schema.model import Model

# What a ship is converted through, for a game in which she has no stats.
SIZES = "raider", "frigate", "light-cruiser", "cruiser", "battlecruiser", "battleship"


class MemberKind(StrEnum):
    SHIP = auto()
    FLEET = auto()
    UNIT = auto()
    OFFICER = auto()


class MemberStatus(StrEnum):
    READY = auto()
    FLED = auto()  # and may return
    CAPTURED = auto()
    LOST = auto()
    FALLEN = auto()
    RETIRED = auto()


@dataclass(frozen=True)
class Combatant:
    """A piece in one fight. Its data is as `forms.long_form` gives it."""

    name: str
    kind: MemberKind
    data: Data  # its stats and its lasting damage
    side: int = 0
    place: Data = field(default_factory=dict)  # the keys that go to whoever stands in for it
    passing: Data = field(default_factory=dict)  # those that hold for this fight alone
    aboard: tuple["Combatant", ...] = ()
    fate: MemberStatus = MemberStatus.READY
    is_hulk: bool = False  # it goes to the winner
    is_seen: bool = True  # by its enemy
    is_fit: bool = True  # to start a fight
    is_lead: bool = False  # it is the one ship that the game gives a crew
    title: str = ""  # what it is, such as "light cruiser"
    damage: tuple[str, ...] = ()  # in the game's words, with the Hull first
    size: str = ""  # one of `SIZES`
    hull: float = 1  # the share that is left
    full_hull: int = 1
    weapons: tuple[tuple[str, Data], ...] = ()  # each with its label
    called: tuple[str, ...] = ()  # what a mission calls it, if not by its name
    as_lead: Data = field(default_factory=dict)  # her keys in a scenario of the kit's `lead_game`
    # A kit gives these only for one who is aboard, and whose stats are for another game.
    game: str = ""
    definitions: Data = field(default_factory=dict)


Sides = Sequence[Sequence[Combatant]]


class CampaignKit(ABC):
    models: ClassVar[Mapping[MemberKind, type[Model]]]  # of each kind's data
    fields: ClassVar[tuple[MemberKind, ...]] = (MemberKind.SHIP,)  # the kinds that take places
    needs: ClassVar[tuple[MemberKind, ...]] = ()  # those that a side can't do without
    most: ClassVar[tuple[int, int]]  # pieces, by side
    most_officers: ClassVar[int | None] = None  # of one ship
    players_sides: ClassVar[tuple[int, ...]] = (0, 1)  # that the players can take
    hull_key: ClassVar[str] = "hull_left"
    # A campaign keeps the keys that a library does, with the Hull and these, and without those.
    damage_keys: ClassVar[tuple[str, ...]] = ()
    unkept_keys: ClassVar[Mapping[MemberKind, tuple[str, ...]]] = {}
    least_hull: ClassVar[int] = 0
    mends_hull: ClassVar[bool] = True  # what a ship regains in a fight is hers to keep
    weapons_key: ClassVar[str] = "weapons"
    troops_game: ClassVar[str] = ""  # whose units a ship carries with her here, if any's
    lead_game: ClassVar[str] = ""  # in which the players' ship can fight out a part of this one
    mentions: ClassVar[tuple[str, ...]] = ()  # a file's keys that name pieces, beside its mission's

    @abstractmethod
    def read(self, scenario: Scenario, kinds: Mapping[str, MemberKind]) -> list[Combatant]:
        """Everyone in a fight. `kinds` is by name, for those whom a campaign put there."""

    @abstractmethod
    def write(self, base: Data, sides: Sides) -> Data:
        """A scenario's data, with these in place of its own pieces."""

    @abstractmethod
    def set_up(self, random: Random, defender: Combatant | None) -> Data:
        """The fight to start from where no scenario is given. `defender` is side 1's first ship."""

    @abstractmethod
    def stand_in(self, kind: MemberKind, size: str) -> Data:
        """The stats of one who has none for this game."""

    @abstractmethod
    def repaired(self, data: Data, in_port: bool) -> Data:
        """After field repairs, or a spell in port. The Hull is seen to elsewhere."""

    def replenished(self, now: Combatant, full: Combatant) -> Data:
        """A fleet's data, with whatever it lacks of its full strength. They share definitions."""
        return now.data

    def converted(self, kind: MemberKind, size: str, others: Sequence[Data]) -> Combatant:
        """`others` is its data in the games that it has stats for."""
        return Combatant("", kind, self.stand_in(kind, size))

    def alone(self, one: Combatant) -> Data:
        """A fight that serves only to check and describe one piece, which is the first of its
        kind on its side."""
        other = Combatant("?", self.fields[0], self.stand_in(self.fields[0], SIZES[1]))
        if one.kind not in self.fields:
            one = Combatant("??", other.kind, other.data, one.side, aboard=(one,))
        return self.write({}, [[other], [one]] if one.side else [[one], [other]])

    def with_hull(self, ship: Combatant, share: float) -> Data:
        left = max(round(share * ship.full_hull), self.least_hull, share > 0)
        rest = {key: each for key, each in ship.data.items() if key != self.hull_key}
        return rest | {self.hull_key: int(left)} if left < ship.full_hull else rest

    def room_for(self, pieces: Sequence[Combatant], side: int) -> int:
        """How many of these, from the first, a side can have."""
        return self.most[side]

    def vacated(self, data: Data, side: int) -> Data:
        """A template, without what only made sense for its own pieces on the players' side."""
        return data

    def making_room(self, guest: Combatant, newcomers: int) -> Combatant:
        """A template's own piece, which stays on the players' side beside so many of theirs."""
        return guest

    def carried(self, before: Data, after: Combatant) -> Data:
        """Its data after a fight, in which its part may have had no room for all of it."""
        return after.data

    def relabelled(self, data: Data, labels: Mapping[str, str | None]) -> Data:
        """With the damage of its weapons following their new labels. None is one that is gone."""
        return data

    def ships_company(self, size: str, side: int) -> list[Combatant]:
        """In a game without ships: the troops of a ship that has been given none."""
        return []


def kit_of(game: str) -> CampaignKit:
    entry = game_entry(game)
    if entry.campaign_source is None:
        raise VoidmindError(f"{entry.title} can't be played in a campaign.")
    return find(entry.campaign_source)


def campaign_games() -> list[str]:
    return [entry.name for entry in all_games() if entry.campaign_source]


def only(data: Data, keys: Collection[str]) -> Data:
    return {key: each for key, each in data.items() if key in keys}


def tidied(data: Data) -> Data:
    """Without the keys that hold an empty list or mapping of damage."""
    return {key: each for key, each in data.items() if each not in ([], {}) or key == "weapons"}


def entry_of(piece: Combatant) -> Data:
    return {"name": piece.name} | piece.data | piece.place
