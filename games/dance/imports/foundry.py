"""Foundry's starships for void dancing, which uses Rogue Trader's own numbers."""

import re
from typing import Any

from ....rules.text.wording import in_words
from ....scenarios.imports.foundry.fitting import SectionDraft
from ....scenarios.imports.foundry.starship import (
    FoundryExport,
    ShipComponent,
    ShipWeapon,
    Starship,
)
from ....scenarios.imports.section import SectionWriter
from ..rules.codes import FULL_CREW, MAX_WEAPONS
from ..scenario.hulls import CLASSES, COMPONENTS, MAX_COMPONENTS, ComponentFile, HullStats
from ..scenario.schema import ShipFile
from ..scenario.values import read_damage
from ..scenario.weapons import WEAPONS, WeaponKindFile

# The stock components, by the names that they have in Foundry.
_STOCK = {
    "armour-plating": "armou?r plating",
    "reinforced-prow": "reinforced prow",
    "armoured-prow": "armou?red prow",
    "ram": r"\bram\b",
    "barracks": "barracks",
    "teleporter": "teleport",
    "magazine": "munitori?um",
    "targeting-array": "logis-targeter",
    "combat-bridge": "^combat bridge",
    "command-bridge": "^command bridge",
    "medical-deck": "medicae deck",
    "crew-reclamation": "crew reclamation",
    "shrine": "temple-shrine",
}


def convert(export: FoundryExport, writer: SectionWriter) -> None:
    section = SectionDraft("void dancing", writer)
    for ship in export.ships:
        writer.add("ships", _ship(ship, section))
    for weapon in export.weapons:
        _weapon(weapon, section)
    _components(export.components, "Components", section)


def _weapon(weapon: ShipWeapon, section: SectionDraft) -> str | None:
    stats = section.held(WeaponKindFile, weapon.stats, weapon.name)
    if "damage" in stats:
        try:
            dice = read_damage(stats["damage"])[:2]
        except ValueError as error:
            return section.note(weapon.name, f"left out, as its damage {error}".rstrip("."))
        if weapon.kind == "macrobattery" and dice != (1, 10):
            why = f"a battery's damage must be 1d10 and a bonus, not {stats['damage']}"
            return section.note(weapon.name, f"left out, as {why}")
    if weapon.qualities:
        stats["qualities"] = list(dict.fromkeys(weapon.qualities))
    return section.define(WEAPONS, {"name": weapon.name, "type": weapon.kind} | stats)


def _components(
    components: list[ShipComponent], owner: str, section: SectionDraft
) -> list[dict[str, Any]]:
    """Those that do something, as they are defined."""
    found, idle = [], []
    for each in components:
        stock = (name for name, sign in _STOCK.items() if re.search(sign, each.name.lower()))
        usual = COMPONENTS.find(like).as_data() if (like := next(stock, None)) else {}
        entry = section.held(ComponentFile, usual | each.effects | {"name": each.name}, each.name)
        if len(entry) == 1:
            idle.append(repr(each.name))
        else:
            found.append(entry | {"name": section.define(COMPONENTS, entry)})
    if read := [repr(each["name"]) for each in found]:
        section.note(owner, f"only the fixed bonuses of {in_words(dict.fromkeys(read))} count")
    if idle:
        section.note(owner, f"no rule is played for {in_words(dict.fromkeys(idle))}")
    return found


def _fitted(ship: Starship, section: SectionDraft) -> list[dict[str, Any]]:
    for each in ship.components:
        if each.condition and not each.part:
            section.note(ship.name, f"left out {each.name!r}, which isn't working")
    working = [each for each in ship.components if not each.condition]
    played = [each for each in working if each.effects or each.part != "shields"]
    found = _components(played, ship.name, section)
    if spare := [repr(each["name"]) for each in found[MAX_COMPONENTS:]]:
        why = f"a ship has up to {MAX_COMPONENTS} components"
        section.note(ship.name, f"left out {in_words(spare)}, as {why}")
    return found[:MAX_COMPONENTS]


def _armament(ship: Starship, section: SectionDraft) -> tuple[list[Any], dict[str, list[str]]]:
    """Its weapons, and by condition the names of those that aren't working."""
    weapons: list[dict[str, str]] = []
    broken: dict[str, list[str]] = {"out": [], "destroyed": []}
    for each in ship.weapons:
        if len(weapons) == MAX_WEAPONS:
            why = f"a ship has up to {MAX_WEAPONS} weapons"
            section.note(ship.name, f"left out {each.name!r}, as {why}")
        elif kind := _weapon(each, section):
            weapons.append({"kind": kind, "mount": each.location})
            if each.condition:  # so that it can be told from its twin
                name = f"{each.location} {kind}"[:50]
                weapons[-1]["name"] = f"{name} (no. {len(weapons)})"
                broken[each.condition].append(weapons[-1]["name"])
    return weapons, broken


def _ship(ship: Starship, section: SectionDraft) -> dict[str, Any]:
    hull_type = ship.hull_type.replace("battleship", "grand cruiser")
    if hull_type != ship.hull_type:
        section.note(ship.name, "counts as a grand cruiser, the largest type of hull")
    stock: Any = CLASSES.find(hull_type)
    components = _fitted(ship, section)

    def added(key: str) -> int:
        return sum(each.get(key, 0) for each in components)

    totals = section.held(HullStats, ship.numbers, ship.name)
    own = {key: total - added(key) for key, total in totals.items()}  # the game adds them again
    stats = section.held(HullStats, own, ship.name)
    weapons, broken = _armament(ship, section)
    if ship.is_bare:
        section.note(ship.name, f"has no items, so it has a stock {hull_type}'s weapons")
        name = section.define(CLASSES, {"name": ship.name, "like": stock.name} | stats)
        design: dict[str, Any] = {"class": name}
    else:
        design = {"class": stock.name} | stats | {"weapons": weapons}
        design["components"] = [each["name"] for each in components] or None
    hull = stats.get("hull", stock.hull) + added("hull")
    # Without `hull_left`, a Hull below its class's would be taken for a slip.
    is_told = ship.hull_lost or design.get("hull", stock.hull) < stock.hull
    state = {
        "crew": ship.crew_rating,
        "hull_left": max(0, hull - ship.hull_lost) if is_told else None,
        **_crew(ship, FULL_CREW + added("morale")),
        **_damage(ship, broken, has_shields=totals.get("shields") != 0),
    }
    return section.held(ShipFile, {"name": ship.name} | design | state, ship.name)


def _crew(ship: Starship, usual_morale: int) -> dict[str, int | None]:
    """What the game would assume is left out."""
    most = max(ship.max_morale or usual_morale, ship.morale or 0)
    return {
        "population": ship.population if ship.hull_lost or ship.population != FULL_CREW else None,
        "max_morale": most if most != usual_morale else None,
        "morale": ship.morale if ship.hull_lost or ship.morale != most else None,
    }


def _damage(ship: Starship, weapons: dict[str, list[str]], has_shields: bool) -> dict[str, Any]:
    out, destroyed = (
        [part for part in ship.parts_that_are(condition) if has_shields or part != "shields"]
        for condition in ("out", "destroyed")
    )
    if "bridge" in destroyed:  # which the game can always repair
        destroyed.remove("bridge")
        out.append("bridge")
    return {
        "out": [*weapons["out"], *dict.fromkeys(out)] or None,
        "destroyed": [*weapons["destroyed"], *destroyed] or None,
    }
