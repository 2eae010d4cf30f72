"""The stock ships, weapons and special rules, and a file's ships as designs."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ....rules.core.action_space import slug
from ....rules.text.wording import told_apart
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.files.spelling import loose_key
from ....scenarios.schema.catalogue import Catalogue, restated
from ....scenarios.schema.model import given_or, parse
from ....scenarios.schema.naming import names_by_index
from ..rules.codes import (
    CM,
    FLEET,
    MAX_BONUS,
    MAX_SHIPS,
    TURN_STEP,
    Arc,
    Craft,
    GunKind,
    Mount,
    ShipType,
)
from ..rules.records import Design, Gun, Setup, Special
from ..rules.rulings import RulingsFile
from ..text.words import SIDE_NAMES, GunLabels, Names
from .designs import ClassFile, DesignFile, GunFile, SpecialRuleFile, WeaponFile
from .schema import ShipFile, TorpedoFile

CRAFT_SPEEDS = {Craft.FIGHTERS: 30, Craft.BOMBERS: 20, Craft.ASSAULT_BOATS: 30, Craft.GUNSHIPS: 20}
_ARCS = {
    Mount.DORSAL: [Arc.FRONT, Arc.STARBOARD, Arc.PORT],
    Mount.STARBOARD: [Arc.STARBOARD],
    Mount.PORT: [Arc.PORT],
    Mount.PROW: [Arc.FRONT],
    Mount.AFT: [Arc.REAR],
    Mount.KEEL: list(Arc),
}


def _each_side(*guns: str) -> list[str]:
    return [f"{side} {gun}" for gun in guns for side in ("port", "starboard")]


_COLUMNS = (
    "type", "points", "hits", "speed", "turn", "turn_after", "radius", "shields", "armour",
    "prow_armour", "turrets", "torpedoes", "guns",
)  # fmt: skip
_CLASSES = {
    "destroyer": ("escort", 30, 1, 30, 90, 0, 1.6, 1, 4, 4, 1, 2, ["dorsal battery 1@30"]),
    "frigate": ("escort", 35, 1, 25, 90, 0, 1.6, 1, 5, 5, 2, 0, ["dorsal battery 4@30"]),
    "light cruiser": (
        "capital", 110, 6, 25, 90, 10, 1.6, 1, 5, 5, 1, 0,
        [*_each_side("battery 4@30"), "prow lance 3@30"],
    ),
    "cruiser": (
        "capital", 180, 8, 20, 45, 10, 1.6, 2, 5, 6, 2, 6, _each_side("battery 6@30", "lance 2@30"),
    ),
    "carrier": (
        "capital", 220, 8, 20, 45, 10, 1.6, 2, 5, 6, 3, 6, _each_side("battery 6@30", "bays 2"),
    ),
    "battlecruiser": (
        "capital", 270, 8, 20, 45, 10, 1.6, 2, 5, 6, 2, 0,
        [*_each_side("battery 6@45", "bays 2"), "dorsal lance 2@60", "prow nova cannon"],
    ),
    "battleship": (
        "capital", 345, 12, 20, 45, 15, 3, 4, 5, 6, 4, 9,
        [*_each_side("battery 12@60"), "dorsal lance 3@60"],
    ),
    "platform": ("defence", 30, 1, 0, 0, 0, 1.6, 1, 6, 6, 2, 6, []),
}  # fmt: skip
_EXTRAS = {"light cruiser": {"special": ["improved thrusters"]}, "battleship": {"battleship": True}}
_PLAIN = "escort", 30, 1, 25, 90, 0, 1.6, 1, 5, 5, 1, 0, []
_WEAPONS = {
    "battery": {"range": 30},
    "lance": {"range": 30},
    "bombardment cannon": {"range": 30},
    "nova cannon": {"range": 150, "strength": 1},
    "bays": {},
}
_SPECIAL_RULES = {
    "ponderous": {"ponderous": True},
    "improved thrusters": {"surge_dice": 1},
    "targeting matrix": {"gunnery": 1},
    "solid prow": {"ignores_prow_criticals": True},
    "fierce boarders": {"boarding": 1},
    "elite boarders": {"boarding": 2, "raids": 1},
}


def _class(name: str, row: tuple[Any, ...]) -> ClassFile:
    stats = dict(zip(_COLUMNS, row, strict=True)) | _EXTRAS.get(name, {})
    return parse(ClassFile, {"name": name, "craft": ["fighters", "bombers"]} | stats)


CLASSES = Catalogue(
    "classes", "a class", [_class(*each) for each in _CLASSES.items()], _class("plain", _PLAIN)
)
WEAPONS = Catalogue(
    "weapons",
    "a weapon",
    [parse(WeaponFile, {"name": name, "kind": name} | each) for name, each in _WEAPONS.items()],
    WeaponFile(name="plain", kind=GunKind.BATTERY, range=30),
    {"batteries": "battery", "bay": "bays", "launch bay": "bays", "launch bays": "bays"},
)
SPECIAL_RULES = Catalogue(
    "special_rules",
    "a special rule",
    [parse(SpecialRuleFile, {"name": name} | each) for name, each in _SPECIAL_RULES.items()],
    SpecialRuleFile(name="plain"),
)


def stock(name: str) -> ClassFile:
    return CLASSES.find(name)


def in_units(centimetres: float) -> int:
    return round(CM * centimetres)


def listed_ships(file: TorpedoFile) -> Iterator[tuple[int, Place, ShipFile]]:
    """Each ship with its index, and its place in the file."""
    for side, key in enumerate(("blue", "red")):
        for number, ship in enumerate(getattr(file, key)):
            yield side * FLEET + number, (key, number), ship


def ship_names(file: TorpedoFile) -> Names:
    return Shipyard.of(file).ship_names(file)


def all_round(file: Any) -> Any:
    """One value is the armour all round."""
    ends = {
        end: given_or(getattr(file, end), file.armour) for end in ("prow_armour", "rear_armour")
    }
    return file.model_copy(update=ends)


@dataclass(frozen=True)
class Shipyard:
    """What one scenario's ships can be made of."""

    classes: Catalogue[ClassFile]
    weapons: Catalogue[WeaponFile]
    special_rules: Catalogue[SpecialRuleFile]

    @staticmethod
    def of(file: TorpedoFile) -> "Shipyard":
        yard = Shipyard(
            CLASSES.with_own(map(all_round, file.classes)),
            WEAPONS.with_own(file.weapons),
            SPECIAL_RULES.with_own(file.special_rules),
        )
        for number, own in enumerate(file.classes):  # so that a mistake is blamed on its class
            yard._special(own, ("classes", number))
            for place, gun in enumerate(own.guns or ()):
                yard._gun(gun, False, ("classes", number, "guns", place))
        return yard

    def stats(self, ship: ShipFile, place: Place = ()) -> ClassFile:
        """Its class, with the ship's own changes."""
        usual = self.classes.find(ship.ship_class, (*place, "class"))
        return restated(usual, all_round(ship).model_copy(update={"name": None}))

    def class_names(self, file: TorpedoFile) -> dict[int, str]:
        listed = listed_ships(file)
        return {
            n: self.classes.find(ship.ship_class, (*at, "class")).name for n, at, ship in listed
        }

    def ship_names(self, file: TorpedoFile) -> Names:
        listed, classes = listed_ships(file), self.class_names(file)

        def default_name(index: int, ship: ShipFile) -> str:
            return f"{SIDE_NAMES[index // FLEET]} {classes[index]} {index % FLEET + 1}"

        return names_by_index(listed, MAX_SHIPS, default_name)

    def gun_labels(self, file: TorpedoFile) -> GunLabels:
        """Guns that would share a label are numbered."""
        found: list[tuple[str, ...]] = [()] * MAX_SHIPS
        for index, place, ship in listed_ships(file):
            labels = []
            for number, gun in enumerate(self.stats(ship, place).guns or ()):
                weapon = self.weapons.find(gun.kind, (*place, "guns", number, "kind"))
                labels.append(f"{slug(gun.mount)} {gun.name or weapon.name}")
            found[index] = tuple(told_apart(labels))
        return tuple(found)

    def design(self, ship: ShipFile, rulings: RulingsFile, place: Place) -> Design:
        stats: Any = self.stats(ship, place)
        is_defence = stats.type == ShipType.DEFENCE
        if is_defence and stats.speed:
            raise FieldError((*place, "speed"), "must be 0 for a defence, which never moves.")
        copied = (
            "type",
            "points",
            "hits",
            "shields",
            "armour",
            "prow_armour",
            "turrets",
            "torpedoes",
        )
        design = Design(
            **{key: getattr(stats, key) for key in copied},
            battleship=bool(stats.battleship) and stats.type == ShipType.CAPITAL,
            speed=in_units(stats.speed),
            turn=stats.turn // TURN_STEP,
            run=in_units(stats.turn_after),
            radius=in_units(stats.radius),
            rear_armour=given_or(stats.rear_armour, stats.armour),
            leadership=given_or(stats.leadership, rulings.leadership),
            torpedo=stats.torpedo or 0,
            special=self._special(stats, place),
            gun_count=len(stats.guns),
        )
        for number, file in enumerate(stats.guns):
            design.guns[number] = gun = self._gun(file, is_defence, (*place, "guns", number))
            design.gun_range = max(design.gun_range, gun.range)
            design.has_bays |= gun.kind == GunKind.BAYS
        for craft in stats.craft if design.has_bays else ():
            design.craft[craft.kind] = CM * (craft.speed or CRAFT_SPEEDS[craft.kind])
        return design

    def _gun(self, file: GunFile, is_defence: bool, place: Place) -> Gun:
        weapon: Any = self.weapons.find(file.kind, (*place, "kind"))
        if (strength := file.strength or weapon.strength) is None:
            example = f"{slug(file.mount)} {weapon.name} 2"
            raise FieldError(place, f"needs a strength, as in {example!r}.")
        gun = Gun(kind=weapon.kind, mount=file.mount, strength=strength)
        if gun.kind != GunKind.BAYS:
            arcs = file.arcs or weapon.arcs or (Arc if is_defence else _ARCS[file.mount])
            gun.arcs = sum({1 << arc for arc in arcs})
            gun.range = in_units(file.range or weapon.range or 30)
        return gun

    def _special(self, file: DesignFile, place: Place) -> Special:
        found = [self.special_rules.find(each, (*place, "special")) for each in file.special or ()]
        rules, special = {each.name: each for each in found}.values(), Special()
        for key in Special.FIELDS:
            most = 1 if isinstance(getattr(special, key), bool) else MAX_BONUS
            setattr(special, key, min(most, sum(getattr(each, key) or 0 for each in rules)))
        return special


