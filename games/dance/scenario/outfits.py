"""Looking up what a ship is built from, among the stock things and a scenario's own."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.plugins.building import check_armament
from ....scenarios.schema.catalogue import Catalogue, restated
from ..rules.codes import MAX_WEAPONS, Mount, WeaponKind
from .hulls import CLASSES, COMPONENTS, ClassFile, ComponentFile
from .schema import DanceFile, ShipFile
from .values import read_damage
from .weapons import (
    QUALITIES,
    WEAPONS,
    QualityFile,
    WeaponFile,
    WeaponKindFile,
    WeaponStats,
    spoken_name,
)

_OF_BAYS, _OF_ORDNANCE = ("craft", "squadrons"), ("rating", "salvoes")
_UNUSED = {
    WeaponKind.TORPEDOES: _OF_BAYS,
    WeaponKind.NOVA_CANNON: (*_OF_ORDNANCE, *_OF_BAYS, "strength", "crit"),
    WeaponKind.LANDING_BAY: ("salvoes", "range"),
}


class Mounted(NamedTuple):
    file: WeaponFile
    stats: WeaponKindFile  # its kind's, with its own
    qualities: list[QualityFile]


class Outfit(NamedTuple):
    stats: ClassFile  # its class's, with its own
    weapons: list[Mounted]
    components: list[ComponentFile]

    @property
    def class_name(self) -> str:
        return spoken_name(self.stats.name, CLASSES)

    def added(self, key: str) -> int:
        """What its components add to a number."""
        return sum(getattr(each, key, None) or 0 for each in self.components)


def started(catalogue: Catalogue[Any], each: Any) -> Any:
    """One that gives a type and no `like` starts as the first stock one of that type."""
    if each.like or getattr(each, "type", None) is None:
        return each
    alike = [stock.name for stock in catalogue.stock if stock.type == each.type]
    is_stock = catalogue.with_own([each]).own[0].name in alike
    return each if is_stock else each.model_copy(update={"like": alike[0]})


def _by_type(catalogue: Catalogue[Any], definitions: Iterable[Any]) -> Catalogue[Any]:
    return catalogue.with_own(started(catalogue, each) for each in definitions)


def _find_all(catalogue: Catalogue[Any], names: list[str] | None, place: Place) -> list[Any]:
    return [catalogue.find(name, (*place, catalogue.key, n)) for n, name in enumerate(names or ())]


def _check_stats(given: WeaponStats, stats: WeaponKindFile, place: Place) -> None:
    assert stats.type is not None and stats.damage
    for key in _UNUSED.get(stats.type, (*_OF_ORDNANCE, *_OF_BAYS)):
        if getattr(given, key) is not None:
            kind = spoken_name(stats.name, WEAPONS)
            raise FieldError((*place, key), f"isn't used by a {kind}. Remove it.")
    if stats.type == WeaponKind.MACROBATTERY and read_damage(stats.damage)[:2] != (1, 10):
        raise FieldError(
            (*place, "damage"), "must be 1d10 and a bonus, so that batteries can merge."
        )


class Catalogues:
    def __init__(self, file: DanceFile) -> None:
        self.file = file
        self.qualities = QUALITIES.with_own(file.qualities)
        self.components = COMPONENTS.with_own(file.components)
        self.weapons = _by_type(WEAPONS, file.weapons)
        self.classes = _by_type(CLASSES, file.classes)

    def check(self) -> None:
        """Each definition, used or not, so that a mistake is named where it is."""
        for n, (given, stats) in enumerate(zip(self.file.weapons, self.weapons.own, strict=True)):
            if given.like and given.type not in (None, self.weapons.find(given.like).type):
                raise FieldError(
                    ("weapons", n, "type"), f"isn't that of {given.like!r}. Remove one."
                )
            _check_stats(given, stats, ("weapons", n))
            _find_all(self.qualities, given.qualities, ("weapons", n))
        for n, each in enumerate(self.file.classes):
            self._armament(each.weapons or [], ("classes", n))
            _find_all(self.components, each.components, ("classes", n))
        for n, each in enumerate(self.file.components):
            if each.ram_damage and read_damage(each.ram_damage)[2]:
                raise FieldError(
                    ("components", n, "ram_damage"), "must be dice alone, such as 1d10."
                )

    def _armament(self, weapons: list[WeaponFile], place: Place) -> list[Mounted]:
        return [self._mounted(each, (*place, "weapons", n)) for n, each in enumerate(weapons)]

    def _mounted(self, file: WeaponFile, place: Place) -> Mounted:
        kind = self.weapons.find(file.kind, (*place, "kind"))
        stats = restated(kind, file).model_copy(update={"name": kind.name})
        _check_stats(file, stats, place)
        return Mounted(file, stats, _find_all(self.qualities, stats.qualities, place))

    def outfit(self, ship: ShipFile, place: Place = ()) -> Outfit:
        check_armament(ship, place)
        usual = self.classes.find(ship.ship_class, (*place, "class"))
        stats = restated(usual, ship).model_copy(update={"name": usual.name})
        weapons = stats.weapons
        if ship.prow is not None:
            self.weapons.find(ship.prow, (*place, "prow"))
            others = [each for each in weapons if each.mount != Mount.PROW]
            weapons = [WeaponFile(kind=ship.prow, mount=Mount.PROW), *others]
            if len(weapons) > MAX_WEAPONS:
                raise FieldError(
                    (*place, "prow"), f"is one too many: a ship has at most {MAX_WEAPONS} weapons."
                )
        components = _find_all(self.components, stats.components, place)
        return Outfit(stats, self._armament(weapons, place), components)

    def doubts(self, outfits: list[Outfit]) -> Iterator[FieldError]:
        weapons = [weapon for each in outfits for weapon in each.weapons]
        yield from self.classes.doubts(each.stats for each in outfits)
        yield from self.weapons.doubts(each.stats for each in weapons)
        yield from self.qualities.doubts(one for each in weapons for one in each.qualities)
        yield from self.components.doubts(one for each in outfits for one in each.components)
