"""5th edition's stat line, of a model or a walker, as a profile's keys."""

import re

from ....scenarios.imports.battlescribe.selections import Profile
from ....scenarios.imports.section import Data, Remarks
from ..rules.codes import MAX_ARMOUR, MAX_STAT, NO_SAVE

OF_A_MODEL = "ws", "bs", "s", "t", "w", "i", "a", "ld"
_OF_A_WALKER = "ws", "bs", "s", "i", "a"
_MAY_BE_0 = "ws", "bs", "a"
_OF_OTHER_EDITIONS = {"m", "move", "movement"}


def is_walker(profile: Profile) -> bool:
    return profile.stats.keys() >= {*_OF_A_WALKER, "front"}


def is_stat_line(profile: Profile) -> bool:
    keys = profile.stats.keys()
    is_model = keys >= {*OF_A_MODEL} and bool(keys & {"sv", "save"})
    return (is_model or is_walker(profile)) and not keys & _OF_OTHER_EDITIONS


def is_vehicle(profile: Profile) -> bool:
    return not is_stat_line(profile) and bool(profile.stats.keys() & {"front", "armourvalue"})


def stats_of(profile: Profile, remarks: Remarks) -> Data:
    stats, keys = profile.stats, _OF_A_WALKER if is_walker(profile) else OF_A_MODEL
    found = {key: _characteristic(profile, key, remarks) for key in keys}
    if is_walker(profile):
        front = re.match(r"\d{1,3}", stats["front"])
        armour = remarks.within("its armour", int(front[0]) if front else 10, 1, MAX_ARMOUR)
        if {stats.get(key, str(armour)) for key in ("front", "side", "rear")} != {str(armour)}:
            remarks.note(f"has its front armour, {armour}, all round")
        if "hp" in stats:
            remarks.leave_out("Hull Points")
        return found | {"t": MAX_STAT, "w": 1, "ld": MAX_STAT, "armour": armour}
    # Such as "3+", "5+ 5++" or "2+/4+".
    saves = re.findall(r"([2-6]) ?(\+*)", text := stats.get("sv", stats.get("save", ""))[:60])
    armours = [int(roll) for roll, pluses in saves if len(pluses) < 2]
    wards = [int(roll) for roll, pluses in saves if len(pluses) > 1] + armours[1:]
    if not saves and text not in ("", "-"):
        remarks.note(f"the save '{text}' of '{profile.name}' became none")
    return found | {"save": [*armours, NO_SAVE][0], "invulnerable": min(wards, default=NO_SAVE)}


def unbracketed(key: str, text: str, numbers: list[int]) -> int:
    """A bike's Toughness is in brackets. Any other bracket holds what a weapon adds anyway."""
    return numbers[-1 if key == "t" and "(" in text else 0]


def _characteristic(profile: Profile, key: str, remarks: Remarks) -> int:
    text, low = profile.stats[key][:60], int(key not in _MAY_BE_0)
    numbers = [int(each) for each in re.findall(r"(?<![dD\d])\d{1,3}", text)] or [low]
    value = unbracketed(key, text, numbers)
    what = f"the {key.upper()} of '{profile.name}'"
    value = remarks.within(what, value, low, MAX_STAT)
    if not re.fullmatch(r"\d+\.?" + "|-" * (not low), text):
        remarks.note(f"{key.upper()} '{text}' became {value}")
    return value
