"""Foundry's starships for void combat: the stock class of a ship's type, changed as far as the ship
differs from the usual Rogue Trader hull of that type."""

import re
from typing import Any, NamedTuple

from ....rules.text.wording import in_words
from ....scenarios.imports.foundry.fitting import SectionDraft
from ....scenarios.imports.foundry.starship import FoundryExport, ShipWeapon, Starship
from ....scenarios.imports.section import SectionWriter
from ..rules.codes import MAX_WEAPONS
from ..rules.rulings import RulingsFile
from ..scenario.schema import ShipFile, StatsFile
from ..scenario.stock import CLASSES, WEAPONS


class UsualHull(NamedTuple):
    stock: str  # the class that it is here
    hull: int
    armour: int
    turrets: int
    shields: int


# As void dancing's stock classes have them. It has no battleship.
USUAL = {
    "transport": UsualHull("raider", 40, 13, 1, 1),
    "raider": UsualHull("raider", 30, 16, 1, 1),
    "frigate": UsualHull("frigate", 35, 18, 2, 1),
    "light cruiser": UsualHull("light cruiser", 60, 19, 1, 1),
    "cruiser": UsualHull("cruiser", 70, 20, 2, 2),
    "battlecruiser": UsualHull("battlecruiser", 70, 20, 2, 2),
    "grand cruiser": UsualHull("battlecruiser", 70, 20, 2, 2),
    "battleship": UsualHull("battleship", 90, 21, 3, 2),
}
USUAL_CREW = 30
LONG_LANCE = 9  # the range, in void units, from which a lance reaches augury range
_KINDS = {
    "macrobattery": "macrobattery",
    "lance": "lance",
    "nova-cannon": "lance",
    "torpedoes": "torpedo",
    "landing-bay": "hangar",
}
_MOUNTS = {"port": "broadside", "starboard": "broadside", "keel": "dorsal"}
_USUAL_HIT = {"macrobattery": 7.5, "lance": 9.5, "nova-cannon": 9.5, "torpedoes": 25}
_MOST_BONUS = 2


def convert(export: FoundryExport, writer: SectionWriter) -> None:
    section = SectionDraft("void combat", writer)
    for ship in export.ships:
        writer.add("ships", _ship(ship, section))
    for weapon in export.weapons:
        _weapon(weapon, section)


def _scaled(stock: int, own: int, usual: int) -> int:
    """To the nearest whole number, with a half rounded up."""
    return (2 * stock * own + usual) // (2 * usual)


def _weapon(weapon: ShipWeapon, section: SectionDraft) -> str:
    entry: dict[str, Any] = {"name": weapon.name, "kind": _KINDS[weapon.kind]}
    is_nova = weapon.kind == "nova-cannon"
    if is_nova or (weapon.kind == "lance" and weapon.stats.get("range", 0) >= LONG_LANCE):
        entry["reach"] = "augury"
    if is_nova or "slow" in weapon.qualities:
        entry["special"] = ["must reload"]
    if lost := [each for each in weapon.qualities if each != "slow"]:
        section.note(weapon.name, f"isn't {in_words(lost)}, as there is no such rule")
    return section.define(WEAPONS, entry)


def _bonus(weapon: ShipWeapon) -> int:
    """1 for each full 2 points by which its average hit differs from the usual one's."""
    dice = re.fullmatch(r"(\d?)d(\d\d?)([+-]\d\d?)?", weapon.stats.get("damage", ""))
    if not dice or weapon.kind not in _USUAL_HIT:
        return 0
    mean = int(dice[1] or 1) * (int(dice[2]) + 1) / 2 + int(dice[3] or 0)
    return max(-_MOST_BONUS, min(int((mean - _USUAL_HIT[weapon.kind]) / 2), _MOST_BONUS))


def _armament(ship: Starship, damage: str, section: SectionDraft) -> list[dict[str, Any]]:
    weapons, unpaired = [], []
    for each in ship.weapons:
        if each.condition:
            section.note(ship.name, f"left out {each.name!r}, which isn't working")
            continue
        twin = {"port": "starboard", "starboard": "port"}.get(each.location)
        if (each.name, each.stats, twin) in unpaired:  # one broadside fires to both sides
            unpaired.remove((each.name, each.stats, twin))
            continue
        unpaired.append((each.name, each.stats, each.location))
        if len(weapons) == MAX_WEAPONS:
            why = f"a ship has up to {MAX_WEAPONS} weapons"
            section.note(ship.name, f"left out {each.name!r}, as {why}")
        else:
            weapons.append(fitted := {"kind": _weapon(each, section)})
            if each.kind != "landing-bay":
                fitted["mount"] = _MOUNTS.get(each.location, each.location)
            if bonus := _bonus(each):
                fitted["damage"] = f"{damage}{bonus:+}"
    return weapons


def _ship(ship: Starship, section: SectionDraft) -> dict[str, Any]:
    usual = USUAL[ship.hull_type]
    stock: Any = CLASSES.find(usual.stock)
    own: dict[str, Any] = usual._asdict() | ship.numbers
    numbers = {
        "hull": max(1, _scaled(stock.hull, own["hull"], usual.hull)),
        "shields": _scaled(stock.shields, own["shields"], usual.shields),
        "armour": max(0, stock.armour + int((own["armour"] - usual.armour) / 2)),
        "turrets": max(0, stock.turrets + own["turrets"] - usual.turrets),
    }
    numbers = section.held(ShipFile, numbers, ship.name)
    entry: dict[str, Any] = {"name": ship.name, "class": stock.name} | numbers
    if not ship.is_bare:
        entry["weapons"] = _armament(ship, stock.damage, section)
    else:
        name = section.define(CLASSES, {"name": ship.name, "like": stock.name} | numbers)
        entry = {"name": ship.name, "class": name}
    hull_left = max(0, own["hull"] - ship.hull_lost)
    left = {
        "hull": max(_scaled(numbers["hull"], hull_left, max(1, own["hull"])), min(hull_left, 1)),
        "shields": numbers["shields"],
    }
    broken = [*ship.parts_that_are("out"), *ship.parts_that_are("destroyed")]
    if "shields" in broken:
        left["shields"] = 0
    for key, amount in left.items():
        # Without this key, a number below its class's would be taken for a slip.
        if amount < numbers[key] or (key in entry and amount < getattr(stock, key)):
            entry[f"{key}_left"] = amount
    if unmarked := [part for part in broken if part != "shields"]:
        section.note(ship.name, f"the damage to its {in_words(unmarked)} isn't marked")
    if ship.components:
        section.note(ship.name, "components count only towards Hull, Shields, Armour and Turrets")
    if change := int(((ship.crew_rating or USUAL_CREW) - USUAL_CREW) / 10):
        stats = dict.fromkeys(StatsFile.model_fields, RulingsFile().crew_stat + change)
        entry["crew"] = section.held(StatsFile, stats, ship.name)
    return entry
