"""The stock profiles and weapons, and building units from them and from a scenario's own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from ....rules.core.errors import did_you_mean
from ....scenarios.files.documents import FieldError, Place
from ....scenarios.files.spelling import loose_key, plain_key
from ....scenarios.schema.catalogue import doubt_of_unused
from ....scenarios.schema.model import given_or, parse
from ....scenarios.schema.naming import require_distinct
from ..rules.codes import MAX_MODELS, NO_SAVE, Blade, Firing, Pattern
from ..rules.records import Group, Gun, Unit
from .schema import BoardingFile, GroupFile, ProfileFile, UnitFile, WeaponFile

_STATS = "ws", "bs", "s", "t", "w", "i", "a", "ld", "save", "points"
_PROFILES = {
    "marine": ((4, 4, 4, 4, 1, 4, 1, 8, 3, 16), {"weapons": ["heavy rifle"]}),
    "heavy-armoured marine": (
        (4, 4, 4, 4, 1, 4, 2, 9, 2, 40),
        {"invulnerable": 5, "weapons": ["twin rifle"], "melee": "fist"},
    ),
    "trooper": ((3, 3, 3, 3, 1, 3, 1, 7, 5, 5), {"weapons": ["light rifle"]}),
    "swarm hunter": ((6, 0, 4, 4, 1, 6, 2, 10, 5, 14), {"fearless": True}),
    "brute": ((4, 2, 3, 4, 1, 2, 2, 7, 6, 6), {}),
    "walker": (
        (4, 4, 6, 10, 1, 4, 2, 10, 7, 105),
        {"armour": 12, "weapons": ["machine gun", "flamer"], "melee": "fist"},
    ),
}
# Range, Strength, AP, type and the rest.
_WEAPONS = {
    "light rifle": (24, 3, "-", "rapid-fire", {}),
    "heavy rifle": (24, 4, 5, "rapid-fire", {}),
    "plasma": (24, 7, 2, "rapid-fire", {"gets_hot": True}),
    "twin rifle": (24, 4, 5, "assault", {"shots": 2}),
    "melta": (12, 8, 1, "assault", {"melta": True}),
    "flamer": (8, 4, 5, "assault", {"pattern": "template"}),
    "machine gun": (36, 5, 4, "heavy", {"shots": 3}),
    "cannon": (48, 9, 2, "heavy", {}),
    "missile": (48, 4, 6, "heavy", {"pattern": "blast"}),
    "long rifle": (36, 3, 6, "heavy", {"pinning": True}),
}
Entry = TypeVar("Entry", ProfileFile, WeaponFile)

# What a scenario's own have, where they don't say.
PLAIN_PROFILE = ProfileFile(
    name="plain", ws=3, bs=3, s=3, t=3, w=1, i=3, a=1, ld=7, save=NO_SAVE, invulnerable=NO_SAVE,
    armour=0, points=10, fearless=False, weapons=[], melee=Blade.PLAIN,
)  # fmt: skip
PLAIN_WEAPON = WeaponFile(
    name="plain", range=8, ap=NO_SAVE, shots=1, type=Firing.ASSAULT, pattern=Pattern.SHOTS,
    melta=False, gets_hot=False, pinning=False,
)  # fmt: skip


def restated(usual: Any, own: Any) -> Any:
    """A profile or a weapon, with whatever `own` gives in place of the usual."""
    return usual.model_copy(update={key: value for key, value in own if value is not None})


@cache
def stock_profiles() -> tuple[ProfileFile, ...]:
    listed = (
        parse(ProfileFile, {"name": name, **dict(zip(_STATS, stats, strict=True)), **rest})
        for name, (stats, rest) in _PROFILES.items()
    )
    return tuple(restated(PLAIN_PROFILE, each) for each in listed)


@cache
def stock_weapons() -> tuple[WeaponFile, ...]:
    keys = "range", "strength", "ap", "type"
    listed = (
        parse(WeaponFile, {"name": name, **dict(zip(keys, facts, strict=True)), **rest})
        for name, (*facts, rest) in _WEAPONS.items()
    )
    return tuple(restated(PLAIN_WEAPON, each) for each in listed)


def named(name: str, entries: Sequence[Any]) -> Any:
    """The first with this name or plural, if any."""
    for suffix in ("", "s", "es"):
        for key in (plain_key, loose_key):
            for entry in entries:
                if key(name) == key(entry.name) + suffix:
                    return entry
    return None


def _find(name: str, entries: list[Entry], place: Place, what: str) -> Entry:
    if (entry := named(name, entries)) is None:
        hint = did_you_mean(name, (each.name for each in entries))
        raise FieldError(place, f"{name!r} isn't {what}. {hint}")
    return entry


def _with_own(key: str, own: list[Entry], stock: Sequence[Entry], plain: Entry) -> list[Entry]:
    """A scenario's own, and then the stock ones that they leave alone."""
    entries = []
    for each in own:
        usual = named(each.name, stock)
        entry = restated(usual or plain, each)
        entries.append(entry.model_copy(update={"name": usual.name}) if usual else entry)
    require_distinct([((key, n), plain_key(each.name)) for n, each in enumerate(entries)])
    taken = [each.name for each in entries]
    return [*entries, *(each for each in stock if each.name not in taken)]


