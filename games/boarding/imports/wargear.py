"""What a model carries. Most wargear has only a name and a description, so it is known by those."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ....scenarios.imports.battlescribe.selections import Profile, Selection
from ....scenarios.imports.section import Data, Remarks
from ..rules.codes import NO_SAVE
from .stat_lines import is_stat_line
from .weapons import (
    blade_of,
    gun_of,
    has_least_range,
    is_melee,
    is_single_use,
    is_weapon,
    rule_named,
)

# The best comes first, since a model fights with one.
BLADES: dict[str, Data] = {
    "chain ?fist": {"like": "cutting fist"},
    "power ?(fist|klaw)|thunder hammer|dreadnought close combat weapon": {"like": "fist"},
    "relic blade": {"like": "power weapon", "strength": 6, "one_handed": False},
    "lightning claws": {"like": "lightning claws"},
    "lightning claw": {"like": "lightning claw"},
    "(power|force) (weapon|sword|axe|maul|staff)|crozius": {"like": "power weapon"},
    r"chain ?(sword|axe)|combat (blade|knife|weapon)|choppa|\bccw\b": {"like": "blade"},
}
_RIDER = {"move": 12, "rules": ["relentless", "turbo boost"]}
_EFFECTS: dict[str, Data] = {
    "(frag|assault|plasma) grenade|stikkbomb": {"rules": ["assault grenades"]},
    "krak grenade": {"grenades": "krak grenades"},
    "melta ?bomb": {"grenades": "melta bombs"},
    "terminator armou?r": {
        "save": 2, "invulnerable": 5, "rules": ["relentless", "no pursuit"], "deep_strike": True,
    },
    "artificer armou?r": {"save": 2},
    "carapace armou?r": {"save": 4},
    "storm shield": {"invulnerable": 3},
    "iron halo|rosarius": {"invulnerable": 4},
    "refractor field": {"invulnerable": 5},
    "combat shield": {"invulnerable": 6},
    "narthecium|medi.?pack": {"rules": ["medic"]},
    "camo cloak": {"rules": ["stealth"]},
    "jump (pack|infantry|unit)": {"move": 12, "deep_strike": True},
    r"bike\b": _RIDER,
    "^deep strike": {"deep_strike": True},
    "^scouts?$": {"scout": True},
}  # fmt: skip
_INVULNERABLE = re.compile(r"([2-6])\+\+? ?invul|invulnerable save of ([2-6])\+|([2-6])\+\+ save")
_AMMUNITION = re.compile("(?i)ammunition|rounds$|shells$")
_THROWN = re.compile("(?i)(frag|krak) grenade(?! launcher)|melta ?bomb")
_SEVERAL = re.compile(r"(?i) and |^.{35}")  # an upgrade that is no one weapon's name
_SAID_BY_A_PROFILE = re.compile("(?i)blast|template weapons|combi-weapons")


@dataclass
class Wargear:
    """One thing that a model has, or one of its rules."""

    name: str
    modes: list[Data] = field(default_factory=list)  # of a gun: the ways in which it can fire
    blade: Data | None = None
    rank: int = 0  # of a blade: the lowest is the best
    rules: list[str] = field(default_factory=list)
    save: int = NO_SAVE
    invulnerable: int = NO_SAVE
    move: int = 0
    grenades: str = ""
    deep_strike: bool = False
    scout: bool = False

    @property
    def is_pistol(self) -> bool:
        return bool(self.modes) and self.modes[0]["type"] == "pistol"

    @property
    def is_main_gun(self) -> bool:
        return bool(self.modes) and not self.is_pistol

    @property
    def power(self) -> float:
        """Only to choose among guns."""
        gun = self.modes[0] if self.modes else {"strength": 0, "shots": 0, "ap": 0, "pattern": ""}
        hits = gun["shots"] * (1 if gun["pattern"] == "shots" else 2)
        hits *= 2 if gun.get("type") == "rapid-fire" else 1
        return gun["strength"] * hits**0.5 - gun["ap"] / 2 + len(gun.get("rules", ())) / 4


def rider() -> Wargear:
    return Wargear("Bike", move=12, rules=[*_RIDER["rules"]])


def _is_wielded(profile: Profile) -> bool:
    """Later books give grenades a gun's profile."""
    return is_weapon(profile) and not _THROWN.match(profile.name)


def own_wargear(owner: Selection, remarks: Remarks) -> Iterator[Wargear]:
    """From the profiles of a model or a unit. "Launcher - Frag" and "Launcher - Krak" are one."""
    weapons: dict[str, list[Profile]] = {}
    for profile in owner.profiles:
        if _is_wielded(profile):
            weapons.setdefault(profile.name.partition(" - ")[0], []).append(profile)
        elif not is_stat_line(profile):
            yield from _described(profile, remarks)
    for name, profiles in weapons.items():
        yield from _weapon(name, profiles, [], remarks)


