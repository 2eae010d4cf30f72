"""A Rogue Trader starship, whichever Foundry system it came from. Each game converts this."""

from dataclasses import dataclass, field
from typing import Any

HULL_TYPES = (
    "transport", "raider", "frigate", "light cruiser", "cruiser", "battlecruiser", "grand cruiser",
    "battleship",
)  # fmt: skip
CREW_RATINGS = {"incompetent": 20, "competent": 30, "crack": 40, "veteran": 50, "elite": 60}
LOCATIONS = "prow", "port", "starboard", "dorsal", "keel"
SHEET_NUMBERS = "speed", "manoeuvrability", "detection", "armour", "hull", "turrets", "shields"


@dataclass(frozen=True)
class ShipWeapon:
    name: str
    kind: str  # macrobattery, lance, torpedoes, nova-cannon or landing-bay
    location: str
    # Those that it gives of strength, damage, crit, range, rating, salvoes and squadrons.
    stats: dict[str, Any]
    qualities: tuple[str, ...] = ()
    condition: str = ""  # "out" or "destroyed", if it isn't working


@dataclass(frozen=True)
class ShipComponent:
    name: str
    effects: dict[str, Any]  # what it adds, by the names in `prose.py`
    part: str = ""  # shields, sensors, engines or bridge, if it is one of those
    condition: str = ""


@dataclass(frozen=True)
class Starship:
    name: str
    hull_type: str
    numbers: dict[str, int]  # those of SHEET_NUMBERS that are known, with its components counted
    is_bare: bool  # it has no items, as a hull in a compendium has none
    weapons: list[ShipWeapon] = field(default_factory=list)
    components: list[ShipComponent] = field(default_factory=list)
    hull_lost: int = 0
    crew_rating: int | None = None
    population: int | None = None  # in percent
    morale: int | None = None
    max_morale: int | None = None

    def parts_that_are(self, condition: str) -> list[str]:
        found = (each.part for each in self.components if each.condition == condition)
        return list(dict.fromkeys(filter(None, found)))


@dataclass
class FoundryExport:
    """What one file holds."""

    ships: list[Starship] = field(default_factory=list)
    weapons: list[ShipWeapon] = field(default_factory=list)  # on no ship
    components: list[ShipComponent] = field(default_factory=list)