@dataclass(frozen=True)
class Armoury:
    profiles: list[ProfileFile]
    weapons: list[WeaponFile]

    @staticmethod
    def of(file: BoardingFile) -> "Armoury":
        armoury = Armoury(
            _with_own("profiles", file.profiles, stock_profiles(), PLAIN_PROFILE),
            _with_own("weapons", file.weapons, stock_weapons(), PLAIN_WEAPON),
        )
        for number, weapon in enumerate(armoury.weapons):
            if weapon.strength is None:
                raise FieldError(("weapons", number, "strength"), "is missing. Add it.")
        for number, profile in enumerate(file.profiles):
            armoury.guns_of(GroupFile(profile=profile.name), ("profiles", number, "weapons"))
        return armoury

    def profile_of(self, group: GroupFile, place: Place) -> ProfileFile:
        return _find(group.profile, self.profiles, place, "a profile")

    def guns_of(self, group: GroupFile, place: Place) -> list[WeaponFile]:
        names = given_or(group.weapons, self.profile_of(group, place).weapons)
        return [_find(name, self.weapons, place, "a weapon") for name in names]

    def build_unit(self, file: UnitFile, place: Place) -> Unit:
        places = [(*place, "models", number) for number in casualty_order(file)]
        groups = [file.models[number] for number in casualty_order(file)]
        profiles = [self.profile_of(*each) for each in zip(groups, places, strict=True)]
        count = sum(group.count for group in groups)
        if count > MAX_MODELS:
            raise FieldError(
                (*place, "models"), f"has {count} models, and a unit can have {MAX_MODELS}."
            )
        if count > 1 and any(profile.armour for profile in profiles):
            raise FieldError((*place, "models"), "holds a walker, which must be a unit by itself.")
        unit = Unit(
            move=file.move, scout=file.scout, deep_strike=file.deep_strike, group_count=len(groups)
        )
        unit.armour = profiles[0].armour or 0
        unit.fearless = all(each.fearless for each in profiles)
        for number, (group, profile, here) in enumerate(zip(groups, profiles, places, strict=True)):
            unit.groups[number] = _build_group(group, profile, self.guns_of(group, here))
        return unit


def casualty_order(file: UnitFile) -> list[int]:
    """Plain models fall first: the largest group, and then as listed."""
    return sorted(range(len(file.models)), key=lambda number: -file.models[number].count)


def _build_group(file: GroupFile, profile: ProfileFile, guns: list[WeaponFile]) -> Group:
    group = Group(
        count=file.count, ws=profile.ws, bs=profile.bs, strength=profile.s, toughness=profile.t,
        wounds=profile.w, initiative=profile.i, attacks=profile.a, leadership=profile.ld,
        save=profile.save, invulnerable=profile.invulnerable, points=profile.points,
        blade=given_or(file.melee, profile.melee), gun_count=len(guns),
    )  # fmt: skip
    for number, gun in enumerate(guns):
        facts = gun.model_dump(
            include={"range", "strength", "ap", "shots", "melta", "gets_hot", "pinning"}
        )
        group.guns[number] = Gun(firing=gun.type, pattern=gun.pattern, **facts)
    return group


def doubts(file: BoardingFile) -> Iterator[FieldError]:
    armoury, units = Armoury.of(file), (*file.attacker.units, *file.defender.units)
    groups = [group for unit in units for group in unit.models]
    profiles = [armoury.profile_of(group, ()) for group in groups]
    weapons = [gun for group in groups for gun in armoury.guns_of(group, ())]
    for key, stock, used in (
        ("profiles", stock_profiles(), profiles),
        ("weapons", stock_weapons(), weapons),
    ):
        for number, own in enumerate(getattr(file, key)):
            if not named(own.name, [*stock, *used]):
                yield from doubt_of_unused(own.name, [each.name for each in stock], (key, number))