def build_squadrons(file: TorpedoFile, setup: Setup) -> None:
    squadrons: dict[tuple[int, str], list[int]] = defaultdict(list)
    for index, place, ship in listed_ships(file):
        if ship.squadron:
            (mates := squadrons[index // FLEET, loose_key(ship.squadron)]).append(index)
            if setup.designs[index].type != setup.designs[mates[0]].type:
                problem = f"{ship.squadron!r} would mix types, such as escorts and capital ships."
                raise FieldError((*place, "squadron"), problem)
    for mates in squadrons.values():
        for index in mates if len(mates) > 1 else ():
            setup.designs[index].squadron = sum(1 << each for each in mates)


def doubts(file: TorpedoFile) -> Iterator[FieldError]:
    yard, listed = Shipyard.of(file), list(listed_ships(file))
    ships = [yard.stats(ship) for _, _, ship in listed]
    yield from yard.classes.doubts(ships)
    yield from yard.weapons.doubts(
        yard.weapons.find(g.kind) for each in ships for g in each.guns or ()
    )
    rules = (yard.special_rules.find(name) for each in ships for name in each.special or ())
    yield from yard.special_rules.doubts(rules)
    squadrons = [(place[0], loose_key(ship.squadron)) for _, place, ship in listed]
    for (_, place, ship), squadron in zip(listed, squadrons, strict=True):
        if ship.squadron and squadrons.count(squadron) == 1:
            yield FieldError((*place, "squadron"), f"no other ship is in {ship.squadron!r}.")
