"""The stock special rules, weapons and profiles."""

from functools import cache
from typing import Any

from ....scenarios.schema.catalogue import Catalogue, Entry, restated
from ....scenarios.schema.model import parse
from ..rules.codes import NO_SAVE, Ability, Firing, Pattern
from .definitions import MeleeWeaponFile, ProfileFile, SpecialRuleFile, WeaponFile

Entries = dict[str, dict[str, Any]]  # by name

_RULES: Entries = {
    "fearless": {"fearless": True},
    **{each.name.lower().replace("_", " "): {each.name.lower(): True} for each in Ability},
    "feel no pain": {"feel_no_pain": 4},
    "medic": {"feel_no_pain": 4, "shared": True},
    "twin-linked": {"rerolls_hits": True},
    "shred": {"rerolls_wounds": True},
    "rending": {"rending": True},
    "sniper": {"wounds_on": 4, "rending": True, "pinning": True},
    "poisoned": {"wounds_on": 4},
    "ignores cover": {"ignores_cover": True},
    "extra armour die": {"extra_armour_die": True},
    "melta": {"melta": True},
    "gets hot": {"gets_hot": True},
    "pinning": {"pinning": True},
}
_RULE_ALIASES = {
    "frag grenades": "assault grenades",
    "independent character": "leader",
    "eternal warrior": "no instant death",
    "turbo-boosters": "turbo boost",
}
_WEAPON_STATS = "range", "strength", "ap", "type"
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
    "pistol": (12, 4, 5, "pistol", {}),
    "linked rifle": (24, 4, 5, "rapid-fire", {"rules": ["twin-linked"]}),
    "rotary cannon": (24, 6, 4, "heavy", {"shots": 4, "rules": ["rending"]}),
    "krak missile": (48, 8, 3, "heavy", {}),
}
_FIST = {"ap": 2, "doubles_strength": True, "unwieldy": True}
_CLAW = {"ap": 2, "rules": ["shred"]}
_MELEE_WEAPONS: Entries = {
    "plain": {},
    "blade": {"one_handed": True},
    "power weapon": {"ap": 2},
    "fist": _FIST,
    "cutting fist": _FIST | {"rules": ["extra armour die"]},
    "lightning claw": _CLAW,
    "lightning claws": _CLAW | {"extra_attacks": 1},
    "krak grenades": {"grenade": True, "strength": 6},
    "melta bombs": {"grenade": True, "strength": 8, "rules": ["extra armour die"]},
}
_MARINE = {"rules": ["steadfast", "assault grenades"], "grenades": ["krak grenades"]}
_PROFILE_STATS = "ws", "bs", "s", "t", "w", "i", "a", "ld", "save", "points"
_PROFILES = {
    "marine": (4, 4, 4, 4, 1, 4, 1, 8, 3, 16, {"weapons": ["heavy rifle"]}),
    "heavy-armoured marine": (
        4, 4, 4, 4, 1, 4, 2, 9, 2, 40,
        {"invulnerable": 5, "weapons": ["twin rifle"], "melee": "fist"},
    ),
    "trooper": (3, 3, 3, 3, 1, 3, 1, 7, 5, 5, {"weapons": ["light rifle"]}),
    "swarm hunter": (6, 0, 4, 4, 1, 6, 2, 10, 5, 14, {"fearless": True}),
    "brute": (4, 2, 3, 4, 1, 2, 2, 7, 6, 6, {}),
    "walker": (
        4, 4, 6, 10, 1, 4, 2, 10, 7, 105,
        {"armour": 12, "weapons": ["machine gun", "flamer"], "melee": "fist"},
    ),
    "scout": (3, 3, 4, 4, 1, 4, 1, 8, 4, 13, _MARINE | {"weapons": ["heavy rifle"]}),
    "biker": (
        4, 4, 4, 5, 1, 4, 1, 8, 3, 25,
        _MARINE | {"weapons": ["linked rifle"], "move": 12}
        | {"rules": [*_MARINE["rules"], "relentless", "turbo boost"]},
    ),
    "captain": (
        5, 5, 4, 4, 3, 5, 3, 10, 3, 100,
        _MARINE | {"invulnerable": 4, "weapons": ["pistol"], "melee": "blade"}
        | {"rules": [*_MARINE["rules"], "leader"]},
    ),
}  # fmt: skip
# What the ruling `stock_rules` takes away.
_OPTIONAL: Entries = {
    "marine": _MARINE,
    "heavy-armoured marine": {"rules": ["steadfast", "relentless", "no pursuit"]},
    "swarm hunter": {"rules": ["fleet", "rending"]},
    "brute": {"rules": ["furious charge"]},
    "missile": {"alternative": ["krak missile"]},
    "long rifle": {"rules": ["sniper"]},
    "power weapon": {"one_handed": True},
}

# What a scenario's own have, where they don't say.
_PLAIN_WEAPON = WeaponFile(
    name="plain", range=8, ap=NO_SAVE, shots=1, type=Firing.ASSAULT, pattern=Pattern.SHOTS,
    melta=False, gets_hot=False, pinning=False, rules=[], alternative=[],
)  # fmt: skip
_PLAIN_MELEE_WEAPON = MeleeWeaponFile(
    name="plain", strength=0, doubles_strength=False, strength_bonus=0, ap=NO_SAVE,
    extra_attacks=0, one_handed=False, unwieldy=False, grenade=False, rules=[],
)  # fmt: skip
_PLAIN_PROFILE = ProfileFile(
    name="plain", ws=3, bs=3, s=3, t=3, w=1, i=3, a=1, ld=7, save=NO_SAVE, invulnerable=NO_SAVE,
    armour=0, points=10, fearless=False, weapons=[], melee="plain", grenades=[], move=6, rules=[],
)  # fmt: skip


def _spelt_out(keys: tuple[str, ...], rows: dict[str, Any]) -> Entries:
    return {name: dict(zip(keys, row, strict=False)) | row[-1] for name, row in rows.items()}


def _stock(plain: Entry, entries: Entries, with_rules: bool) -> list[Entry]:
    added = _OPTIONAL if with_rules else {}
    listed = ({"name": name} | keys | added.get(name, {}) for name, keys in entries.items())
    return [restated(plain, parse(type(plain), each)) for each in listed]


@cache
def stock_special_rules() -> Catalogue[SpecialRuleFile]:
    plain = SpecialRuleFile(name="plain")
    stock = _stock(plain, _RULES, False)
    return Catalogue("special_rules", "a special rule", stock, plain, _RULE_ALIASES)


@cache
def stock_weapons(with_rules: bool = True) -> Catalogue[WeaponFile]:
    stock = _stock(_PLAIN_WEAPON, _spelt_out(_WEAPON_STATS, _WEAPONS), with_rules)
    return Catalogue("weapons", "a weapon", stock, _PLAIN_WEAPON)


@cache
def stock_melee_weapons(with_rules: bool = True) -> Catalogue[MeleeWeaponFile]:
    stock = _stock(_PLAIN_MELEE_WEAPON, _MELEE_WEAPONS, with_rules)
    what, aliases = "a close-combat weapon or grenade", {"power fist": "fist"}
    return Catalogue("melee_weapons", what, stock, _PLAIN_MELEE_WEAPON, aliases)


@cache
def stock_profiles(with_rules: bool = True) -> Catalogue[ProfileFile]:
    stock = _stock(_PLAIN_PROFILE, _spelt_out(_PROFILE_STATS, _PROFILES), with_rules)
    return Catalogue("profiles", "a profile", stock, _PLAIN_PROFILE)
