"""A starship's items: weapons, the warheads for its tubes, and components."""

import re
from dataclasses import replace
from typing import Any

from ....rules.text.wording import in_words
from ...files.spelling import loose_key
from . import prose
from .fields import FoundryDocument
from .starship import LOCATIONS, ShipComponent, ShipWeapon

WEAPON, COMPONENTS = "shipWeapon", ("shipComponent", "shipUpgrade")

_WARHEAD = "warhead"
_KINDS = {
    _WARHEAD: "warhead",
    "nova-cannon": r"\bnova\b",
    "torpedoes": "tor?pedo",
    "landing-bay": r"\bbay\b|hangar|attack.craft",
    "lance": r"\blances?\b",
    "macrobattery": "macro|cannon|batter|broadside",
}
_PARTS = {
    "shields": r"void ?shield|shield array|shield$",
    "sensors": r"aug[eu]r ?array|auspex",
    "engines": r"plasma ?drive|void ?engine|class [\d.]+\w? drive",
    "bridge": "bridge",
}
_MODIFIERS = {
    "speed": "speed", "manoeuvrability": "manoeuvrability", "detection": "detection",
    "armour": "armour", "hullIntegrity": "hull", "turretRating": "turrets",
    "voidShields": "shields", "morale": "morale", "crewRating": "crew",
}  # fmt: skip


def description(item: FoundryDocument) -> str:
    return item.text("effect", "effects", "notes", "description.value", "description")


def _condition(item: FoundryDocument) -> str:
    said = item.text("condition").lower()
    return said if said == "destroyed" else "" if said in ("", "functional") else "out"


def _is_untyped(item: FoundryDocument) -> bool:
    """The compendium calls them all macrobatteries, and Foundry drops `type` as it loads one."""
    return not item.has("type", "class") and item.text("weaponType") in ("macrobattery", "")


def _kind(item: FoundryDocument) -> str | None:
    said = item.text("type", "class", "weaponType").lower()
    for text in (item.name.lower(), said) if _is_untyped(item) else (said, item.name.lower()):
        if kind := next((kind for kind, sign in _KINDS.items() if re.search(sign, text)), None):
            is_ammunition = kind == "torpedoes" and item.name.lower().endswith("pedo")
            return _WARHEAD if is_ammunition and not item.number("strength") else kind
    return None


def _stats(item: FoundryDocument, kind: str) -> dict[str, Any]:
    damage = "".join(item.text("damage").lower().split()).strip("-–—")
    strength, text = item.number("strength") or None, description(item)
    crit = item.number("crit", "critRating") or 0
    stats = {"strength": strength, "damage": damage, "crit": crit}
    stats["range"] = item.number("range") or None
    if kind == "nova-cannon":
        del stats["strength"], stats["crit"]
    elif kind == "landing-bay":
        stats = {"strength": strength, "squadrons": prose.number_in(text, "# squadrons")}
    elif kind == "torpedoes":
        if damage in ("", "1d10"):  # as a new item has it: the damage is the warhead's
            stats = {"strength": strength}
        if strength and (stored := prose.number_in(text, "store #")):
            stats["salvoes"] = (stored + (prose.number_in(text, "# in tubes") or 0)) // strength
    return {key: value for key, value in stats.items() if value not in (None, "")}


def weapons_among(items: list[FoundryDocument], owner: str, notes: list[str]) -> list[ShipWeapon]:
    """`owner` starts each note. With none, the items are on no ship, and warheads stay apart."""
    found, wordy = [], []
    for item in (each for each in items if each.type == WEAPON):
        text, kind = description(item), _kind(item)
        stats = _stats(item, kind) if kind else {}
        place = item.text("location", "side")
        location = {"star": "starboard"}.get(loose_key(place), loose_key(place))
        problem = ""
        if kind is None:
            problem = "is no kind of weapon that is known here"
        elif prose.spares_the_hull(text) or (
            kind in ("macrobattery", "lance") and "damage" not in stats
        ):
            problem = "does no damage to Hull"
        elif owner and kind != _WARHEAD and location not in LOCATIONS:
            problem = f"is at {place[:20]!r}, and not at one of {in_words(LOCATIONS)}"
        if kind is None or problem:
            notes.append(f"{owner}left out {item.name!r}, which {problem}.")
            continue
        if kind != "macrobattery" and _is_untyped(item):
            notes.append(f"{owner}{item.name!r} is no macrobattery, to judge by its name.")
        qualities = prose.qualities_in(f"{text} {item.text('special')}")
        found.append(ShipWeapon(item.name, kind, location, stats, qualities, _condition(item)))
        is_repeating = (item.number("rof") or 1) > 1
        if is_repeating or prose.has_other_rules(f"{item.text('special')}. {text}"):
            wordy.append(repr(item.name))
    if wordy:
        notes.append(f"{owner}left out the special rules of {in_words(dict.fromkeys(wordy))}.")
    if owner:
        return _loaded(found, items, owner, notes)
    return [replace(each, kind="torpedoes") if each.kind == _WARHEAD else each for each in found]


def guidance_of(item: FoundryDocument) -> int | None:
    return prose.number_in(description(item), r"torpedo rating\W{1,4}#")


def _loaded(
    weapons: list[ShipWeapon], items: list[FoundryDocument], owner: str, notes: list[str]
) -> list[ShipWeapon]:
    """The tubes take the first warhead, and the first guidance system."""
    warheads = [each for each in weapons if each.kind == _WARHEAD]
    guides = [each for each in items if each.type in COMPONENTS and guidance_of(each)]
    weapons = [each for each in weapons if each.kind != _WARHEAD]
    used = int(any(each.kind == "torpedoes" for each in weapons))
    for spare in (*warheads[used:], *guides[used:]):
        why = "its tubes fire only one kind of torpedo" if used else "it has no torpedo tubes"
        notes.append(f"{owner}left out {spare.name!r}, as {why}.")
    stats, qualities = {}, ()
    for warhead in warheads[:used]:
        stats, qualities = warhead.stats, warhead.qualities
        notes.append(f"{owner}its tubes are loaded with {warhead.name!r}.")
    for guide in guides[:used]:
        stats = stats | {"rating": guidance_of(guide)}
        qualities += prose.qualities_in(guide.name)
        notes.append(f"{owner}its torpedoes have the rating of {guide.name!r}.")
    return [
        replace(each, stats=each.stats | stats, qualities=(*each.qualities, *qualities))
        if each.kind == "torpedoes"
        else each
        for each in weapons
    ]


def modifiers_of(item: FoundryDocument) -> dict[str, int]:
    found = {key: item.number(f"modifiers.{field}") for field, key in _MODIFIERS.items()}
    return {key: change for key, change in found.items() if change}


def read_component(item: FoundryDocument) -> ShipComponent:
    said = f"{item.text('componentType', 'class')} {item.name}".lower().removesuffix(" (large)")
    is_field = "gellar" in said
    part = next((part for part, sign in _PARTS.items() if re.search(sign, said)), "")
    effects = prose.effects_in(description(item)) | modifiers_of(item)
    return ShipComponent(item.name, effects, "" if is_field else part, _condition(item))
