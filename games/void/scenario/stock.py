"""The author's ship classes and weapons, and special rules that lend one kind another's ways."""

from ....rules.text.wording import spoken
from ....scenarios.schema.catalogue import Catalogue
from ..rules.codes import MAX_POINTS, ShipClass, WeaponKind
from .definition_schema import CLASS_CHOICE, KIND_CHOICE, ClassFile, SpecialRuleFile, WeaponTypeFile


def _class(name: str, size: ShipClass, *numbers: int | str | None) -> ClassFile:
    keys = dict(zip(("hull", "shields", "armour", "turrets", "damage"), numbers, strict=True))
    weapons = ["broadside macrobattery", "prow macrobattery"]
    return ClassFile.model_validate({"name": name, "size": size, "weapons": weapons} | keys)


_NUMBERS = {
    ShipClass.RAIDER: (3, 2, 0, 1, "1d5l"),
    ShipClass.FRIGATE: (5, 2, 1, 2, "1d5"),
    ShipClass.LIGHT_CRUISER: (8, 4, 2, 2, "1d10l"),
    ShipClass.CRUISER: (10, 6, 2, 3, "1d10"),
    ShipClass.BATTLECRUISER: (12, 8, 4, 3, "1d10h"),
    ShipClass.BATTLESHIP: (15, 10, 4, 4, "2d10"),
}
CLASSES = Catalogue(
    "classes",
    "a ship class",
    [_class(spoken(size), size, *numbers) for size, numbers in _NUMBERS.items()],
    _class("plain", ShipClass.FRIGATE, None, 0, 0, 0, None),
    CLASS_CHOICE.aliases,
)
WEAPONS = Catalogue(
    "weapons",
    "a weapon",
    [WeaponTypeFile(name=spoken(kind), kind=kind) for kind in WeaponKind],
    WeaponTypeFile(name="plain"),
    KIND_CHOICE.aliases,
)
SPECIAL_RULES = Catalogue(
    "special_rules",
    "a special rule",
    [
        SpecialRuleFile(name="ignores shields", ignores_shields=MAX_POINTS),
        SpecialRuleFile(name="ignores armour", ignores_armour=MAX_POINTS),
        SpecialRuleFile(name="ignores turrets", ignores_turrets=MAX_POINTS),
        SpecialRuleFile(name="drains shields", drains_shields=1),
        SpecialRuleFile(name="interceptable", interceptable=True),
        SpecialRuleFile(name="runs on", runs_on=True),
        SpecialRuleFile(name="must reload", must_reload=True),
    ],
    SpecialRuleFile(name="plain"),
)
