"""A ship as built, from its entry and the classes, weapons and special rules that it names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from ....rules.core.action_space import slug
from ....rules.text.wording import told_apart
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.plugins.building import check_armament
from ....scenarios.schema.catalogue import named
from ....scenarios.schema.model import MAX_NAME, given_or
from ....scenarios.schema.naming import require_distinct
from ..rules.codes import MAX_POINTS, MAX_WEAPONS, Mount, Range, WeaponKind
from ..rules.records import Design, Special, Weapon
from ..rules.rulings import RulingsFile
from ..rules.throws import read_throw
from ..text.words import WeaponName
from .definition_schema import ClassFile, FittedFile, SpecialRuleFile, WeaponTypeFile
from .schema import ShipFile, VoidFile, WeaponFile
from .stock import CLASSES, SPECIAL_RULES, WEAPONS


def shortened(name: str) -> str:
    """With room left in a name for a word before it and a number after."""
    return name[: MAX_NAME - len("broadside  1")].strip()


@dataclass(frozen=True)
class Fitting:
    """One of a ship's weapons, with all that its entry names looked up."""

    file: FittedFile
    type: WeaponTypeFile
    mount: Mount
    rules: Sequence[SpecialRuleFile]

    @property
    def label(self) -> str:
        if self.file.name:
            return self.file.name[: MAX_NAME - len(" 1")].strip()
        name, mount = shortened(self.type.name), slug(self.mount)
        is_said = self.mount == Mount.HANGAR or mount in name.lower().split()
        return name if is_said else f"{mount} {name}"

    def built(self, ship_damage: str, rulings: RulingsFile) -> Weapon:
        kind = given_or(self.type.kind, WeaponKind.MACROBATTERY)
        reach = {
            WeaponKind.MACROBATTERY: rulings.macrobattery_reach,
            WeaponKind.LANCE: rulings.lance_reach,
            WeaponKind.TORPEDO: Range.BEYOND,
            WeaponKind.HANGAR: rulings.squadron_reach,
        }[kind]
        usual = rulings.squadron_damage if kind == WeaponKind.HANGAR else ship_damage
        return Weapon(
            kind=kind,
            mount=self.mount,
            reach=given_or(self.file.reach, given_or(self.type.reach, reach)),
            damage=read_throw(self.file.damage or self.type.damage or usual),
            special=_combined(self.rules),
        )


def _combined(rules: Sequence[SpecialRuleFile]) -> Special:
    special = Special()
    for key, effect in (each for rule in rules for each in rule):
        if key in Special.FIELDS and effect:
            summed = min(MAX_POINTS, getattr(special, key) + effect)
            setattr(special, key, True if isinstance(effect, bool) else summed)
    return special


