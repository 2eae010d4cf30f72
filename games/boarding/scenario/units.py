"""Units as the compiled rules read them, and the names that the log has for their parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ....scenarios.files.documents import FieldError, Place
from ....scenarios.schema.model import given_or
from ..rules.codes import (
    MAX_GUNS,
    MAX_MODELS,
    MAX_STAT,
    MAX_WEAPONS,
    NO_SAVE,
    Ability,
    Firing,
)
from ..rules.records import Group, Setup, Unit, Weapon
from ..text.words import GroupNames, WeaponNames
from .armoury import Armoury, Outfit
from .definitions import MeleeWeaponFile, SpecialRuleFile, WeaponFile
from .schema import UnitFile

_OF_A_BLADE = "rerolls_hits", "rerolls_wounds", "rending", "wounds_on", "extra_armour_die"
_OF_A_GUN = *_OF_A_BLADE, "ignores_cover", "melta", "gets_hot", "pinning"
_OF_A_MODEL = "fearless", "feel_no_pain", *(each.name.lower() for each in Ability)


def _effects(
    rules: Sequence[SpecialRuleFile], keys: Sequence[str]
) -> tuple[dict[str, Any], dict[str, str]]:
    """The best of each that any of the rules gives, and the name of that rule."""
    effects, names = {}, {}
    for key in keys:
        for rule in rules:
            value = getattr(rule, key)
            if value and value < effects.get(key, NO_SAVE):
                effects[key], names[key] = value, rule.name
    return effects, names


@dataclass
class UnitBuilder:
    """It numbers each different weapon in a fight, as it first meets it."""

    armoury: Armoury
    setup: Setup
    weapon_names: list[WeaponNames] = field(default_factory=list)
    _numbers: dict[tuple[str, bytes], int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._numbered(Weapon(ap=NO_SAVE), WeaponNames("", {}), ())

    def build(self, file: UnitFile, place: Place) -> tuple[Unit, tuple[GroupNames, ...]]:
        outfits, count = self.armoury.outfits_of(file, place), sum(g.count for g in file.models)
        profiles = [each.profile for each in outfits.values()]
        if count > MAX_MODELS:
            problem = f"has {count} models, and a unit can have {MAX_MODELS}."
            raise FieldError((*place, "models"), problem)
        if count > 1 and any(profile.armour for profile in profiles):
            raise FieldError((*place, "models"), "holds a walker, which must be a unit by itself.")
        unit = Unit(scout=file.scout, deep_strike=file.deep_strike, group_count=len(outfits))
        unit.move = given_or(file.move, min(each.move or 0 for each in profiles))
        unit.armour, unit.fearless, names = profiles[0].armour or 0, True, []
        for group, (number, outfit) in zip(unit.groups, outfits.items(), strict=False):
            group.count = file.models[number].count
            names.append(self._fill(group, outfit, (*place, "models", number)))
            unit.abilities |= group.abilities
            unit.fearless &= bool(outfit.profile.fearless) or "fearless" in names[-1].rules
            unit.has_alternatives |= any(each.alternative for each in outfit.guns)
        return unit, tuple(names)

    def _fill(self, group: Group, outfit: Outfit, place: Place) -> GroupNames:
        profile: Any = outfit.profile
        effects, rule_names = _effects(outfit.rules, _OF_A_MODEL)
        group.ws, group.bs, group.strength = profile.ws, profile.bs, profile.s
        group.toughness, group.wounds, group.initiative = profile.t, profile.w, profile.i
        group.leadership, group.save, group.points = profile.ld, profile.save, profile.points
        group.invulnerable, group.feel_no_pain = (
            profile.invulnerable,
            effects.get("feel_no_pain", 0),
        )
        group.abilities = sum(1 << each for each in Ability if each.name.lower() in effects)
        has_two = outfit.blade.one_handed and any(g.type == Firing.PISTOL for g in outfit.guns)
        group.attacks = min(MAX_STAT, profile.a + outfit.blade.extra_attacks + has_two)
        group.blade = self._blade(outfit.blade, outfit.own_rules, place)
        group.gun_count = len(outfit.guns)
        for grenades in outfit.grenades:
            group.grenades = self._blade(grenades, (), place)
        for number, gun in enumerate(outfit.guns):
            group.guns[number] = self._gun(gun, place)
            for other in self.armoury.alternatives_of(gun):
                group.guns[MAX_GUNS + number] = self._gun(other, place)
        carried = (*group.guns, group.grenades, group.blade)
        weapons = tuple(self.weapon_names[each.number].name for each in carried)
        return GroupNames(profile.name, weapons, rule_names)

    def _gun(self, file: WeaponFile, place: Place) -> Weapon:
        effects, names = _effects(self.armoury.rules_of(file), _OF_A_GUN)
        own = {"range", "strength", "ap", "shots", "melta", "gets_hot", "pinning"}
        gun = Weapon(
            firing=file.type, pattern=file.pattern, **file.model_dump(include=own) | effects
        )
        return self._numbered(gun, WeaponNames(file.name, names), place)

    def _blade(
        self, file: MeleeWeaponFile, wielders: Sequence[SpecialRuleFile], place: Place
    ) -> Weapon:
        effects, names = _effects([*self.armoury.rules_of(file), *wielders], _OF_A_BLADE)
        own = {"strength", "doubles_strength", "strength_bonus", "ap", "unwieldy", "grenade"}
        blade = Weapon(**file.model_dump(include=own) | effects)
        return self._numbered(blade, WeaponNames(file.name * (file.name != "plain"), names), place)

    def _numbered(self, weapon: Weapon, names: WeaponNames, place: Place) -> Weapon:
        number = self._numbers.setdefault((repr(names), bytes(weapon)), len(self._numbers))
        if number == MAX_WEAPONS:
            problem = (
                f"brings one weapon too many: a fight can have {MAX_WEAPONS - 1} different ones."
            )
            raise FieldError(place, problem)
        weapon.number = number
        if number == len(self.weapon_names):
            self.setup.weapons[number], self.setup.weapon_count = weapon, number + 1
            self.weapon_names.append(names)
        return weapon
