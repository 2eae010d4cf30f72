"""A starship actor. One system calls it a `starship`, and the other a `ship`."""

from collections import Counter
from dataclasses import replace

from ....rules.text.wording import counted, in_words
from ...files.documents import FieldError
from ...files.spelling import loose_key
from . import prose
from .fields import FoundryDocument
from .items import (
    COMPONENTS,
    WEAPON,
    description,
    guidance_of,
    modifiers_of,
    read_component,
    weapons_among,
)
from .starship import CREW_RATINGS, HULL_TYPES, LOCATIONS, ShipComponent, Starship

MAX_ITEMS = 200  # on one ship
USUAL_CREW = 30

_NUMBERS = {
    "speed": ("engineering.speed", "speed"),
    "manoeuvrability": ("engineering.maneuverability", "manoeuvrability"),
    "detection": ("engineering.detection", "detection"),
    "armour": ("engineering.armour", "armour"),
    "hull": ("hull.integrity.max", "hullIntegrity.max", "hull"),
    "turrets": ("engineering.turretRating", "turretRating", "turrets"),
    "shields": ("engineering.shields", "voidShields", "shields"),
}
_HULL_LEFT = "hull.integrity.value", "hullIntegrity.value"
_OTHER_TYPES = {"destroyer": "raider", "corvette": "frigate"}
_LEAST_HULL = {
    "grand cruiser": 80, "cruiser": 66, "light cruiser": 55, "frigate": 33, "raider": 0,
}  # fmt: skip


def is_starship(actor: FoundryDocument) -> bool:
    """Other games' systems have ships too, but not with both of these."""
    keys = "manoeuvrability", "detection"
    return actor.type in ("starship", "ship") and all(actor.has(*_NUMBERS[key]) for key in keys)


def read_starship(actor: FoundryDocument, notes: list[str]) -> Starship:
    owner, listed = f"{actor.name}: ", actor.data.get("items") or []
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise FieldError((*actor.place, "items"), "must be a list of items.")
    if len(listed) > MAX_ITEMS:
        raise FieldError((*actor.place, "items"), f"holds over {MAX_ITEMS} items.")
    items = [FoundryDocument(each, (*actor.place, "items", n)) for n, each in enumerate(listed)]
    if others := [repr(each.name) for each in items if each.type not in (WEAPON, *COMPONENTS)]:
        notes.append(f"{owner}left out what is neither weapon nor component: {in_words(others)}.")
    fitted = [each for each in items if each.type in COMPONENTS and not guidance_of(each)]
    hired = [each for each in fitted if _rating_of(each)][:1]
    fitted = [each for each in fitted if each not in hired]
    numbers, lost = _numbers(actor, fitted, notes)
    ship = Starship(
        actor.name,
        _hull_type(actor, numbers, notes),
        numbers,
        is_bare=len(others) == len(items),
        weapons=weapons_among(items, owner, notes),
        components=[_without_shields(read_component(each)) for each in fitted],
        hull_lost=lost,
    )
    _check_slots(actor, ship, notes)
    if actor.text("notes", "bio.notes", "complications", "bio.complications") or actor.text(
        "pastHistory", "bio.pastHistory", "machineSpiritOddities"
    ):
        notes.append(f"{owner}left out any rules in its notes, history and complications.")
    posts = (actor.mapping("namedCrew") or actor.mapping("crew.namedCrew")).values()
    if any(each.get("actor") if isinstance(each, dict) else each for each in posts):
        notes.append(f"{owner}left out its named crew, who are actors of their own in Foundry.")
    ship = _crewed(ship, actor, fitted)
    for crew in hired:
        if ship.crew_rating in (None, USUAL_CREW):  # as a new sheet has it
            ship = replace(ship, crew_rating=_rating_of(crew))
            notes.append(f"{owner}has the crew rating of {crew.name!r}.")
        elif ship.crew_rating != _rating_of(crew):
            notes.append(f"{owner}has the crew rating on its sheet, and not that of {crew.name!r}.")
    return ship


def _rating_of(item: FoundryDocument) -> int | None:
    return prose.number_in(description(item), "^crew rating of #")


def _without_shields(component: ShipComponent) -> ShipComponent:
    """A generator's shields are the ship's own number, and not an addition to it."""
    if component.part != "shields":
        return component
    effects = {key: value for key, value in component.effects.items() if key != "shields"}
    return replace(component, effects=effects)


