"""How one ship stands, from its file entry to its record and back."""

from collections.abc import Iterator
from typing import Any

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.plugins.building import doubt_of, left_of
from ....scenarios.schema.model import given_or
from ..rules.codes import MAX_CREW, Blast, Fate, Grapple, Part
from ..rules.combat.boarding import grapple
from ..rules.records import Design, Ship, State
from ..rules.sets import has, listed, only, set_of
from ..rules.ships import enemies_of, is_fighting, is_grappled
from ..text.words import Names
from .designs import FULL_CREW
from .naming import find_all, find_among, listed_ships, outfits_in
from .outfits import Catalogues
from .schema import DanceFile, ShipFile

_FACTS = (
    "aid",
    "flank",
    "took_short_range",
    "fired_at_long_range",
    "evasion",
    "repelling",
    "faltered",
    "population_lost",
    "morale_lost",
)
_DAMAGE = (
    "hull_left",
    "population",
    "morale",
    "out",
    "destroyed",
    "disabled",
    "salvoes_left",
    "squadrons_left",
)
PASSING = "burning", "reloading", "repairs", "boarding", "initiative", *_FACTS


def doubts(file: DanceFile) -> Iterator[FieldError]:
    catalogues = Catalogues(file)
    for _, place, ship in listed_ships(file):
        yield from doubt_of(ship, "hull", catalogues.classes.find(ship.ship_class).hull, place)
    yield from catalogues.doubts([*outfits_in(file).values()])


def _left_of_crew(full: int, design: Design, hull: int) -> int:
    """The Population or Morale of a ship that has lost only what its Hull shows."""
    return max(1, full - (design.hull - hull))


def _by_part(
    given: dict[str, int], parts: tuple[str, ...], among: int, place: Place, what: str
) -> Iterator[tuple[int, int, Place]]:
    """The part, the amount and the place of each entry."""
    seen = 0
    for label, amount in given.items():
        part = find_among(label, parts, among, here := (*place, label), what)
        if has(seen, part):
            raise FieldError(here, "is given twice, in different spellings.")
        seen |= only(part)
        yield part, amount, here


def build_ship(file: ShipFile, design: Design, index: int, names: Names, place: Place) -> Ship:
    _check_fate(file, place)
    ship, parts, name = (
        Ship(fate=file.fate, blast=file.blast),
        names.parts(index),
        names.ships[index],
    )
    if file.fate in (Fate.DESTROYED, Fate.SURRENDERED):
        return ship
    ship.hull = left_of(file, "hull", design.hull, place)
    ship.population = given_or(file.population, _left_of_crew(FULL_CREW, design, ship.hull))
    ship.morale = given_or(file.morale, _left_of_crew(design.morale, design, ship.hull))
    if ship.morale > design.morale:
        raise FieldError((*place, "morale"), f"is above its max_morale of {design.morale}.")

    def find(key: str, among: int, what: str) -> int:
        return find_all(getattr(file, key), parts, among, (*place, key), f"{what} of {name}")

    ship.destroyed = find("destroyed", design.components, "a component")
    ship.disabled = find(
        "disabled", set_of((Part.THRUSTERS, Part.ENGINES)), "the thrusters or engines"
    )
    ship.out = ship.destroyed | ship.disabled | find("out", damageable(design), "a part")
    ship.burning = file.burning
    for number, weapon in enumerate(design.weapons):
        ship.salvoes[number] = weapon.salvoes
    for key, among, what, holds in (
        ("salvoes_left", design.tubes, "a torpedo weapon", "the tubes hold"),
        ("squadrons_left", design.bays, "a landing bay", "the bay holds"),
    ):
        for number, left, here in _by_part(
            getattr(file, key), parts, among, (*place, key), f"{what} of {name}"
        ):
            if left > ship.salvoes[number]:
                raise FieldError(here, f"is above the {ship.salvoes[number]} that {holds}.")
            ship.salvoes[number] = left
    if file.fate == Fate.FIGHTING:
        slow = design.tubes | design.novas | design.slow
        ship.reloading = find("reloading", slow, "a torpedo weapon, nova cannon or slow weapon")
        _build_moment(file, ship, parts, name, place)
    return ship