class Shipyard:
    """One scenario's classes, weapons and special rules."""

    def __init__(self, file: VoidFile) -> None:
        self.rulings = file.rulings
        self.classes = CLASSES.with_own(file.classes)
        self.weapons = WEAPONS.with_own(file.weapons)
        self.special_rules = SPECIAL_RULES.with_own(file.special_rules)
        for number, weapon in enumerate(self.weapons.own):
            _require(weapon, ("kind",), ("weapons", number))
            self._rules(weapon.special, ("weapons", number))
        for number, own in enumerate(self.classes.own):
            _require(own, ("hull", "damage"), ("classes", number))
            rules = self._rules(own.special, ("classes", number))
            self._fittings(own.weapons or [], rules, ("classes", number))

    def class_of(self, ship: ShipFile, place: Place = ()) -> ClassFile:
        return self.classes.find(ship.ship_class, (*place, "class"))

    def weapons_of(self, ship: ShipFile, place: Place = ()) -> list[WeaponFile]:
        """As the ship's own `weapons` would list them."""
        check_armament(ship, place)
        if ship.weapons is not None:
            return ship.weapons
        usual = self.class_of(ship, place).weapons or []
        weapons = [WeaponFile.model_construct(**dict(each)) for each in usual]
        if ship.prow is None:
            return weapons
        if self.weapons.find(ship.prow, (*place, "prow")).kind == WeaponKind.HANGAR:
            raise FieldError((*place, "prow"), "can't be a hangar. List that under 'weapons'.")
        others = [each for each in weapons if self._fitting(each, [], place).mount != Mount.PROW]
        if len(others) == MAX_WEAPONS:
            raise FieldError((*place, "prow"), f"is one too many: a ship can have {MAX_WEAPONS}.")
        return [*others, WeaponFile(kind=ship.prow, mount=Mount.PROW)]

    def fittings(self, ship: ShipFile, place: Place = ()) -> list[Fitting]:
        rules = self._rules(self.class_of(ship, place).special, place)
        rules += self._rules(ship.special, place)
        return self._fittings(self.weapons_of(ship, place), rules, place)

    def weapon_names(self, ship: ShipFile, place: Place) -> tuple[WeaponName, ...]:
        """Weapons that would share a label are numbered."""
        fittings, stock = self.fittings(ship, place), [each.name for each in WEAPONS.stock]
        labels = told_apart([each.label for each in fittings])
        require_distinct(((*place, "weapons", n), label) for n, label in enumerate(labels))
        return tuple(
            WeaponName(
                label,
                is_stock=not each.file.name and each.type.name in stock,
                special=tuple(rule.name for rule in each.rules),
            )
            for label, each in zip(labels, fittings, strict=True)
        )

    def design(self, ship: ShipFile, place: Place) -> Design:
        usual, fittings = self.class_of(ship, place), self.fittings(ship, place)
        damage = given_or(ship.damage, usual.damage)
        design = Design(
            ship_class=usual.size,
            hull=given_or(ship.hull, usual.hull),
            shields=given_or(ship.shields, usual.shields),
            armour=given_or(ship.armour, usual.armour),
            turrets=given_or(ship.turrets, usual.turrets),
            damage=read_throw(damage),
            weapon_count=len(fittings),
        )
        for number, fitting in enumerate(fittings):
            design.weapons[number] = fitting.built(damage, self.rulings)
        return design

    def doubts(self, ships: Sequence[ShipFile]) -> Iterator[FieldError]:
        fittings = [each for ship in ships for each in self.fittings(ship)]
        yield from self.classes.doubts(map(self.class_of, ships))
        yield from self.weapons.doubts(each.type for each in fittings)
        yield from self.special_rules.doubts(rule for each in fittings for rule in each.rules)

    def _rules(self, names: Sequence[str] | None, place: Place) -> list[SpecialRuleFile]:
        listed = enumerate(names or ())
        return [self.special_rules.find(name, (*place, "special", n)) for n, name in listed]

    def _fittings(
        self, weapons: Sequence[FittedFile], rules: list[SpecialRuleFile], place: Place
    ) -> list[Fitting]:
        return [
            self._fitting(each, rules, (*place, "weapons", n)) for n, each in enumerate(weapons)
        ]

    def _weapon(self, file: FittedFile, place: Place) -> WeaponTypeFile:
        try:
            return self.weapons.find(file.kind, (*place, "kind"))
        except FieldError:
            first, _, rest = file.kind.partition(" ")
            meant = get_close_matches(first.lower(), map(slug, Mount), 1)
            if file.mount is None and rest and meant:
                raise FieldError(
                    place, f"{first!r} isn't a mount. Did you mean {meant[0]!r}?"
                ) from None
            raise

    def _fitting(
        self, file: FittedFile, ships_rules: list[SpecialRuleFile], place: Place
    ) -> Fitting:
        # A name such as "Broadside cannon" has been read as a mount and a kind.
        whole = file.mount is not None and named(
            f"{slug(file.mount)} {file.kind}", self.weapons.own
        )
        found = whole or self._weapon(file, place)
        mount, is_hangar = given_or(file.mount, found.mount), found.kind == WeaponKind.HANGAR
        if is_hangar and mount not in (None, Mount.HANGAR):
            raise FieldError(place, "a hangar launches on any bearing. Leave its mount out.")
        if not is_hangar and mount in (None, Mount.HANGAR):
            raise FieldError(place, "needs a mount: prow, broadside or dorsal, as in 'prow lance'.")
        rules = self._rules(found.special, place) + self._rules(file.special, place) + ships_rules
        once_each = {rule.name: rule for rule in rules}
        return Fitting(file, found, given_or(mount, Mount.HANGAR), list(once_each.values()))


def _require(entry: ClassFile | WeaponTypeFile, keys: Sequence[str], place: Place) -> None:
    for key in keys:
        if getattr(entry, key) is None:
            raise FieldError((*place, key), "is missing. Add it, or name one that this is 'like'.")