def _numbers(
    actor: FoundryDocument, fitted: list[FoundryDocument], notes: list[str]
) -> tuple[dict[str, int], int]:
    """Its totals, and the Hull that it has lost. Foundry never adds a component to the sheet."""
    given = {key: actor.number(*paths) for key, paths in _NUMBERS.items()}
    numbers = {key: value for key, value in given.items() if value is not None}
    left = actor.number(*_HULL_LEFT)
    full = numbers.pop("hull", 0) or left or 0
    if full > 0:
        numbers["hull"] = full
    lost = 0 if left is None else max(0, full - max(left, 0))
    if full > 0 and lost == full:
        notes.append(f"{actor.name}: has no Hull left, by its sheet, so it starts crippled.")
    is_compendium_hull, added, trusted = actor.has("hull"), [], []
    for item in fitted:
        component = _without_shields(read_component(item))
        if component.part == "shields" and not numbers.get("shields"):
            said = prose.number_in(f"{description(item)} {item.name}", "# void shield")
            numbers["shields"] = modifiers_of(item).get("shields") or said or 1
        for key in () if component.condition else component.effects.keys() & numbers.keys():
            if is_compendium_hull or key in modifiers_of(item):
                numbers[key] += component.effects[key]
                added.append(repr(item.name))
            else:
                trusted.append(repr(item.name))
    for names, told in (
        (added, "added {} to the numbers on its sheet"),
        (trusted, "took the numbers on its sheet to include {} already"),
    ):
        if names:
            notes.append(f"{actor.name}: {told.format(in_words(dict.fromkeys(names)))}.")
    if missing := [key.capitalize() for key in _NUMBERS if key not in numbers]:
        notes.append(f"{actor.name}: gives no {in_words(missing)}, so it has the stock class's.")
    return numbers, lost


def _hull_type(actor: FoundryDocument, numbers: dict[str, int], notes: list[str]) -> str:
    names = {each: each for each in HULL_TYPES} | _OTHER_TYPES
    said = (actor.text(path) for path in ("shipType", "hullType", "hull.class", "hullClass"))
    for text in (*said, actor.text("hull.name", "hullName"), actor.name):
        if found := [name for name in names if loose_key(name) in loose_key(text)]:
            return names[max(found, key=len)]
    if "hull" not in numbers:
        raise actor.error(f"{actor.name!r} has no hull type and no Hull. Fill in its sheet.")
    guess = next(name for name, least in _LEAST_HULL.items() if max(numbers["hull"], 0) >= least)
    notes.append(f"{actor.name}: gives no known hull type, so it is a {guess}, by its Hull.")
    return guess


def _check_slots(actor: FoundryDocument, ship: Starship, notes: list[str]) -> None:
    """Every weapon in the compendium is dorsal until someone moves it."""
    said = actor.text("weaponCapacity")
    slots = {
        place: prose.number_in(said, f"# {place}")
        or actor.number(f"engineering.weaponCapacity.{place}", f"weaponCapacity.{place}")
        for place in LOCATIONS
    }
    for place, count in Counter(each.location for each in ship.weapons).items():
        if any(slots.values()) and count > (room := slots[place] or 0):
            has = f"has {counted(count, f'{place} weapon')} and {counted(room, f'{place} slot')}"
            notes.append(f"{ship.name}: {has}. Check each weapon's location in Foundry.")


def _crewed(ship: Starship, actor: FoundryDocument, fitted: list[FoundryDocument]) -> Starship:
    skill = "crew.skill", "crewSkill"
    named = CREW_RATINGS.get(loose_key(actor.text(*skill)))
    rating = named or actor.number("crew.crewRating", *skill)
    full = actor.number("crew.count.max", "crewCount.max")
    count = actor.number("crew.population", "crew.count.value", "crewCount.value")
    if count and full and full > 200:
        count = max(1, round(100 * count / full))
    elif count and count > 200:  # a headcount, with nothing to compare it with
        count = None
    most = actor.number("crew.morale.max", "crewMorale.max") or None
    morale = actor.number("crew.morale.value", "crewMorale.value") or None
    if most:
        working = (each for each in fitted if not read_component(each).condition)
        added = sum(modifiers_of(each).get("morale", 0) for each in working)
        most, morale = most + added, morale and morale + added
    return replace(
        ship, crew_rating=rating or None, population=count or None, morale=morale, max_morale=most
    )