def _build_moment(
    file: ShipFile, ship: Ship, parts: tuple[str, ...], name: str, place: Place
) -> None:
    mendable, what = ship.out & ~ship.destroyed, f"a part of {name} that is out"
    for part, turns, _ in _by_part(file.repairs, parts, mendable, (*place, "repairs"), what):
        ship.repairing |= only(part)
        ship.repair_turns[part] = turns
    ship.initiative = file.initiative or 0
    for fact in _FACTS:
        setattr(ship, fact, getattr(file, fact))
    if ship.population + ship.population_lost > MAX_CREW:
        raise FieldError((*place, "population_lost"), f"and what is left come to over {MAX_CREW}.")


def build_grapples(file: DanceFile, state: State, names: Names) -> None:
    fighting = [each for each in listed_ships(file) if is_fighting(state.ships[each[0]])]
    for index, place, ship in fighting:
        if ship.boarding is not None:
            here, what = (*place, "boarding"), "an enemy that is in the fight"
            target = find_among(ship.boarding, names.ships, enemies_of(state, index), here, what)
            if is_grappled(state.ships[index]) or is_grappled(state.ships[target]):
                raise FieldError(
                    here, "puts a ship in two boarding actions. Give it for the boarder only."
                )
            grapple(state, index, target)
    for index, place, ship in fighting:
        if ship.faltered and not is_grappled(state.ships[index]):
            raise FieldError((*place, "faltered"), "is only for a ship in a boarding action.")


def damageable(design: Design) -> int:
    return design.components | only(Part.THRUSTERS) | only(Part.BRIDGE)


def _check_fate(file: ShipFile, place: Place) -> None:
    if file.fate == Fate.ABSENT:
        raise FieldError((*place, "fate"), "must be fighting, destroyed, surrendered or gone.")
    if (file.blast or file.threatens) and file.fate != Fate.DESTROYED:
        raise FieldError((*place, "blast"), "is only for a wreck. Add 'fate: destroyed'.")
    if (file.blast == Blast.NONE) != (not file.threatens):
        raise FieldError(place, "needs both 'blast' and 'threatens' while it explodes, or neither.")


def capture_ship(ship: Ship, design: Design, index: int, names: Names) -> dict[str, Any]:
    """The keys of a ship's entry that play can change."""
    changes = ShipFile.defaults(*_DAMAGE, *PASSING)
    changes |= {"fate": ship.fate, "blast": ship.blast, "threatens": names.of_ships(ship.threatens)}
    if ship.fate in (Fate.DESTROYED, Fate.SURRENDERED):
        return changes
    parts = names.parts(index)

    def unless_usual(left: int, full: int) -> int | None:
        return None if left == _left_of_crew(full, design, ship.hull) else left

    def stocks(weapons: int) -> dict[str, int]:
        spent = [n for n in listed(weapons) if ship.salvoes[n] < design.weapons[n].salvoes]
        return {parts[n]: ship.salvoes[n] for n in spent}

    return changes | {
        "hull_left": ship.hull if ship.hull < design.hull else None,
        "population": unless_usual(ship.population, FULL_CREW),
        "morale": unless_usual(ship.morale, design.morale),
        "out": names.of_parts(index, ship.out & ~ship.destroyed & ~ship.disabled),
        "destroyed": names.of_parts(index, ship.destroyed),
        "disabled": names.of_parts(index, ship.disabled),
        "repairs": {parts[n]: ship.repair_turns[n] for n in listed(ship.repairing)},
        "burning": ship.burning,
        "reloading": names.of_parts(index, ship.reloading),
        "salvoes_left": stocks(design.tubes),
        "squadrons_left": stocks(design.bays),
        "boarding": names.ships[ship.grappled_with] if ship.grapple == Grapple.BOARDING else None,
        "initiative": ship.initiative or None,
        **{fact: getattr(ship, fact) for fact in _FACTS},
    }
