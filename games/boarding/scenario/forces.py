"""Who fights in a beachhead: each ship's troops or a stock force, and the players' officers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ....scenarios.library.copying import Copier, qualified_names
from ....scenarios.library.definitions import Definitions
from ....scenarios.plugins.handover import BeachheadFacts, Casualties, Vessel
from ....scenarios.schema.model import parse
from .definitions import ProfileFile
from .library import LIBRARY
from .schema import ArmyFile, GroupFile, UnitFile
from .troops import PARTY, TroopsFile, alive, copied_units, with_leaders

# A stock force is the first so many of its list.
UNITS = {
    "raider": 3, "frigate": 4, "light-cruiser": 5, "cruiser": 6, "battlecruiser": 7,
    "battleship": 8,
}  # fmt: skip
BOARDERS: tuple[dict[str, Any], ...] = (
    {"name": "First Squad", "models": "8 marines, 1 marine with melta, 1 marine with flamer"},
    {"name": "Second Squad", "models": "6 marines, 1 marine with plasma, 1 marine with fist"},
    {"name": "Breachers", "models": "5 heavy-armoured marines", "deep_strike": True},
    {"name": "Pathfinders", "models": "5 marines, 1 marine with flamer", "scout": True},
    {"name": "Jump Team", "models": "5 marines, 1 marine with power weapon", "move": 12},
    {"name": "Siege Walker", "models": "walker"},
    {"name": "Third Squad", "models": "8 marines, 1 marine with flamer, 1 marine with fist"},
    {"name": "Fourth Squad", "models": "8 marines, 2 marines with plasma"},
)
CREW: tuple[dict[str, Any], ...] = (
    {"name": "Bridge Guard", "models": "6 marines, 1 marine with fist"},
    {"name": "Armsmen", "models": "8 troopers, 1 trooper with flamer, 1 trooper with machine gun"},
    {"name": "Stokers", "models": "9 brutes, 1 brute with fist"},
    {"name": "Gun Crew", "models": "8 troopers, 2 troopers with plasma"},
    {"name": "Watch Below", "models": "8 troopers, 1 trooper with melta"},
    {"name": "Cargo Walker", "models": "walker"},
    {"name": "Ship's Marines", "models": "5 marines"},
    {"name": "Deck Gang", "models": "8 troopers"},
)
_FEWEST_UNITS = 2
_CRIPPLED = 0.5  # the share of Hull that, once lost, has cost a ship one unit
_LAST_HANDS = {"name": "Last Hands", "models": "5 troopers"}  # of a ship with no troops left


def officer_profile(name: str, stats: Mapping[str, int]) -> ProfileFile:
    """An ordinary void stat of 1 or 2 gives a trooper's 3, and every two points more add 1."""

    def rated(stat: str, most: int) -> int:
        return max(2, min(most, (stats[stat] + 5) // 2))

    return ProfileFile(
        name=name, ws=rated("weapon_skill", 7), bs=rated("ballistic_skill", 7),
        s=rated("strength", 5), t=rated("toughness", 5), i=rated("agility", 7),
        ld=5 + max(rated("fellowship", 5), rated("willpower", 5)), w=2, a=2, save=4, points=30,
        weapons=["pistol"], melee="blade", rules=["leader"],
    )  # fmt: skip


@dataclass
class Force:
    ship: Vessel
    troops: TroopsFile  # all that the ship has
    fielded: dict[int, UnitFile]  # by place in `troops`, as the scenario has them

    def casualties(self, army: ArmyFile) -> Casualties:
        """Units are found by name and groups by place, so one that the GM took out is unharmed."""
        units, lost, ended = list(self.troops.units), {}, {each.name: each for each in army.units}
        for number, fielded in self.fielded.items():
            if number >= len(units) or not (after := ended.get(fielded.name)):
                continue
            groups, found = [], list(after.models)
            for group, sent in zip(units[number].models, fielded.models, strict=False):
                if now := next((each for each in found if each.profile == sent.profile), None):
                    found.remove(now)
                    left = max(0, min(alive(group), group.count - now.count + alive(now)))
                    hurt = {"left": left if left < group.count else None}
                    group = group.model_copy(update=hurt | {"wounds_taken": now.wounds_taken})
                groups.append(group)
            if count := sum(map(alive, units[number].models)) - sum(map(alive, groups)):
                lost[units[number].name] = count
            changes = {"models": groups, "weapons_lost": after.weapons_lost}
            units[number] = units[number].model_copy(update=changes)
        if units == self.troops.units:
            return Casualties(self.ship.troops, {})
        return Casualties(self.troops.model_copy(update={"units": units}).as_data(), lost)


class Forces:
    """The same facts always give the same names, by which the losses are found again."""

    def __init__(self, beachhead: BeachheadFacts) -> None:
        self._copier, self._names = Copier(LIBRARY, {}), set[str]()
        self.definitions = self._copier.copies  # of both ships, and the officers' profiles
        self.boarder = self._force(beachhead.boarder, BOARDERS)
        self.boarded = self._force(beachhead.boarded, CREW)
        self.officers: dict[str, ProfileFile] = {}
        for name, stats in beachhead.officers.items():
            known = Definitions(LIBRARY, self.definitions)
            names = qualified_names(name, beachhead.boarder.name)
            own = next(each for each in names if not known.named(each, "profiles"))
            self.officers[name] = officer_profile(own, stats)
            self.definitions["profiles"].append(self.officers[name])

    def _free_name(self, name: str, ship: Vessel) -> str:
        names = qualified_names(name, ship.name)
        name = next(each for each in names if each.casefold() not in self._names)
        self._names.add(name.casefold())
        return name

    def _force(self, ship: Vessel, roster: Sequence[dict[str, Any]]) -> Force:
        stock = list(roster[: UNITS[ship.ship_class]])
        troops = parse(TroopsFile, ship.troops or stock)
        units = list(enumerate(copied_units(troops, ship.name, self._copier)))
        units = [(number, unit) for number, unit in units if any(map(alive, unit.models))]
        # It is still the stock force once its losses have been written down.
        if [each.name for each in troops.units] == [each["name"] for each in stock]:
            busy = (ship.hull_lost >= _CRIPPLED) + ship.crew_disordered
            units = units[: max(len(units) - busy, _FEWEST_UNITS)]
        units = units or [(len(troops.units), parse(UnitFile, _LAST_HANDS))]
        fielded = {
            number: unit.model_copy(update={"name": self._free_name(unit.name, ship)})
            for number, unit in units
        }
        return Force(ship, troops, fielded)

    def boarders(self, without: Sequence[str]) -> tuple[list[UnitFile], list[str]]:
        """With the officers shared among them, and the names of those who found a place."""
        going = [name for name in self.officers if name not in without]
        units, placed = with_leaders(
            list(self.boarder.fielded.values()),
            [GroupFile(profile=self.officers[name].name) for name in going],
            lambda: self._free_name(PARTY, self.boarder.ship),
        )
        return units, going[:placed]

    def fallen(self, army: ArmyFile) -> tuple[str, ...]:
        dead = {each.profile for unit in army.units for each in unit.models if not alive(each)}
        return tuple(name for name, profile in self.officers.items() if profile.name in dead)
