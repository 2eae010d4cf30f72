"""A ship as it is built and crewed, from its file entry to its record."""

from typing import Any

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.schema.model import given_or
from ..rules.classes import RAM_DICE, arcs_of
from ..rules.codes import (
    MAX_COUNT,
    MAX_CREW,
    Arc,
    Craft,
    CrewActions,
    CriticalEffect,
    CriticalTable,
    Extended,
    Mount,
    Part,
    Skill,
    WeaponKind,
)
from ..rules.records import Design, Weapon
from ..rules.rulings import RulingsFile
from ..rules.sets import only, set_of
from .crews import SKILLS
from .hulls import NUMBERS
from .outfits import Mounted, Outfit
from .schema import ShipFile
from .values import read_damage

FULL_CREW = 100
SQUADRONS_A_STRENGTH = 3
_HELM_AND_GUNS = 2  # of a crew's actions
_BONUSES = (
    "boarding",
    "raiding",
    "repelling",
    "repairing",
    "population_loss",
    "morale_loss",
    "prow_armour",
)
_CREW_ORDERS = Extended.BACKS_INTO_IT, Extended.TRIAGE, Extended.HOLD_FAST, Extended.DISINFORMATION
_CLOSE_ACTIONS = Extended.REPEL_BOARDERS, Extended.HIT_AND_RUN


def _put(record: Any, key: str, value: int, place: Place, least: int | None = None) -> None:
    """A sum, which may have gone past what its parts were checked against."""
    bounds = type(record).FIELDS[key][0].bounds
    low = given_or(least, bounds.low)
    if not low <= value <= bounds.high:
        what = key.replace("_", " ")
        raise FieldError(
            place, f"bring its {what} to {value}. It must come to {low} to {bounds.high}."
        )
    setattr(record, key, value)


def usual_morale(outfit: Outfit) -> int:
    return max(1, min(FULL_CREW + outfit.added("morale"), MAX_CREW))


def build_design(file: ShipFile, outfit: Outfit, rulings: RulingsFile, place: Place) -> Design:
    design, fitted = Design(ship_class=outfit.stats.type), (*place, "components")
    for key in NUMBERS:
        number = getattr(outfit.stats, key) + outfit.added(key)
        _put(design, key, number, fitted, 1 if key == "hull" else None)
    design.morale = given_or(file.max_morale, max(usual_morale(outfit), file.morale or 0))
    _fit_components(design, outfit, fitted)
    _man(design, file, outfit, rulings, place)
    _arm(design, outfit, rulings, place)
    shields = [Part.SHIELDS] if design.shields else []
    design.components = set_of([*range(design.weapon_count), *shields, Part.SENSORS, Part.ENGINES])
    return design


def _fit_components(design: Design, outfit: Outfit, place: Place) -> None:
    for key in _BONUSES:
        _put(design.fittings, key, outfit.added(key), place)
    design.fittings.teleports = any(each.teleports for each in outfit.components)
    extra = [read_damage(each.ram_damage)[:2] for each in outfit.components if each.ram_damage]
    for sides in (5, 10):
        dice = sum(count for count, own in (RAM_DICE[design.ship_class], *extra) if own == sides)
        _put(design.fittings, f"ram_d{sides}s", dice, place)


def _rating(skill: int | str | None, crew: int, place: Place) -> int:
    rating = crew + int(skill) if isinstance(skill, str) else given_or(skill, crew)
    if not 1 <= rating <= 100:
        raise FieldError(
            place, f"comes to {rating} with a crew of {crew}. It must come to 1 to 100."
        )
    return rating


def _held(rating: int) -> int:
    return max(1, min(rating, 100))


