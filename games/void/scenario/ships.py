"""One ship, from its file entry to its records and back."""

from collections.abc import Iterator, Sequence
from typing import Any

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.plugins.building import doubt_of, left_of
from ....scenarios.schema.model import given_or
from ....scenarios.schema.naming import names_by_index
from ..rules.codes import (
    FIRST_ALLY,
    FIRST_NPC,
    MAX_SHIPS,
    PLAYER,
    Condition,
    Cover,
    Fate,
    WeaponKind,
)
from ..rules.geometry import needs_loading
from ..rules.records import Design, Ship, State, Weapon
from ..rules.rulings import RulingsFile
from .definition_schema import CLASS_CHOICE
from .designs import Shipyard, shortened
from .schema import AllyFile, NpcFile, ShipFile, VoidFile

_MARKS = {
    Condition.SHIELDS: "shields_down",
    Condition.WEAPONS: "disarmed",
    Condition.ENGINARIUM: "drifting",
}
_NPC_FACTS = "range", "bearing", "aspect", "has_run_silent", "surprised", "rounds_fleeing"


def listed_ships(file: VoidFile) -> Iterator[tuple[int, Place, ShipFile]]:
    """Each ship's index in the state, its place in the file, and its entry."""
    yield PLAYER, ("players",), file.players
    yield from ((FIRST_ALLY + n, ("allies", n), ship) for n, ship in enumerate(file.allies))
    yield from ((FIRST_NPC + n, ("npc", n), ship) for n, ship in enumerate(file.npc))


def npc_numbers(file: VoidFile) -> list[int]:
    """Hidden ships are numbered last, or a gap in the numbers would give them away."""
    order = sorted(range(len(file.npc)), key=lambda n: file.npc[n].hidden != Cover.NONE)
    return [order.index(n) + 1 for n in range(len(file.npc))]


def class_names(file: VoidFile) -> dict[int, str]:
    """A transport is called one, though it has a raider's numbers."""
    yard = Shipyard(file)
    return {
        index: ship.ship_class
        if ship.ship_class in CLASS_CHOICE.aliases
        else yard.class_of(ship, place).name
        for index, place, ship in listed_ships(file)
    }


def ship_names(file: VoidFile, numbers: Sequence[int] | None = None) -> tuple[str, ...]:
    numbers, classes = numbers or npc_numbers(file), class_names(file)

    def default(index: int, ship: ShipFile) -> str:
        kind = shortened(classes[index])
        if index == PLAYER:
            return f"Players' {kind}"
        if index < FIRST_NPC:
            return f"Allied {kind} {index - FIRST_ALLY + 1}"
        return f"{kind[0].upper()}{kind[1:]} {numbers[index - FIRST_NPC]}"

    return names_by_index(listed_ships(file), MAX_SHIPS, default)


def numbered_as(file: VoidFile, numbers: Sequence[int]) -> VoidFile:
    """With its NPC ships' names spelt out, if they would otherwise get other numbers."""
    if list(numbers) == npc_numbers(file):
        return file
    names = zip(file.npc, ship_names(file, numbers)[FIRST_NPC:], strict=False)
    npc = [ship.model_copy(update={"name": name}) for ship, name in names]
    return file.model_copy(update={"npc": npc})


def npc_tags(file: VoidFile) -> tuple[str, ...]:
    """For pictures: the numbers that end the ships' names, if they have those."""
    endings = [name.split()[-1] for name in ship_names(file)[FIRST_NPC:] if name]
    are_numbers = len({*endings} & {*"123456789"}) == len(endings)
    return tuple(endings if are_numbers else map(str, npc_numbers(file)))


def doubts(file: VoidFile) -> Iterator[FieldError]:
    yard = Shipyard(file)
    for _, place, ship in listed_ships(file):
        for key in ("hull", "shields"):
            yield from doubt_of(ship, key, getattr(yard.class_of(ship), key), place)
    yield from yard.doubts([ship for _, _, ship in listed_ships(file)])


