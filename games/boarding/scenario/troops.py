"""A ship's own troops: units that another game's file keeps between boarding actions."""

from collections.abc import Callable, Sequence
from typing import Any

from ....scenarios.files.documents import Document, FieldError
from ....scenarios.library import UserLibrary
from ....scenarios.library.copying import Copier
from ....scenarios.schema.catalogue import MAX_DEFINITIONS
from ....scenarios.schema.model import Model, given_or, key, parse
from ....scenarios.schema.naming import require_distinct, spare_name
from ..rules.codes import MAX_ARMY_GROUPS, MAX_GROUPS, MAX_MODELS, MAX_UNITS
from ..rules.records import Setup
from .armies import unit_names
from .armoury import Armoury
from .definitions import MeleeWeaponFile, ProfileFile, SpecialRuleFile, WeaponFile
from .schema import ArmyFile, BoardingFile, GroupFile, UnitFile
from .units import UnitBuilder

DEFINITIONS = "profiles", "weapons", "melee_weapons", "special_rules"
PARTY = "Command Party"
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


def with_leaders(
    units: Sequence[UnitFile], leaders: Sequence[GroupFile], party: Callable[[], str]
) -> tuple[list[UnitFile], int]:
    """With officers shared among them, and how many of those, from the first, found a place.

    One with no unit to join starts a new one, which `party` names.
    """
    found, led = list(units), [0] * (len(units) + len(leaders))
    for placed, leader in enumerate(leaders):
        room = [n for n, each in enumerate(found) if _has_room(each, is_party=n >= len(units))]
        is_full = sum(len(each.models) for each in found) >= MAX_ARMY_GROUPS
        if is_full or (not room and len(found) >= MAX_UNITS):
            return found, placed
        if room:
            at = min(room, key=lambda n: (_goes_apart(found[n]), led[n]))
            found[at] = found[at].model_copy(update={"models": [*found[at].models, leader]})
            led[at] += 1
        else:
            found.append(UnitFile(name=party(), models=[leader]))
    return found, len(leaders)


def _has_room(unit: UnitFile, is_party: bool) -> bool:
    """Any other unit of one model may be a walker."""
    models = sum(each.count for each in unit.models)
    return (is_party or models > 1) and models < MAX_MODELS and len(unit.models) < MAX_GROUPS


def _goes_apart(unit: UnitFile) -> bool:
    return unit.scout or unit.deep_strike or unit.move is not None


def copied_units(troops: TroopsFile, ship: str, copier: Copier) -> list[UnitFile]:
    """With what they use copied into a scenario, where no ship's definitions change another's."""
    if not any(getattr(troops, each) for each in DEFINITIONS):
        return troops.units
    library = UserLibrary(Document({"library": ship, "boarding": troops.as_data()}, ship))
    section = library.section("boarding")
    return [copier.piece(section, "units", number) for number in range(len(troops.units))]