def _man(
    design: Design, file: ShipFile, outfit: Outfit, rulings: RulingsFile, place: Place
) -> None:
    crew = _held(given_or(file.crew, rulings.crew_rating) + outfit.added("crew"))
    design.skills[Skill.CREW] = design.crew_skills[Skill.CREW] = crew
    design.officer_count = len(file.officers)
    for key, skill in SKILLS.items():
        bonus = outfit.added(key)
        usual = _held(_rating(getattr(file.skills, key), crew, (*place, "skills", key)) + bonus)
        design.skills[skill] = design.crew_skills[skill] = usual
        for n, officer in enumerate(file.officers):
            if (given := getattr(officer.skills, key)) is None:
                continue
            own = _held(_rating(given, crew, (*place, "officers", n, "skills", key)) + bonus)
            if own > usual:
                design.officers[n].skills[skill] = own
                design.officers[n].expertise += 1
                design.skills[skill] = max(design.skills[skill], own)
    crews = crew // 10 - _HELM_AND_GUNS if rulings.crew_actions == CrewActions.BY_RATING else 0
    barred = _CREW_ORDERS * (not rulings.crew_orders) + _CLOSE_ACTIONS * (not rulings.close_actions)
    actions = given_or(file.actions, max(1, crews, len(file.officers)))
    design.actions = min(actions, len(Extended) - len(barred))


def _arm(design: Design, outfit: Outfit, rulings: RulingsFile, place: Place) -> None:
    design.weapon_count = len(outfit.weapons)
    for number, each in enumerate(outfit.weapons):
        weapon = design.weapons[number] = _build_weapon(each, rulings, (*place, "weapons", number))
        own, arcs = only(number), arcs_of(each.file.mount, design.ship_class)
        match weapon.kind:
            case WeaponKind.MACROBATTERY:
                design.batteries |= own
                bonus = weapon.bonus + outfit.added("battery_damage")
                _put(design.weapons[number], "bonus", max(0, bonus), (*place, "components"))
            case WeaponKind.TORPEDOES:
                design.tubes |= own
            case WeaponKind.NOVA_CANNON:
                design.novas |= own
            case WeaponKind.LANDING_BAY:
                design.bays, arcs = design.bays | own, tuple(Arc)
                design.patrols |= own * (weapon.craft == Craft.FIGHTERS)
        design.slow |= own * weapon.slow
        is_ordnance = (design.tubes | design.novas) & own
        if rulings.fixed_ordnance and is_ordnance and each.file.mount == Mount.PROW:
            arcs = (Arc.FORE,)
        for arc in arcs:
            design.in_arc[arc] |= own


def _build_weapon(mounted: Mounted, rulings: RulingsFile, place: Place) -> Weapon:
    stats = mounted.stats
    dice, sides, bonus = read_damage(stats.damage or "")
    weapon = Weapon(
        kind=stats.type,
        dice=dice,
        sides=sides,
        bonus=bonus,
        strength=stats.strength,
        crit=stats.crit,
        range=stats.range or 0,
    )

    def given(key: str) -> list[Any]:
        return [own for each in mounted.qualities if (own := getattr(each, key)) is not None]

    def last(key: str) -> Any:
        return [0, *given(key)][-1]

    for key in ("accuracy", "penetration"):
        _put(weapon, key, sum(given(key)), (*place, "qualities"))
    is_simple = rulings.critical_table == CriticalTable.SIMPLE
    if not (is_simple and last("critical") == CriticalEffect.TWO_COMPONENTS):
        weapon.effect = last("critical")
    if weapon.kind <= WeaponKind.LANCE:
        weapon.hit_degrees, weapon.slow = last("hit_degrees"), bool(last("slow"))
    elif weapon.kind == WeaponKind.TORPEDOES:
        weapon.guided = bool(last("guided"))
        weapon.rating = given_or(stats.rating, rulings.torpedo_rating)
        weapon.salvoes = given_or(stats.salvoes, rulings.torpedo_salvoes)
    elif weapon.kind == WeaponKind.LANDING_BAY:
        weapon.craft, weapon.rating = given_or(stats.craft, Craft.BOMBERS), stats.rating or 0
        weapon.salvoes = given_or(
            stats.squadrons, min(SQUADRONS_A_STRENGTH * weapon.strength, MAX_COUNT)
        )
    return weapon
