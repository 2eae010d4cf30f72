"""The names of a file's ships and weapons, and finding what a name stands for."""

from collections.abc import Iterable, Iterator, Sequence

from ....scenarios.files.documents import Place
from ....scenarios.files.spelling import loose_key
from ....scenarios.schema.model import MAX_NAME
from ....scenarios.schema.naming import find_name, names_by_index
from ..rules.codes import MAX_SHIPS, PER_SIDE, Part
from ..rules.sets import has, set_of
from ..text.words import Names, spoken
from .outfits import Catalogues, Mounted, Outfit
from .schema import DanceFile, ShipFile
from .weapons import WEAPONS, spoken_name


def listed_ships(file: DanceFile) -> Iterator[tuple[int, Place, ShipFile]]:
    """Each ship's index in the state, its place in the file, and its entry."""
    yield from ((n, ("players", n), ship) for n, ship in enumerate(file.players))
    yield from ((PER_SIDE + n, ("npc", n), ship) for n, ship in enumerate(file.npc))


def outfits_in(file: DanceFile) -> dict[int, Outfit]:
    catalogues = Catalogues(file)
    return {index: catalogues.outfit(ship, place) for index, place, ship in listed_ships(file)}


def _numbered(stem: str, number: int) -> str:
    """Short enough to be written in a file."""
    return f"{stem[: MAX_NAME - 3].rstrip()} {number}"


def _told_apart(labels: list[str], reserved: Iterable[str] = ()) -> tuple[str, ...]:
    """Those that could be taken for another are numbered."""
    keys, found = [*map(loose_key, (*labels, *reserved))], []
    taken = set(keys)
    for label in labels:
        if keys.count(loose_key(label)) > 1:
            stem, number = label, 1
            while loose_key(label := _numbered(stem, number)) in taken:
                number += 1
            taken.add(loose_key(label))
        found.append(label)
    return tuple(found)


def _label(weapon: Mounted) -> str:
    """Its name, or such as "prow lance"."""
    plain = f"{spoken(weapon.file.mount)} {spoken_name(weapon.stats.name, WEAPONS)}"
    return weapon.file.name or plain[:MAX_NAME].rstrip()


def names_in(file: DanceFile, outfits: dict[int, Outfit] | None = None) -> Names:
    outfits = outfits or outfits_in(file)

    def default_name(index: int, _: ShipFile) -> str:
        kind = outfits[index].class_name
        stem = f"Players' {kind}" if index < PER_SIDE else kind[0].upper() + kind[1:]
        return _numbered(stem, index % PER_SIDE + 1)

    weapons: list[tuple[str, ...]] = [()] * MAX_SHIPS
    officers, classes, named = weapons.copy(), [""] * MAX_SHIPS, [0] * MAX_SHIPS
    for index, _, ship in listed_ships(file):
        outfit = outfits[index]
        weapons[index] = _told_apart([*map(_label, outfit.weapons)], map(spoken, Part))
        officers[index] = _told_apart([each.name or "Officer" for each in ship.officers])
        named[index] = set_of(n for n, each in enumerate(outfit.weapons) if each.file.name)
        classes[index] = outfit.class_name
    ships = names_by_index(listed_ships(file), MAX_SHIPS, default_name)
    return Names(ships, tuple(weapons), tuple(named), tuple(officers), tuple(classes))


def find_among(name: str, names: Sequence[str], among: int, place: Place, what: str) -> int:
    """Where a name stands, which must be in the set `among`."""
    allowed = [each if has(among, index) else "" for index, each in enumerate(names)]
    return find_name(name, allowed, place, what)


def find_all(
    given: Sequence[str], names: Sequence[str], among: int, place: Place, what: str
) -> int:
    return set_of(find_among(each, names, among, (*place, n), what) for n, each in enumerate(given))
