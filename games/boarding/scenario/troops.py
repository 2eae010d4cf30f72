"""A ship's own troops: units that another game's file keeps between boarding actions."""

from contextlib import suppress
from typing import Any

from ....scenarios.files.documents import FieldError
from ....scenarios.schema.catalogue import MAX_DEFINITIONS, Catalogue, named
from ....scenarios.schema.model import MAX_NAME, Model, given_or, key, parse
from ....scenarios.schema.naming import require_distinct, spare_name
from ..rules.codes import MAX_ARMY_GROUPS, MAX_UNITS
from ..rules.records import Setup
from .armies import unit_names
from .armoury import Armoury
from .definitions import MeleeWeaponFile, ProfileFile, SpecialRuleFile, WeaponFile
from .schema import ArmyFile, BoardingFile, GroupFile, UnitFile
from .units import UnitBuilder

DEFINITIONS = "profiles", "weapons", "melee_weapons", "special_rules"
_LASTING = {"name", "models", "rules", "move", "scout", "deep_strike", "weapons_lost"}


class TroopsFile(Model):
    units: list[UnitFile] = key(..., "Its units.", max_length=MAX_UNITS)
    profiles: list[ProfileFile] = key([], "Their profiles.", max_length=MAX_DEFINITIONS)
    weapons: list[WeaponFile] = key([], "Their guns.", max_length=MAX_DEFINITIONS)
    melee_weapons: list[MeleeWeaponFile] = key([], "Their blades.", max_length=MAX_DEFINITIONS)
    special_rules: list[SpecialRuleFile] = key([], "Their rules.", max_length=MAX_DEFINITIONS)

    shorthand = "units"

    def as_army(self) -> BoardingFile:
        own = {each: getattr(self, each) for each in DEFINITIONS}
        return BoardingFile.model_construct(
            attacker=ArmyFile.model_construct(units=self.units), **own
        )


def alive(group: GroupFile) -> int:
    return given_or(group.left, group.count)


def check_troops(data: Any) -> dict[str, Any]:
    """Every unit gets a name, by which its losses come back."""
    troops = parse(TroopsFile, data)
    armoury = Armoury.of(troops.as_army())
    builder = UnitBuilder(armoury, Setup())
    for number, unit in enumerate(troops.units):
        _check_unit(unit, builder, ("units", number))
    if (groups := sum(len(unit.models) for unit in troops.units)) > MAX_ARMY_GROUPS:
        problem = f"has {groups} groups of models, and an army can have {MAX_ARMY_GROUPS}."
        raise FieldError(("units",), problem)
    require_distinct((("units", n), each.name) for n, each in enumerate(troops.units) if each.name)
    taken, units = [each.name for each in troops.units], []
    for unit, usual in zip(troops.units, unit_names(troops.as_army(), 0, armoury), strict=False):
        taken.append(unit.name or spare_name(usual.rpartition(" ")[0], taken))
        units.append(unit.model_copy(update={"name": taken[-1]}))
    return troops.model_copy(update={"units": units}).as_data()


def _check_unit(unit: UnitFile, builder: UnitBuilder, place: tuple[str, int]) -> None:
    for each in unit.as_data().keys() - _LASTING:
        raise FieldError((*place, each), "is only for a unit in a boarding action. Remove it.")
    if not builder.build(unit, place)[0].armour and unit.weapons_lost:
        raise FieldError((*place, "weapons_lost"), "is only for a walker.")
    for number, group in enumerate(unit.models):
        wounds = builder.armoury.profile_of(group, place).w if alive(group) else 1
        if alive(group) > group.count or group.wounds_taken >= (wounds or 1):
            problem = "has more models left, or more wounds taken, than it can."
            raise FieldError((*place, "models", number), problem)


def tagged(name: str, tag: str) -> str:
    """Such as "Armsmen (Tithe)", with room left for a number."""
    return f"{name[: MAX_NAME // 2].strip()} ({tag[: MAX_NAME // 2 - 6].strip()})"


class SharedArmoury:
    """The definitions of two ships' troops in one scenario, where neither changes the other's."""

    def __init__(self) -> None:
        self.own: dict[str, list[Any]] = {each: [] for each in DEFINITIONS}
        self._stock = Armoury.of(BoardingFile.model_construct())

    def _stock_entry(self, sort: str, name: str) -> Any:
        with suppress(FieldError):
            return getattr(self._stock, sort).find(name)
        return None

    def free_name(self, name: str, tag: str, sort: str) -> str:
        """A unit's 'weapons' may name anything but a profile, so those share their names."""
        sorts = DEFINITIONS[:1] if sort == "profiles" else DEFINITIONS[1:]
        taken = [entry for each in sorts for entry in self.own[each]]
        if named(name, taken) or any(self._stock_entry(each, name) for each in sorts):
            return spare_name(tagged(name, tag), (each.name for each in taken))
        return name

    def units_of(self, troops: TroopsFile, ship: str) -> list[UnitFile]:
        """With what they use copied in, under the names that it has here."""
        armoury, names = Armoury.of(troops.as_army()), dict[tuple[str, str], str]()
        catalogues: dict[str, Catalogue[Any]] = {n: getattr(armoury, n) for n in DEFINITIONS}
        sorts = {type(each.plain): sort for sort, each in catalogues.items()}

        def copied(name: str, sort: str | None) -> str:
            entry = catalogues[sort].find(name) if sort else armoury.gear(name, ())
            sort = sorts[type(entry)]
            if (sort, entry.name) not in names:
                # Named before it is followed, since two guns can be each other's alternative.
                new = names[sort, entry.name] = self.free_name(entry.name, ship, sort)
                whole = followed(entry).model_copy(update={"like": None})
                if whole in (
                    self._stock_entry(sort, entry.name),
                    named(entry.name, self.own[sort]),
                ):
                    names[sort, entry.name] = entry.name
                else:
                    self.own[sort].append(whole.model_copy(update={"name": new}))
            return names[sort, entry.name]

        def followed(owner: Any) -> Any:
            changes = {}
            for field, sort in _REFERENCES.items():
                if isinstance(value := getattr(owner, field, None), str):
                    changes[field] = copied(value, sort)
                elif value:
                    changes[field] = [copied(each, sort) for each in value]
            return owner.model_copy(update=changes)

        if not any(getattr(troops, each) for each in DEFINITIONS):
            return troops.units
        return [
            followed(unit).model_copy(update={"models": [*map(followed, unit.models)]})
            for unit in troops.units
        ]


# The keys that name a definition, each with its sort. 'weapons' may name any gear.
_REFERENCES = {
    "profile": "profiles",
    "weapons": None,
    "alternative": "weapons",
    "melee": "melee_weapons",
    "grenades": "melee_weapons",
    "rules": "special_rules",
}
