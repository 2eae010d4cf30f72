"""One model and its wargear as a profile, with what its group must say besides."""

import re

from ....scenarios.files.spelling import loose_key
from ....scenarios.imports.section import Data, Remarks, SectionWriter
from ....scenarios.schema.catalogue import restated
from ....scenarios.schema.model import parse
from ..rules.codes import MAX_AMOUNT, MAX_GUNS, NO_SAVE
from ..scenario.definitions import MAX_RULES, WeaponFile
from ..scenario.stock import stock_melee_weapons, stock_profiles, stock_weapons
from .squads import Figure
from .stat_lines import is_walker, stats_of
from .wargear import Wargear, rider

_GEAR = "weapons", "melee", "grenades"
_USUAL = {
    "shots": 1, "pattern": "shots", "ap": NO_SAVE, "save": NO_SAVE, "invulnerable": NO_SAVE,
    "rules": [], "move": 6,
}  # fmt: skip


def _brief(data: Data) -> Data:
    return {key: each for key, each in data.items() if key not in _USUAL or each != _USUAL[key]}


def define_gun(modes: list[Data], remarks: Remarks, hint: str) -> str:
    """The name of a gun that fires in the first way, or else in the second."""
    stock, gun = stock_weapons(), _brief(modes[0])
    if modes[1:]:
        gun["alternative"] = [define_gun(modes[1:], remarks, hint)]
    elif stock.is_stock(gun["name"]):
        usual = stock.find(gun["name"])
        if restated(stock.plain, parse(WeaponFile, gun | {"name": usual.name})) == usual:
            return usual.name
    return remarks.writer.define("weapons", gun, hint, _is_stock_weapon)["name"]


def _is_stock_weapon(name: str) -> bool:
    return stock_weapons().is_stock(name) or stock_melee_weapons().is_stock(name)


def define_blade(blade: Data, remarks: Remarks, hint: str) -> str:
    stock = stock_melee_weapons()
    if stock.is_stock(blade["name"]) and blade.keys() == {"name", "like"}:
        return blade["like"]
    # A gun of the same name would hide it.
    taken = remarks.writer.taken
    return remarks.writer.define(
        "melee_weapons",
        blade,
        hint,
        lambda name: _is_stock_weapon(name) or ("weapons", loose_key(name)) in taken,
    )["name"]


def _guns(figure: Figure, remarks: Remarks, hint: str) -> list[str]:
    """A walker or a monster fires two. Anyone else fires one, and may have one alternative."""
    carried = [each for each in figure.gear if each.modes]
    guns = sorted(carried, key=lambda each: (each.is_pistol, -each.power))
    if is_walker(figure.profile) or "monstrous" in _unit_type(figure):
        for each in guns[MAX_GUNS:]:
            remarks.leave_out(each.name, f"a model has at most {MAX_GUNS} guns")
        return [define_gun(each.modes, remarks, hint) for each in guns[:MAX_GUNS]]
    if not (guns := list({each.name: each for each in guns}.values())):
        return []
    main, others = guns[0], sorted(guns[1:], key=lambda each: not each.is_pistol)
    modes = main.modes
    if others and len(modes) == 1:
        second = others.pop(0)
        modes = [modes[0] | {"name": f"{main.name}/{second.name}"}, second.modes[0]]
        if second.is_pistol and not main.is_pistol and any(each.blade for each in figure.gear):
            remarks.list_name("{} adds no attack, as it is a gun's alternative", second.name)
    for each in others:
        remarks.leave_out(each.name, "a model has one gun, with one alternative")
    return [define_gun(modes, remarks, hint)]


def _melee(gear: list[Wargear], remarks: Remarks, hint: str) -> str:
    blades = sorted((each for each in gear if each.blade), key=lambda each: each.rank)
    if not blades or not (best := blades[0].blade):
        return "plain"
    if sum(each.blade == best for each in blades) > 1 and best.get("like") == "lightning claw":
        return "lightning claws"
    for each in blades[1:]:
        if each.name != blades[0].name:
            remarks.leave_out(each.name, "a model has one close-combat weapon")
    return define_blade(best, remarks, hint)


def _unit_type(figure: Figure) -> str:
    stats = figure.profile.stats
    return stats.get("unittype", stats.get("type", "")).lower()


def _of_its_type(figure: Figure, remarks: Remarks) -> list[Wargear]:
    kind = _unit_type(figure)
    is_mounted = "(" in figure.profile.stats.get("t", "") or "bike" in kind
    if is_mounted or re.search(r"(?i)\bbiker?s?\b", figure.profile.name):
        return [rider()]
    if "jump" in kind:
        return [Wargear(kind, move=12, deep_strike=True)]
    if re.search("jet|monstrous|beast|cavalry|artillery|super", kind):
        remarks.leave_out(kind[:60].title(), "a type of unit that isn't played here")
    return [Wargear(kind, rules=["relentless"])] if re.search("jet|monstrous", kind) else []


def _bring(key: str, names: list[str], writer: SectionWriter) -> None:
    """A profile that an earlier file defined may name weapons that this one has yet to."""
    for entry in filter(None, (writer.taken.get((key, loose_key(name))) for name in names)):
        writer.define(key, entry)
        _bring("weapons", entry.get("alternative", []), writer)
        _bring("special_rules", entry.get("rules", []), writer)


def group_of(figure: Figure, remarks: Remarks, unit: str, army: str) -> Data:
    """A group's keys, but for its count. The first model of a profile gives it its usual gear."""
    hint = army if loose_key(unit) == loose_key(figure.profile.name) else unit
    gear = figure.gear + _of_its_type(figure, remarks)
    profile = {"name": figure.profile.name or hint} | stats_of(figure.profile, remarks)
    for key in ("save", "invulnerable") if "save" in profile else ():
        profile[key] = min([profile[key], *(getattr(each, key) for each in gear)])
    if figure.cost >= 1:
        profile["points"] = remarks.within("a model's cost", figure.cost, 1, MAX_AMOUNT)
    rules = sorted({rule for each in gear for rule in each.rules})
    for rule in rules[MAX_RULES:]:
        remarks.leave_out(rule, f"a model has at most {MAX_RULES} rules")
    grenades = sorted({each.grenades for each in gear} - {""})
    for each in grenades[:-1]:
        remarks.leave_out(each, "a model has one kind of grenade")
    profile |= {
        "move": max([6, *(each.move for each in gear)]),
        "weapons": _guns(figure, remarks, hint),
        "melee": _melee(gear, remarks, hint),
        "grenades": grenades[-1:],
        "rules": rules[:MAX_RULES],
    }
    if not profile["weapons"] and profile["melee"] == "plain" and profile["bs"]:
        remarks.list_name("the file gives {} no weapons", profile["name"])
    is_stock = stock_profiles().is_stock
    usual = remarks.writer.define("profiles", _brief(profile), hint, is_stock, _GEAR)
    _bring("weapons", usual["weapons"], remarks.writer)
    _bring("melee_weapons", [usual["melee"]], remarks.writer)
    return {"profile": usual["name"]} | {k: profile[k] for k in _GEAR if profile[k] != usual[k]}
