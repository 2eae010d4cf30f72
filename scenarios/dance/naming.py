"""The names of a file's ships and weapons, and finding what a name stands for."""

from collections.abc import Iterator, Sequence

from ...rules.core.wording import told_apart
from ...rules.dance.classes import ARMAMENTS
from ...rules.dance.codes import MAX_SHIPS, PER_SIDE, Mount
from ...rules.dance.sets import has, set_of
from ...rules.dance.words import Names, spoken
from ..documents import Fault, Place
from ..schema import find_name, require_distinct
from .schema import DanceFile, ShipFile, WeaponFile


def listed_ships(file: DanceFile) -> Iterator[tuple[int, Place, ShipFile]]:
    """Each ship's index in the state, its place in the file, and its entry."""
    yield from ((n, ("players", n), ship) for n, ship in enumerate(file.players))
    yield from ((PER_SIDE + n, ("npc", n), ship) for n, ship in enumerate(file.npc))


def weapons_of(ship: ShipFile, place: Place) -> list[WeaponFile]:
    if ship.weapons is not None and ship.prow is not None:
        raise Fault((*place, "prow"), "can't stand beside 'weapons'. List the prow weapon there.")
    if ship.weapons is not None:
        return ship.weapons
    stock = ARMAMENTS[ship.ship_class]
    if ship.prow is not None:
        stock = (Mount.PROW, ship.prow), *(each for each in stock if each[0] != Mount.PROW)
    return [WeaponFile(kind=pattern, mount=mount) for mount, pattern in stock]


def _labels(weapons: list[WeaponFile]) -> tuple[str, ...]:
    """Such as "prow lance", and "dorsal macrocannon 2" where there are several alike."""
    plain = [f"{spoken(each.mount)} {spoken(each.kind)}" for each in weapons]
    return tuple(told_apart(plain))


def names_in(file: DanceFile) -> Names:
    """A ship with no name is called by its class, such as "Frigate 2"."""
    ships: list[str] = [""] * MAX_SHIPS
    weapons: list[tuple[str, ...]] = [()] * MAX_SHIPS
    for index, place, ship in listed_ships(file):
        kind = spoken(ship.ship_class)
        default = f"Players' {kind}" if index < PER_SIDE else kind.capitalize()
        ships[index] = ship.name or f"{default} {index % PER_SIDE + 1}"
        weapons[index] = _labels(weapons_of(ship, place))
    require_distinct([(place, ships[index]) for index, place, _ in listed_ships(file)])
    return Names(tuple(ships), tuple(weapons))


def find_among(name: str, names: Sequence[str], among: int, place: Place, what: str) -> int:
    """Where a name stands, which must be in the set `among`."""
    allowed = [each if has(among, index) else "" for index, each in enumerate(names)]
    return find_name(name, allowed, place, what)


def find_all(
    given: Sequence[str], names: Sequence[str], among: int, place: Place, what: str
) -> int:
    return set_of(find_among(each, names, among, (*place, n), what) for n, each in enumerate(given))
