"""A Gothic catalogue as classes, and a roster as ships in their squadrons."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ....rules.core import VoidmindError
from ....scenarios.imports.battlescribe.selections import ArmyList, Profile, Selection
from ....scenarios.imports.section import Data, Remarks, SectionWriter
from ..rules.codes import FLEET, MAX_LEADERSHIP, MAX_POINTS
from ..scenario.classes import CLASSES, WEAPONS
from .armaments import TORPEDOES, Armament, is_armament, weapon_of
from .hulls import hull_of, is_hull

_SPECIAL_RULES = {
    "ponderous": "come to (a )?new heading|^ponderous",
    "improved thrusters": "improved thrusters",
    "targeting matrix": "(?<!stabilized )target+ing matrix",
    "solid prow": "(ignores|no) prow damage",
    "elite boarders": "space marine crew|astartes crew",
    "fierce boarders": "mark of khorne",
}
_IN_DESCRIPTIONS = {
    "ponderous": r"(cannot|can't|may not|can not)[^.]{0,40}come to (a )?new heading",
    "improved thrusters": r"(\+1d6|5d6)[^.]{0,30}all ahead full",
    "solid prow": "ignores? prow critical",
}
_APPROXIMATE = "elite boarders", "fierce boarders"
# What only repeats the game's own rules, or names the usual choice.
_USUAL = re.compile(
    r"(torpedoe?s|fighter|bomber|assault boat|launch bay|bombardment cannon|thunderhawk gunship)"
    r"'?s?( rules)?|(as )?standard|normal|regular .*|\*damage"
)
_LEADERSHIP = re.compile(r"(?i)(?:ldr?|leadership):? ?(\d{1,2})")
_ARMOURS = "armour", "prow_armour", "rear_armour"


def _is_ship(selection: Selection) -> bool:
    return any(map(is_hull, selection.profiles))


def _has_ships(selection: Selection) -> bool:
    return any(map(_is_ship, selection.offered()))


def _is_refit(selection: Selection) -> bool:
    is_armed = any(
        is_armament(profile) for each in selection.offered() for profile in each.profiles
    )
    return _is_ship(selection) and selection.type == "upgrade" and not (is_armed or selection.cost)


def _lift_hull(ship: Selection) -> None:
    """A choice of armour may hold the line of stats, while its ship holds the guns."""
    refits = list(filter(_is_refit, ship.children))
    if len(refits) == 1 and not _is_ship(ship):
        ship.profiles += filter(is_hull, refits[0].profiles)
        for each in *refits, *filter(_is_refit, ship.options):
            each.profiles = [profile for profile in each.profiles if not is_hull(profile)]


def convert(army: ArmyList, writer: SectionWriter) -> None:
    for each in army.offered():
        _lift_hull(each)
    for top in army.selections:
        if any(map(is_armament, top.profiles)) and not (army.is_roster or _has_ships(top)):
            for profile in filter(is_armament, top.profiles):
                _add_weapon(profile, Remarks(writer, f"Options in {army.name}"))
        elif not _has_ships(top):
            why = "in a missing file" if top.broken_links == [top.name] else "not ships"
            writer.leave_out(army.name, [top.name], why)
        elif army.is_roster:
            _add_ships(top, writer)
    if not army.is_roster:
        for ship in filter(_is_ship, army.offered()):
            _add_class(ship, army, writer)
        _add_options(army, writer)


def _is_stock(name: str) -> bool:
    return CLASSES.is_stock(name) or WEAPONS.is_stock(name)


def _add_class(ship: Selection, army: ArmyList, writer: SectionWriter) -> None:
    broken = [name for each in ship.chosen(_is_ship) for name in each.broken_links]
    if broken and army.lacks_files:
        return writer.leave_out(army.name, [ship.name], "partly in a missing file")
    remarks = Remarks(writer, ship.name)
    writer.leave_out(ship.name, broken, "broken links")
    design = _design(ship, remarks)
    defined = writer.define("classes", design, army.name, _is_stock, may_differ=["points"])
    if defined["points"] != design["points"]:
        remarks.note(f"costs {defined['points']} points, though one entry says {design['points']}")
    if defined["name"].casefold() != ship.name.casefold():
        remarks.list_name(
            "a second ship of this name has other stats, and is called {}", defined["name"]
        )


def _add_options(army: ArmyList, writer: SectionWriter) -> None:
    """The guns that no class has as standard."""
    remarks = Remarks(writer, f"Options in {army.name}")
    for ship in filter(_is_ship, army.offered()):
        options = (each for part in ship.chosen(_is_ship) for each in part.options)
        for option in (each for top in options if not _is_ship(top) for each in top.offered()):
            armaments = list(filter(is_armament, option.profiles))
            if not armaments and not _is_ship(option) and not _is_known(option.name):
                remarks.leave_out(option.name, "options that aren't guns")
            for profile in armaments:
                _add_weapon(profile, remarks)


def _is_known(name: str) -> bool:
    return bool(_USUAL.fullmatch(name.lower()) or _LEADERSHIP.fullmatch(name))


def _add_weapon(profile: Profile, remarks: Remarks) -> None:
    if (gun := weapon_of(profile, remarks)) and gun["kind"] == TORPEDOES:
        remarks.leave_out(profile.name, "give a ship 'torpedoes' instead")
    elif gun:
        del gun["mount"]
        hint = f"{gun['strength']} at {gun['range']} cm" if "range" in gun else ""
        remarks.writer.define("weapons", {"name": profile.name} | gun, hint, _is_stock)


def _design(ship: Selection, remarks: Remarks) -> Data:
    parts, armament = list(ship.chosen(_is_ship)), Armament(remarks)
    hull, *others = filter(is_hull, ship.profiles)
    stats = hull_of(hull, remarks)
    for other in others:
        remarks.leave_out(other.name, "a second line of stats")
    special: dict[str, None] = {}
    for part in parts:
        if part.is_guess and part is not ship:
            remarks.list_name("took {} as standard, since the file marks no default", part.name)
        for profile in part.profiles:
            if is_armament(profile):
                armament.add(profile)
            elif not is_hull(profile):
                special |= dict.fromkeys(_special(profile.name, profile.text, remarks))
        if part is not ship and re.search("(?i)assault (boat|cr)", part.name):
            armament.craft.setdefault("assault-boats", None)
        elif part is not ship and not part.profiles and not part.children:
            special |= dict.fromkeys(_special(part.name, None, remarks))
    points = sum(each.cost for each in parts) / ship.number
    if points <= 0:
        remarks.note("has no cost in the file, so it is worth 1 point")
    design = {"name": ship.name, "points": remarks.within("its cost", points or 1, 1, MAX_POINTS)}
    design |= stats | armament.as_data(stats["type"] == "defence")
    if not (design["guns"] or design["torpedoes"]):
        remarks.note("has no standard weapon that is played here")
    chosen = " ".join(each.name.lower() for each in parts[1:])
    kinds = [each for each in ("guided", "boarding") if f"{each} torpedo" in chosen]
    torpedo = "-".join(kinds) if design["torpedoes"] else ""
    return design | {"torpedo": torpedo or "plain", "special": sorted(special)}


def _special(name: str, text: str | None, remarks: Remarks) -> Iterator[str]:
    """`text` is None for an upgrade that has nothing but a name."""
    named = [rule for rule, pattern in _SPECIAL_RULES.items() if re.search(pattern, name.lower())]
    told = [
        k for k, pattern in _IN_DESCRIPTIONS.items() if re.search(pattern, (text or "").lower())
    ]
    for rule in dict.fromkeys(named + told):
        if rule in _APPROXIMATE or rule not in named:
            remarks.list_name(f"took {{}} to mean '{rule}', and no more", name)
        yield rule
    if named or told or _is_known(name) or re.search("(?i)(guided|boarding) torpedo", name):
        return
    if text is None:
        remarks.list_name("counted {} only as far as the file changes its stats", name)
    else:
        remarks.leave_out(name)


def _leadership(selection: Selection) -> int | None:
    found = (_LEADERSHIP.fullmatch(each.name) for each in selection.chosen(_is_ship))
    return next((int(each[1]) for each in found if each), None)


def _add_ships(top: Selection, writer: SectionWriter) -> None:
    """A selection that holds ships, and isn't one, is their squadron."""
    ships: list[tuple[str, Data]] = []
    for ship in filter(_is_ship, top.chosen()):
        remarks = Remarks(writer, ship.custom_name or ship.name)
        design = _design(ship, remarks)
        usual = writer.define(
            "classes", design, "", _is_stock, may_differ=design.keys() | {"craft"}
        )
        own = {key: each for key, each in design.items() if usual.get(key) != each}
        own |= {key: design[key] for key in _ARMOURS if own.keys() & _ARMOURS}
        data = {"name": ship.custom_name or ship.name, "class": usual["name"]}
        data |= {key: each for key, each in own.items() if key != "name"}
        if leadership := _leadership(ship) or _leadership(top):
            data["leadership"] = remarks.within("Leadership", leadership, 2, MAX_LEADERSHIP)
        ships += [(design["type"], data)] * remarks.within("its number", ship.number, 1, FLEET)
    squadron, name = {}, top.custom_name or top.name
    if not _is_ship(top):
        parts = list(top.chosen(_is_ship))
        extras = [each.name for each in parts[1:] if not _is_known(each.name)]
        writer.leave_out(name, extras + [each.name for each in top.profiles])
    if len(ships) > 1 and (not _is_ship(top) or ships[0][0] == "escort"):
        if len({kind for kind, _ in ships}) == 1:
            squadron = {"squadron": writer.spare_name("squadrons", name)}
        else:
            writer.note(name, "isn't a squadron here, since it mixes types of ship")
    for _, data in ships:
        writer.add("ships", data | squadron)


def scenario_for(forces: Sequence[tuple[str, list[Data]]]) -> dict[str, Any]:
    """Each fleet deploys in line abreast, with its squadrons on the wings."""
    sides = {}
    for side, (name, ships) in zip(("blue", "red"), forces, strict=True):
        if len(ships) > FLEET:
            raise VoidmindError(f"{name} has {len(ships)} ships, and a side can have {FLEET}.")
        sides[side] = _in_line(ships)
    return sides


def _in_line(ships: list[Data]) -> list[Data]:
    squadrons = dict.fromkeys(filter(None, (each.get("squadron") for each in ships)))
    wings = {each: (n + 1) * (-1) ** n for n, each in enumerate(squadrons)}
    return sorted(ships, key=lambda ship: wings.get(ship.get("squadron"), 0))
