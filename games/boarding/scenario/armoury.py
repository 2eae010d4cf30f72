"""A scenario's profiles, weapons and special rules, and what each group of models carries."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any

from ....rules.core.errors import did_you_mean
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.schema.catalogue import Catalogue
from ..rules.codes import MAX_GUNS
from .definitions import MeleeWeaponFile, ProfileFile, SpecialRuleFile, WeaponFile
from .schema import BoardingFile, GroupFile, UnitFile
from .stock import stock_melee_weapons, stock_profiles, stock_special_rules, stock_weapons


@dataclass(frozen=True)
class Outfit:
    """A group's profile, and all that it carries."""

    profile: ProfileFile
    guns: list[WeaponFile]
    blade: MeleeWeaponFile
    grenades: list[MeleeWeaponFile]  # at most one
    own_rules: list[SpecialRuleFile]
    weapon_rules: list[SpecialRuleFile]

    @cached_property
    def rules(self) -> list[SpecialRuleFile]:
        return [*self.own_rules, *self.weapon_rules]


@dataclass(frozen=True)
class Armoury:
    profiles: Catalogue[ProfileFile]
    weapons: Catalogue[WeaponFile]
    melee_weapons: Catalogue[MeleeWeaponFile]
    special_rules: Catalogue[SpecialRuleFile]
    _found: dict[tuple[str, str], Any] = field(default_factory=dict)

    @staticmethod
    def of(file: BoardingFile) -> "Armoury":
        with_rules = file.rulings.stock_rules
        armoury = Armoury(
            stock_profiles(with_rules).with_own(file.profiles),
            stock_weapons(with_rules).with_own(file.weapons),
            stock_melee_weapons(with_rules).with_own(file.melee_weapons),
            stock_special_rules().with_own(file.special_rules),
        )
        armoury._check()
        return armoury

    def _check(self) -> None:
        for number, gun in enumerate(self.weapons.own):
            if gun.strength is None:
                raise FieldError(("weapons", number, "strength"), "is missing. Add it.")
            self.rules_of(gun, ("weapons", number))
            self.alternatives_of(gun, ("weapons", number))
        for number, weapon in enumerate(self.melee_weapons.own):
            if weapon.grenade and not weapon.strength:
                raise FieldError(("melee_weapons", number, "strength"), "is needed for a grenade.")
            self.rules_of(weapon, ("melee_weapons", number))
        for number, profile in enumerate(self.profiles.own):
            self.outfit_of(GroupFile(profile=profile.name), (), ("profiles", number))

    def _find(self, catalogue: Catalogue[Any], name: str, place: Place) -> Any:
        """Every saved position looks the same few names up many times."""
        if (key := (catalogue.key, name)) not in self._found:
            self._found[key] = catalogue.find(name, place)
        return self._found[key]

    def profile_of(self, group: GroupFile, place: Place) -> ProfileFile:
        return self._find(self.profiles, group.profile, place)

    def rules_of(self, owner: Any, place: Place = ()) -> list[SpecialRuleFile]:
        return [self._find(self.special_rules, each, (*place, "rules")) for each in owner.rules]

    def alternatives_of(self, gun: WeaponFile, place: Place = ()) -> list[WeaponFile]:
        names = gun.alternative or ()
        return [self._find(self.weapons, each, (*place, "alternative")) for each in names]

    def gear(self, name: str, place: Place) -> Any:
        catalogues = self.weapons, self.melee_weapons, self.special_rules
        for catalogue in catalogues:
            with suppress(FieldError):
                return self._find(catalogue, name, place)
        hint = did_you_mean(name, (entry.name for each in catalogues for entry in each.entries))
        raise FieldError(place, f"{name!r} isn't a weapon. {hint}")

    def _melee(self, name: str, place: Place, is_grenade: bool) -> MeleeWeaponFile:
        if (weapon := self._find(self.melee_weapons, name, place)).grenade != is_grenade:
            key = "grenades" if weapon.grenade else "melee"
            raise FieldError(place, f"{name!r} goes under '{key}'.")
        return weapon

    def outfit_of(
        self, group: GroupFile, of_its_unit: Sequence[SpecialRuleFile], place: Place
    ) -> Outfit:
        """Each kind of gear that the group names takes the place of the profile's."""
        profile, rules = self.profile_of(group, place), [*of_its_unit]
        guns, blades, grenades = [], [], []
        for owner in profile, group:
            gear = [self.gear(each, (*place, "weapons")) for each in owner.weapons or ()]
            own_guns = [each for each in gear if isinstance(each, WeaponFile)]
            melee = [each for each in gear if isinstance(each, MeleeWeaponFile)]
            guns = own_guns if own_guns or owner.weapons == [] else guns
            if owner.melee:
                blades = [self._melee(owner.melee, (*place, "melee"), False)]
            if owner.grenades is not None:
                grenades = [self._melee(n, (*place, "grenades"), True) for n in owner.grenades]
            blades = [each for each in melee if not each.grenade] or blades
            grenades = [each for each in melee if each.grenade] or grenades
            rules += [each for each in gear if isinstance(each, SpecialRuleFile)]
            rules += self.rules_of(owner, place)
        for found, most, what in (
            (guns, MAX_GUNS, "guns"),
            (blades, 1, "close-combat weapons"),
            (grenades, 1, "kinds of grenade"),
        ):
            if len(found) > most:
                problem = f"has {len(found)} {what}, and a model can have at most {most}."
                raise FieldError((*place, "weapons"), problem)
        carried = [rule for each in (*guns, *blades, *grenades) for rule in self.rules_of(each)]
        return Outfit(profile, guns, blades[0], grenades, rules, carried)

    def outfits_of(self, unit: UnitFile, place: Place = ()) -> dict[int, Outfit]:
        """By each group's place in the file, in the order that they take casualties: the largest
        first, then as listed. Those who share a rule with the rest come later, and leaders last."""
        common, groups = self.rules_of(unit, place), unit.models
        found = [self.outfit_of(g, common, (*place, "models", n)) for n, g in enumerate(groups)]

        lent = [[rule for rule in each.own_rules if rule.shared] for each in found]

        def rank(number: int) -> tuple[bool, bool, int]:
            is_leader = any(each.leader for each in found[number].rules)
            return is_leader, bool(lent[number]), -groups[number].count

        return {
            number: replace(found[number], own_rules=[*found[number].own_rules, *chain(*lent)])
            for number in sorted(range(len(groups)), key=rank)
        }

    def casualty_order(self, unit: UnitFile) -> list[int]:
        return list(self.outfits_of(unit))


def doubts(file: BoardingFile) -> Iterator[FieldError]:
    armoury, units = Armoury.of(file), (*file.attacker.units, *file.defender.units)
    outfits = [outfit for unit in units for outfit in armoury.outfits_of(unit).values()]
    guns = [gun for each in outfits for gun in each.guns]
    guns += [other for gun in guns for other in armoury.alternatives_of(gun)]
    rules = [rule for each in outfits for rule in each.rules]
    yield from armoury.profiles.doubts(each.profile for each in outfits)
    yield from armoury.weapons.doubts(guns)
    yield from armoury.melee_weapons.doubts(w for o in outfits for w in (o.blade, *o.grenades))
    yield from armoury.special_rules.doubts(
        [*rules, *(r for g in guns for r in armoury.rules_of(g))]
    )