def wargear_in(upgrade: Selection, remarks: Remarks) -> Iterator[Wargear]:
    """An upgrade's own, without its children's."""
    weapons = list(filter(_is_wielded, upgrade.profiles))
    others = [each for each in upgrade.profiles if not (_is_wielded(each) or is_stat_line(each))]
    if weapons and _AMMUNITION.search(upgrade.name):
        remarks.leave_out(upgrade.name, "special ammunition")
    elif weapons[1:] and _SEVERAL.search(upgrade.name):
        yield from own_wargear(upgrade, remarks)
    elif weapons:
        rules = [each for each in others if each.type == "Rule" and each.name != upgrade.name]
        attached = [each.name for each in rules if not _SAID_BY_A_PROFILE.fullmatch(each.name)]
        attached += ["twin-linked"] * bool(re.search("(?i)twin.?linked", upgrade.name))
        is_renamed = len(weapons) > 1 or "twin-linked" in map(str.lower, attached)
        yield from _weapon(
            upgrade.name if is_renamed else weapons[0].name, weapons, attached, remarks
        )
        for each in others:
            if each.type != "Rule":
                yield from _described(each, remarks)
    elif len(others) == 1 and _known(upgrade.name):  # its name may be the more exact
        yield from _described(replace(others[0], name=upgrade.name), remarks)
    else:
        is_medic = re.search("(?i)narthecium", upgrade.name)  # whose rule isn't the bearer's alone
        for each in others[:1] if is_medic else others:
            yield from _described(each, remarks)
        if not (upgrade.profiles or upgrade.children):
            yield from _described(Profile(upgrade.name, "", {}), remarks)


def _known(name: str) -> bool:
    return any(re.search(each, name.lower()) for each in (*BLADES, *_EFFECTS))


def _weapon(
    name: str, profiles: Sequence[Profile], attached: list[str], remarks: Remarks
) -> Iterator[Wargear]:
    for profile in list(filter(is_melee, profiles))[:1]:
        blade = blade_of(profile, attached, remarks)
        yield Wargear(name, blade=blade, rank=blade["ap"] - 2)
    guns, modes = [each for each in profiles if not is_melee(each)], []
    for profile in sorted(guns, key=has_least_range):
        if is_single_use(profile):
            remarks.leave_out(profile.name, "a gun here can't be limited to one use")
        elif modes and has_least_range(profile):
            remarks.leave_out(profile.name, "a gun here has no minimum range")
        elif len(modes) == 2:
            remarks.leave_out(profile.name, "a gun here fires in two ways at most")
        elif gun := gun_of(profile, attached, remarks):
            is_whole = name.lower() in profile.name.lower()
            own = profile.name if is_whole else f"{name} ({profile.name})"
            modes.append(gun | {"name": own if modes else name})
    if modes:
        yield Wargear(name, modes)


def _described(profile: Profile, remarks: Remarks) -> Iterator[Wargear]:
    name, low = profile.name, profile.name.lower()
    gear = Wargear(name)
    for pattern, effects in _EFFECTS.items():
        if re.search(pattern, low):
            gear = Wargear(name, **effects)
            break
    for rank, (pattern, blade) in enumerate(BLADES.items()):
        if re.search(pattern, low):
            gear.blade, gear.rank = {"name": name} | blade, rank
            if re.search("hammer|force", low):
                remarks.list_name(f"treated {{}} as a plain {blade['like']}", name)
            break
    if gear == Wargear(name) and (rule := rule_named(name, remarks)):
        gear.rules = [rule]
    if gear == Wargear(name) and profile.type != "Rule":  # a rule's words come with conditions
        _read_description(gear, profile.text.lower(), remarks)
    if gear == Wargear(name):
        remarks.leave_out(name)
    else:
        yield gear


def _read_description(gear: Wargear, text: str, remarks: Remarks) -> None:
    meanings = []
    for rank, (pattern, blade) in enumerate(BLADES.items()):
        if re.search(rf"(\b(is|equipped with) an? |^this )[^.]{{0,40}}?({pattern})", text):
            gear.blade, gear.rank = {"name": gear.name} | blade, rank
            if "two-handed" in text:
                gear.blade["one_handed"] = False
            meanings.append(f"a {blade['like']}")
            break
    # One that depends on a test, or is lent to others, isn't the model's own.
    if (ward := _INVULNERABLE.search(text)) and not re.search("test|within", text[: ward.start()]):
        gear.invulnerable = int(next(filter(None, ward.groups())))
        meanings.append(f"a {gear.invulnerable}+ invulnerable save")
    if (roll := re.search(r"\bfnp \(?([2-6])\+", text)) and (
        rule := rule_named(f"feel no pain ({roll[1]}+)", remarks)
    ):
        gear.rules = [rule]
        meanings.append(rule)
    if meanings:
        remarks.list_name(f"took {{}} to mean {' and '.join(meanings)}, and no more", gear.name)