def full_load(weapon: Weapon, index: int, rulings: RulingsFile) -> int:
    if not needs_loading(weapon):
        return 0
    if index == PLAYER:
        return 1
    return rulings.npc_squadrons if weapon.kind == WeaponKind.HANGAR else rulings.npc_torpedoes


def build_ship(
    file: ShipFile, design: Design, index: int, yard: Shipyard, state: State, place: Place
) -> None:
    ship = state.ships[index]
    ship.fate = Fate.FIGHTING
    ship.hull = left_of(file, "hull", design.hull, place)
    ship.shields = left_of(file, "shields", design.shields, place)
    for number, weapon in enumerate(yard.weapons_of(file, place)):
        here, built = (*place, "weapons", number), design.weapons[number]
        if weapon.shots is not None and not needs_loading(built):
            raise FieldError(
                (*here, "shots"), "is only for torpedoes and hangars, and guns that must reload."
            )
        if index == PLAYER and (weapon.shots or 0) > 1:
            raise FieldError((*here, "shots"), "must be 0 or 1: the players reload between shots.")
        if weapon.offline and index != PLAYER:
            raise FieldError(
                (*here, "offline"), "is only for the players. Use 'conditions: [weapons]'."
            )
        ship.shots[number] = given_or(weapon.shots, full_load(built, index, yard.rulings))
        state.command.offline[number] |= weapon.offline
    if isinstance(file, AllyFile):
        _mark_track(file, design, ship, place)
    if isinstance(file, NpcFile):
        for fact in _NPC_FACTS:
            setattr(ship, fact, getattr(file, fact))
        ship.cover = file.hidden
        ship.has_run_silent |= file.hidden == Cover.SILENT
        if file.seen_to_hide and file.hidden != Cover.SILENT:
            raise FieldError((*place, "seen_to_hide"), "is only for a ship with 'hidden: silent'.")
        ship.seen_to_hide = given_or(file.seen_to_hide, _is_lying_low(ship))


def _is_lying_low(ship: Ship) -> bool:
    return ship.cover == Cover.SILENT and ship.disarmed


def drop_shields(file: ShipFile, ship: Ship, place: Place) -> None:
    if file.shields_left:
        raise FieldError(
            (*place, "shields_left"), "must be 0 while a Critical keeps the shields down."
        )
    ship.shields = 0


def _mark_track(file: AllyFile, design: Design, ship: Ship, place: Place) -> None:
    if file.fate == Fate.ABSENT:
        raise FieldError((*place, "fate"), "must be fighting, destroyed, fled, warped or captured.")
    ship.fate = Fate.DESTROYED if Condition.MELTDOWN in file.conditions else file.fate
    for condition, mark in _MARKS.items():
        setattr(ship, mark, condition in file.conditions)
    if ship.shields_down:
        drop_shields(file, ship, place)
    ship.shields_down |= ship.shields == 0 < design.shields


def capture_ship(
    file: ShipFile, design: Design, index: int, yard: Shipyard, state: State
) -> dict[str, Any]:
    """The keys of a ship's entry that play can change."""
    ship, weapons = state.ships[index], yard.weapons_of(file)
    changes: dict[str, Any] = {
        "hull_left": ship.hull if ship.hull < design.hull else None,
        "shields_left": ship.shields if ship.shields < design.shields else None,
    }
    now = [
        weapon.model_copy(
            update={
                "shots": None if shots == full_load(built, index, yard.rulings) else shots,
                "offline": index == PLAYER and offline,
            }
        )
        for weapon, built, shots, offline in zip(
            weapons, design.weapons, ship.shots, state.command.offline, strict=False
        )
    ]
    if now != weapons:
        changes |= {"weapons": now, "prow": None}
    if index != PLAYER:
        marked = [condition for condition, mark in _MARKS.items() if getattr(ship, mark)]
        changes |= {"conditions": marked, "fate": ship.fate or Fate.FIGHTING}  # or is awaited
    if index >= FIRST_NPC:
        changes |= {fact: getattr(ship, fact) for fact in _NPC_FACTS} | {"hidden": ship.cover}
        is_implied = ship.seen_to_hide == _is_lying_low(ship)
        changes["seen_to_hide"] = None if is_implied else ship.seen_to_hide
    return changes
